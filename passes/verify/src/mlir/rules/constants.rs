//! Whether a constant's value is one of its type.

use spirl_ir::attrs::OpaqueKind;
use spirl_ir::types::StructType;
use spirl_ir::{Attr, Code, Op, Type, keys};

use super::support::bad_attr;
use crate::context::{Check, counted};

pub(super) const CONSTANT_VALUE: Code = Code::new(
    "constant-value",
    "A constant's value is a number or `dense<...>` of the constant's type. An array may also be given as a list of \
     its elements, or as `dense<...>` with as many scalars as it has in all. Since MLIR 24, a struct is a list of its members. \
     The value of a replicated constant has \
     the type of a member of the composite, at any depth.",
);

pub(super) fn constant(op: Op<'_>) -> Check {
    let Some(value) = op.attr(keys::VALUE) else { return Ok(()) };
    fits(value, op.result().ty()).or_else(|message| bad_attr(op, keys::VALUE, CONSTANT_VALUE, message))
}

fn fits(value: &Attr, ty: &Type) -> Result<(), String> {
    let is_splat = matches!(value, Attr::Dense(elements) if elements.bits.len() == 1);
    if matches!(ty, Type::CoopMatrix(_)) && !is_splat {
        return Err("a cooperative matrix is constant only with one value throughout, as in `dense<1.0>`".into());
    }
    match (value, value.ty()) {
        (_, Some(found)) if found.contains(Type::is_unknown) => Ok(()),
        (Attr::Int(..) | Attr::Float(..) | Attr::WideFloat(..), Some(found)) if found == *ty => Ok(()),
        (Attr::Int(..) | Attr::Float(..) | Attr::WideFloat(..), Some(found)) => Err(mismatch(ty, &found)),
        (Attr::Dense(_) | Attr::WideDense(_), Some(found)) => elements_fit(&found, ty),
        (Attr::Opaque(opaque), Some(found)) if opaque.kind == OpaqueKind::Sparse => elements_fit(&found, ty),
        (Attr::Array(values), _) if let Some(structure) = ty.as_struct() => members_fit(values, structure),
        // MLIR does not compare the lengths.
        (Attr::Array(elements), _) => match sized_array(ty) {
            Some((_, element)) => elements.iter().try_for_each(|each| fits(each, element)),
            None => Err(format!("a list is the value of a `!spirv.array` or a struct, not of `{ty}`")),
        },
        _ => Err(format!("expected a number, `dense<...>` or a list as the value, found `{value}`")),
    }
}

fn members_fit(values: &[Attr], structure: &StructType) -> Result<(), String> {
    if structure.name.is_some() {
        return Err("a struct with a name cannot be a constant".into());
    }
    if values.len() != structure.members.len() {
        return Err(format!("expected {}, found {}", counted(structure.members.len(), "member"), values.len()));
    }
    values.iter().zip(&structure.members).try_for_each(|(value, member)| fits(value, &member.ty))
}

/// Whether elements of the type `found` make a `ty`: as they are, or laid out as nested arrays.
fn elements_fit(found: &Type, ty: &Type) -> Result<(), String> {
    if found == ty {
        return Ok(());
    }
    if sized_array(ty).is_none() {
        return Err(mismatch(ty, found));
    }
    let mut needed = 1_u64;
    let mut scalar = ty;
    while let Some((length, element)) = sized_array(scalar) {
        (needed, scalar) = (needed.saturating_mul(length.into()), element);
    }
    if scalar.width().is_none() {
        return Err(format!("`dense<...>` fills only arrays of scalars; give the elements of `{ty}` as a list"));
    }
    if scalar != found.scalar() {
        return Err(format!("expected elements of `{scalar}`, found `{}`", found.scalar()));
    }
    let given = match found {
        Type::Vector(shaped) | Type::Tensor(shaped) | Type::ArmTensor(shaped) => shaped.element_count(),
        Type::CoopMatrix(matrix) => matrix.fixed_shape().map(|[rows, columns]| u64::from(rows) * u64::from(columns)),
        _ => None,
    };
    match given {
        Some(given) if given != needed => Err(format!("`{ty}` holds {needed} in all, but `{found}` holds {given}")),
        _ => Ok(()),
    }
}

fn sized_array(ty: &Type) -> Option<(u32, &Type)> {
    let Type::Array(array) = ty else { return None };
    Some((array.fixed_length()?, &array.element))
}

fn mismatch(expected: &Type, found: &Type) -> String {
    format!("expected a value of type `{expected}`, found one of type `{found}`")
}

pub(super) fn replicate(op: Op<'_>) -> Check {
    let Some(value) = op.attr(keys::VALUE) else { return Ok(()) };
    let Some(found) = type_of(value) else {
        let message = format!("expected a number, `dense<...>` or a list of them as the value, found `{value}`");
        return bad_attr(op, keys::VALUE, CONSTANT_VALUE, message);
    };
    let first_member = |ty: &Type| ty.member(0).filter(|_| ty.is_composite());
    let members = std::iter::successors(first_member(op.result().ty()), first_member);
    if found.contains(Type::is_unknown) || members.clone().any(|member| member == found) {
        return Ok(());
    }
    let expected: Vec<String> = members.map(|member| format!("`{member}`")).collect();
    let message = if expected.is_empty() {
        format!("`{}` has no member to replicate", op.result().ty())
    } else {
        format!("expected a value of type {}, found one of type `{found}`", expected.join(" or "))
    };
    bad_attr(op, keys::VALUE, CONSTANT_VALUE, message)
}

/// A list is an array of the type of its first element.
fn type_of(value: &Attr) -> Option<Type> {
    let Some(elements) = value.as_array() else { return value.ty() };
    let element = type_of(elements.first()?)?;
    let length = elements.len().try_into().ok();
    Some(Type::array(element, length, None))
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn a_value_has_the_type_of_its_constant() {
        check_body("", "
  %0 = spirv.Constant [1 : i8, 2 : i16] : !spirv.array<2 x i8>
  //                  ^^^^^^^^^^^^^^^^^ constant-value: type `i8`, found one of type `i16`
  %1 = spirv.Constant [1 : i8] : vector<2xi8>
  //                  ^^^^^^^^ constant-value: a list is the value of a `!spirv.array`
  %2 = spirv.Constant unit : none
  //                  ^^^^ constant-value: or a list as the value, found `unit`
  %3 = spirv.Constant dense<1> : !spirv.coopmatrix<1x2xi8, Subgroup, MatrixA>
  %4 = spirv.Constant dense<[[1, 2]]> : !spirv.coopmatrix<1x2xi8, Subgroup, MatrixA>
  //                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ constant-value: one value throughout
");
    }

    #[test]
    fn dense_elements_fill_nested_arrays() {
        check_body(
            "",
            "
  %0 = spirv.Constant dense<1> : tensor<6xi8> : !spirv.array<2 x !spirv.array<3 x i8>>
  %1 = spirv.Constant dense<1> : tensor<5xi8> : !spirv.array<2 x !spirv.array<3 x i8>>
  //                  ^^^^^^^^^^^^^^^^^^^^^^^ constant-value: holds 6 in all, but `tensor<5xi8>` holds 5
  %2 = spirv.Constant dense<1> : tensor<2xi8> : !spirv.array<2 x f32>
  //                  ^^^^^^^^^^^^^^^^^^^^^^^ constant-value: expected elements of `f32`, found `i8`
  %3 = spirv.Constant dense<1> : tensor<2xi8> : !spirv.array<1 x vector<2xi8>>
  //                  ^^^^^^^^^^^^^^^^^^^^^^^ constant-value: only arrays of scalars
",
        );
    }

    #[test]
    fn a_replicated_value_is_a_member_at_any_depth() {
        check_body(
            "",
            "
  %0 = spirv.EXT.ConstantCompositeReplicate [1 : i8] : !spirv.array<2 x vector<2xi8>>
  %1 = spirv.EXT.ConstantCompositeReplicate [[1 : i8]] : !spirv.array<2 x !spirv.array<1 x i8>>
  %2 = spirv.EXT.ConstantCompositeReplicate [true] : !spirv.array<2 x vector<2xi8>>
  //                                         ^^^^ constant-value: `vector<2xi8>` or `i8`, found one of type `i1`
  %3 = spirv.EXT.ConstantCompositeReplicate [unit] : vector<2xi8>
  //                                         ^^^^ constant-value: a list of them as the value
  %4 = spirv.EXT.ConstantCompositeReplicate [true] : !spirv.struct<()>
  //                                         ^^^^ constant-value: no member to replicate
",
        );
    }

    #[test]
    fn a_struct_lists_its_members() {
        crate::tests::check_newest(
            "",
            r#"
%0 = spirv.Constant [true, [2 : i8]] : !spirv.struct<(i1, !spirv.struct<(i8)>)>
%1 = spirv.Constant [true] : !spirv.struct<(i1, i1)>
//                  ^^^^^^ constant-value: expected 2 members, found 1
%2 = spirv.Constant [true] : !spirv.struct<flag, (i1)>
//                  ^^^^^^ constant-value: with a name"#,
        );
    }
}
