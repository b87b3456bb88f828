//! Any text gives a tree that prints back byte for byte, and formatting changes only its blanks.

#![no_main]

use spirl_syntax::{Indent, TextEdit, Tree, format};

spirl_fuzz::text_target!(test);

fn test(text: &str) {
    let tree = Tree::parse(text);
    assert_eq!(tree.root().to_string(), text);
    let formatted = TextEdit::apply(text, &format(&tree, None, Indent::default()));
    assert_eq!(formatted.replace([' ', '\t'], ""), text.replace([' ', '\t'], ""));
}
