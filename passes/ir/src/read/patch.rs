//! Brings a file up to date in place, after an edit that stays within one function.
//!
//! The modules around the function keep their bodies, in which only offsets move. The result is the file
//! that reading the new tree would give.

mod op;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use spirl_syntax::{Change, SyntaxKind, TextRange, TextSize, Tree};

use super::file::{PartReader, votes};
use super::names::{Named, Resolved};
use super::reader::Stub;
use super::releases::ReadAs;
use crate::body::Shift;
use crate::{Body, File, OpId, Release, Releases};

/// From this many ops on, a function is patched op by op. A smaller one is simply read again.
const LARGE_FUNCTION: usize = if cfg!(test) { 1 } else { 1000 };

/// Where the function is that [`File::patch`] has changed.
pub struct Patched {
    pub part: usize,
    /// The stub to follow in each body, from the part's inwards.
    pub stubs: Vec<OpId>,
}

/// One of the bodies on the way to the edit.
struct EnclosingBody<'a> {
    stub: OpId,
    change: &'a Change,
    name: Resolved,
    /// Where the op's text starts in its new node.
    start: TextSize,
}

impl File {
    /// Turns the file of `old` into the file of `new`, if they differ within just one function. Otherwise
    /// nothing changes. `pin` must be the one that the file was read with.
    ///
    /// If the edit changes the file's [`releases`](File::releases), other bodies may be replaced too.
    pub fn patch(&mut self, old: &Tree, new: &Tree, pin: Option<Release>) -> Option<Patched> {
        let changes = old.changes_to(new);
        let (in_part, changes) = changes.split_first()?;
        let range = in_part.old.text_range();
        let part = self.parts.binary_search_by_key(&range.start(), |part| part.offset).ok()?;
        let ops: Vec<&Change> = changes.iter().filter(|change| change.old.kind() == SyntaxKind::Op).collect();
        let steps = way_to_function(&self.parts[part].body, range.start(), &ops)?;

        let shift = Shift { item: range, new_length: in_part.new.text_len() };
        for later in self.parts[part + 1..].iter_mut() {
            shift.offset(&mut later.offset);
        }
        let body = Arc::make_mut(&mut self.parts[part].body);
        let mut aliases = body.source.aliases.take().unwrap_or_default();
        Arc::make_mut(&mut aliases).shift(shift_of(steps[0].change, range.start()));
        let release = ReadAs { release: self.releases.newest(), is_pinned: pin.is_some() };
        let reader = PartReader { aliases: &aliases, release, known: &Default::default() };
        Patcher { reader, part_start: range.start(), innermost: ops[ops.len() - 1] }.apply(body, range.start(), &steps);
        body.source.aliases = Some(aliases);

        if pin.map_or_else(|| votes(&self.parts), Releases::from) != self.releases {
            *self = File::read_pinned(new, pin, Some(self));
        }
        Some(Patched { part, stubs: steps.iter().map(|step| step.stub).collect() })
    }
}

/// `base` is where `body` starts in the file, and `ops` are the changed ops, outermost first.
fn way_to_function<'a>(mut body: &Body, mut base: TextSize, ops: &[&'a Change]) -> Option<Vec<EnclosingBody<'a>>> {
    let mut steps = Vec::new();
    for &change in ops {
        let start = change.old.text_range().start();
        let offset = |&stub: &OpId| body.op(stub).inner().map(|inner| base + inner.offset);
        let Ok(index) = body.source.stubs.binary_search_by_key(&Some(start), offset) else { continue };
        let stub = body.op(body.source.stubs[index]);
        let (name, name_start) = body.source.dialects[stub.block()?.region().id.index()].name_of(&change.new);
        let is_same_kind = matches!(name.0, Named::Known(kind) if kind == stub.kind());
        if !is_same_kind || !body.diagnostics().is_empty() || body.has_unclosed_region() {
            return None;
        }
        steps.push(EnclosingBody { stub: stub.id, change, name, start: name_start });
        (body, base) = (&stub.inner()?.body, start);
    }
    (!steps.is_empty() && body.source.stubs.is_empty()).then_some(steps)
}

/// A change as the body that starts at `base` sees it.
fn shift_of(change: &Change, base: TextSize) -> Shift {
    Shift { item: change.old.text_range() - base, new_length: change.new.text_len() }
}

struct Patcher<'a> {
    reader: PartReader<'a>,
    part_start: TextSize,
    /// The innermost op that holds the whole edit.
    innermost: &'a Change,
}

impl Patcher<'_> {
    fn apply(&self, body: &mut Body, base: TextSize, steps: &[EnclosingBody<'_>]) {
        let Some((step, further)) = steps.split_first() else { return };
        let shift = shift_of(step.change, base);
        body.shift(shift);
        let stub = &mut body.ops[step.stub];
        stub.range = TextRange::new(step.start, shift.new_length) + shift.item.start();
        let inner = &mut stub.rare_mut().inner.as_mut().expect("a stub has a body").body;
        body.source.spellings.withdraw(&inner.source.spellings);
        if further.is_empty() {
            self.function(inner, step);
        } else {
            let inner = Arc::make_mut(inner);
            inner.source.green = Some(step.change.new.clone());
            self.apply(inner, step.change.old.text_range().start(), further);
        }
        body.source.spellings.merge(&inner.source.spellings);
    }

    fn function(&self, body: &mut Arc<Body>, step: &EnclosingBody<'_>) {
        let start = step.change.old.text_range().start();
        let base = start - self.part_start;
        let shift = shift_of(self.innermost, start);
        if body.op_bound() >= LARGE_FUNCTION
            && let Some(op) = op::replaceable(body, shift.item)
            && op::replace(Arc::make_mut(body), op, shift, &step.change.new, &self.reader, base).is_some()
        {
            return;
        }
        let kind = body.root().kind();
        // A large body goes at once, so that it is never held twice.
        let old = Arc::into_inner(std::mem::take(body)).filter(|old| old.op_bound() < LARGE_FUNCTION);
        let stub = Stub { op: step.stub, kind, name: step.name, node: &step.change.new, offset: base };
        *body = self.reader.read(&stub, 0.into(), &mut Default::default());
        if let Some((old, new)) = old.zip(Arc::get_mut(body)) {
            refill(old.ops.raw, &mut new.ops.raw);
            refill(old.values.raw, &mut new.values.raw);
            refill(old.blocks.raw, &mut new.blocks.raw);
            refill(old.source.marks, &mut new.source.marks);
        }
    }
}

/// Moves an arena into the room of the one that it replaces. That room may belong to another thread, whose
/// allocator would leave it empty for as long as the thread is idle.
fn refill<T>(mut room: Vec<T>, arena: &mut Vec<T>) {
    if arena.len() <= room.capacity() {
        room.clear();
        room.append(arena);
        *arena = room;
    }
}
