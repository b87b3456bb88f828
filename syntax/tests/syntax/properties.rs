//! What holds for any text and any edit.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use spirl_syntax::{Indent, SyntaxKind, TextEdit, TextRange, TextSize, Tree, format, keeping_comments, tokens};

use crate::edit;

const MODULE: &str = r#"!buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 attributes {a.b} {
  spirv.GlobalVariable @data bind(0, 0) : !buffer
  // Größe
  spirv.func @f(%x: i32, %c: i1) -> i32 "None" {
    %one = spirv.Constant dense<1> : vector<4xi32>
    %a, %b:2 = "a.b"(%x) <{p = 1}> ({ a.c }, {}) : (i32) -> (i32, i32, i32)
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then(%x : i32), ^merge
    ^then(%y: i32):
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.ReturnValue %x : i32
  }
  spirv.func @g() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @g
}
// -----
func.func @h() { return }
"#;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "", " ", "  ", "\t", "\n", "\n  ", "\r\n", "\r", "\0", "é", "{", "}", "(", ")", "[", "]", "<", ">", ",", ":", "=", "-",
    "->", "\"", "\\", "//", "// -----\n", "// -----// IR Dump After X //----- //\n", "{-#", "#-}", "%x", "%x = ", "#1", "^b", "^b:", "@f", "!t", "#a", "0", "0x", "x",
    "a.b", "\"a.b\"()", "i32", "vector", "return", "module", "attributes", "func.func @f() {\n", "\n  a.b %x\n",
];

fn fragments(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(FRAGMENTS), 0..=most).prop_map(|fragments| fragments.concat())
}

fn text() -> impl Strategy<Value = String> {
    let spliced = (any::<Index>(), fragments(4)).prop_map(|(at, inserted)| {
        let (before, after) = MODULE.split_at(MODULE.floor_char_boundary(at.index(MODULE.len())));
        format!("{before}{inserted}{after}")
    });
    prop_oneof![fragments(80), spliced]
}

/// Terms and brackets that need not match, each with one of `gaps` after it.
fn spaced_terms(gaps: &'static [&str]) -> impl Strategy<Value = String> {
    let terms = select(&["a", "b", ",", ",", "(", ")", "[", "]", "!t<", ">"][..]);
    prop::collection::vec((terms, select(gaps)), 0..12).prop_map(|all| {
        all.into_iter()
            .enumerate()
            .map(|(n, (term, gap))| term.to_owned() + &gap.replace('N', &n.to_string()))
            .collect()
    })
}

fn tokens_of(text: &str, is_wanted: fn(SyntaxKind) -> bool) -> Vec<&str> {
    tokens(text).filter(|&(kind, _)| is_wanted(kind)).map(|(_, range)| &text[range]).collect()
}

fn formatted(text: &str) -> String {
    TextEdit::apply(text, &format(&Tree::parse(text), None, Indent::default()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_tree_prints_back_byte_for_byte(text in prop_oneof![text(), any::<String>()]) {
        prop_assert_eq!(Tree::parse(&text).root().to_string(), text);
    }

    #[test]
    fn a_reparse_equals_a_fresh_parse(
        mut text in text(),
        edits in prop::collection::vec((any::<Index>(), select(&[0, 0, 1, 3, 40][..]), fragments(2)), 1..8),
    ) {
        let mut tree = Tree::parse(&text);
        for (at, length, inserted) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            let end = text.floor_char_boundary(start + length);
            tree = edit(&tree, &mut text, start..end, &inserted);
            prop_assert!(tree == Tree::parse(&text), "after the edit at {start}, in {text:?}");
        }
    }

    #[test]
    fn an_edit_keeps_every_comment_and_gives_its_tokens(
        old in spaced_terms(&[" ", "\n  ", " // N\n", "\n// N\n "]),
        new in spaced_terms(&[" ", "  "]),
        after in select(&["", "end", " // after\nend", ", // after\nend", "\nend"][..]),
    ) {
        let text = format!("start {old}{after}");
        let edit = [TextEdit { range: TextRange::at(TextSize::of("start "), TextSize::of(&old)), text: new }];
        let (plain, kept) = (TextEdit::apply(&text, &edit), TextEdit::apply(&text, &keeping_comments(&text, &edit)));
        prop_assert_eq!(tokens_of(&kept, |kind| !kind.is_trivia()), tokens_of(&plain, |kind| !kind.is_trivia()));
        let is_comment = |kind| kind == SyntaxKind::Comment;
        prop_assert_eq!(tokens_of(&kept, is_comment), tokens_of(&text, is_comment));
    }

    #[test]
    fn formatting_changes_only_blanks_and_settles(text in text()) {
        let once = formatted(&text);
        prop_assert_eq!(once.replace([' ', '\t'], ""), text.replace([' ', '\t'], ""));
        prop_assert_eq!(formatted(&once), once);
    }
}
