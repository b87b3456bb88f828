//! The findings for a whole file, kept body by body so that an edit redoes only what it can affect.

mod modules;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use spirl_ir::{Body, Diagnostic, File, OpId, OpKind, Release, Releases, Severity, SymbolName, closest};
use spirl_syntax::{TextRange, TextSize, Tree};

use crate::TargetEnv;
use crate::context::{Lookups, Surroundings};
use crate::named_structs::NamedStructs;
use crate::spec::{self, CallGraph, CallGraphs};
use crate::symbols::{Scope, Tables};
use crate::vce::{self, Summary};
use crate::walk::{self, Finding, Nested};

/// Below this many ops to check, other threads cost more than they save.
const PARALLEL_FROM: usize = 2000;

/// Each suggestion looks at every symbol, so only a file's first mistakes get one.
const MOST_SUGGESTIONS: usize = 16;

/// What is known of a file apart from its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The release that the file is pinned to. Without one, its spellings decide.
    pub release: Option<Release>,
    /// Where the binary is to run. Without one, only the rules of SPIR-V itself apply.
    pub target_env: Option<TargetEnv>,
}

/// A file's IR and all that is wrong with it.
pub struct Analysis {
    file: File,
    settings: Settings,
    parts: Vec<Arc<Checked>>,
}

/// The findings for one body, and what they depend on.
struct Checked {
    body: Arc<Body>,
    surroundings: Surroundings,
    lookups: Lookups,
    findings: Vec<Finding>,
    tables: Tables,
    inners: Vec<CheckedInner>,
    /// Whether this body and all inside it have no diagnostic and no `expected-` comment.
    is_quiet: bool,
    summary: Option<Summary>,
    /// Whether this is a `spirv.module`, or has one inside it.
    holds_module: bool,
    gathered: spec::Gathered,
    named_structs: NamedStructs,
    call_graph: Option<Arc<CallGraph>>,
}

struct CheckedInner {
    stub: OpId,
    offset: TextSize,
    table: Option<usize>,
    checked: Arc<Checked>,
}

impl Analysis {
    /// Analyses a tree. What `previous` found is kept for each function whose text and whose view of
    /// its module are unchanged.
    pub fn new(tree: &Tree, previous: Option<&Analysis>) -> Analysis {
        Analysis::with_settings(tree, &Settings::default(), previous)
    }

    /// [`Analysis::new`], for a file with settings. They may differ from those of `previous`.
    pub fn with_settings(tree: &Tree, settings: &Settings, previous: Option<&Analysis>) -> Analysis {
        let file = File::read_pinned(tree, settings.release, previous.map(Analysis::file));
        let mut earlier = Earlier::default();
        previous.iter().flat_map(|analysis| &analysis.parts).for_each(|part| earlier.remember(part));
        let surroundings =
            Surroundings { target_env: settings.target_env, releases: file.releases, ..Surroundings::default() };
        let check = |body| earlier.check(body, surroundings, Scope::default());
        Analysis { parts: file.parts.iter().map(|part| check(&part.body)).collect(), file, settings: settings.clone() }
    }

    /// The releases that the file may be for: the pinned one, or else those that its spellings suit best.
    pub fn releases(&self) -> Releases {
        self.file.releases
    }

    /// The release that the file is checked and written as: the newest of [`releases`](Self::releases).
    pub fn release(&self) -> Release {
        self.releases().newest().unwrap_or_default()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// In the order of the text.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        self.visit(&mut |place| {
            let Placed { checked, base, .. } = *place;
            found.extend(checked.body.diagnostics().iter().map(|each| each.clone().shifted(base)));
            for finding in &checked.findings {
                found.push(place.linked(finding, found.len() < MOST_SUGGESTIONS));
            }
        });
        self.modules().iter().for_each(|module| vce::check(module, &mut found));
        found.sort_by_key(|each| (each.range.start(), each.range.end()));
        found.iter_mut().for_each(|each| each.respell(self.release()));
        found
    }

    /// The comments that hold `expected-`, in the order of the text.
    pub fn expectations(&self) -> Vec<TextRange> {
        let mut found = Vec::new();
        self.visit(&mut |place| found.extend(place.checked.body.expectations().iter().map(|&each| each + place.base)));
        found.sort_by_key(|range| range.start());
        found
    }

    /// Visits the bodies that have something to report.
    fn visit(&self, visit: &mut impl FnMut(&Placed<'_>)) {
        for (part, checked) in self.file.parts.iter().zip(&self.parts) {
            Placed { checked, base: part.offset, outer: None }.visit(visit);
        }
    }
}

/// A body at its place in the file.
struct Placed<'a> {
    checked: &'a Checked,
    base: TextSize,
    /// The body around it, and the table there that it sees.
    outer: Option<(&'a Placed<'a>, Option<usize>)>,
}

impl Placed<'_> {
    fn visit(&self, visit: &mut impl FnMut(&Placed<'_>)) {
        visit(self);
        for inner in self.checked.inners.iter().filter(|inner| !inner.checked.is_quiet) {
            let outer = Some((self, inner.table));
            Placed { checked: &inner.checked, base: self.base + inner.offset, outer }.visit(visit);
        }
    }

    /// A finding's diagnostic, with the definition of the symbol that it cites, or else a similar name.
    fn linked(&self, finding: &Finding, suggests: bool) -> Diagnostic {
        let diagnostic = finding.diagnostic.clone().shifted(self.base);
        let Some((name, table)) = &finding.cited else { return diagnostic };
        let bodies = std::iter::successors(Some((self, *table)), |(place, _)| {
            place.outer.filter(|_| !place.checked.tables.is_closed())
        });
        let tables = bodies.flat_map(|(place, table)| place.checked.tables.chain(table).map(move |each| (place, each)));
        let defined = |(place, table): (&Placed<'_>, &crate::symbols::Table)| {
            Some(table.range_of(name, &place.checked.body)? + place.base)
        };
        if let Some(range) = tables.clone().find_map(defined) {
            return diagnostic.with_related(range, format!("`{}` is defined here", SymbolName(name)));
        }
        let names = tables.flat_map(|(_, table)| table.names()).take_while(|_| suggests);
        let range = diagnostic.range;
        diagnostic.suggesting(range, closest(name, names).map(SymbolName))
    }
}

/// The findings of an earlier analysis, by the address of the body that each keeps alive.
#[derive(Default)]
struct Earlier<'a>(FxHashMap<usize, &'a Arc<Checked>>, CallGraphs<'a>);

impl<'a> Earlier<'a> {
    fn remember(&mut self, checked: &'a Checked) {
        self.0.reserve(checked.inners.len());
        checked.call_graph.iter().for_each(|graph| self.1.remember(graph));
        for inner in &checked.inners {
            self.0.insert(Arc::as_ptr(&inner.checked.body).addr(), &inner.checked);
            self.remember(&inner.checked);
        }
    }

    fn reuse(&self, body: &Arc<Body>, surroundings: Surroundings, scope: Scope<'_>) -> Option<Arc<Checked>> {
        let checked = *self.0.get(&Arc::as_ptr(body).addr())?;
        // Nothing outside a module shows in it. Other bodies do not record what the bodies in them saw.
        let sees_the_same = checked.tables.is_closed()
            || checked.inners.is_empty() && checked.lookups.iter().all(|(name, then)| scope.get(name) == then.as_ref());
        (checked.surroundings == surroundings && sees_the_same).then(|| checked.clone())
    }

    fn check(&self, body: &Arc<Body>, surroundings: Surroundings, outer: Scope<'_>) -> Arc<Checked> {
        let walk::Walked { mut findings, lookups, tables, nested, gathered } = walk::walk(body, surroundings, &outer);
        let scope = |each: &Nested<'_>| tables.scope(each.table, &outer);
        let reused: Vec<_> =
            nested.iter().map(|each| self.reuse(&each.inner.body, each.surroundings, scope(each))).collect();
        let unchecked = || nested.iter().zip(&reused).filter(|(_, reused)| reused.is_none());
        let is_parallel = unchecked().count() > 1
            && unchecked().map(|(each, _)| each.inner.body.op_bound()).sum::<usize>() >= PARALLEL_FROM;
        let check = |(each, reused): (&Nested<'_>, Option<Arc<Checked>>)| CheckedInner {
            stub: each.stub,
            offset: each.inner.offset,
            table: each.table,
            checked: reused.unwrap_or_else(|| self.check(&each.inner.body, each.surroundings, scope(each))),
        };
        let inners: Vec<_> = if is_parallel {
            nested.par_iter().zip(reused).map(check).collect()
        } else {
            nested.iter().zip(reused).map(check).collect()
        };
        let function = |index: usize| {
            let CheckedInner { offset, checked, .. } = &inners[index];
            spec::Function { body: &checked.body, offset: *offset, gathered: &checked.gathered }
        };
        let (warnings, call_graph) = spec::check_module(body, &gathered, (inners.len(), function), &self.1).unzip();
        findings.extend(warnings.into_iter().flatten().map(Finding::from));
        let named_structs =
            NamedStructs::of(body, inners.iter().map(|inner| (&inner.checked.named_structs, inner.offset)));
        if surroundings.parent.is_none() {
            findings.extend(named_structs.conflicts().into_iter().map(Finding::from));
        }
        let is_quiet = findings.is_empty()
            && body.diagnostics().is_empty()
            && body.expectations().is_empty()
            && inners.iter().all(|inner| inner.checked.is_quiet);
        let mut own = body.diagnostics().iter().chain(findings.iter().map(|finding| &finding.diagnostic));
        let summary = Summary::of(body, own.any(|each| each.severity == Severity::Error));
        let holds_module =
            body.root().kind() == OpKind::Module || inners.iter().any(|inner| inner.checked.holds_module);
        let body = body.clone();
        Arc::new(Checked {
            body,
            surroundings,
            lookups,
            findings,
            tables,
            inners,
            is_quiet,
            summary,
            holds_module,
            gathered,
            named_structs,
            call_graph,
        })
    }
}

#[cfg(test)]
mod tests;
