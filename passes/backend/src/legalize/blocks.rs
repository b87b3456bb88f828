//! Takes `Block` off the structs inside buffers, and gives a buffer a struct of its own where its struct also lies
//! inside something else.
//!
//! The outermost struct of a buffer must be a `Block`, and one inside a buffer must not. Wherever one type can
//! serve, [`outermost`](super::outermost) supplies the decoration.

use rustc_hash::FxHashSet;
use spirl_ir::enums::{Decoration, StorageClass};
use spirl_ir::layout::{NoLayout, Rules, with_members};
use spirl_ir::types::{Decorated, Interned, Member, PointerType, StructType};
use spirl_ir::{Body, OpKind, Type};
use spirl_transform::Relayout;

use super::census::Census;
use super::outermost::{is_block, outermost_struct};
use super::{Attempt, as_encoded, children_of_kind, find_in_functions, into_errors, variable_type};

/// Keeps `census` true.
pub(super) fn separate(module: &mut Body, census: &mut Census) -> Attempt {
    if variables(module).all(|ty| outermost_struct(ty).is_none()) {
        return Ok(());
    }
    let mut nested = Nested::of(module, census);
    if nested.0.iter().filter_map(Type::as_struct).any(is_block) {
        Unblock.apply(module).map_err(into_errors)?;
        *census = Census::of(module);
        nested = Nested::of(module, census);
    }
    if variables(module).any(|ty| nested.clash(ty).is_some()) {
        nested.apply(module).map_err(into_errors)?;
        *census = Census::of(module);
    }
    Ok(())
}

fn variables(module: &Body) -> impl Iterator<Item = &Type> {
    children_of_kind(module, OpKind::GlobalVariable).filter_map(variable_type)
}

/// Removes every `Block` from buffers. The outermost structs get theirs back.
struct Unblock;

impl Relayout for Unblock {
    fn pointee(&self, ty: &Type, class: StorageClass) -> Result<Type, NoLayout> {
        match ty {
            _ if Rules::of(class).is_none() => Ok(ty.clone()),
            Type::Array(array) => Ok(array.with_element(self.pointee(&array.element, class)?)),
            Type::Struct(structure) => {
                let member = |old: &Member| Ok(Member { ty: self.pointee(&old.ty, class)?, ..old.clone() });
                let others = structure.decorations.iter().filter(|each| each.decoration != Decoration::Block);
                with_members(
                    ty,
                    structure.members.iter().map(member).collect::<Result<_, _>>()?,
                    others.cloned().collect(),
                )
            }
            _ => Ok(ty.clone()),
        }
    }
}

/// The structs that lie inside a buffer, [as encoded](as_encoded).
#[derive(Default)]
struct Nested(FxHashSet<Type>);

impl Nested {
    fn of(module: &Body, census: &Census) -> Nested {
        let mut nested = Nested::default();
        let mut seen = FxHashSet::default();
        for ty in &census.types {
            nested.survey_pointer(ty, &mut seen);
        }
        // What a pointer steps through is an array in all but name.
        if census.steps_pointers {
            let stepped = find_in_functions(module, |op| {
                let pointer = op.operands().next().filter(|_| op.kind().steps_pointer())?.ty().as_pointer()?;
                is_physical_struct(pointer).then(|| as_encoded(&pointer.pointee))
            });
            nested.0.extend(stepped.into_iter().flat_map(|(_, pointees)| pointees));
        }
        nested
    }

    fn survey_pointer<'a>(&mut self, ty: &'a Type, seen: &mut FxHashSet<&'a Type>) {
        if let Some(pointer) = ty.as_pointer().filter(|pointer| Rules::of(pointer.class).is_some() && seen.insert(ty)) {
            self.survey_parts(outermost_struct(ty).unwrap_or(&pointer.pointee), seen);
        }
    }

    fn survey_parts<'a>(&mut self, ty: &'a Type, seen: &mut FxHashSet<&'a Type>) {
        let parts = match ty {
            Type::Array(array) => vec![&array.element],
            Type::Struct(structure) => structure.members.iter().map(|member| &member.ty).collect(),
            _ => return self.survey_pointer(ty, seen),
        };
        if seen.insert(ty) {
            for part in parts {
                self.0.extend(part.as_struct().map(|_| as_encoded(part)));
                self.survey_parts(part, seen);
            }
        }
    }

    /// The outermost struct of a variable, if it can neither be a block nor do without.
    fn clash<'a>(&self, variable: &'a Type) -> Option<&'a Type> {
        let is_bare = |ty: &&Type| ty.as_struct().is_some_and(|structure| !is_block(structure));
        outermost_struct(variable).filter(is_bare).filter(|ty| self.0.contains(&as_encoded(ty)))
    }
}

fn is_physical_struct(pointer: &PointerType) -> bool {
    pointer.class == StorageClass::PhysicalStorageBuffer && pointer.pointee.as_struct().is_some()
}

impl Relayout for Nested {
    fn variable(&self, ty: Type) -> Type {
        let (Some(pointer), Some(outermost)) = (ty.as_pointer(), self.clash(&ty)) else { return ty };
        let mut copy = outermost.as_struct().expect("it is a struct").clone();
        // The members can no longer refer to the struct by its name alone.
        for (index, member) in copy.members.iter_mut().enumerate() {
            member.ty = outermost.member(index).expect("the copy has the same members");
        }
        copy.decorations.push(Decorated::bare(Decoration::Block));
        let copy = Type::Struct(Interned::new(StructType::unnamed(copy.members, copy.decorations)));
        let pointee = match &pointer.pointee {
            Type::Array(array) => array.with_element(copy),
            _ => copy,
        };
        pointer.with_pointee(pointee)
    }
}
