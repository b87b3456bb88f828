//! An open document: its text, and the analysis that follows it from edit to edit.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use ropey::Rope;
use spirl_syntax::{Edit, TextSize, Tree};
use spirl_verify::{Analysis, Settings};
use tower_lsp::lsp_types::TextDocumentContentChangeEvent as Change;

use super::convert::{Encoding, Positions};
use crate::ide::Snapshot;

/// Past this many changes at once, as after formatting, one fresh parse beats a reparse for each.
const MOST_REPARSES: usize = 100;

pub(super) struct Document {
    encoding: Encoding,
    pub(super) version: i32,
    pub(super) settings: Settings,
    text: Rope,
    /// Of `text`. `None` before the first update, and after one that panicked.
    snapshot: Option<Arc<Snapshot>>,
}

/// What a run of changes has done to the text.
enum Applied {
    /// Each edit, with the text after it.
    Steps(Vec<(Edit, Rope)>),
    /// The last change gave the whole text.
    Whole(String),
    Many,
}

impl Document {
    pub(super) fn new(encoding: Encoding) -> Document {
        Document { encoding, version: 0, settings: Settings::default(), text: Rope::new(), snapshot: None }
    }

    pub(super) fn snapshot(&self) -> Option<Arc<Snapshot>> {
        self.snapshot.clone()
    }

    /// Applies `changes`, analyses the result, and shows it to `inspect`. A panic gives `None`, and
    /// loses nothing but the analysis: the text always stays in step with the editor's.
    pub(super) fn update<T>(&mut self, changes: Vec<Change>, inspect: impl FnOnce(&Snapshot) -> T) -> Option<T> {
        let previous = self.snapshot.take();
        let applied = self.apply(changes);
        let analyse = AssertUnwindSafe(|| {
            let tree = match (applied, &previous) {
                (Applied::Whole(text), _) => Tree::parse(&text),
                (Applied::Steps(steps), Some(previous)) => {
                    steps.iter().fold(previous.tree.clone(), |tree, (edit, text)| {
                        tree.reparse(*edit, |range| text.byte_slice(Range::<usize>::from(range)).into())
                    })
                }
                _ => Tree::parse(&String::from(&self.text)),
            };
            let analysis = match previous {
                Some(previous) => Arc::unwrap_or_clone(previous).analysis.updated(&tree, &self.settings),
                None => Analysis::with_settings(&tree, &self.settings, None),
            };
            let snapshot = Snapshot::new(self.version, self.text.clone(), tree, analysis);
            (inspect(&snapshot), snapshot)
        });
        let (result, snapshot) = panic::catch_unwind(analyse).ok()?;
        self.snapshot = Some(Arc::new(snapshot));
        Some(result)
    }

    fn apply(&mut self, changes: Vec<Change>) -> Applied {
        let mut applied = if changes.len() <= MOST_REPARSES { Applied::Steps(Vec::new()) } else { Applied::Many };
        for Change { range, text: inserted, .. } in changes {
            let Some(range) = range else {
                (self.text, applied) = (Rope::from_str(&inserted), Applied::Whole(inserted));
                continue;
            };
            let deleted = Positions { text: &self.text, encoding: self.encoding }.text_range(range);
            let [start, end] = [deleted.start(), deleted.end()].map(|offset| self.text.byte_to_char(offset.into()));
            self.text.remove(start..end);
            self.text.insert(start, &inserted);
            match &mut applied {
                Applied::Steps(steps) => {
                    steps.push((Edit { deleted, inserted: TextSize::of(&inserted) }, self.text.clone()));
                }
                _ => applied = Applied::Many,
            }
        }
        applied
    }
}

#[cfg(test)]
mod tests {
    use tower_lsp::lsp_types::{Position, Range};

    use super::*;

    fn insertion(column: u32, text: &str) -> Change {
        let at = Position::new(0, column);
        Change { range: Some(Range::new(at, at)), range_length: None, text: text.into() }
    }

    fn printed(snapshot: &Snapshot) -> String {
        snapshot.tree.root().to_string()
    }

    #[test]
    fn the_text_survives_a_panic() {
        let mut document = Document::new(Encoding::Utf16);
        document.update(vec![insertion(0, "a.")], printed);
        assert_eq!(document.update::<()>(vec![insertion(2, "b")], |_| panic!("a bug")), None);
        assert!(document.snapshot().is_none());
        assert_eq!(document.update(vec![insertion(3, "c")], printed).unwrap(), "a.bc");
    }

    #[test]
    fn few_changes_and_many_give_the_same_tree() {
        for count in [MOST_REPARSES, MOST_REPARSES + 1] {
            let mut document = Document::new(Encoding::Utf16);
            document.update(vec![insertion(0, "a.b")], printed);
            let tree = document.update(vec![insertion(3, " %x"); count], |snapshot| snapshot.tree.clone());
            assert_eq!(tree, Some(Tree::parse(&format!("a.b{}", " %x".repeat(count)))));
        }
    }
}
