//! The findings for a whole file, kept body by body so that an edit redoes only what it can affect.

mod checked;
mod modules;

use std::sync::Arc;

use spirl_ir::{Body, Diagnostic, File, Inner, Part, Patched, Release, Releases};
use spirl_syntax::{TextRange, TextSize, Tree};

use self::checked::{Checked, Earlier};
use crate::context::Surroundings;
use crate::mlir::symbols::{self, Scope};
use crate::walk::Finding;
use crate::{Settings, vce};

/// Each suggestion looks at every symbol, so only a file's first mistakes get one.
const MOST_SUGGESTIONS: usize = 16;

/// A file's IR and all that is wrong with it. Cloning is cheap.
#[derive(Clone)]
pub struct Analysis {
    tree: Tree,
    file: File,
    settings: Settings,
    parts: Vec<Arc<Checked>>,
}

impl Analysis {
    /// Analyses a tree. What `previous` found is kept for each function whose text and whose view of
    /// its module are unchanged.
    pub fn new(tree: &Tree, previous: Option<&Analysis>) -> Analysis {
        Analysis::with_settings(tree, &Settings::default(), previous)
    }

    /// [`Analysis::new`], for a file with settings. They may differ from those of `previous`.
    pub fn with_settings(tree: &Tree, settings: &Settings, previous: Option<&Analysis>) -> Analysis {
        let mut earlier = Earlier::default();
        for (checked, part) in previous.iter().flat_map(|analysis| analysis.parts.iter().zip(&analysis.file.parts)) {
            earlier.remember(checked, &part.body);
        }
        Analysis::of(tree, File::read_pinned(tree, settings.release, previous.map(Analysis::file)), settings, &earlier)
    }

    /// The analysis of an edited tree. After an edit within one function it is made in place, at the cost
    /// of that function, unless a clone of this one is still alive.
    pub fn updated(mut self, tree: &Tree, settings: &Settings) -> Analysis {
        let releases = self.file.releases;
        let patched = (*settings == self.settings).then(|| self.file.patch(&self.tree, tree, settings.release));
        match patched.flatten() {
            None => Analysis::with_settings(tree, settings, Some(&self)),
            Some(_) if self.file.releases != releases => Analysis::of(tree, self.file, settings, &Earlier::default()),
            Some(Patched { part, stubs }) => {
                self.parts[part].follow_patch(&self.file.parts[part].body, &stubs, Scope::default());
                Analysis { tree: tree.clone(), ..self }
            }
        }
    }

    /// The analysis, under the same settings, of a part that passes have made of one of this file's. Its root may
    /// be any module.
    pub fn of_derived(&self, part: Part) -> Analysis {
        let file = File { parts: vec![part], releases: self.file.releases };
        Analysis::of(&self.tree, file, &self.settings, &Earlier::default())
    }

    fn of(tree: &Tree, file: File, settings: &Settings, earlier: &Earlier<'_>) -> Analysis {
        let surroundings = Surroundings {
            target_env: settings.target_env,
            features: settings.features,
            releases: file.releases,
            ..Surroundings::default()
        };
        let parts = file.parts.iter().map(|part| earlier.check(&part.body, surroundings, Scope::default())).collect();
        Analysis { tree: tree.clone(), file, settings: settings.clone(), parts }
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

    /// Whether there is a `gpu.module` or a `gpu.launch`.
    pub fn has_kernels(&self) -> bool {
        self.parts.iter().any(|part| part.digest.holds_kernels)
    }

    /// In the order of the text.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        self.visit(&mut |place| {
            let PlacedBody { body, checked, base, .. } = *place;
            found.extend(body.diagnostics().iter().map(|each| each.clone().shifted(base)));
            for finding in &checked.findings {
                found.push(place.linked(finding, found.len() < MOST_SUGGESTIONS));
            }
            found.extend(checked.joint_findings.iter().map(|each| each.clone().shifted(base)));
        });
        for module in &self.modules() {
            vce::check(module, &mut found);
        }
        if self.settings.release.is_none() {
            found.extend(self.file.later_release_hint());
        }
        found.sort_by_key(|each| (each.range.start(), each.range.end()));
        for each in found.iter_mut() {
            each.respell(self.release());
        }
        found
    }

    /// The comments that hold `expected-`, in the order of the text.
    pub fn expectations(&self) -> Vec<TextRange> {
        let mut found = Vec::new();
        self.visit(&mut |place| found.extend(place.body.expectations().iter().map(|&each| each + place.base)));
        found.sort_by_key(|range| range.start());
        found
    }

    /// Visits the bodies that have something to report.
    fn visit(&self, visit: &mut impl FnMut(&PlacedBody<'_>)) {
        for (part, checked) in self.file.parts.iter().zip(&self.parts) {
            PlacedBody { body: &part.body, checked, base: part.offset, outer: None }.visit(visit);
        }
    }
}

/// A body at its place in the file.
struct PlacedBody<'a> {
    body: &'a Body,
    checked: &'a Checked,
    base: TextSize,
    /// The body around it, and the table there that it sees.
    outer: Option<(&'a PlacedBody<'a>, Option<usize>)>,
}

impl PlacedBody<'_> {
    fn visit(&self, visit: &mut impl FnMut(&PlacedBody<'_>)) {
        visit(self);
        for inner in self.checked.inners.iter().filter(|inner| !inner.digest.is_quiet) {
            let Inner { offset, body } = inner.of(self.body);
            let outer = Some((self, inner.table));
            PlacedBody { body, checked: &inner.checked, base: self.base + *offset, outer }.visit(visit);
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
        let defined = |(place, table): (&PlacedBody<'_>, &crate::mlir::symbols::Table)| {
            Some(table.range_of(name, place.body)? + place.base)
        };
        if let Some(range) = tables.clone().find_map(defined) {
            return diagnostic.with_related(range, format!("`{}` is defined here", symbols::spelt(name)));
        }
        let names = tables.flat_map(|(_, table)| table.names()).take_while(|_| suggests);
        let range = diagnostic.range;
        diagnostic.suggesting(range, symbols::similar(name, names))
    }
}

#[cfg(test)]
mod release_tests;
#[cfg(test)]
mod tests;
