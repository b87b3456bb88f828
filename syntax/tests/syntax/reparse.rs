//! A reparse does little work, and keeps the nodes that analyses are cached by.

use std::cell::Cell;

use spirl_syntax::{Edit, SyntaxKind, TextRange, TextSize, Tree};

use crate::edit;

fn module(functions: usize) -> String {
    let function = |n| format!("  func.func @f{n}() {{\n    %a = a.first{n} : i32\n    a.second{n} %a\n  }}\n");
    format!("module {{\n{}}}\n", (0..functions).map(function).collect::<String>())
}

/// The first line of each op that an edit builds anew.
fn rebuilt(old: &str, new: &str) -> Vec<String> {
    let mut text = module(20);
    let before = Tree::parse(&text);
    let start = text.find(old).unwrap();
    let after = edit(&before, &mut text, start..start + old.len(), new);
    assert_eq!(after, Tree::parse(&text));
    let ops = |tree: &Tree| tree.root().descendants().filter(|node| node.kind() == SyntaxKind::Op).collect::<Vec<_>>();
    let old_ops = ops(&before);
    let new_ops =
        ops(&after).into_iter().filter(|op| !old_ops.iter().any(|old| std::ptr::eq(&*old.green(), &*op.green())));
    new_ops.map(|op| op.to_string().trim().lines().next().unwrap().to_owned()).collect()
}

#[test]
fn editing_an_op_rebuilds_it_and_its_ancestors() {
    assert_eq!(rebuilt("first9 : i32", "first9 : f32"), ["module {", "func.func @f9() {", "%a = a.first9 : f32"]);
}

#[test]
fn adding_an_op_keeps_its_neighbours() {
    assert_eq!(rebuilt("a.second9", "a.new\n    a.second9"), ["module {", "func.func @f9() {", "a.new"]);
}

#[test]
fn typing_after_the_last_op_keeps_the_others() {
    assert_eq!(rebuilt("second9 %a\n ", "second9 %a\n // More.\n "), ["module {", "func.func @f9() {"]);
    assert_eq!(rebuilt("\n}\n", "\n}\n// More.\n"), [""; 0]);
}

#[test]
fn joining_a_separator_to_the_next_line_removes_it() {
    let mut text = "a.b\n// -----\na.c".to_owned();
    assert_eq!(edit(&Tree::parse(&text), &mut text, 12..13, ""), Tree::parse("a.b\n// -----a.c"));
}

#[test]
fn editing_a_signature_keeps_the_body() {
    assert_eq!(rebuilt("@f9()", "@f9(%x: i32)"), ["module {", "func.func @f9(%x: i32) {"]);
}

#[test]
fn an_unclosed_brace_keeps_the_other_functions() {
    let rebuilt = rebuilt("second9 %a\n  }", "second9 %a");
    assert!(rebuilt[1..].iter().all(|op| op.contains('9')), "{rebuilt:?}");
}

#[test]
fn reads_only_the_text_near_the_edit() {
    let text = module(1000);
    let deleted = TextRange::at(text.find("first500").unwrap().try_into().unwrap(), 1.into());
    let read = Cell::new(TextSize::from(0));
    Tree::parse(&text).reparse(Edit { deleted, inserted: 1.into() }, |range| {
        read.set(read.get() + range.len());
        text[range].to_owned()
    });
    assert!(read.get() < 200.into(), "read {:?} bytes", read.get());
}
