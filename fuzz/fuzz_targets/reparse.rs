//! After each of some edits, the tree and the diagnostics are those of the new text read afresh.

#![no_main]

use std::ops::Range;

use spirl_fuzz::{analyse, choices};
use spirl_syntax::{Edit, TextRange, TextSize, Tree};
use spirl_verify::{Analysis, Settings};

spirl_fuzz::text_target!(test);

fn test(original: &str) {
    let (mut rng, mut text) = (choices(original), original.to_owned());
    let mut tree = Tree::parse(&text);
    let mut analysis = Analysis::new(&tree, None);
    for _ in 0..3 {
        let (deleted, inserted) = (stretch(&text, &mut rng), &original[stretch(original, &mut rng)]);
        text.replace_range(deleted.clone(), inserted);
        let deleted = TextRange::new(TextSize::new(deleted.start as u32), TextSize::new(deleted.end as u32));
        tree = tree.reparse(Edit { deleted, inserted: TextSize::of(inserted) }, |range| text[range].to_owned());
        assert!(tree == Tree::parse(&text), "the tree differs after {inserted:?} replaced {deleted:?}:\n{text}");
        analysis = analysis.updated(&tree, &Settings::default());
    }
    assert_eq!(analysis.diagnostics(), analyse(&text).diagnostics(), "in:\n{text}");
}

fn stretch(text: &str, rng: &mut fastrand::Rng) -> Range<usize> {
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    start..text.floor_char_boundary(start + [0, 1, 3, 40][rng.usize(..4)])
}
