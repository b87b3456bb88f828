//! The rule that a struct's name stands for one struct in a whole part, across its functions and modules.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::types::{Member, StructType};
use spirl_ir::{Body, Code, Diagnostic, Type};
use spirl_syntax::{TextRange, TextSize};

const CONFLICTING_STRUCT: Code = Code::new(
    "conflicting-struct",
    "Two `!spirv.struct<name, (...)>` share a name, but differ in their members, offsets or decorations. A name \
     stands for one struct in all modules of a file, up to the next `// -----`.",
);

pub(crate) const CODES: &[Code] = &[CONFLICTING_STRUCT];

/// The distinct named structs of a body and of the bodies in it, each at its first name, in the order of the text.
#[derive(Clone, Default)]
pub(crate) struct NamedStructs(Vec<(Type, TextRange)>);

impl NamedStructs {
    pub(crate) fn of<'a>(body: &Body, inners: impl Iterator<Item = (&'a NamedStructs, TextSize)>) -> NamedStructs {
        let mut all = body.named_structs().to_vec();
        for (inner, offset) in inners {
            all.extend(inner.0.iter().map(|(ty, name)| (ty.clone(), *name + offset)));
        }
        all.sort_by_key(|(_, name)| name.start());
        let mut seen = FxHashSet::default();
        all.retain(|(ty, _)| seen.insert(ty.clone()));
        NamedStructs(all)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An error for each struct that differs from the first of its name.
    pub(crate) fn conflicts(&self) -> Vec<Diagnostic> {
        let mut firsts = FxHashMap::default();
        let conflicts = self.0.iter().filter_map(|(ty, range)| {
            let structure = ty.as_struct()?;
            let name = name_of(ty)?;
            let &mut (first, first_range) = firsts.entry(name).or_insert((structure, *range));
            (!have_same_body(first, structure)).then(|| {
                let message = format!("a different struct is already named `{name}`");
                Diagnostic::error(CONFLICTING_STRUCT, *range, message).with_related(first_range, "first defined here")
            })
        });
        conflicts.collect()
    }
}

fn name_of(ty: &Type) -> Option<&str> {
    if let Type::Recursion(name) = ty { Some(name) } else { ty.as_struct()?.name.as_deref() }
}

fn have_same_body(a: &StructType, b: &StructType) -> bool {
    let agree =
        |(a, b): (&Member, &Member)| a.offset == b.offset && a.decorations == b.decorations && is_same(&a.ty, &b.ty);
    a.decorations == b.decorations && a.members.len() == b.members.len() && a.members.iter().zip(&b.members).all(agree)
}

/// Named structs count by name alone: how far one is spelled out depends on the structs around it.
fn is_same(a: &Type, b: &Type) -> bool {
    match (a, b) {
        _ if a == b || a.is_unknown() || b.is_unknown() => true,
        _ if name_of(a).or(name_of(b)).is_some() => name_of(a) == name_of(b),
        (Type::Pointer(a), Type::Pointer(b)) => {
            (a.class, &a.decorations) == (b.class, &b.decorations) && is_same(&a.pointee, &b.pointee)
        }
        (Type::Array(a), Type::Array(b)) => {
            (&a.length, a.stride, &a.decorations) == (&b.length, b.stride, &b.decorations)
                && is_same(&a.element, &b.element)
        }
        (Type::Struct(a), Type::Struct(b)) => have_same_body(a, b),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, related};

    #[test]
    fn each_other_struct_of_a_name_is_reported_once() {
        let text = "
!first = !spirv.struct<S, (f32)>
func.func private @a(!spirv.struct<S, (f32)>, !spirv.struct<S, (f32 [0])>)
//                                                          ^ conflicting-struct: already named `S`
module { func.func private @b(!spirv.struct<S, (f32 [0])>) }
// -----
func.func private @c(!spirv.struct<S, (i32)>)";
        check(text);
        assert_eq!(related(text), [(2, "S")]);
    }

    #[test]
    fn structs_that_point_to_each_other_may_be_written_from_either_end() {
        check(
            "
!a = !spirv.struct<a, (!spirv.ptr<!spirv.struct<b, (!spirv.ptr<!spirv.struct<a>, Uniform>)>, Uniform>)>
!b = !spirv.struct<b, (!spirv.ptr<!spirv.struct<a, (!spirv.ptr<!spirv.struct<b>, Uniform>)>, Uniform>)>",
        );
    }
}
