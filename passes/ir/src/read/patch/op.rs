//! Reads one op of a large function again, into the place that it has.
//!
//! This serves the edits that leave every id as it was: the op has no regions, defines the same names, has
//! the same successors, and uses only values defined above it. When a result's type changes, its users are
//! read again too, as is an access chain that has its own type from the result's value. Any other edit is
//! refused, and the caller reads the whole function.

use std::ops::Range;

use rustc_hash::FxHashSet;
use spirl_syntax::{GreenNode, GreenNodeData, NodeOrToken, SyntaxKind, SyntaxNode, TextRange, TextSize};

use crate::body::{OpData, Shift};
use crate::ops::{Family, Traits};
use crate::read::codes::{DUPLICATE_NAME, UNDEFINED_NAME};
use crate::read::file::PartReader;
use crate::read::literals::TypeCache;
use crate::read::reader::Reader;
use crate::read::releases::Notes;
use crate::{Body, Diagnostic, Op, OpId, OpKind, Origin, Place, Value, ValueId};

/// Each costs a search for its operands. Past this many, reading the function is quicker.
const MOST_USERS: usize = 16;

/// The op that was read from the node at `item`, unless the body has mistakes that replacing it would outdate.
pub(super) fn replaceable(body: &Body, item: TextRange) -> Option<OpId> {
    let op = body.ops.position(|op| item.contains_range(op.range) && op.range.end() == item.end())?;
    let is_own = |each: &Diagnostic| item.contains_range(each.range) && !concerns_names(each);
    let is_alone = body.ops.get(op.index() + 1).is_none_or(|next| next.range.start() >= item.end());
    (is_alone && body.op(op).regions().len() == 0 && body.diagnostics().iter().all(is_own)).then_some(op)
}

fn concerns_names(diagnostic: &Diagnostic) -> bool {
    diagnostic.code == UNDEFINED_NAME || diagnostic.code == DUPLICATE_NAME
}

/// `function` is the new node of the body, which starts at `base` in its part. After a refusal the body is
/// only fit to be dropped.
pub(super) fn replace(
    body: &mut Body,
    edited: OpId,
    shift: Shift,
    function: &GreenNode,
    part: &PartReader<'_>,
    base: TextSize,
) -> Option<()> {
    body.source.diagnostics.clear();
    forget_findings(body, shift.item);
    body.shift(shift);
    (body.source.green, body.source.read_as) = (Some(function.clone()), part.release);

    let root = SyntaxNode::new_root(function.clone());
    let mut rereader = Rereader { part, base, retyped: Vec::new(), revalued: Vec::new() };
    rereader.op(body, edited, &node_at(&root, TextRange::at(shift.item.start(), shift.new_length))?)?;
    let mut budget = MOST_USERS;
    for user in body.ops.indices() {
        if rereader.retyped.is_empty() && rereader.revalued.is_empty() {
            break;
        }
        if rereader.has_outdated(body.op(user)) {
            budget = budget.checked_sub(1).filter(|_| user > edited)?;
            let node = node_at(&root, body.op(user).range())?;
            forget_findings(body, node.text_range());
            rereader.op(body, user, &node)?;
        }
    }
    (!body.diagnostics().iter().any(concerns_names)).then_some(())
}

fn node_at(root: &SyntaxNode, range: TextRange) -> Option<SyntaxNode> {
    root.covering_element(range).ancestors().find(|node| node.kind() == SyntaxKind::Op)
}

fn forget_findings(body: &mut Body, item: TextRange) {
    body.source.expectations.retain(|&comment| !item.contains_range(comment));
    body.source.named_structs.retain(|&(_, name)| !item.contains_range(name));
}

struct Rereader<'a> {
    part: &'a PartReader<'a>,
    base: TextSize,
    /// The values whose users are all to be read again.
    retyped: Vec<ValueId>,
    /// The values that keep their types, but as indices may now pick another member of a struct.
    revalued: Vec<ValueId>,
}

impl Rereader<'_> {
    fn has_outdated(&self, user: Op<'_>) -> bool {
        let uses = |values: &[ValueId]| user.uses().iter().any(|value| values.contains(value));
        let is_chain = || user.family() == Family::AccessChain;
        uses(&self.retyped) || uses(&self.revalued) && is_chain() && user.find_range(Place::ResultType(0)).is_none()
    }

    fn op(&mut self, body: &mut Body, id: OpId, node: &SyntaxNode) -> Option<()> {
        let is_plain = |op: Op<'_>| op.regions().len() == 0 && op.uses().iter().all(|&used| self.is_settled(op, used));
        if !is_plain(body.op(id)) {
            return None;
        }
        let new = self.append(body, id, &node.green(), node.text_range().start())?;
        // What the new op told of a type shows as an inferred one.
        if !is_plain(body.op(new)) || !have_same_ids(body.op(id), body.op(new)) {
            return None;
        }
        self.transplant(body, id);
        Some(())
    }

    /// Whether a value's type is the same whatever `user` says of it, or else is being worked out anew.
    fn is_settled(&self, user: Op<'_>, value: ValueId) -> bool {
        let is_given = || !user.body.value(value).ty().is_unknown() && !user.body.source.inferred.contains(&value);
        self.retyped.contains(&value) || is_given()
    }

    /// Reads `node` as `old` was read, but onto the ends of the arenas.
    fn append(&self, body: &mut Body, old: OpId, node: &GreenNodeData, offset: TextSize) -> Option<OpId> {
        let block = body.op(old).block()?;
        let (block, region) = (block.id, block.region().id);
        let new = body.ops.next_idx();
        let values = body.values.len();
        let (blocks, regions) = (body.blocks.len(), body.regions.len());
        let cache = &mut TypeCache::default();
        let mut reader = Reader::new(self.part.aliases, self.base, cache, Notes::new(self.part.release));
        reader.dialect = body.source.dialects[region.index()];
        reader.scopes.enter(Some(region));
        let tokens = node.children().filter_map(NodeOrToken::into_token);
        for token in tokens.skip_while(|token| token.kind() != SyntaxKind::OpName.into()) {
            let name = token.text().split('#').next()?;
            match token.kind().into() {
                SyntaxKind::Value => reader.scopes.assume_values(name, visible(body.op(old), &name[1..])?),
                SyntaxKind::Caret => {
                    let target = body.op(old).successors().find(|edge| edge.block.name() == &name[1..])?;
                    reader.scopes.assume_block(name, target.block.id);
                }
                _ => {}
            }
        }
        reader.body = std::mem::take(body);
        reader.item(node, offset, block);
        let Reader { body: grown, mut literals, scopes, .. } = reader;
        *body = grown;

        let source = &mut body.source;
        source.spellings.merge(&literals.notes.tally);
        source.named_structs.append(&mut literals.named_structs);
        literals.used_aliases.retain(|used| !source.used_aliases.contains(used));
        source.used_aliases.append(&mut literals.used_aliases);
        let is_one_op = (body.ops.len(), body.blocks.len(), body.regions.len()) == (new.index() + 1, blocks, regions);
        // This fails for a stub, and for an op that adds values besides its results.
        let adds_only_results =
            || !body.op(new).is(Traits::ISOLATED) && body.op(new).data().results.start == values as u32;
        (is_one_op && adds_only_results() && !scopes.has_pending() && !literals.notes.has_mismatches()).then_some(new)
    }

    /// Moves the last op, with its results and marks, into the place of `id`.
    fn transplant(&mut self, body: &mut Body, id: OpId) {
        let new = body.ops.pop().expect("an op was appended");
        let appended = body.ops.next_idx();
        let old = &body.ops[id];
        body.blocks[new.parent.expect("it was appended to a block")].ops.pop();
        body.source.spellings.withdraw_one(old.vote);

        let is_revalued = old.is_broken != new.is_broken || [old.kind, new.kind].contains(&OpKind::Constant);
        for (mut result, value) in
            body.values.split_off(ValueId(new.results.start)).into_iter().zip(old.results.clone())
        {
            let slot = &mut body.values[ValueId(value)];
            if body.source.inferred.remove(&ValueId(value)) || slot.ty != result.ty {
                self.retyped.push(ValueId(value));
            } else if is_revalued {
                self.revalued.push(ValueId(value));
            }
            result.origin = Origin::Result(id);
            *slot = result;
        }
        for index in 0..old.operands.len().max(new.operands.len()) as u32 {
            body.disputed_types.remove(&(id, index));
            let disputed = body.disputed_types.remove(&(appended, index));
            body.disputed_types.extend(disputed.map(|ty| ((id, index), ty)));
        }

        let (results, stale) = (old.results.clone(), old.marks.clone());
        let marks = body.source.marks.split_off(new.marks.start as usize);
        let end = stale.start + marks.len() as u32;
        body.source.marks.splice(stale.start as usize..stale.end as usize, marks);
        if end != stale.end {
            for later in &mut body.ops.raw[id.index() + 1..] {
                later.marks = later.marks.start - stale.end + end..later.marks.end - stale.end + end;
            }
        }
        body.ops[id] = OpData { results, marks: stale.start..end, ..new };
    }
}

/// Whether `new` leaves the rest of the body as `old` did.
fn have_same_ids(old: Op<'_>, new: Op<'_>) -> bool {
    // Whether an op ends its block can decide how the op around it is read.
    let is_decisive = |op: Op<'_>| op.is(Traits::TERMINATOR) || op.kind() == OpKind::Opaque && !op.is_broken();
    (old.kind() == new.kind() || !is_decisive(old) && !is_decisive(new))
        && old.results().map(Value::name).eq(new.results().map(Value::name))
        && old.successors().map(|edge| edge.block.id).eq(new.successors().map(|edge| edge.block.id))
}

/// The values that `name` stood for when `op` was read. Ids follow the order of definition.
fn visible(op: Op<'_>, name: &str) -> Option<Range<u32>> {
    let around = || std::iter::successors(Some(op), |op| op.parent());
    let regions: FxHashSet<_> = around().filter_map(|op| Some(op.block()?.region().id)).collect();
    let is_in_scope = |origin: Origin| match origin {
        Origin::Result(source) => op.body.op(source).block().is_some_and(|block| regions.contains(&block.region().id)),
        Origin::Argument(block) => regions.contains(&op.body.block(block).region().id),
        Origin::Header(owner) => around().any(|op| op.id == owner),
        Origin::Undefined => false,
    };
    let earlier = &op.body.values.raw[..op.data().results.start as usize];
    let last = earlier.iter().rposition(|value| value.name == name && is_in_scope(value.origin));
    let last = last.filter(|_| !name.is_empty())?;
    let count = earlier[..=last].iter().rev().take_while(|value| value.range == earlier[last].range).count();
    Some((last + 1 - count) as u32..last as u32 + 1)
}
