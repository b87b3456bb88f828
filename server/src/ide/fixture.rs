//! Fixtures for the tests of editor features: `$0` is the cursor, and `«»` mark the expected ranges.

use spirl_syntax::{TextRange, TextSize};

use super::Snapshot;

pub(crate) struct Fixture {
    pub(crate) snapshot: Snapshot,
    pub(crate) cursor: TextSize,
    pub(crate) marked: Vec<TextRange>,
}

impl Fixture {
    pub(crate) fn new(marked_text: &str) -> Fixture {
        let mut text = String::new();
        let mut cursor = 0.into();
        let mut open = Vec::new();
        let mut marked = Vec::new();
        for character in marked_text.replace("$0", "‸").chars() {
            let here = TextSize::of(&text);
            match character {
                '‸' => cursor = here,
                '«' => open.push(here),
                '»' => marked.push(TextRange::new(open.pop().unwrap(), here)),
                _ => text.push(character),
            }
        }
        Fixture { snapshot: Snapshot::of(&text, &Default::default()), cursor, marked }
    }
}
