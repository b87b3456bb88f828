//! The `#map` and `#set` aliases that MLIR gives to affine maps and integer sets.
//!
//! The IR holds these as text, often within other text, so they are found in what was printed.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use spirl_syntax::{GreenNodeData, NodeOrToken, SyntaxKind, Tree};

use super::locations::numbered;

const KINDS: [(&str, &str); 2] = [("affine_map", "map"), ("affine_set", "set")];

#[derive(Default)]
struct Rewriter {
    ops: String,
    /// For each kind, the number of each text.
    numbers: [FxHashMap<String, usize>; 2],
    definitions: [String; 2],
}

/// The printed `ops` with aliases put in, below the lines that define them.
pub(super) fn with_aliases(ops: String) -> String {
    if !ops.contains("affine_") {
        return ops;
    }
    let mut rewriter = Rewriter::default();
    rewriter.node(Tree::parse(&ops).green());
    rewriter.definitions.concat() + &rewriter.ops
}

impl Rewriter {
    fn node(&mut self, node: &GreenNodeData) {
        let first = node.children().next().and_then(NodeOrToken::into_token);
        let head = first.filter(|_| SyntaxKind::from(node.kind()) == SyntaxKind::Angled).map_or("", |head| head.text());
        if let Some(kind) = KINDS.iter().position(|(name, _)| *name == head) {
            return self.alias(kind, node.to_string());
        }
        // MLIR does not look into properties, nor into the text of a dialect that it does not know.
        if head.starts_with(['!', '#', '<']) {
            return self.ops.push_str(&node.to_string());
        }
        for child in node.children() {
            match child {
                NodeOrToken::Node(node) => self.node(node),
                NodeOrToken::Token(token) => self.ops.push_str(token.text()),
            }
        }
    }

    fn alias(&mut self, kind: usize, text: String) {
        let next = self.numbers[kind].len();
        let number = *self.numbers[kind].entry(text).or_insert_with_key(|text| {
            _ = writeln!(self.definitions[kind], "{} = {text}", numbered(KINDS[kind].1, next));
            next
        });
        self.ops.push_str(&numbered(KINDS[kind].1, number));
    }
}
