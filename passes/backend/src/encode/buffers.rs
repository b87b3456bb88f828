//! Decides which structs get the `Block` decoration that the text leaves out.
//!
//! The outermost struct of a buffer must have it, and a struct inside one must not. A pointer's type
//! does not tell the two apart, so the decision waits until all types have been seen.

use rustc_hash::FxHashSet;
use spirl_ir::Type;
use spirl_ir::enums::{Decoration, Enum, StorageClass};
use spirl_ir::types::StructType;
use spirl_spv::Opcode;

use super::writer::Section;
use super::{Encoder, Id};

#[derive(Default)]
pub(super) struct Buffers {
    /// The structs on which the text writes neither `Block` nor `BufferBlock`.
    undecorated: FxHashSet<Id>,
    /// Those of them that have been given `Block`.
    blocks: FxHashSet<Id>,
    /// The members of structs, and what arrays and pointers with a stride step through.
    nested: FxHashSet<Id>,
    /// What pointers into buffers point to, in the order of first use.
    pointees: Vec<Id>,
}

fn is_buffer(class: StorageClass) -> bool {
    use StorageClass::*;
    matches!(class, StorageBuffer | Uniform | PushConstant | PhysicalStorageBuffer | ShaderRecordBufferKHR)
}

/// The struct of a buffer variable, or of each buffer in an array of descriptors.
pub(crate) fn outermost_struct(variable: &Type) -> Option<&Type> {
    match &variable.as_pointer().filter(|pointer| is_buffer(pointer.class))?.pointee {
        Type::Array(array) if array.stride.is_none() => {
            let is_laid_out = array.element.as_struct()?.members.iter().all(|member| member.offset.is_some());
            is_laid_out.then_some(&array.element)
        }
        pointee => pointee.as_struct().and(Some(pointee)),
    }
}

pub(crate) fn is_block(structure: &StructType) -> bool {
    structure.decorations.iter().any(|each| matches!(each.decoration, Decoration::Block | Decoration::BufferBlock))
}

impl Encoder<'_> {
    pub(super) fn note_struct(&mut self, id: Id, structure: &StructType) {
        if !is_block(structure) {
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

    /// Makes the outermost struct of a variable a block, if the variable is a buffer.
    pub(super) fn note_variable(&mut self, ty: &Type) {
        if let Some(outermost) = outermost_struct(ty) {
            let id = self.ty(outermost);
            self.decorate_block(id);
        }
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
