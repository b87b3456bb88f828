//! Editor features, one module each. They take and give text offsets, and know nothing of LSP.

pub(crate) mod actions;
mod annotation;
pub(crate) mod call_hierarchy;
pub(crate) mod completion;
mod derived;
pub(crate) mod diagnostics;
mod enumerants;
pub(crate) mod expectations;
#[cfg(test)]
mod fixture;
pub(crate) mod folding;
pub(crate) mod formatting;
pub(crate) mod forms;
pub(crate) mod highlighting;
pub(crate) mod hover;
pub(crate) mod inlay_hints;
mod locate;
pub(crate) mod markdown;
mod modules;
mod names;
pub(crate) mod outline;
pub(crate) mod pass_preview;
pub(crate) mod quick_fixes;
pub(crate) mod references;
pub(crate) mod rename;
pub(crate) mod selection;
pub(crate) mod signature_help;
mod spelling;
mod tokens;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use ropey::Rope;
use spirl_backend::Conversion;
use spirl_syntax::Tree;
use spirl_verify::{Analysis, Settings};

/// One version of a document, with all that is known about it.
#[derive(Clone)]
pub(crate) struct Snapshot {
    /// The editor's number for it.
    pub(crate) version: i32,
    pub(crate) text: Rope,
    pub(crate) tree: Tree,
    pub(crate) analysis: Analysis,
    conversions: Arc<OnceLock<Vec<Conversion>>>,
}

impl Snapshot {
    pub(crate) fn new(version: i32, text: Rope, tree: Tree, analysis: Analysis) -> Snapshot {
        Snapshot { version, text, tree, analysis, conversions: Arc::default() }
    }

    /// Analyses a text afresh.
    pub(crate) fn of(text: &str, settings: &Settings) -> Snapshot {
        let tree = Tree::parse(text);
        let analysis = Analysis::with_settings(&tree, settings, None);
        Snapshot::new(0, text.into(), tree, analysis)
    }
}

/// The offsets of a line, counted from 0, without its line break.
pub(crate) fn line_content(text: &Rope, line: usize) -> Range<usize> {
    let start = text.line_to_byte(line);
    let mut end = text.line_to_byte(line + 1);
    while end > start && matches!(text.byte(end - 1), b'\n' | b'\r') {
        end -= 1;
    }
    start..end
}
