//! Writes out the module that a part only implies, once a pass has given that an attribute.

use spirl_ir::{Attrs, OpKind, Part, Release};
use spirl_syntax::{SyntaxElement, SyntaxKind, TextEdit, TextRange, Tree};

use super::layout::FileText;

/// One edit that does what `edits` do to a part, and puts a module with `attrs` around its ops.
pub(super) fn in_module(
    part: &Part,
    attrs: &Attrs,
    edits: Vec<TextEdit>,
    file: FileText<'_>,
    release: Release,
) -> Vec<TextEdit> {
    let range = part.body.root().regions().next().expect("a root has a region").range() + part.offset;
    let range = edits.iter().fold(range, |range, edit| range.cover(edit.range));
    let edited = applied(file.text, range, edits);
    let layout = FileText { text: &edited, ..file };

    // The edits may have added aliases, so only the new text can tell where its ops are.
    let tree = Tree::parse(&edited);
    let items = tree.root().children().flat_map(|part| part.children_with_tokens());
    let items: Vec<(bool, TextRange)> = items
        .filter_map(|item| Some((item.kind() == SyntaxKind::Op, layout.with_comments(significant(&item)?))))
        .collect();
    let ops = items.iter().filter(|(is_op, _)| *is_op).map(|&(_, op)| op);
    let inside = ops.reduce(TextRange::cover).expect("only a part with ops gains an attribute");

    let mut text = edited[..inside.start().into()].trim_end_matches([' ', '\t']).to_owned();
    let mut removals = Vec::new();
    // An alias cannot stand in a module.
    for &(_, alias) in items.iter().filter(|&&(is_op, item)| !is_op && inside.contains_range(item)) {
        text.extend([&edited[alias], file.newline]);
        layout.replace(alias, &[], &mut removals);
    }
    let name = OpKind::BuiltinModule.name_in(release).unwrap_or_default().trim_start_matches("builtin.");
    text += &format!("{name} attributes {} {{", attrs.in_release(release));
    for line in applied(&edited, inside, removals).split(file.newline) {
        text.extend([file.newline, if line.is_empty() { "" } else { "  " }, line]);
    }
    text.extend([file.newline, "}", &edited[inside.end().into()..]]);
    vec![TextEdit { range, text }]
}

/// An item's range without the trivia before it. `None` for trivia.
fn significant(item: &SyntaxElement) -> Option<TextRange> {
    let first = match item {
        SyntaxElement::Node(node) => node.children_with_tokens().find(|child| !child.kind().is_trivia())?,
        SyntaxElement::Token(_) => Some(item.clone()).filter(|token| !token.kind().is_trivia())?,
    };
    Some(TextRange::new(first.text_range().start(), item.text_range().end()))
}

/// The text of a range, after edits within it.
fn applied(text: &str, range: TextRange, mut edits: Vec<TextEdit>) -> String {
    for edit in &mut edits {
        edit.range -= range.start();
    }
    TextEdit::apply(&text[range], &edits)
}
