//! The scope and the memory semantics of the atomics that memref ops become.

use spirl_ir::enums::{Enumerant, MemorySemantics, Scope, StorageClass};
use spirl_ir::{Attr, NewOp, OpKind, Type, ValueId, keys};
use spirl_verify::Api;

use super::access::Access;
use crate::convert::Converted;
use crate::emit::Emitter;

#[derive(Clone, Copy)]
pub(super) struct Ordering {
    /// Who may race for the memory.
    scope: Scope,
    /// Of an update that takes one op.
    semantics: MemorySemantics,
    /// The kind of memory that the barriers around a loop of attempts order, if there are to be any.
    fenced: Option<MemorySemantics>,
    /// What an attempt that orders nothing says. Vulkan lets only an ordering name a kind of memory.
    relaxed: MemorySemantics,
}

impl Ordering {
    pub(super) fn of(access: &Access<'_>) -> Converted<Ordering> {
        let is_complete = access.is_complete();
        let (mut scope, memory) = match access.buffer.class {
            StorageClass::StorageBuffer => (Scope::Device, MemorySemantics::UniformMemory),
            StorageClass::Workgroup => (Scope::Workgroup, MemorySemantics::WorkgroupMemory),
            StorageClass::PhysicalStorageBuffer if is_complete => (Scope::Device, MemorySemantics::UniformMemory),
            StorageClass::CrossWorkgroup if is_complete => (Scope::Device, MemorySemantics::CrossWorkgroupMemory),
            class => return Err(format!("it takes an atomic op, which has no scope in `{class}` memory")),
        };
        // OpenCL 1.2 has no ordered atomics and only one scope for them, and from 3.0 a device need not order them.
        let target = &access.types.target;
        let is_1_2 = target.api() == Api::OpenCl && !target.is_from(Api::OpenCl, (2, 0));
        if is_1_2 {
            scope = Scope::Device;
        }
        let is_ordered = !is_1_2 && !target.is_from(Api::OpenCl, (3, 0));
        let relaxed = if target.is_kernel() { memory } else { MemorySemantics::None };
        let semantics = match (is_complete, is_ordered) {
            (false, _) => MemorySemantics::AcquireRelease,
            (true, true) => MemorySemantics::AcquireRelease | memory,
            (true, false) => relaxed,
        };
        Ok(Ordering { scope, semantics, fenced: is_ordered.then_some(memory), relaxed })
    }

    /// Returns what the memory held before.
    pub(super) fn update(self, emit: &mut Emitter<'_>, kind: OpKind, pointer: ValueId, value: ValueId) -> ValueId {
        let op = NewOp::new(kind).result(emit.type_of(value)).named("previous");
        if kind.is_derived() {
            let words =
                [Enumerant::from(self.scope), self.semantics.into()].map(|each| emit.int(each.word.into(), &Type::I32));
            return emit.value(op.operands([pointer]).operands(words).operands([value]));
        }
        let op = op.operands([pointer, value]);
        emit.value(
            op.attr(keys::MEMORY_SCOPE, Attr::of_enum(self.scope)).attr(keys::SEMANTICS, Attr::of_enum(self.semantics)),
        )
    }

    /// Reads a word atomically and orders nothing, by an op that every release has.
    pub(super) fn peek(self, emit: &mut Emitter<'_>, pointer: ValueId, ty: &Type) -> ValueId {
        let zero = emit.int(0, ty);
        Ordering { semantics: self.relaxed, ..self }.update(emit, OpKind::AtomicOr, pointer, zero)
    }

    /// Gives a compare-exchange semantics that order nothing.
    pub(super) fn relax(self, exchange: NewOp) -> NewOp {
        exchange
            .attr(keys::MEMORY_SCOPE, Attr::of_enum(self.scope))
            .attr(keys::EQUAL_SEMANTICS, Attr::of_enum(self.relaxed))
            .attr(keys::UNEQUAL_SEMANTICS, Attr::of_enum(self.relaxed))
    }

    /// A barrier that acquires or releases, if an update would.
    pub(super) fn fence(self, emit: &mut Emitter<'_>, order: MemorySemantics) {
        if let Some(memory) = self.fenced {
            let barrier = NewOp::new(OpKind::MemoryBarrier).attr(keys::MEMORY_SCOPE, Attr::of_enum(self.scope));
            emit.op(barrier.attr(keys::MEMORY_SEMANTICS, Attr::of_enum(order | memory)));
        }
    }
}
