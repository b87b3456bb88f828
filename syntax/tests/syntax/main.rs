//! Tests of the parser through its public interface.

mod properties;
mod reparse;
mod shape;

use spirl_syntax::{Edit, TextRange, TextSize, Tree};

/// Replaces a range of `text`, whose tree is `tree`, and reparses.
fn edit(tree: &Tree, text: &mut String, range: std::ops::Range<usize>, inserted: &str) -> Tree {
    let deleted = TextRange::new(range.start.try_into().unwrap(), range.end.try_into().unwrap());
    text.replace_range(range, inserted);
    tree.reparse(Edit { deleted, inserted: TextSize::of(inserted) }, |range| text[range].to_owned())
}
