//! Checks an op against its row in the op table: how many of everything it has, the kinds of its
//! attributes, the classes of its types, and how those types are tied together.

use spirl_ir::ops::{AttrKind, Class, Count, Role, Signature, Slot, Tie, Traits};
use spirl_ir::types::Extent;
use spirl_ir::{Code, Detail, Op, OpKind, Place, Severity, Type};

use crate::context::{Check, counted, detailed, fail};

pub(crate) const WRONG_COUNT: Code =
    Code::new("wrong-count", "The op has too many or too few operands, results, successors or regions.");

pub(crate) const WRONG_ATTRIBUTE: Code =
    Code::new("wrong-attribute", "An attribute that the op needs is missing, or has the wrong kind of value.");

pub(crate) const UNSUPPORTED_TYPE: Code = Code::new(
    "unsupported-type",
    "The op does not work on this kind of type. Most operations come in one version for integers and another for \
     floats, such as `spirv.IAdd` and `spirv.FAdd`.",
);

pub(crate) const INCONSISTENT_TYPES: Code = Code::new(
    "inconsistent-types",
    "Each of the op's types is allowed, but they do not go together: one must equal, or follow from, another.",
);

pub(crate) const CODES: &[Code] = &[WRONG_COUNT, WRONG_ATTRIBUTE, UNSUPPORTED_TYPE, INCONSISTENT_TYPES];

#[inline]
pub(crate) fn check(op: Op<'_>) -> Check {
    let signature = op.def().signature();
    let operands = op.operands().len();
    check_counts(op, signature, operands)?;
    for slot in &signature.slots {
        match slot.role {
            Role::Attr(kind) => check_attr(op, slot, kind)?,
            Role::Operand | Role::Result => {
                let class = op.def().class_of(slot);
                for n in span(op, slot) {
                    let ty = type_at(op, slot, n);
                    if !class.contains(ty) {
                        let message = format!("`{}` needs {class} as {}, not `{ty}`", op.name(), noun(slot));
                        return fail(UNSUPPORTED_TYPE, range_at(op, signature, slot, n), message)
                            .map_err(detailed(Detail::UnsupportedType));
                    }
                }
            }
            _ => {}
        }
    }
    check_ties(op, signature, |slot| !slot.is_loose)?;
    if op.is(Traits::ELEMENTWISE) { check_shapes(op) } else { Ok(()) }
}

/// Checks that the vectors of a `spirv` op have one dimension, wherever its row limits their type.
pub(crate) fn check_ranks(op: Op<'_>) -> Check {
    let is_deep =
        |ty: &Type| matches!(ty, Type::Vector(vector) if vector.shape.as_ref().is_some_and(|shape| shape.len() != 1));
    let operands = (0..op.uses().len()).map(|n| (op.operand_type(n), Place::OperandType(n as u32)));
    let results = (0..).zip(op.results()).map(|(n, result)| (result.ty(), Place::ResultType(n)));
    let Some((ty, place)) = operands.chain(results).find(|(ty, _)| is_deep(ty)) else { return Ok(()) };
    let def = op.def();
    let mut values = def.signature().slots.iter().filter(|slot| matches!(slot.role, Role::Operand | Role::Result));
    let takes_any = def.class == Class::ANY && values.all(|slot| def.class_of(slot) == Class::ANY);
    // MLIR asks only how many elements the vectors of these have.
    let takes_any =
        takes_any || matches!(op.kind(), OpKind::VectorTimesScalar | OpKind::GlPackSnorm4x8 | OpKind::GlUnpackSnorm4x8);
    if takes_any || !def.name.starts_with("spirv.") {
        return Ok(());
    }
    fail(UNSUPPORTED_TYPE, op.range_of(place), format!("`{}` takes vectors of one dimension, not `{ty}`", op.name()))
}

/// Warns of types that MLIR lets pass in generic form, and SPIR-V does not.
#[inline]
pub(crate) fn check_loose_ties(op: Op<'_>) -> Check {
    let signature = op.def().signature();
    if !signature.has_loose_ties {
        return Ok(());
    }
    check_ties(op, signature, |slot| slot.is_loose).map_err(|mut mismatch| {
        mismatch.severity = Severity::Warning;
        mismatch
    })
}

#[inline]
fn check_ties(op: Op<'_>, signature: &Signature, is_chosen: impl Fn(&Slot) -> bool) -> Check {
    for slot in &signature.slots {
        if let Some((tie, other)) = slot.tie.filter(|_| is_chosen(slot)) {
            check_tie(op, signature, slot, tie, &signature.slots[other])?;
        }
    }
    Ok(())
}

#[inline]
fn check_counts(op: Op<'_>, signature: &Signature, operands: usize) -> Check {
    let found = [operands, op.results().len(), op.successors().len(), op.regions().len()];
    for (((fewest, most), found), noun) in
        signature.bounds.into_iter().zip(found).zip(["operand", "result", "successor", "region"])
    {
        if !(fewest..=most).contains(&found) {
            let (limit, wanted) = match () {
                () if fewest == most => ("", fewest),
                () if found < fewest => ("at least ", fewest),
                () => ("at most ", most),
            };
            let message = format!("`{}` takes {limit}{}, not {found}", op.name(), counted(wanted, noun));
            return fail(WRONG_COUNT, op.range_of(Place::Name), message);
        }
    }
    Ok(())
}

#[inline]
fn check_attr(op: Op<'_>, slot: &Slot, kind: AttrKind) -> Check {
    let name = slot.name;
    match op.attr(name) {
        None if slot.count == Count::Optional => Ok(()),
        None => {
            fail(WRONG_ATTRIBUTE, op.range_of(Place::Name), format!("`{}` needs the attribute `{name}`", op.name()))
        }
        Some(value) if kind.admits(value) => Ok(()),
        Some(_) => {
            fail(WRONG_ATTRIBUTE, op.range_of(Place::attr(name)), format!("`{name}` must be {}", describe(kind)))
                .map_err(detailed(Detail::WrongAttribute(kind)))
        }
    }
}

fn describe(kind: AttrKind) -> String {
    let phrase = match kind {
        AttrKind::Enum(kind) => return format!("a `#spirv.{}`", kind.mnemonic()),
        AttrKind::Type(class) => return class.to_string(),
        AttrKind::Word(words) => return format!("one of {}", words.join(", ")),
        AttrKind::Choice(choice) => return format!("one of {}", choice.words.join(", ")),
        AttrKind::Flags(flags) => return format!("a `#arith.{}`", flags.keyword),
        AttrKind::DenseArray(width) => return format!("an `array<i{width}: ...>`"),
        AttrKind::ArrayOf(kind) => return format!("an array in which each element is {}", describe(*kind)),
        AttrKind::AffineMap => "an `affine_map`",
        AttrKind::Index => "an `index`",
        AttrKind::Array => "an array",
        AttrKind::Any => "an attribute",
        AttrKind::Unit | AttrKind::Keyword(_) => "given without a value",
        AttrKind::Bool => "`true` or `false`",
        AttrKind::I32 => "an `i32`, such as `1 : i32`",
        AttrKind::I64 => "an `i64`",
        AttrKind::Alignment => "an `i32` that is a power of two",
        AttrKind::I32Array => "an array of `i32`, such as `[0 : i32, 1 : i32]`",
        AttrKind::I32Tensor => "a list of 1 to 6 numbers, which is a `!spirv.arm.tensor` of `i32` in generic form",
        AttrKind::IntElements => "dense integers",
        AttrKind::Typed => "a value with a type, such as `1 : i32`",
        AttrKind::String => "a string",
        AttrKind::Symbol => "a `@symbol`",
        AttrKind::SymbolArray => "an array of `@symbols`",
        AttrKind::DictArray => "an array of dictionaries",
        AttrKind::Vce => "a `#spirv.vce`",
        AttrKind::Poison => "`#ub.poison`",
        AttrKind::Linkage => "a `#spirv.linkage_attributes`",
    };
    phrase.to_owned()
}

#[inline]
fn check_tie(op: Op<'_>, signature: &Signature, slot: &Slot, tie: Tie, other: &Slot) -> Check {
    let (Some(own), Some(others)) = (span(op, slot).next(), span(op, other).next()) else { return Ok(()) };
    let ty = type_at(op, slot, own);
    let source = type_at(op, other, others);
    let found = if tie.gives_pointee() { ty.as_pointer().map_or(ty, |pointer| &pointer.pointee) } else { ty };
    // The usual ties are compared in place, as a copy of a type touches a count that all threads share.
    let holds = match tie {
        Tie::Same | Tie::PointerTo => found == source,
        Tie::Pointee | Tie::SamePointee => source.as_pointer().is_some_and(|pointer| pointer.pointee == *found),
        _ => false,
    };
    if holds || found.is_unknown() {
        return Ok(());
    }
    let Some(wanted) = tie.apply(source, op.attrs()).filter(|wanted| wanted != found && !wanted.is_unknown()) else {
        return Ok(());
    };
    let (subject, other) = (noun(slot), noun(other));
    let message = if tie.gives_pointee() {
        format!("{subject} must point to `{wanted}` to go with {other}, not to `{found}`")
    } else {
        format!("{subject} must have type `{wanted}` to go with {other}, not `{found}`")
    };
    fail(INCONSISTENT_TYPES, range_at(op, signature, slot, own), message)
}

fn check_shapes(op: Op<'_>) -> Check {
    let shape = |ty: &Type| match ty {
        Type::Vector(vector) => vector.shape.clone(),
        Type::CoopMatrix(matrix) => {
            Some(matrix.fixed_shape().unwrap_or_default().map(|n| Extent::Fixed(n.into())).to_vec())
        }
        _ => None,
    };
    let first = op.operand_type(0);
    let operands = (1..op.uses().len()).map(|n| (op.operand_type(n), Place::OperandType(n as u32)));
    for (ty, place) in operands.chain([(op.result().ty(), Place::ResultType(0))]) {
        if !first.is_unknown() && !ty.is_unknown() && shape(ty) != shape(first) {
            let message = format!("`{}` works element by element, but `{first}` and `{ty}` differ in shape", op.name());
            return fail(INCONSISTENT_TYPES, op.range_of(place), message);
        }
    }
    Ok(())
}

/// The positions of an operand or a result slot.
#[inline(always)]
fn span(op: Op<'_>, slot: &Slot) -> std::ops::Range<usize> {
    if slot.role == Role::Operand { op.operand_span(slot) } else { slot.span(op.results().len()) }
}

#[inline(always)]
fn type_at<'a>(op: Op<'a>, slot: &Slot, n: usize) -> &'a Type {
    match slot.role {
        Role::Operand => op.operand_type(n),
        _ => op.results().nth(n).map_or(&Type::Unknown, |result| result.ty()),
    }
}

/// Where a slot's type is written, or else the type that it follows from.
fn range_at(op: Op<'_>, signature: &Signature, slot: &Slot, n: usize) -> spirl_syntax::TextRange {
    let place = if slot.role == Role::Operand { Place::OperandType(n as u32) } else { Place::ResultType(n as u32) };
    match (op.find_range(place), slot.tie) {
        (None, Some((_, other))) if op.kind() != OpKind::CopyMemory => {
            let other = &signature.slots[other];
            range_at(op, signature, other, span(op, other).start)
        }
        _ => op.range_of(place),
    }
}

fn noun(slot: &Slot) -> String {
    match slot.name {
        "lhs" => "its first operand".to_owned(),
        "rhs" => "its second operand".to_owned(),
        name if name.len() == 1 => format!("its operand `{name}`"),
        name => format!("its {}", name.replace('_', " ")),
    }
}

#[cfg(test)]
mod tests {
    use spirl_ir::Severity;
    use spirl_syntax::Tree;

    use crate::Analysis;
    use crate::tests::check_body;

    #[test]
    fn counts() {
        check_body(
            "%i: i32",
            r#"
%0 = "spirv.IAdd"(%i) : (i32) -> i32
//   ^^^^^^^^^^^^ wrong-count: `spirv.IAdd` takes 2 operands, not 1
%1:2 = spirv.FunctionCall @f() : () -> (i32, i32)
//     ^^^^^^^^^^^^^^^^^^ wrong-count: takes at most 1 result, not 2"#,
        );
        crate::tests::check_newest(
            "",
            "
   spirv.ExperimentalML.Call opcode = 0, : () -> ()
// ^^^^^^^^^^^^^^^^^^^^^^^^^ wrong-count: takes 1 result, not 0",
        );
    }

    #[test]
    fn attributes() {
        check_body(
            "%v: vector<2xf32>, %p: !spirv.ptr<f32, Function>",
            r#"
%0 = "spirv.Constant"() : () -> i32
//   ^^^^^^^^^^^^^^^^ wrong-attribute: needs the attribute `value`
%1 = spirv.CompositeExtract %v[0] : vector<2xf32>
//                            ^^^ wrong-attribute: `indices` must be an array of `i32`
%2 = spirv.Load "Function" %p ["Aligned", 3] : f32
//                                        ^ wrong-attribute: a power of two"#,
        );
    }

    #[test]
    fn classes() {
        check_body(
            "%f: f32, %long: vector<5xi32>, %p: !spirv.ptr<f32, Workgroup>",
            r#"
%0 = spirv.IAdd %f, %f : f32
//                       ^^^ unsupported-type: `spirv.IAdd` needs an integer
%1 = spirv.Not %long : vector<5xi32>
//                     ^^^^^^^^^^^^^ unsupported-type: not `vector<5xi32>`
%2 = spirv.AtomicIIncrement <Device> <None> %p : !spirv.ptr<f32, Workgroup>
//                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^ unsupported-type: as its result, not `f32`"#,
        );
    }

    #[test]
    fn ties_and_shapes() {
        check_body(
            "%i: i32, %v: vector<2xf32>, %p: !spirv.ptr<f32, Function>",
            r#"
%0 = "spirv.IAdd"(%i, %i) : (i32, i32) -> i64
//                                        ^^^ inconsistent-types: its result must have type `i32`
%1 = "spirv.Load"(%p) : (!spirv.ptr<f32, Function>) -> i32
//                       ^^^^^^^^^^^^^^^^^^^^^^^^^ inconsistent-types: must point to `i32`
%2 = spirv.ConvertFToS %v : vector<2xf32> to i32
//                                           ^^^ inconsistent-types: differ in shape"#,
        );
    }

    #[test]
    fn some_ops_take_scalable_vectors() {
        check_body(
            "%v: vector<[4]xi8>",
            "
%0 = spirv.CompositeExtract %v[3 : i32] : vector<[4]xi8>
%1 = spirv.Not %v : vector<[4]xi8>
//                  ^^^^^^^^^^^^^^ unsupported-type: not `vector<[4]xi8>`",
        );
    }

    #[test]
    fn a_loose_tie_gives_a_warning_and_keeps_the_generic_form() {
        let op = r#""spirv.GL.Fma"(%arg0, %arg0, %arg0) : (f32, f32, f32) -> f16"#;
        let analysis =
            Analysis::new(&Tree::parse(&format!("func.func @f(%arg0: f32) {{\n%0 = {op}\nreturn\n}}")), None);
        let found: Vec<_> = analysis.diagnostics().iter().map(|each| (each.severity, each.code.name())).collect();
        assert_eq!(found, [(Severity::Warning, "inconsistent-types")]);
        assert!(spirl_ir::print::print(&analysis.file().parts[0], &Default::default()).contains(op));
    }
}
