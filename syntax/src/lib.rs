//! MLIR text as a lossless tree.
//!
//! The parser knows no dialect, and any text gives a tree that prints back byte for byte. It reports
//! no errors: a mistake stays in the tree as a missing or stray token, for the reader to explain.
//! [`SyntaxKind`] describes the shape of the tree.

mod boundary;
mod builder;
mod changes;
mod comments;
mod format;
mod kind;
mod lexer;
mod parser;
mod reparse;
pub mod terms;

pub use rowan::{GreenNode, GreenNodeData, GreenTokenData, NodeOrToken, TextRange, TextSize};

pub use crate::changes::Change;
pub use crate::comments::keeping_comments;
pub use crate::format::{Indent, TextEdit, format};
pub use crate::kind::{Mlir, SyntaxElement, SyntaxKind, SyntaxNode, SyntaxToken};
pub use crate::lexer::{is_dump_header, tokens};
pub use crate::reparse::Edit;

/// How deeply regions, types and attributes may nest. SPIR-V itself allows 1023 levels of control flow.
pub const MAX_DEPTH: u32 = 1024;

/// The stack that a thread needs to work on text nested [`MAX_DEPTH`] deep, in any of spirl's crates.
pub const STACK_SIZE: usize = 64 << 20;

/// The syntax tree of one file. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    green: GreenNode,
}

impl Tree {
    /// Parses `text`, which must be shorter than 4 GiB. A long one takes several threads.
    pub fn parse(text: &str) -> Tree {
        Tree { green: parser::parse(text) }
    }

    /// The root, for whole-file walks: green nodes cost nothing to visit.
    pub fn green(&self) -> &GreenNodeData {
        &self.green
    }

    /// The root, for queries at a cursor: red nodes know their parents and offsets.
    pub fn root(&self) -> SyntaxNode {
        SyntaxNode::new_root(self.green.clone())
    }
}
