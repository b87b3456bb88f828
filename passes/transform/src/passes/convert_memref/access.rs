//! What loads, stores and atomic updates have in common: finding the element, and fitting its value.

use spirl_ir::enums::{MemoryAccess, StorageClass};
use spirl_ir::memrefs::Mixed;
use spirl_ir::types::Signedness;
use spirl_ir::{Attr, Body, NewOp, Op, OpKind, Type, Value, ValueId, keys};

use super::casts::check_unmoved;
use super::packed::{self, PackedField};
use super::view::{Placement, View, check_range, constant, converted, fit};
use crate::Goal;
use crate::convert::{Buffer, Converted, SpirvRewriter, TypeConverter, source_constant};
use crate::emit::Emitter;

pub(super) struct Access<'a> {
    pub(super) types: &'a TypeConverter,
    pub(super) buffer: Buffer,
    /// The memref's element type.
    pub(super) element: Type,
    /// What that becomes outside of memory.
    pub(super) value: Type,
    /// What the buffer's own elements become outside of memory: wider, if the target can only store them.
    held: Type,
    /// The memory itself, which the memref may be a cast of.
    base: ValueId,
    placement: Placement,
    pub(super) sizes: Vec<Option<Mixed>>,
}

pub(super) struct Address {
    base: ValueId,
    /// The index of the array in its struct, in a shader.
    member: Option<ValueId>,
    /// Counts the memref's elements.
    pub(super) linear: ValueId,
}

impl Address {
    /// The address that lies some elements further on.
    pub(super) fn advanced(&self, emit: &mut Emitter<'_>, elements: i64) -> Address {
        Address { linear: emit.with_int(OpKind::IAdd, self.linear, elements, "linear"), ..*self }
    }
}

impl<'a> Access<'a> {
    /// For the element that an op's operands from the `first` on name: a memref, and then its indices.
    pub(super) fn of_element(op: Op<'_>, first: usize, types: &'a TypeConverter) -> Converted<Access<'a>> {
        let indices: Vec<Option<i64>> = op.operands().skip(first + 1).map(source_constant).collect();
        Access::plan(op.operand(first), &indices, types)
    }

    /// For any element.
    pub(super) fn of_all(memref: Value<'_>, types: &'a TypeConverter) -> Converted<Access<'a>> {
        Access::plan(memref, &[], types)
    }

    fn plan(memref: Value<'_>, indices: &[Option<i64>], types: &'a TypeConverter) -> Converted<Access<'a>> {
        let View { base, sizes, placement } = View::of(memref, types.goal);
        if base != memref.id {
            check_unmoved(memref.body.value(base), types)?;
        }
        let Type::MemRef(ty) = memref.body.value(base).ty() else { return Err("it accesses no memref".to_owned()) };
        let buffer = types.accessible_buffer(ty)?;
        let element = ty.shaped.element.clone();
        let placement = placement
            .ok_or("the memref's strides and offset are not all known; a `memref.reinterpret_cast` can give them")?;
        types.value(&Type::Index)?;
        let held = types.value(&buffer.stored)?;
        if buffer.packed_bits.is_some() && types.target.is_kernel() {
            return Err(format!("the target has no `{element}` in memory, and a kernel cannot pack them into words"));
        }
        if held != buffer.stored && types.goal == Goal::LikeMlir {
            return Err(format!("the target has `{}` only in memory, and MLIR does not widen it", buffer.stored));
        }
        let access = Access { types, buffer, value: types.value(&element)?, element, held, base, placement, sizes };
        access.check_reach(indices, memref.body)?;
        Ok(access)
    }

    /// Refuses what the arithmetic on indices would cut. `indices` has those that are constants.
    fn check_reach(&self, indices: &[Option<i64>], body: &Body) -> Converted<()> {
        fit("the memref's offset", self.placement.offset, self.types)?;
        for &step in &self.placement.steps {
            fit("the memref's stride", step, self.types)?;
        }
        let ranges = self.sizes.iter().enumerate().map(|(dimension, size)| match indices.get(dimension) {
            Some(&Some(index)) => index..=index,
            _ => 0..=size.and_then(|size| constant(size, body)).map_or(0, |size| size.max(1) - 1),
        });
        // An access chain reads its index as signed, but the word of a packed element is found without a sign.
        let is_unsigned = self.buffer.packed_bits.is_some() && self.is_complete();
        let mut positions = self.placement.reach(ranges, body).to_vec();
        // An offset that is computed may lead anywhere in the memory.
        if constant(self.placement.offset, body).is_none() {
            let View { sizes, placement, .. } = View::of_type(body.value(self.base));
            let all = sizes.iter().map(|size| 0..=size.and_then(Mixed::known).map_or(0, |size| size.max(1) - 1));
            positions.extend(placement.map(|placement| placement.reach(all, body)[1]));
        }
        for position in positions {
            if !is_unsigned || u32::try_from(position).is_err() {
                check_range("the position of an element", position, self.types)?;
            }
        }
        Ok(())
    }

    pub(super) fn is_complete(&self) -> bool {
        self.types.goal == Goal::Complete
    }

    /// Gives a load or a store the alignment and the `nontemporal` of `op`. Physical memory needs an alignment.
    pub(super) fn with_hints(&self, new: NewOp, op: Op<'_>) -> Converted<NewOp> {
        self.with_alignment(new, op, op.attr(keys::ALIGNMENT).and_then(Attr::as_int))
    }

    /// The same, for an address whose alignment is `written` and not that of `op`.
    pub(super) fn with_alignment(&self, mut new: NewOp, op: Op<'_>, written: Option<i64>) -> Converted<NewOp> {
        let stored = &self.buffer.stored;
        let is_nontemporal = op.attr(keys::NONTEMPORAL) == Some(&Attr::bool(true));
        let mut access = if is_nontemporal { MemoryAccess::Nontemporal } else { MemoryAccess::None };
        if written.is_some() || self.buffer.class == StorageClass::PhysicalStorageBuffer {
            let scalar = if self.is_complete() { stored.scalar() } else { stored };
            let natural = i64::from(scalar.width().ok_or("MLIR aligns only accesses to scalars")? / 8);
            let least = if self.is_complete() { natural } else { 1 };
            let alignment = i32::try_from(written.map_or(natural, |written| written.max(least))).ok();
            let alignment = alignment
                .filter(|bytes| bytes.count_ones() == 1)
                .ok_or("its alignment is no power of two below 2^31")?;
            (new, access) = (new.attr(keys::ALIGNMENT, Attr::i32(alignment)), access | MemoryAccess::Aligned);
        }
        Ok(if access == MemoryAccess::None { new } else { new.attr(keys::MEMORY_ACCESS, Attr::of_enum(access)) })
    }

    /// The address for the op's operands from the `first` on.
    pub(super) fn address_from(&self, rewriter: &mut SpirvRewriter<'_>, first: usize) -> Address {
        // MLIR casts the memref before the indices.
        rewriter.value_as(self.base, &self.buffer.pointer);
        let indices = first..rewriter.source().uses().len();
        let indices: Vec<ValueId> = indices.map(|n| rewriter.operand_as(n, &self.types.index)).collect();
        self.address(rewriter, &indices)
    }

    pub(super) fn address(&self, rewriter: &mut SpirvRewriter<'_>, indices: &[ValueId]) -> Address {
        let base = rewriter.value_as(self.base, &self.buffer.pointer);
        // SPIR-V wants a struct's member chosen by a 32-bit integer.
        let member_type = if self.is_complete() { &Type::I32 } else { &self.types.index };
        let member = (!self.types.target.is_kernel()).then(|| rewriter.emit.int(0, member_type));
        let mut linear = match (member, self.placement.offset) {
            (Some(zero), Mixed::Known(0)) if indices.is_empty() && *member_type == self.types.index => zero,
            (_, offset) => converted(offset, rewriter),
        };
        for (&index, step) in indices.iter().zip(&self.placement.steps) {
            let step = converted(*step, rewriter);
            let scaled = rewriter.emit.binary(OpKind::IMul, index, step, "scaled");
            linear = rewriter.emit.binary(OpKind::IAdd, scaled, linear, "linear");
        }
        Address { base, member, linear }
    }

    /// `load` is the op so far, with its hints.
    pub(super) fn load(&self, rewriter: &mut SpirvRewriter<'_>, address: &Address, load: NewOp) -> ValueId {
        let emit = &mut rewriter.emit;
        let pointer = self.pointer(emit, address);
        let mut value = emit.value(load.operands([pointer]).result(self.buffer.stored.clone()).named("word"));
        if let Some(field) = PackedField::of(self, emit, address) {
            value = field.read(emit, value);
        }
        self.loaded(rewriter, value)
    }

    pub(super) fn store(
        &self,
        emit: &mut Emitter<'_>,
        address: &Address,
        value: ValueId,
        store: NewOp,
    ) -> Converted<()> {
        if let Some(field) = PackedField::of(self, emit, address) {
            return packed::store(self, emit, address, &field, value);
        }
        let operands = [self.pointer(emit, address), self.to_stored(emit, value)];
        emit.op(store.operands(operands));
        Ok(())
    }

    /// A pointer to the element, or to the word that holds it.
    pub(super) fn pointer(&self, emit: &mut Emitter<'_>, address: &Address) -> ValueId {
        let division = if self.is_complete() { OpKind::UDiv } else { OpKind::SDiv };
        let linear = match self.buffer.packed_bits {
            Some(bits) => emit.with_int(division, address.linear, (32 / bits).into(), "word_index"),
            None => address.linear,
        };
        let Buffer { pointer, stored, class, .. } = &self.buffer;
        let element = Type::pointer(stored.clone(), *class);
        let kind = if *pointer == element { OpKind::PtrAccessChain } else { OpKind::AccessChain };
        let operands = [address.base].into_iter().chain(address.member).chain([linear]);
        emit.value(NewOp::new(kind).operands(operands).result(element).named("element"))
    }

    /// A converted value in the type that the buffer holds.
    pub(super) fn to_stored(&self, emit: &mut Emitter<'_>, mut value: ValueId) -> ValueId {
        if self.value == Type::BOOL {
            let (zero, one) = (emit.int(0, &self.held), emit.int(1, &self.held));
            let select = NewOp::new(OpKind::Select).operands([value, one, zero]);
            value = emit.value(select.result(self.held.clone()).named("flag"));
        }
        resize(emit, value, &self.buffer.stored)
    }

    /// The result for a value from the buffer. It stays widened if the target lacks the element's type.
    pub(super) fn loaded(&self, rewriter: &mut SpirvRewriter<'_>, value: ValueId) -> ValueId {
        let emit = &mut rewriter.emit;
        // A widened signless integer is sign-extended, like one that is read out of a word.
        let value = match self.held.scalar().as_int().filter(|_| self.held != self.buffer.stored) {
            Some(int) if int.sign == Signedness::Signless => emit.cast(OpKind::SConvert, value, &self.held, "resized"),
            _ => resize(emit, value, &self.held),
        };
        let compare = |emit: &mut Emitter<'_>, kind: OpKind, with: i64| {
            let with = emit.int(with, &self.held);
            emit.value(NewOp::new(kind).operands([value, with]).result(Type::BOOL))
        };
        match self.value == Type::BOOL {
            true if self.buffer.packed_bits.is_some() && !self.is_complete() => {
                rewriter.if_read(|emit| compare(emit, OpKind::IEqual, 1))
            }
            true => compare(&mut rewriter.emit, OpKind::INotEqual, 0),
            false if self.value == self.element && self.value.is_scalar() => {
                rewriter.if_read(|emit| resize(emit, value, &self.value))
            }
            false => value,
        }
    }
}

/// Changes the width of numbers, if that is how the types differ. Like MLIR, it extends signless ones with zeros.
fn resize(emit: &mut Emitter<'_>, value: ValueId, ty: &Type) -> ValueId {
    let kind = match ty.scalar() {
        scalar if scalar.width() == emit.type_of(value).scalar().width() => return value,
        Type::Float(_) => OpKind::FConvert,
        Type::Int(int) if int.sign == Signedness::Signed => OpKind::SConvert,
        _ => OpKind::UConvert,
    };
    emit.cast(kind, value, ty, "resized")
}
