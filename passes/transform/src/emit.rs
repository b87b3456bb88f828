//! Creating a run of ops on behalf of one op.

use spirl_ir::{Attr, BlockId, Body, NewOp, OpId, OpKind, Place, Type, ValueId, keys};

pub(crate) struct Emitter<'a> {
    pub(crate) body: &'a mut Body,
    /// The op whose place and location the new ones take.
    cause: OpId,
    /// In order, and in no block yet.
    pub(crate) ops: Vec<OpId>,
}

impl<'a> Emitter<'a> {
    pub(crate) fn new(body: &'a mut Body, cause: OpId) -> Emitter<'a> {
        Emitter { body, cause, ops: Vec::new() }
    }

    pub(crate) fn op(&mut self, new: NewOp) -> OpId {
        let cause = self.body.op(self.cause);
        let offset = cause.inner().map_or(0.into(), |inner| inner.offset);
        let op = self.body.create(new, cause.resolved().range_of(Place::Name) + offset);
        self.body.copy_location(self.cause, op);
        self.ops.push(op);
        op
    }

    /// Creates an op for the sake of its result.
    pub(crate) fn value(&mut self, new: NewOp) -> ValueId {
        let op = self.op(new);
        self.body.op(op).result().id
    }

    /// Puts the ops that `work` creates at the end of a block.
    pub(crate) fn fill<T>(&mut self, block: BlockId, work: impl FnOnce(&mut Emitter<'_>) -> T) -> T {
        let mut inner = Emitter::new(self.body, self.cause);
        let result = work(&mut inner);
        inner.body.append_ops(block, inner.ops);
        result
    }

    /// Gives a new op a region for each of the cause's, with the blocks of that.
    pub(crate) fn move_regions(&mut self, to: OpId) {
        for old in self.body.op(self.cause).regions().map(|region| region.id).collect::<Vec<_>>() {
            let (new, blocks) = (self.body.add_region(to), self.body.take_blocks(old));
            self.body.append_blocks(new, blocks);
        }
    }

    pub(crate) fn type_of(&self, value: ValueId) -> Type {
        self.body.value(value).ty().clone()
    }

    /// A signless integer constant, wrapped to the width of its type.
    pub(crate) fn int(&mut self, value: i64, ty: &Type) -> ValueId {
        let unused = 64 - ty.width().unwrap_or(64);
        let value = value << unused >> unused;
        self.value(NewOp::constant(Attr::Int(value, ty.clone()), ty.clone()).named(format!("c{value}")))
    }

    /// An op with one operand and one result.
    pub(crate) fn cast(&mut self, kind: OpKind, value: ValueId, ty: &Type, name: &str) -> ValueId {
        self.value(NewOp::new(kind).operands([value]).result(ty.clone()).named(name))
    }

    pub(crate) fn load(&mut self, pointer: ValueId, name: &str) -> ValueId {
        let pointee = self.type_of(pointer).as_pointer().expect("it is a pointer").pointee.clone();
        self.cast(OpKind::Load, pointer, &pointee, name)
    }

    /// One member of a composite.
    pub(crate) fn member(&mut self, composite: ValueId, index: usize, name: &str) -> ValueId {
        let ty = self.type_of(composite).member(index).expect("it has this member");
        let extract = NewOp::new(OpKind::CompositeExtract).attr(keys::INDICES, Attr::array([Attr::i32(index as i32)]));
        self.value(extract.operands([composite]).result(ty).named(name))
    }

    /// A name for a value that derives from another: `x_ptr`, or just `ptr` if the other has only a number.
    pub(crate) fn name_after(&self, value: ValueId, suffix: &str) -> String {
        match self.body.value(value).name() {
            name if name.starts_with(|first: char| !first.is_ascii_digit()) => format!("{name}_{suffix}"),
            _ => suffix.to_owned(),
        }
    }
}
