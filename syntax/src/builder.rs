//! Builds green nodes bottom-up.
//!
//! rowan's own builder hashes every node to share it. Sharing only tokens, through a cache of fixed
//! size, and types, by their text, takes half the time and about the same memory.

use std::hash::BuildHasher;

use rowan::{GreenNode, GreenToken, NodeOrToken};
use rustc_hash::FxBuildHasher;

use crate::SyntaxKind;

pub(crate) type Element = NodeOrToken<GreenNode, GreenToken>;

/// Where a node's children begin.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize);

pub(crate) struct Builder {
    open: Vec<Element>,
    /// One slot for each ASCII character, then a power of two of slots chosen by hash.
    tokens: Vec<Option<GreenToken>>,
}

const SINGLE_BYTES: usize = 128;

impl Builder {
    pub(crate) fn for_text_of(length: usize) -> Builder {
        let slots = (length / 8).clamp(64, 4096).next_power_of_two();
        Builder { open: Vec::new(), tokens: vec![None; SINGLE_BYTES + slots] }
    }

    #[inline]
    pub(crate) fn token(&mut self, kind: SyntaxKind, text: &str) {
        let (slot, is_exact) = match *text.as_bytes() {
            [byte] => (usize::from(byte), true),
            ref bytes => {
                let mask = self.tokens.len() - SINGLE_BYTES - 1;
                (SINGLE_BYTES + (FxBuildHasher.hash_one(bytes) as usize & mask), false)
            }
        };
        let token = match &mut self.tokens[slot] {
            Some(cached) if cached.kind() == kind.into() && (is_exact || cached.text() == text) => cached,
            other => other.insert(GreenToken::new(kind.into(), text)),
        };
        self.open.push(token.clone().into());
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.open.len())
    }

    /// Takes the elements since `mark`.
    pub(crate) fn take(&mut self, mark: Mark) -> std::vec::Drain<'_, Element> {
        self.open.drain(mark.0..)
    }

    /// Takes the elements since `mark` as one node.
    pub(crate) fn node(&mut self, mark: Mark, kind: SyntaxKind) -> GreenNode {
        GreenNode::new(kind.into(), self.take(mark))
    }

    pub(crate) fn push(&mut self, node: GreenNode) {
        self.open.push(node.into());
    }

    /// Replaces the elements since `mark` with one node that holds them.
    pub(crate) fn wrap(&mut self, mark: Mark, kind: SyntaxKind) {
        let node = self.node(mark, kind);
        self.push(node);
    }
}
