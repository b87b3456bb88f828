//! Decides which structs get the `Block` decoration that the text leaves out.
//!
//! The outermost struct of a buffer must have it, and a struct inside one must not. A pointer's type
//! does not tell the two apart, so the decision waits until all types have been seen.

use rspirv::spirv::Op as Opcode;
use rustc_hash::FxHashSet;
use spirl_ir::enums::{Decoration, Enum, StorageClass};
use spirl_ir::types::{ArrayType, Decorated, Interned, StructType};
use spirl_ir::{Attr, Op, OpKind, Type};

use super::writer::Section;
use super::{Encoder, Id};
use crate::trace::Site;

#[derive(Default)]
pub(super) struct Buffers {
    /// The structs on which the text writes neither `Block` nor `BufferBlock`.
    undecorated: FxHashSet<Id>,
    /// Those of them that have been given `Block`.
    blocks: FxHashSet<Id>,
    /// The members of structs, and the elements of arrays that have a layout.
    nested: FxHashSet<Id>,
    /// What pointers into buffers point to, in the order of first use.
    pointees: Vec<Id>,
}

fn is_buffer(class: StorageClass) -> bool {
    use StorageClass::*;
    matches!(class, StorageBuffer | Uniform | PushConstant | PhysicalStorageBuffer | ShaderRecordBufferKHR)
}

/// The struct of a buffer variable, or of each buffer in an array of descriptors.
fn outermost_struct(variable: &Type) -> Option<&Type> {
    match &variable.as_pointer().filter(|pointer| is_buffer(pointer.class))?.pointee {
        Type::Array(array) if array.stride.is_none() => {
            let is_laid_out = array.element.as_struct()?.members.iter().all(|member| member.offset.is_some());
            is_laid_out.then_some(&array.element)
        }
        pointee => pointee.as_struct().and(Some(pointee)),
    }
}

impl<'a> Encoder<'a> {
    pub(super) fn note_struct(&mut self, id: Id, structure: &StructType) {
        let is_block = |each: &Decorated| matches!(each.decoration, Decoration::Block | Decoration::BufferBlock);
        if !structure.decorations.iter().any(is_block) {
            self.buffers.undecorated.insert(id);
        }
    }

    pub(super) fn note_nested(&mut self, mut ty: &Type) {
        while let Type::Array(array) = ty {
            ty = &array.element;
        }
        let id = self.ty(ty);
        self.buffers.nested.insert(id);
    }

    pub(super) fn note_pointee(&mut self, pointee: Id, class: StorageClass) {
        if is_buffer(class) {
            self.buffers.pointees.push(pointee);
        }
    }

    /// Learns which structs lie inside buffers, before any variable is given its type.
    pub(super) fn survey_buffers(&mut self, module: Op<'a>) {
        for op in module.children().filter(|op| op.kind() == OpKind::GlobalVariable) {
            if let Some(structure) = op.attr("type").and_then(Attr::as_type).and_then(outermost_struct) {
                self.out.site = Site::in_module(op);
                self.ty(structure);
            }
        }
    }

    /// The type of a global variable, whose outermost struct is a block if the variable is a buffer.
    pub(super) fn variable_type(&mut self, ty: &Type) -> Id {
        let (Some(pointer), Some(outermost)) = (ty.as_pointer(), outermost_struct(ty)) else { return self.ty(ty) };
        let id = self.ty(outermost);
        if !(self.buffers.nested.contains(&id) && self.buffers.undecorated.contains(&id)) {
            self.decorate_block(id);
            return self.ty(ty);
        }
        // The same struct is also inside something else, so the variable needs a copy of its own.
        let mut copy = StructType { name: None, ..outermost.as_struct().expect("it is a struct").clone() };
        copy.decorations.push(Decorated { decoration: Decoration::Block, value: None });
        let copy = Type::Struct(Interned::new(copy));
        let pointee = match &pointer.pointee {
            Type::Array(array) => Type::Array(Interned::new(ArrayType { element: copy, ..**array })),
            _ => copy,
        };
        self.ty(&Type::pointer(pointee, pointer.class))
    }

    /// Decorates the structs that pointers into buffers lead to, and that lie inside nothing else.
    pub(super) fn decorate_blocks(&mut self) {
        for id in std::mem::take(&mut self.buffers.pointees) {
            if !self.buffers.nested.contains(&id) {
                self.decorate_block(id);
            }
        }
    }

    fn decorate_block(&mut self, id: Id) {
        if self.buffers.undecorated.contains(&id) && self.buffers.blocks.insert(id) {
            self.out.emit(Section::Decorations, Opcode::Decorate, &[id, Decoration::Block.word()]);
        }
    }
}
