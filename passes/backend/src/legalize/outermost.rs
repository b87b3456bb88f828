//! Decides which structs get the `Block` decoration that the text leaves out.
//!
//! The outermost struct of a buffer must have it, and a struct inside one must not. A pointer's type does not tell
//! the two apart, so the decision takes all of the module's types.

use rustc_hash::FxHashSet;
use spirl_ir::enums::Decoration;
use spirl_ir::layout::Rules;
use spirl_ir::types::{Decorated, StructType};
use spirl_ir::{Body, OpKind, Type};

use super::census::Census;
use super::{Supplied, as_encoded, children_of_kind, variable_type};

/// The struct of a buffer variable, or of each buffer in an array of descriptors.
pub(super) fn outermost_struct(variable: &Type) -> Option<&Type> {
    match &variable.as_pointer().filter(|pointer| Rules::of(pointer.class).is_some())?.pointee {
        Type::Array(array) if array.stride.is_none() => {
            let is_laid_out = array.element.as_struct()?.members.iter().all(|member| member.offset.is_some());
            is_laid_out.then_some(&array.element)
        }
        pointee => pointee.as_struct().and(Some(pointee)),
    }
}

pub(super) fn is_block(structure: &StructType) -> bool {
    structure.decorations.iter().any(|each| matches!(each.decoration, Decoration::Block | Decoration::BufferBlock))
}

/// `supplied` has the strides of pointers already.
pub(super) fn supply_block(module: &Body, census: &Census, supplied: &mut Supplied) {
    let mut survey = Survey::default();
    for ty in &census.types {
        survey.ty(ty);
    }
    for stepped in supplied.keys().filter_map(Type::as_pointer) {
        survey.note_nested(&stepped.pointee);
    }
    let variables = children_of_kind(module, OpKind::GlobalVariable).filter_map(variable_type);
    let of_variables: FxHashSet<Type> = variables.filter_map(outermost_struct).map(as_encoded).collect();
    for ty in survey.undecorated {
        let encoded = as_encoded(ty);
        if of_variables.contains(&encoded) || survey.pointees.contains(&encoded) && !survey.nested.contains(&encoded) {
            supplied.insert(ty.clone(), Decorated::bare(Decoration::Block));
        }
    }
}

#[derive(Default)]
struct Survey<'a> {
    seen: FxHashSet<&'a Type>,
    /// The structs on which the text writes neither `Block` nor `BufferBlock`.
    undecorated: Vec<&'a Type>,
    /// What pointers into buffers point to, [as encoded](as_encoded).
    pointees: FxHashSet<Type>,
    /// Likewise the members of structs, and what arrays and pointers with a stride step through.
    nested: FxHashSet<Type>,
}

impl<'a> Survey<'a> {
    fn ty(&mut self, ty: &'a Type) {
        if matches!(ty, Type::Int(_) | Type::Float(_)) || !self.seen.insert(ty) {
            return;
        }
        match ty {
            Type::Pointer(pointer)
                if pointer.decorations.iter().any(|each| each.decoration == Decoration::ArrayStride) =>
            {
                self.note_nested(&pointer.pointee)
            }
            Type::Pointer(pointer) if Rules::of(pointer.class).is_some() => {
                self.pointees.insert(as_encoded(&pointer.pointee));
            }
            Type::Array(array) if array.stride.is_some() => self.note_nested(&array.element),
            Type::Struct(structure) => {
                if !is_block(structure) {
                    self.undecorated.push(ty);
                }
                for member in &structure.members {
                    self.note_nested(&member.ty);
                }
            }
            _ => {}
        }
        ty.each_part(&mut |part| self.ty(part));
    }

    fn note_nested(&mut self, mut ty: &Type) {
        while let Type::Array(array) = ty {
            ty = &array.element;
        }
        self.nested.insert(as_encoded(ty));
    }
}
