//! Visits the ops of one body, in the order of the text, and runs every check on each.
//!
//! An op gets at most one message about its types and meaning. Its results are then *suspect*: a later op
//! that disagrees with their types is not blamed for it. Where an op stands, and whether its operands are
//! defined in time, are separate matters with messages of their own.

use std::cell::RefCell;

use smol_str::SmolStr;
use spirl_ir::release_rules::FLAT_VECTORS;
use spirl_ir::{Block, Body, Diagnostic, Inner, Op, OpId, OpKind, Severity, Type};

use crate::context::{Check, Context, Lookups, ModuleFacts, Surroundings};
use crate::khronos;
use crate::mlir::derived;
use crate::mlir::symbols::{self, Scope, Tables};
use crate::mlir::uses::Uses;
use crate::mlir::{
    attributes, calls, control_flow, functions, globals, newer_rules, numbered_kinds, placement, row, rules,
};

#[derive(Clone)]
pub(crate) struct Finding {
    pub(crate) diagnostic: Diagnostic,
    /// A symbol to link to, and the table in which to start looking for it.
    pub(crate) cited: Option<(SmolStr, Option<usize>)>,
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Finding {
        Finding { diagnostic, cited: None }
    }
}

/// A function or module that is still to be checked.
pub(crate) struct Nested<'a> {
    pub(crate) stub: OpId,
    pub(crate) inner: &'a Inner,
    pub(crate) surroundings: Surroundings,
    pub(crate) table: Option<usize>,
}

pub(crate) struct Walked<'a> {
    pub(crate) findings: Vec<Finding>,
    pub(crate) lookups: Lookups,
    pub(crate) tables: Tables,
    pub(crate) nested: Vec<Nested<'a>>,
    pub(crate) gathered: khronos::Gathered,
}

pub(crate) fn walk<'a>(body: &'a Body, surroundings: Surroundings, outer: &Scope<'_>) -> Walked<'a> {
    let root = body.root();
    let mut walk = Walk {
        surroundings,
        outer,
        module: surroundings.module.inside(root),
        spec: khronos::Checker::new(root, surroundings),
        ids: khronos::Ids::default(),
        uses: Uses::new(body),
        tables: Tables::default(),
        table: None,
        lookups: RefCell::default(),
        cited: RefCell::default(),
        findings: Vec::new(),
        nested: Vec::new(),
    };
    walk.op(root);
    let Walk { mut findings, lookups, tables, mut nested, spec, .. } = walk;
    let errors = findings.iter().map(|finding| &finding.diagnostic);
    let (warnings, mut gathered) = spec.map(|spec| spec.finish(body, errors)).unwrap_or_default();
    findings.extend(warnings.into_iter().map(Finding::from));
    if body.has_unclosed_region() || surroundings.is_misnested {
        findings.clear();
        gathered = khronos::Gathered::default();
        if let Some(last) = nested.last_mut() {
            last.surroundings.is_misnested = true;
        }
    }
    Walked { findings, lookups: lookups.into_inner(), tables, nested, gathered }
}

struct Walk<'a, 's> {
    surroundings: Surroundings,
    outer: &'s Scope<'s>,
    module: ModuleFacts,
    spec: Option<khronos::Checker>,
    ids: khronos::Ids<'a>,
    uses: Uses,
    tables: Tables,
    /// The innermost of `tables` around the current op.
    table: Option<usize>,
    lookups: RefCell<Lookups>,
    cited: RefCell<Option<SmolStr>>,
    findings: Vec<Finding>,
    nested: Vec<Nested<'a>>,
}

impl<'a> Walk<'a, '_> {
    fn op(&mut self, op: Op<'a>) {
        if let Some(inner) = op.inner() {
            return self.stub(op, inner);
        }
        let mut is_sound = !op.is_broken();
        if is_sound {
            let placed = placement::check(op, &self.context());
            self.record(op, placed);
            self.record(op, self.uses.check_dominance(op));
            let sound = self.uses.check_types(op).and_then(|()| meaning(op, &self.context()));
            is_sound = self.record(op, sound);
            if is_sound {
                self.record(op, newer_rules::check(op, self.surroundings.releases));
                self.record(op, numbered_kinds::check(op, self.surroundings.releases));
            }
            if !op.attrs().is_empty() {
                self.record(op, attributes::check(op));
            }
        }
        if let Some(spec) = &mut self.spec {
            spec.visit(op, is_sound, |name| Some(self.tables.scope(self.table, self.outer).get(name)?.ty.clone()));
        }
        if is_sound && self.spec.is_some() && self.ids.may_concern(op) {
            let mut ids = std::mem::take(&mut self.ids);
            self.record(op, ids.check(op, &self.context()));
            self.ids = ids;
        }
        if op.regions().len() > 0 {
            self.regions(op);
        }
        self.uses.define_results(op, is_sound);
    }

    fn stub(&mut self, op: Op<'a>, inner: &'a Inner) {
        let parent = op.parent().map(Op::kind);
        let environment = self.spec.as_ref().filter(|_| parent == Some(OpKind::Module)).map(|spec| spec.environment);
        let surroundings =
            Surroundings { parent, module: self.module, is_misnested: false, environment, ..self.surroundings };
        self.nested.push(Nested { stub: op.id, inner, surroundings, table: self.table });
    }

    fn regions(&mut self, op: Op<'a>) {
        let outer_table = self.table;
        if symbols::holds_symbols(op) {
            let mut duplicates = Vec::new();
            self.table = Some(self.tables.add(op, outer_table, &mut duplicates));
            self.findings.extend(duplicates.into_iter().map(Finding::from));
        }
        if op.kind() == OpKind::Module {
            for (entry_point, repeat) in globals::repeated_entry_points(op) {
                self.record(entry_point, repeat);
            }
        }
        for region in op.regions() {
            for block in region.blocks() {
                self.block(block);
            }
        }
        self.table = outer_table;
    }

    fn block(&mut self, block: Block<'a>) {
        let outer = self.uses.enter(block);
        for op in block.ops() {
            self.op(op);
        }
        self.uses.leave(outer);
        let owner = block.region().op();
        if !owner.is_broken() {
            self.record(block.last_op().unwrap_or(owner), control_flow::check_ending(block));
        }
    }

    fn context(&self) -> Context<'_> {
        Context {
            module: self.module,
            surroundings: self.surroundings,
            scope: self.tables.scope(self.table, self.outer),
            lookups: &self.lookups,
            cited: &self.cited,
        }
    }

    /// Returns whether the check found no error.
    #[inline(always)]
    fn record(&mut self, op: Op<'_>, check: Check) -> bool {
        match check {
            Ok(()) => true,
            Err(diagnostic) => self.report(op, *diagnostic),
        }
    }

    #[cold]
    fn report(&mut self, op: Op<'_>, mut diagnostic: Diagnostic) -> bool {
        diagnostic.op_start = op.range().start();
        let cited = self.cited.take().map(|name| (name, self.table));
        let is_error = diagnostic.severity == Severity::Error;
        self.findings.push(Finding { diagnostic, cited });
        !is_error
    }
}

/// Each check may assume that those before it passed.
#[inline]
fn meaning(op: Op<'_>, cx: &Context<'_>) -> Check {
    if op.kind() == OpKind::Opaque {
        return Ok(());
    }
    row::check(op)?;
    derived::check(op, cx)?;
    let mut has_unknown = false;
    let mut has_vector = false;
    let mut note = |ty: &Type| {
        has_unknown |= ty.is_unknown();
        has_vector |= matches!(ty, Type::Vector(_));
    };
    for n in 0..op.uses().len() {
        note(op.operand_type(n));
    }
    for result in op.results() {
        note(result.ty());
    }
    if has_vector {
        cx.enforce(FLAT_VECTORS, || row::check_ranks(op))?;
    }
    control_flow::check(op, cx)?;
    functions::check(op, cx)?;
    calls::check(op, cx)?;
    globals::check(op, cx)?;
    if has_unknown {
        return Ok(());
    }
    rules::check(op, cx)?;
    row::check_loose_ties(op)
}
