//! The actions that run a pass on the module, the function or the op at the cursor.
//!
//! In a small part each pass is tried, and offered only if it changes something there. In a large one
//! that would take too long, so the kind of op decides, and the pass runs once it is chosen.

use spirl_ir::ops::Traits;
use spirl_ir::{Detail, Diagnostic, OpKind};
use spirl_syntax::{TextEdit, TextRange};
use spirl_transform::{Invocation, PASSES};

use super::{Action, ActionKind, Task, Work};
use crate::ide::Snapshot;
use crate::ide::locate::PlacedOp;
use crate::ide::pass_preview::{prevents_edits, preview};

/// The most bytes of a part on which every pass is tried at each move of the cursor.
const LARGEST_TRIED: usize = 32 << 10;

/// The passes that can keep to one function.
const LOCAL: &[&str] = &[
    "inline",
    "canonicalize",
    "cse",
    "spirv-rewrite-inserts",
    "spirv-canonicalize-gl",
    "reconcile-unrealized-casts",
    "strip-debuginfo",
    "fold-memref-alias-ops",
    "expand-strided-metadata",
];

/// These also do what `canonicalize` does, which alone is no reason to offer them.
const TIDYING: &[&str] = &["inline", "spirv-canonicalize-gl"];

/// The pass that makes a diagnostic go away.
fn fixing_pass(diagnostic: &Diagnostic) -> Option<&'static str> {
    match diagnostic.detail.as_ref()? {
        Detail::OutdatedRequirements => Some("spirv-update-vce"),
        Detail::OutdatedConversion => Some("convert-gpu-to-spirv"),
        _ => None,
    }
}

/// `all` holds the document's diagnostics, and `here` those at the cursor.
pub(super) fn actions(snapshot: &Snapshot, range: TextRange, all: &[Diagnostic], here: &[&Diagnostic]) -> Vec<Action> {
    let path = snapshot.ops_at(range.start());
    let (Some(part), Some(subject)) = (path.first(), path.last()) else { return Vec::new() };
    let part = part.op.regions().next().map_or(range, |region| region.range() + part.base);
    let error = all.iter().find(|each| prevents_edits(each) && part.contains_range(each.range));
    let offer = PassOffer { snapshot, error, is_tried: usize::from(part.len()) <= LARGEST_TRIED };

    let mut actions = Vec::new();
    let module = path.iter().rfind(|each| each.op.kind() == OpKind::Module);
    let mended = here.iter().find_map(|&each| Some((each, fixing_pass(each)?)));
    if let Some(((diagnostic, pass), module)) = mended.zip(module) {
        let action = offer.action(pass, module.range(), Relevance::Anywhere);
        let kind = ActionKind::QuickFix { is_preferred: false };
        actions.extend(action.map(|action| Action { kind, mends: Some(diagnostic.clone()), ..action }));
    }
    let Some(focus) = focus(*subject, range) else { return actions };
    let is_call = range.is_empty() && matches!(subject.op.kind(), OpKind::FunctionCall | OpKind::FuncCall);
    if is_call {
        actions.push(offer.inline_call(focus));
    }
    let is_module = spirl_verify::holds_symbols(subject.op) && subject.range() == focus;
    for pass in PASSES.iter().map(|pass| pass.name).filter(|&name| mended.is_none_or(|(_, fixing)| fixing != name)) {
        // A `spirv.module` holds no other dialect to convert.
        if subject.op.kind() == OpKind::Module && is_module && (pass.starts_with("convert-") || pass.contains("memref"))
        {
            continue;
        }
        let is_likely = is_module || LOCAL.contains(&pass) && (subject.op.is(Traits::FUNCTION) || !range.is_empty());
        let is_likely = is_likely || subject.op.kind() == OpKind::GpuLaunch && pass.starts_with("gpu-");
        if is_likely || offer.is_tried && error.is_none() {
            let action = offer.action(pass, focus, if is_module { Relevance::Anywhere } else { Relevance::InFocus });
            actions.extend(action.filter(|action| !(TIDYING.contains(&pass) && only_tidies(action, &actions))));
        }
    }
    actions
}

fn only_tidies(action: &Action, earlier: &[Action]) -> bool {
    let tidied = earlier.iter().find(|each| each.title == title("canonicalize")).map(|each| &each.work);
    matches!((&action.work, tidied), (Work::Done(edits), Some(Work::Done(tidied))) if edits == tidied)
}

fn title(pass: &str) -> String {
    format!("Run pass: {pass}")
}

/// The selection, or else the op whose own text the cursor is in.
fn focus(subject: PlacedOp<'_>, range: TextRange) -> Option<TextRange> {
    let is_between_ops = subject.op.regions().any(|region| {
        let region = region.range() + subject.base;
        region.start() < range.start() && range.start() < region.end()
    });
    if range.is_empty() {
        (!is_between_ops && !subject.range().is_empty()).then(|| subject.range())
    } else {
        Some(range)
    }
}

/// Where a pass must change something to be worth offering.
#[derive(PartialEq)]
enum Relevance {
    Anywhere,
    /// A pass that works on whole modules is not offered on each op that it happens to leave alone.
    InFocus,
}

struct PassOffer<'a> {
    snapshot: &'a Snapshot,
    /// The first error of the part, which keeps every pass from running.
    error: Option<&'a Diagnostic>,
    is_tried: bool,
}

impl PassOffer<'_> {
    fn action(&self, pass: &str, focus: TextRange, reach: Relevance) -> Option<Action> {
        let task =
            PassTask { pass: pass.to_owned(), focus: (focus.start().into(), focus.end().into()), cleans_up: true };
        let work = match self.work(task) {
            Work::Done(edits)
                if reach == Relevance::InFocus && !edits.iter().any(|edit| edit.range.intersect(focus).is_some()) =>
            {
                return None;
            }
            Work::Done(edits) if edits.is_empty() => return None,
            Work::Impossible(_) if reach == Relevance::InFocus && !LOCAL.contains(&pass) => return None,
            work => work,
        };
        Some(Action { title: title(pass), kind: ActionKind::Pass, mends: None, work })
    }

    fn inline_call(&self, call: TextRange) -> Action {
        let task =
            PassTask { pass: "inline".to_owned(), focus: (call.start().into(), call.end().into()), cleans_up: false };
        let work = match self.work(task) {
            Work::Done(edits) if edits.is_empty() => Work::Impossible("this call cannot be inlined".to_owned()),
            work => work,
        };
        Action { title: "Inline this call".to_owned(), kind: ActionKind::Inline, mends: None, work }
    }

    fn work(&self, task: PassTask) -> Work {
        match self.error {
            Some(error) => {
                let line = self.snapshot.text.byte_to_line(error.range.start().into()) + 1;
                Work::Impossible(format!("a pass cannot run until the error on line {line} is mended"))
            }
            None if self.is_tried => task.run(self.snapshot).map_or_else(Work::Impossible, Work::Done),
            None => Work::PutOff(Task::Pass(task)),
        }
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct PassTask {
    pass: String,
    focus: (u32, u32),
    /// Whether `inline` simplifies what it has inlined, as it does by default.
    cleans_up: bool,
}

impl PassTask {
    /// The edits, or why the pass gave up or skipped all that it might have changed.
    pub(super) fn run(&self, snapshot: &Snapshot) -> Result<Vec<TextEdit>, String> {
        let pass = Invocation::named(&self.pass)?;
        let pass = if self.cleans_up { pass } else { pass.with("default-pipeline", "")? };
        let focus = TextRange::empty(self.focus.0.into()).cover_offset(self.focus.1.into());
        let found = preview(snapshot, &pass, Some(focus));
        match found.remarks(&snapshot.text).into_iter().next() {
            Some(reason) if found.edits.is_empty() => Err(reason),
            _ => Ok(found.edits),
        }
    }
}
