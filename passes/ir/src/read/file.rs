//! Reads a file body by body, in parallel, keeping every body whose text has not changed.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use spirl_syntax::{GreenNodeData, TextSize, Tree};

use super::aliases::Aliases;
use super::literals::TypeCache;
use super::reader::{Reader, Stub};
use crate::{Body, File, Inner, Part};

/// Below this many bytes of unread text, other threads cost more than they save.
const PARALLEL_FROM: usize = 32 << 10;

impl File {
    /// Reads a tree. The functions and modules that it shares with the tree of `previous` are not read again.
    pub fn read(tree: &Tree, previous: Option<&File>) -> File {
        let mut known = Known::default();
        for part in previous.iter().flat_map(|file| &file.parts) {
            remember(&part.body, &mut known);
        }
        let mut parts = Vec::new();
        let mut offset = TextSize::new(0);
        for child in tree.green().children() {
            parts.extend(child.as_node().map(|part| read_part(part, offset, &known)));
            offset += child.text_len();
        }
        File { parts }
    }
}

/// Bodies by the address of the node that they were read from, which each keeps alive.
type Known<'a> = FxHashMap<usize, &'a Arc<Body>>;

fn address(node: &GreenNodeData) -> usize {
    std::ptr::from_ref(node).addr()
}

fn remember<'a>(body: &'a Body, known: &mut Known<'a>) {
    known.reserve(body.source.stubs.len());
    for inner in body.inners() {
        known.extend(inner.body.source.green.as_ref().map(|green| (address(green), &inner.body)));
        remember(&inner.body, known);
    }
}

fn read_part(node: &GreenNodeData, offset: TextSize, known: &Known<'_>) -> Part {
    let mut diagnostics = Vec::new();
    let aliases = Aliases::read(node, &mut diagnostics);
    let cache = &mut TypeCache::default();
    let (mut body, stubs) = Reader::new(&aliases, 0.into(), cache).part(node);
    body.source.diagnostics.append(&mut diagnostics);
    let body = PartReader { aliases: &aliases, known }.attach(body, stubs, 0.into());
    Part { offset, body, metadata: aliases.metadata().to_vec() }
}

struct PartReader<'a> {
    aliases: &'a Aliases,
    known: &'a Known<'a>,
}

impl PartReader<'_> {
    /// Gives each stub of a body that starts at `base` its inner body.
    fn attach(&self, mut body: Body, stubs: Vec<Stub<'_>>, base: TextSize) -> Arc<Body> {
        let mut unread = Vec::new();
        let mut fill = |stub: &Stub<'_>, inner| {
            body.ops[stub.op.index()].rare_mut().inner = Some(Inner { offset: stub.offset, body: inner });
        };
        for stub in &stubs {
            match self.known.get(&address(stub.node)).filter(|inner| self.is_current(inner, base + stub.offset)) {
                Some(&inner) => fill(stub, inner.clone()),
                None => unread.push(stub),
            }
        }
        let read = |cache: &mut TypeCache, stub: &&Stub<'_>| {
            let (inner, stubs) = Reader::new(self.aliases, base + stub.offset, cache).isolated(stub);
            self.attach(inner, stubs, base + stub.offset)
        };
        let bytes: usize = unread.iter().map(|stub| usize::from(stub.node.text_len())).sum();
        let inners: Vec<_> = if unread.len() > 1 && bytes >= PARALLEL_FROM {
            unread.par_iter().map_init(TypeCache::default, read).collect()
        } else {
            let mut cache = TypeCache::default();
            unread.iter().map(|stub| read(&mut cache, stub)).collect()
        };
        unread.into_iter().zip(inners).for_each(|(stub, inner)| fill(stub, inner));
        body.source.stubs = stubs.iter().map(|stub| stub.op).collect();
        super::regions::report_unclosed(&mut body);
        Arc::new(body)
    }

    fn is_current(&self, body: &Body, base: TextSize) -> bool {
        self.aliases.still_give(&body.source.used_aliases, base)
            && body.inners().all(|inner| self.is_current(&inner.body, base + inner.offset))
    }
}
