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
    /// The commonest token by far.
    space: GreenToken,
    by_byte: Box<[Option<GreenToken>; 256]>,
    /// A power of two of slots, chosen by hash.
    longer: Vec<Option<GreenToken>>,
}

impl Builder {
    pub(crate) fn for_text_of(length: usize) -> Builder {
        let slots = (length / 8).clamp(64, 4096).next_power_of_two();
        Builder {
            open: Vec::new(),
            space: GreenToken::new(SyntaxKind::Whitespace.into(), " "),
            by_byte: Box::new([const { None }; 256]),
            longer: vec![None; slots],
        }
    }

    #[inline]
    pub(crate) fn space(&mut self) {
        self.open.push(self.space.clone().into());
    }

    #[inline]
    pub(crate) fn token(&mut self, kind: SyntaxKind, text: &str) {
        if let &[byte] = text.as_bytes()
            && let Some(cached) = &self.by_byte[usize::from(byte)]
            && cached.kind() == kind.into()
        {
            self.open.push(cached.clone().into());
        } else {
            self.other_token(kind, text);
        }
    }

    fn other_token(&mut self, kind: SyntaxKind, text: &str) {
        let slot = match text.as_bytes() {
            &[byte] => &mut self.by_byte[usize::from(byte)],
            bytes => {
                let mask = self.longer.len() - 1;
                &mut self.longer[FxBuildHasher.hash_one(bytes) as usize & mask]
            }
        };
        let token = match slot {
            Some(cached) if cached.kind() == kind.into() && cached.text() == text => cached,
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
