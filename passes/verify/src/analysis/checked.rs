//! The findings for one body and those inside it, and how they are reused after an edit.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use spirl_ir::{Body, Diagnostic, Inner, OpId, OpKind, Severity};

use crate::context::{Lookups, Surroundings};
use crate::khronos::{self, EarlierReachability, Reachability};
use crate::mlir::named_structs::NamedStructs;
use crate::mlir::symbols::{Scope, Tables};
use crate::vce::Summary;
use crate::walk::{self, Finding, Nested};

/// Below this many ops to check, other threads cost more than they save.
const PARALLEL_FROM: usize = 2000;

/// What was found in a body, and what that depends on. It does not hold the body, which the file may
/// therefore change in place.
#[derive(Clone)]
pub(super) struct Checked {
    pub(super) surroundings: Surroundings,
    lookups: Lookups,
    /// About the body's own ops.
    pub(super) findings: Vec<Finding>,
    pub(super) tables: Tables,
    gathered: khronos::Gathered,
    /// In the order of their stubs.
    pub(super) inners: Vec<CheckedInner>,
    /// About the body and those inside it together.
    pub(super) joint_findings: Vec<Diagnostic>,
    named_structs: NamedStructs,
    pub(super) reachability: Option<Arc<Reachability>>,
    pub(super) digest: Digest,
}

/// What the body around a body asks of it after every edit.
#[derive(Clone, Default)]
pub(super) struct Digest {
    /// Whether this body and all inside it have no diagnostic and no `expected-` comment.
    pub(super) is_quiet: bool,
    /// Whether this is a `spirv.module`, or has one inside it.
    pub(super) holds_module: bool,
    /// The same for a `gpu.module` or a `gpu.launch`.
    pub(super) holds_kernels: bool,
    has_named_structs: bool,
    pub(super) summary: Option<Summary>,
}

#[derive(Clone)]
pub(super) struct CheckedInner {
    pub(super) stub: OpId,
    pub(super) table: Option<usize>,
    pub(super) checked: Arc<Checked>,
    /// A copy, so that a pass over thousands of functions stays in one run of memory.
    pub(super) digest: Digest,
}

impl CheckedInner {
    /// `outer` is the body that has the stub.
    pub(super) fn of<'a>(&self, outer: &'a Body) -> &'a Inner {
        outer.op(self.stub).inner().expect("a stub has a body")
    }
}

impl Checked {
    /// Follows `body` after the function that `stubs` lead to was patched.
    pub(super) fn follow_patch(self: &mut Arc<Self>, body: &Body, stubs: &[OpId], outer: Scope<'_>) {
        let Some((&stub, further)) = stubs.split_first() else {
            *self = Earlier::default().check(body, self.surroundings, outer);
            return;
        };
        let index = self.inners.partition_point(|inner| inner.stub < stub);
        let table = self.inners[index].table;
        let is_same_symbol = match *further {
            [] => self.tables.still_define(table, body.op(stub)),
            [member] => self.tables.still_have_member(table, body.op(stub), member),
            _ => true,
        };
        // Findings would have to move with the text, and there seldom are any.
        if !is_same_symbol || !self.findings.is_empty() {
            let mut earlier = Earlier::default();
            earlier.remember(self, body);
            earlier.forget(body, stubs);
            *self = earlier.check(body, self.surroundings, outer);
            return;
        }
        let this = Arc::make_mut(self);
        let inner = &mut this.inners[index];
        let mentions = inner.checked.gathered.function_summary();
        let inner_body = &inner.of(body).body;
        inner.checked.follow_patch(inner_body, further, this.tables.scope(inner.table, &outer));
        inner.digest = inner.checked.digest.clone();
        let graph = this.reachability.take().filter(|_| mentions == inner.checked.gathered.function_summary());
        this.join(body, &EarlierReachability::standing(graph.as_ref()));
    }

    /// Runs the checks that span the inner bodies.
    fn join(&mut self, body: &Body, graphs: &EarlierReachability<'_>) {
        let inners = &self.inners;
        let function = |index: usize| {
            let Inner { offset, body } = inners[index].of(body);
            khronos::Function { body, offset: *offset, gathered: &inners[index].checked.gathered }
        };
        let (warnings, graph) = khronos::check_module(body, &self.gathered, (inners.len(), function), graphs).unzip();
        (self.joint_findings, self.reachability) = (warnings.unwrap_or_default(), graph);

        let naming = inners.iter().filter(|inner| inner.digest.has_named_structs);
        self.named_structs =
            NamedStructs::of(body, naming.map(|inner| (&inner.checked.named_structs, inner.of(body).offset)));
        if self.surroundings.parent.is_none() {
            self.joint_findings.append(&mut self.named_structs.conflicts());
        }
        self.digest.has_named_structs = !self.named_structs.is_empty();
        let digest = &mut self.digest;
        let kind = body.root().kind();
        digest.holds_module = kind == OpKind::Module;
        digest.holds_kernels = kind == OpKind::GpuModule || body.may_hold_launch();
        digest.is_quiet = self.findings.is_empty()
            && self.joint_findings.is_empty()
            && body.diagnostics().is_empty()
            && body.expectations().is_empty();
        for inner in inners {
            digest.holds_module |= inner.digest.holds_module;
            digest.holds_kernels |= inner.digest.holds_kernels;
            digest.is_quiet &= inner.digest.is_quiet;
        }
    }
}

/// The findings of an earlier analysis, by the addresses of their bodies.
#[derive(Default)]
pub(super) struct Earlier<'a> {
    by_body: FxHashMap<usize, &'a Arc<Checked>>,
    graphs: EarlierReachability<'a>,
}

fn address(body: &Body) -> usize {
    std::ptr::from_ref(body).addr()
}

impl<'a> Earlier<'a> {
    pub(super) fn remember(&mut self, checked: &'a Checked, body: &'a Body) {
        self.by_body.reserve(checked.inners.len());
        if let Some(graph) = &checked.reachability {
            self.graphs.remember(graph);
        }
        for inner in &checked.inners {
            let inner_body = &inner.of(body).body;
            self.by_body.insert(address(inner_body), &inner.checked);
            self.remember(&inner.checked, inner_body);
        }
    }

    /// Forgets the bodies that `stubs` lead through, which have changed in place.
    fn forget(&mut self, mut body: &Body, stubs: &[OpId]) {
        for &stub in stubs {
            body = body.op(stub).resolved().body;
            self.by_body.remove(&address(body));
        }
    }

    fn reuse(&self, body: &Body, surroundings: Surroundings, scope: Scope<'_>) -> Option<Arc<Checked>> {
        let checked = *self.by_body.get(&address(body))?;
        // Nothing outside a module shows in it. Other bodies do not record what the bodies in them saw.
        let sees_the_same = checked.tables.is_closed()
            || checked.inners.is_empty() && checked.lookups.iter().all(|(name, then)| scope.get(name) == then.as_ref());
        (checked.surroundings == surroundings && sees_the_same).then(|| checked.clone())
    }

    pub(super) fn check(&self, body: &Body, surroundings: Surroundings, outer: Scope<'_>) -> Arc<Checked> {
        let walk = || walk::walk(body, surroundings, &outer);
        let summarize = || Summary::of(body);
        let (walk::Walked { findings, lookups, tables, nested, gathered }, summary) =
            if body.value_bound() >= PARALLEL_FROM { rayon::join(walk, summarize) } else { (walk(), summarize()) };
        let mut own = body.diagnostics().iter().chain(findings.iter().map(|finding| &finding.diagnostic));
        let has_errors = own.any(|each| each.severity == Severity::Error);

        let mut checked = Checked {
            inners: self.check_inners(&nested, |each| tables.scope(each.table, &outer)),
            surroundings,
            lookups,
            findings,
            tables,
            gathered,
            joint_findings: Vec::new(),
            named_structs: NamedStructs::default(),
            reachability: None,
            digest: Digest { summary: summary.map(|summary| summary.partial_if(has_errors)), ..Digest::default() },
        };
        checked.join(body, &self.graphs);
        Arc::new(checked)
    }

    fn check_inners<'s>(
        &self,
        nested: &[Nested<'_>],
        scope: impl Fn(&Nested<'_>) -> Scope<'s> + Sync,
    ) -> Vec<CheckedInner> {
        let reused: Vec<_> =
            nested.iter().map(|each| self.reuse(&each.inner.body, each.surroundings, scope(each))).collect();
        let unchecked = || nested.iter().zip(&reused).filter(|(_, reused)| reused.is_none());
        let is_parallel = unchecked().count() > 1
            && unchecked().map(|(each, _)| each.inner.body.op_bound()).sum::<usize>() >= PARALLEL_FROM;
        let check = |(each, reused): (&Nested<'_>, Option<Arc<Checked>>)| {
            let checked = reused.unwrap_or_else(|| self.check(&each.inner.body, each.surroundings, scope(each)));
            CheckedInner { stub: each.stub, table: each.table, digest: checked.digest.clone(), checked }
        };
        if is_parallel {
            nested.par_iter().zip(reused).map(check).collect()
        } else {
            nested.iter().zip(reused).map(check).collect()
        }
    }
}
