//! What a running pass may ask, and how it moves from a body into those inside it.

use std::cell::Cell;

use spirl_ir::attrs::TargetEnv;
use spirl_ir::types::Interned;
use spirl_ir::{Body, Diagnostic, Op, OpId, OpKind, Place, Release, Severity};
use spirl_syntax::{TextRange, TextSize};
use spirl_verify::{Analysis, Features, IndexBits, Target};

use crate::Invocation;
use crate::pass::{Attempt, PASS_FAILED, PASS_SKIPPED, switch};

/// What to do where MLIR's result gives no valid binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Give MLIR's result all the same, so that users' FileCheck tests hold.
    LikeMlir,
    /// Give a result that compiles.
    Complete,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub goal: Goal,
    /// The release whose results to give.
    pub release: Release,
    /// The release that the file is spelt for, and so its fixes. It differs only for a result that is never printed.
    pub spelling: Release,
    /// Whether the user named that release, so that a result cannot have an op that is spelt with `spirl.`.
    pub is_pinned: bool,
    /// What a complete result is to run in.
    pub target_env: Option<spirl_verify::TargetEnv>,
    pub features: Features,
    /// Whether every op counts as having all the `fastmath` flags.
    pub fast_math: bool,
    /// Whether a shader takes every scalar and vector argument of a kernel as a push constant.
    pub push_constants: bool,
    /// Where it is given, it wins over a pass's own `use-64bit-index`.
    pub index_bits: Option<IndexBits>,
    /// The range in the file to keep to: ops that do not touch it stay as they are, as far as the pass allows.
    pub focus: Option<TextRange>,
}

impl Settings {
    pub fn new(goal: Goal) -> Settings {
        Settings {
            goal,
            release: Release::DEFAULT,
            spelling: Release::DEFAULT,
            is_pinned: false,
            target_env: None,
            features: Features::default(),
            fast_math: false,
            push_constants: false,
            index_bits: None,
            focus: None,
        }
    }

    /// Any device of the environment.
    pub fn target(&self) -> Target {
        Target::new(self.target_env, self.features)
    }

    /// With the release and the target that a file was analysed for.
    pub fn of(analysis: &Analysis, goal: Goal) -> Settings {
        let &spirl_verify::Settings { target_env, features, fast_math, push_constants, index_bits, release: pin } =
            analysis.settings();
        Settings {
            goal,
            release: analysis.release(),
            spelling: analysis.release(),
            is_pinned: pin.is_some(),
            target_env,
            features,
            fast_math,
            push_constants,
            index_bits,
            focus: None,
        }
    }
}

pub(crate) struct Context<'a> {
    pub(crate) settings: Settings,
    options: &'a [(&'static str, String)],
    /// Where the current body starts in the file.
    base: TextSize,
    /// That of the nearest op around the current body that has one.
    outer_target: Option<Interned<TargetEnv>>,
    notes: &'a mut Vec<Diagnostic>,
    /// How much of its allowance inlining has used, in all modules and passes of this run.
    pub(crate) inlined: &'a Cell<usize>,
    /// Whether the current kernel does without `bf16`, though its target may allow that type.
    pub(crate) emulates_bfloat16: bool,
}

impl<'a> Context<'a> {
    /// Does some work on a body that starts at `base` in the file, and gives its notes too.
    pub(crate) fn start<T>(
        settings: Settings,
        base: TextSize,
        work: impl FnOnce(&mut Context<'_>) -> T,
    ) -> (T, Vec<Diagnostic>) {
        let notes = &mut Vec::new();
        let inlined = &Cell::new(0);
        let mut cx =
            Context { settings, options: &[], base, outer_target: None, notes, inlined, emulates_bfloat16: false };
        (work(&mut cx), cx.take_notes())
    }

    /// The value of one of the pass's own options.
    pub(crate) fn option(&self, name: &str) -> &'a str {
        self.declared_option(name).expect("the pass declares it")
    }

    /// The same, for code that passes with different options share.
    pub(crate) fn declared_option(&self, name: &str) -> Option<&'a str> {
        self.options.iter().find(|(each, _)| *each == name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn is_on(&self, option: &str) -> bool {
        switch(self.option(option)) == Ok(true)
    }

    /// Whether the pass is asked to work on an op of the current body.
    pub(crate) fn is_in_focus(&self, op: Op<'_>) -> bool {
        self.touches(op.range())
    }

    /// The same for any range of the current body.
    pub(crate) fn touches(&self, range: TextRange) -> bool {
        self.settings.focus.is_none_or(|focus| focus.intersect(range + self.base).is_some())
    }

    /// The range in the file of an op of the current body.
    pub(crate) fn in_file(&self, op: Op<'_>) -> TextRange {
        op.range() + self.base
    }

    /// The `spirv.target_env` on an op of the current body, or else the nearest around that body.
    pub(crate) fn written_target(&self, op: Op<'_>) -> Option<Interned<TargetEnv>> {
        op.target_env().or(self.outer_target.as_ref()).cloned()
    }

    /// Where an op of the current body is to run.
    pub(crate) fn target(&self, op: Op<'_>) -> Target {
        self.settings.target().on(self.written_target(op).as_deref())
    }

    /// Says that an op of the current body was left as it is, and why.
    pub(crate) fn skip(&mut self, op: Op<'_>, reason: impl Into<String>) {
        self.note(Diagnostic::error(PASS_SKIPPED, op.range_of(Place::Name), reason));
    }

    /// The same, for any place in the current body.
    pub(crate) fn note(&mut self, mut note: Diagnostic) {
        (note.severity, note.code) = (Severity::Hint, PASS_SKIPPED);
        self.notes.push(note.shifted(self.base));
    }

    /// Gives up because of the first of these, if there are any, and notes the others.
    pub(crate) fn fail_with(&mut self, errors: Vec<Diagnostic>) -> Attempt {
        let mut errors = errors.into_iter();
        let Some(first) = errors.next() else { return Ok(()) };
        for other in errors {
            self.note(other);
        }
        Err(Box::new(first))
    }

    /// The notes so far, in the order of the text.
    pub(crate) fn take_notes(&mut self) -> Vec<Diagnostic> {
        self.notes.sort_by_key(|note| note.range.start());
        std::mem::take(self.notes)
    }

    /// Works with no focus on a copy of a body that starts at `offset` in the current one, at any depth.
    pub(crate) fn within<T>(
        &mut self,
        offset: TextSize,
        outer_target: Option<Interned<TargetEnv>>,
        work: impl FnOnce(&mut Context<'_>) -> Attempt<T>,
    ) -> Attempt<T> {
        let settings = Settings { focus: None, ..self.settings };
        let base = self.base + offset;
        let mut inner = Context { settings, base, outer_target, notes: self.notes, ..*self };
        work(&mut inner).map_err(|failure| Box::new(failure.shifted(offset)))
    }

    /// Works on the body behind a stub of the current one.
    pub(crate) fn enter<T>(
        &mut self,
        body: &mut Body,
        stub: OpId,
        work: impl FnOnce(&mut Body, &mut Context<'_>) -> Attempt<T>,
    ) -> Attempt<T> {
        let offset = body.op(stub).inner().map_or(0.into(), |inner| inner.offset);
        let base = self.base + offset;
        let outer_target = self.written_target(body.op(stub));
        let mut inner = Context { base, outer_target, notes: self.notes, ..*self };
        work(body.inner_mut(stub), &mut inner).map_err(|failure| Box::new(failure.shifted(offset)))
    }

    /// Works on every body in focus inside `body`, at any depth, and then on `body` itself.
    pub(crate) fn each_body(
        &mut self,
        body: &mut Body,
        work: &mut dyn FnMut(&mut Body, &mut Context<'_>) -> Attempt,
    ) -> Attempt {
        let stubs: Vec<OpId> = body.stubs().filter(|&stub| self.is_in_focus(stub)).map(|stub| stub.id).collect();
        for stub in stubs {
            self.enter(body, stub, |inner, cx| cx.each_body(inner, work))?;
        }
        work(body, self)
    }

    /// Works on every `spirv.module` in focus that is `body` or inside it, inner ones first.
    pub(crate) fn each_module(&mut self, body: &mut Body, work: fn(&mut Body, &mut Context<'_>) -> Attempt) -> Attempt {
        // Entering a body copies it, so the many functions that hold nothing are passed over.
        let may_hold = |inner: &Body| inner.root().kind() == OpKind::Module || inner.inners().next().is_some();
        let holders = body.stubs().filter(|&stub| may_hold(stub.resolved().body) && self.is_in_focus(stub));
        for stub in holders.map(|stub| stub.id).collect::<Vec<OpId>>() {
            self.enter(body, stub, |inner, cx| cx.each_module(inner, work))?;
        }
        if body.root().kind() == OpKind::Module { work(body, self) } else { Ok(()) }
    }

    /// This context, kept to a range of the current body as well.
    pub(crate) fn focused_on(&mut self, range: TextRange) -> Context<'_> {
        let range = range + self.base;
        let focus = self.settings.focus.and_then(|focus| focus.intersect(range)).or(Some(range));
        let settings = Settings { focus, ..self.settings };
        let outer_target = self.outer_target.clone();
        Context { settings, outer_target, notes: self.notes, ..*self }
    }

    /// Works with no focus, for a change that cannot be made in part.
    pub(crate) fn unfocused<T>(&mut self, work: impl FnOnce(&mut Context<'_>) -> T) -> T {
        let settings = Settings { focus: None, ..self.settings };
        let outer_target = self.outer_target.clone();
        work(&mut Context { settings, outer_target, notes: self.notes, ..*self })
    }

    /// Does work whose notes are only of use to explain its failure.
    pub(crate) fn quietly(&mut self, work: impl FnOnce(&mut Context<'_>) -> Attempt) -> Attempt {
        let earlier = self.notes.len();
        work(self)?;
        self.notes.truncate(earlier);
        Ok(())
    }

    /// Runs another pass on the current body.
    pub(crate) fn run(&mut self, other: &Invocation, body: &mut Body) -> Attempt {
        let outer_target = self.outer_target.clone();
        (other.pass.run)(body, &mut Context { options: &other.values, outer_target, notes: self.notes, ..*self })
    }
}

/// Gives up because of an op of the current body.
pub(crate) fn fail<T>(op: Op<'_>, reason: impl Into<String>) -> Attempt<T> {
    fail_at(op, Place::Name, reason)
}

/// Gives up because of one part of such an op.
pub(crate) fn fail_at<T>(op: Op<'_>, place: Place, reason: impl Into<String>) -> Attempt<T> {
    let mut error = Diagnostic::error(PASS_FAILED, op.range_of(place), reason);
    error.op_start = op.range().start();
    Err(Box::new(error))
}
