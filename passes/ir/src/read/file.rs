//! Reads a file body by body, in parallel, keeping every body whose text has not changed.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use spirl_syntax::{GreenNodeData, NodeOrToken, TextSize, Tree, is_dump_header};

use super::aliases::Aliases;
use super::literals::TypeCache;
use super::reader::{Reader, Stub};
use super::releases::{Notes, ReadAs};
use crate::release::Tally;
use crate::{Body, File, Inner, Part, Release, Releases};

/// Below this many bytes of unread text, other threads cost more than they save.
const PARALLEL_FROM: usize = 32 << 10;

impl File {
    /// Reads a tree. The functions and modules that it shares with the tree of `previous` are not read again.
    pub fn read(tree: &Tree, previous: Option<&File>) -> File {
        File::read_pinned(tree, None, previous)
    }

    /// [`File::read`], for a file that may be pinned to a release. Any spelling that the newest of its
    /// [`releases`](File::releases) rejects is an error.
    pub fn read_pinned(tree: &Tree, pin: Option<Release>, previous: Option<&File>) -> File {
        let guess = ReadAs { release: pin.or_else(|| previous?.releases.newest()), is_pinned: pin.is_some() };
        let mut file = File::read_as(tree, guess, previous);
        file.releases = pin.map_or(file.releases, Releases::from);
        let release = ReadAs { release: file.releases.newest(), ..guess };
        if release == guess || file.parts.iter().all(|part| all_suit(&part.body, release)) {
            return file;
        }
        File { releases: file.releases, ..File::read_as(tree, release, Some(&file)) }
    }

    /// The releases that the file's spellings suit best, whether or not it is pinned.
    pub fn spelt_releases(&self) -> Releases {
        best_suited(&self.parts)
    }

    fn read_as(tree: &Tree, release: ReadAs, previous: Option<&File>) -> File {
        let mut known = Known::default();
        for part in previous.iter().flat_map(|file| &file.parts) {
            remember(&part.body, &mut known);
        }
        let mut parts = Vec::new();
        let mut offset = TextSize::new(0);
        let mut is_snapshot = false;
        for child in tree.green().children() {
            match child {
                NodeOrToken::Node(part) => parts.push(read_part(part, offset, is_snapshot, release, &known)),
                NodeOrToken::Token(separator) => is_snapshot = is_dump_header(separator.text()),
            }
            offset += child.text_len();
        }
        File { releases: votes(&parts), parts }
    }
}

/// The releases that a file with no pin is taken for.
pub(super) fn votes(parts: &[Part]) -> Releases {
    best_suited(parts).preferred()
}

/// The releases that the spellings of all parts suit best.
fn best_suited(parts: &[Part]) -> Releases {
    let mut spellings = Tally::default();
    for part in parts.iter() {
        spellings.merge(&part.body.source.spellings);
    }
    spellings.winners()
}

/// Whether reading a body this way would give it the diagnostics that it has.
fn suits(body: &Body, read_as: ReadAs) -> bool {
    let source = &body.source;
    let is_plain = read_as.release.is_some_and(|release| source.spellings.is_plain_in(release))
        && !(read_as.is_pinned && source.spellings.has_own_spelling());
    source.read_as == read_as || source.diagnostics.is_empty() && is_plain
}

fn all_suit(body: &Body, release: ReadAs) -> bool {
    suits(body, release) && body.inners().all(|inner| all_suit(&inner.body, release))
}

/// Bodies by the address of the node that they were read from, which each keeps alive.
pub(super) type Known<'a> = FxHashMap<usize, &'a Arc<Body>>;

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

fn read_part(node: &GreenNodeData, offset: TextSize, is_snapshot: bool, release: ReadAs, known: &Known<'_>) -> Part {
    let mut diagnostics = Vec::new();
    let mut notes = Notes::new(release);
    let aliases = Arc::new(Aliases::read(node, &mut diagnostics, &mut notes));
    let cache = &mut TypeCache::default();
    let (mut body, stubs) = Reader::new(&aliases, 0.into(), cache, notes).part(node);
    body.source.diagnostics.append(&mut diagnostics);
    body.source.named_structs.extend_from_slice(&aliases.named_structs);
    body.source.aliases = Some(aliases.clone());
    body.source.is_snapshot = is_snapshot;
    let body = PartReader { aliases: &aliases, release, known }.attach(body, stubs, 0.into());
    Part { offset, body, metadata: aliases.metadata().to_vec() }
}

pub(super) struct PartReader<'a> {
    pub(super) aliases: &'a Aliases,
    pub(super) release: ReadAs,
    pub(super) known: &'a Known<'a>,
}

impl PartReader<'_> {
    /// Reads the inner body of a stub, in a body that starts at `base`.
    pub(super) fn read(&self, stub: &Stub<'_>, base: TextSize, cache: &mut TypeCache) -> Arc<Body> {
        let base = base + stub.offset;
        let (inner, stubs) = Reader::new(self.aliases, base, cache, Notes::new(self.release)).isolated(stub);
        self.attach(inner, stubs, base)
    }

    /// Gives each stub of a body that starts at `base` its inner body.
    fn attach(&self, mut body: Body, stubs: Vec<Stub<'_>>, base: TextSize) -> Arc<Body> {
        let mut unread = Vec::new();
        let mut fill = |stub: &Stub<'_>, inner: Arc<Body>| {
            body.source.spellings.merge(&inner.source.spellings);
            body.ops[stub.op].rare_mut().inner = Some(Inner { offset: stub.offset, body: inner });
        };
        for stub in &stubs {
            match self
                .known
                .get(&address(stub.node))
                .filter(|inner| inner.root().kind() == stub.kind && self.is_current(inner, base + stub.offset))
            {
                Some(&inner) => fill(stub, inner.clone()),
                None => unread.push(stub),
            }
        }
        let read = |cache: &mut TypeCache, stub: &&Stub<'_>| self.read(stub, base, cache);
        let bytes: usize = unread.iter().map(|stub| usize::from(stub.node.text_len())).sum();
        let inners: Vec<_> = if unread.len() > 1 && bytes >= PARALLEL_FROM {
            unread.par_iter().map_init(TypeCache::default, read).collect()
        } else {
            let mut cache = TypeCache::default();
            unread.iter().map(|stub| read(&mut cache, stub)).collect()
        };
        for (stub, inner) in unread.into_iter().zip(inners) {
            fill(stub, inner);
        }
        body.source.stubs = stubs.iter().map(|stub| stub.op).collect();
        super::regions::report_unclosed(&mut body);
        Arc::new(body)
    }

    fn is_current(&self, body: &Body, base: TextSize) -> bool {
        suits(body, self.release)
            && self.aliases.still_give(&body.source.used_aliases, base)
            && body.inners().all(|inner| self.is_current(&inner.body, base + inner.offset))
    }
}
