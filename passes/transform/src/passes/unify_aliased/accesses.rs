//! Leads a function's addresses, access chains, loads and stores to the buffers that remain.
//!
//! Each op stays and is changed in place, with new ops before it.

use rustc_hash::FxHashMap;
use spirl_ir::{Attr, Attrs, Body, Dominance, NewOp, OpId, OpKind, SymbolName, Type, ValueId, keys};

use super::{AliasedBuffer, Survivors, size_of};
use crate::Goal;
use crate::context::fail;
use crate::emit::Emitter;
use crate::pass::Attempt;

/// The longest vector that every target has.
const MOST_PIECES: u32 = 4;

/// A pointer whose type has changed.
#[derive(Clone)]
enum Moved<'a> {
    /// With the element that it had.
    Buffer(&'a AliasedBuffer, Type),
    /// It leads to the first of the pieces that make up what it led to.
    Element,
}

pub(super) fn redirect(function: &mut Body, survivors: &Survivors, goal: Goal) -> Attempt {
    let mut redirection =
        Redirection { survivors, goal, dominance: Dominance::of(function), moved: FxHashMap::default() };
    redirection.regions_of(function, function.root().id)
}

struct Redirection<'a> {
    survivors: &'a Survivors,
    goal: Goal,
    dominance: Dominance,
    moved: FxHashMap<ValueId, Moved<'a>>,
}

impl Redirection<'_> {
    /// Visits definitions before their uses.
    fn regions_of(&mut self, body: &mut Body, holder: OpId) -> Attempt {
        let mut blocks = Vec::new();
        for region in body.op(holder).regions() {
            blocks.extend(region.dominator_preorder(&self.dominance));
            blocks.extend(region.blocks().map(|block| block.id).filter(|&id| !self.dominance.is_reachable(id)));
        }
        for block in blocks {
            for op in body.take_ops(block) {
                let mut emit = Emitter::new(body, op);
                self.change(&mut emit, op)?;
                let before = emit.ops;
                body.append_ops(block, before.into_iter().chain([op]));
                self.regions_of(body, op)?;
            }
        }
        Ok(())
    }

    fn change(&mut self, emit: &mut Emitter<'_>, id: OpId) -> Attempt {
        let op = emit.body.op(id);
        if let Some(name) = op.argument_attrs().filter_map(Attr::as_symbol).find(|it| self.survivors.contains_key(*it))
        {
            return fail(op, format!("this names `{}`, which gives way to another buffer", SymbolName(name)));
        }
        let moved = op.uses().iter().enumerate().filter_map(|(n, used)| Some((n, self.moved.get(used)?.clone())));
        let changed = match (op.kind(), &moved.collect::<Vec<_>>()[..]) {
            (OpKind::AddressOf, _) => {
                self.address(emit.body, id);
                Ok(())
            }
            (_, []) => Ok(()),
            (OpKind::AccessChain | OpKind::InBoundsAccessChain, [(0, Moved::Buffer(survivor, element))]) => {
                self.access_chain(emit, id, &survivor.element, element)
            }
            (OpKind::Load, [(0, Moved::Element)]) => load(emit, id, self.goal),
            (OpKind::Store, [(0, Moved::Element)]) => store(emit, id),
            _ => Err("only an element that is loaded or stored can change its type".to_owned()),
        };
        changed.or_else(|reason| {
            let op = emit.body.op(id);
            fail(op, format!("failed to legalize operation '{}', because {reason}", op.name()))
        })
    }

    fn address(&mut self, body: &mut Body, id: OpId) {
        let op = body.op(id);
        let name = op.attr(keys::VARIABLE).and_then(Attr::as_symbol);
        let Some(survivor) = name.and_then(|name| self.survivors.get(name)) else { return };
        let address = op.result();
        if *address.ty() != survivor.pointer
            && let Some(element) = pointee(address.ty()).member(0).and_then(|array| array.member(0))
        {
            self.moved.insert(address.id, Moved::Buffer(survivor, element));
        }
        body.set_type(address.id, survivor.pointer.clone());
        body.attrs_mut(id).set(keys::VARIABLE, Attr::Symbol(survivor.name.clone()));
    }

    /// `stored` is the element of the buffer that remains, and `old` that of the one that goes.
    fn access_chain(&mut self, emit: &mut Emitter<'_>, id: OpId, stored: &Type, old: &Type) -> Result<(), String> {
        let op = emit.body.op(id);
        let (result, pointer) = (op.result().id, op.result().ty().clone());
        let mut operands = op.uses().to_vec();
        if stored == old && operands.len() > 2 {
            return Ok(());
        }
        let mut index = match operands.split_off(2)[..] {
            [index] => index,
            [index, lane] if emit.type_of(index) == emit.type_of(lane) => {
                let first = scaled(emit, index, size_of(old) / size_of(old.scalar()));
                emit.binary(OpKind::IAdd, first, lane, "index")
            }
            [] => return Err("the array as a whole cannot change its type".to_owned()),
            _ => return Err("the indices of the element and of its component differ in type".to_owned()),
        };
        let wanted = pointee(&pointer);
        let piece = if wanted.as_vector().is_some() { stored } else { stored.scalar() };
        if piece != stored && size_of(wanted) > size_of(stored) {
            return Err(format!("`{wanted}` is wider than `{stored}`"));
        }
        let pieces = size_of(wanted) / size_of(piece);
        index = scaled(emit, index, pieces);
        match stored.as_vector().filter(|_| piece != stored) {
            Some((length, _)) => {
                let length = emit.int(length.into(), &emit.type_of(index));
                operands.push(emit.binary(OpKind::SDiv, index, length, "vector_index"));
                operands.push(emit.binary(OpKind::SMod, index, length, "component"));
            }
            None => operands.push(index),
        }
        emit.body.set_operands(id, operands);
        if piece != wanted {
            let class = pointer.as_pointer().expect("a chain gives a pointer").class;
            emit.body.set_type(result, Type::pointer(piece.clone(), class));
            self.moved.insert(result, Moved::Element);
        }
        Ok(())
    }
}

fn pointee(pointer: &Type) -> &Type {
    &pointer.as_pointer().expect("it is a pointer").pointee
}

fn scaled(emit: &mut Emitter<'_>, index: ValueId, factor: u32) -> ValueId {
    if factor == 1 { index } else { emit.with_int(OpKind::IMul, index, factor.into(), "index") }
}

/// The load becomes the op that joins the pieces.
fn load(emit: &mut Emitter<'_>, id: OpId, goal: Goal) -> Result<(), String> {
    let op = emit.body.op(id);
    let (mut pointer, wanted) = (op.operand(0).id, op.result().ty().clone());
    let piece = pointee(op.operand(0).ty()).clone();
    let count = size_of(&wanted) / size_of(&piece);
    let most = wanted.as_vector().map_or(MOST_PIECES, |(length, _)| length.min(MOST_PIECES));
    if count > most {
        return Err(format!("`{wanted}` is made of more than {most} of `{piece}`"));
    }
    let mut attrs = std::mem::take(emit.body.attrs_mut(id));
    if let Some(alignment) = attrs.get(keys::ALIGNMENT).and_then(Attr::as_int) {
        attrs.set(keys::ALIGNMENT, Attr::i32(alignment.min(size_of(&piece).into()) as i32));
    }
    let mut pieces = Vec::new();
    for n in 0..count {
        if n > 0 {
            pointer = next_piece(emit, pointer);
        }
        pieces.push(copy_of(emit, NewOp::new(OpKind::Load).operands([pointer]), &piece, attrs.clone()));
    }
    let kind = match (count, wanted.as_vector()) {
        // MLIR constructs a vector from one vector, which no binary may do.
        (1, vector) if vector.is_none() || goal == Goal::Complete => OpKind::Bitcast,
        (_, Some((length, scalar))) => {
            let part = if length == count { scalar.clone() } else { Type::vector(length / count, scalar.clone()) };
            for each in pieces.iter_mut().filter(|_| part != piece) {
                *each = emit.cast(OpKind::Bitcast, *each, &part, "part");
            }
            OpKind::CompositeConstruct
        }
        (_, None) => {
            let joined = NewOp::new(OpKind::CompositeConstruct).operands(pieces).result(Type::vector(count, piece));
            pieces = vec![emit.value(joined.named("pieces"))];
            OpKind::Bitcast
        }
    };
    emit.body.set_kind(id, kind);
    emit.body.set_operands(id, pieces);
    Ok(())
}

/// No element is wider than the vectors of the buffer, unless it is made of whole ones. So one index moves.
fn next_piece(emit: &mut Emitter<'_>, pointer: ValueId) -> ValueId {
    let chain = emit.body.value(pointer).defining_op().expect("an access chain gives it");
    let (kind, attrs, mut operands) = (chain.kind(), chain.attrs().clone(), chain.uses().to_vec());
    let last = operands.pop().expect("it has indices");
    operands.push(emit.with_int(OpKind::IAdd, last, 1, "next"));
    copy_of(emit, NewOp::new(kind).operands(operands), &emit.type_of(pointer), attrs)
}

fn copy_of(emit: &mut Emitter<'_>, new: NewOp, ty: &Type, attrs: Attrs) -> ValueId {
    let op = emit.op(new.result(ty.clone()).named("piece"));
    *emit.body.attrs_mut(op) = attrs;
    emit.body.op(op).result().id
}

fn store(emit: &mut Emitter<'_>, id: OpId) -> Result<(), String> {
    let op = emit.body.op(id);
    let (pointer, value) = (op.operand(0), op.operand(1));
    let piece = pointee(pointer.ty()).clone();
    if size_of(value.ty()) != size_of(&piece) {
        return Err(format!("a store of `{}` would be several of `{piece}`", value.ty()));
    }
    let (pointer, value) = (pointer.id, value.id);
    let bits = emit.cast(OpKind::Bitcast, value, &piece, "bits");
    emit.body.set_operands(id, [pointer, bits]);
    Ok(())
}
