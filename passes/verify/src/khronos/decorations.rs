//! Decorations: the attributes that become them, and those written on parameters and in struct types.

mod targets;

use std::fmt::Display;

use rustc_hash::FxHashSet;
use spirl_ir::enums::{Decoration, StorageClass};
use spirl_ir::types::{Decorated, StructType};
use spirl_ir::{Attr, Body, Code, Diagnostic, OWN_DECORATIONS, Op, OpKind, Place, keys};

use self::targets::{Bearer, Seen};
use super::Environment;
use super::support::{Fixable, is_spec_constant, member_decoration, members, respelling, warning};
use super::types::Problem;

pub(super) const UNKNOWN_DECORATION: Code = Code::new(
    "unknown-decoration",
    "An attribute with no dialect prefix becomes the decoration of that name, as `non_writable` becomes \
     `NonWritable`. This one names none. An attribute with a prefix, such as `mytool.note`, is left out of the binary, \
     and so is any attribute of a function or a module that names no decoration.",
);

pub const INVALID_DECORATION: Code = Code::new(
    "invalid-decoration",
    "The value of a decoration is not what the Khronos grammar says that it takes. Several operands go in brackets, \
     and an enumerant may be its name in a string, as in `LinkageAttributes=[\"f\", \"Export\"]`.",
);

pub(super) const MISPLACED_DECORATION: Code = Code::new(
    "misplaced-decoration",
    "A decoration applies only to some things: `no_signed_wrap` to integer arithmetic, `fp_rounding_mode` to a \
     conversion (in a shader, one to 16 bits that is only stored for the host or the next stage), \
     `non_readable` to a buffer or an image, and under Vulkan `location` to an input or an output and \
     `bind` to a buffer or an image. The `Vulkan` memory model has no `coherent` or `volatile` variables. A function \
     that is imported has no body. Nothing has a decoration twice, or two that contradict each other, such as \
     `no_contraction` and `fp_fast_math_mode`. From its `component` on, a value fits into the four of a location. \
     Either all members of a struct are built-ins or none is.",
);

#[inline]
pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let is_declaration = matches!(op.kind(), OpKind::GlobalVariable | OpKind::Func)
        || is_spec_constant(op)
        || op.kind().is_derived() && op.symbol_name().is_some();
    // These give no instruction of their own, so their attributes are dropped.
    let is_shared = matches!(
        op.kind(),
        OpKind::Constant | OpKind::ConstantCompositeReplicate | OpKind::Undef | OpKind::AddressOf | OpKind::ReferenceOf
    ) || op.regions().len() > 0;
    if !is_declaration && (is_shared || op.results().len() == 0) {
        op.attr(OWN_DECORATIONS)?;
        let message = format!("`{}` has no id of its own in a binary, so it takes no decorations", op.name());
        return Some(warning(op, Place::attr(OWN_DECORATIONS), MISPLACED_DECORATION, message));
    }
    if let Some(name) = op.unknown_decorations().next() {
        return Some(unknown(op, name));
    }
    let mut seen = Seen::default();
    for (name, decorated) in op.decorations() {
        let place = Place::attr(name);
        let decoration = decorated.decoration;
        let shown: &dyn Display = if name == OWN_DECORATIONS { &decoration } else { name };
        if name == OWN_DECORATIONS
            && let Some(attr) = decoration.own_attr_name()
        {
            let message = format!("`{shown}` has an attribute of its own on an op; write `{attr}`");
            return Some(warning(op, place, MISPLACED_DECORATION, message));
        }
        if let Some((code, message)) = problem(Bearer::Op(op), &decorated, shown, &mut seen, environment) {
            return Some(warning(op, place, code, message));
        }
    }
    None
}

/// `shown` is what the text calls the decoration.
fn problem(
    target: Bearer<'_>,
    decorated: &Decorated,
    shown: &dyn Display,
    seen: &mut Seen,
    environment: Environment,
) -> Option<Problem> {
    let Decorated { decoration, value } = decorated;
    let refusal = match target {
        // What suits a derived op is for the validator to say.
        Bearer::Op(op) if op.kind().is_derived() => None,
        _ => target.refusal(*decoration, value.as_ref().unwrap_or(&Attr::Unit), environment),
    };
    match refusal.or_else(|| seen.add(*decoration)) {
        Some(reason) => Some((MISPLACED_DECORATION, format!("`{shown}` {reason}"))),
        None => Some((INVALID_DECORATION, decorated.arguments().err()?)),
    }
}

fn problem_in_list(target: Bearer<'_>, list: &[Decorated], environment: Environment) -> Option<Problem> {
    let mut seen = Seen::default();
    list.iter().find_map(|each| problem(target, each, &each.decoration, &mut seen, environment))
}

pub(super) fn check_parameters(function: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    // The parameters of a shader become variables, which are pointers whatever they hold.
    if !environment.is_kernel && function.attr(keys::ENTRY_POINT_ABI).is_some() {
        return None;
    }
    for (index, ty) in function.function_type()?.inputs.iter().enumerate().filter(|(_, ty)| !ty.is_unknown()) {
        if let Some((code, message)) =
            problem_in_list(Bearer::Parameter(ty), &function.argument_decorations(index), environment)
        {
            return Some(warning(function, Place::InputType(index as u32), code, message));
        }
    }
    None
}

/// What is wrong with the decorations of a struct or of its own members.
pub(super) fn problem_in_struct(structure: &StructType, environment: Environment) -> Option<Problem> {
    if let Some(problem) = problem_in_list(Bearer::Struct, &structure.decorations, environment) {
        return Some(problem);
    }
    let is_built_in = |member| member_decoration(member, Decoration::BuiltIn).is_some();
    let holds_built_ins = structure.members.first().is_some_and(is_built_in);
    for member in &structure.members {
        if let Some(problem) = problem_in_list(Bearer::Member(&member.ty), &member.decorations, environment) {
            return Some(problem);
        }
        let message = if member.offset.is_some() && member_decoration(member, Decoration::Offset).is_some() {
            "`Offset` is given twice"
        } else if is_built_in(member) != holds_built_ins {
            "either all members of a struct are built-ins, or none is"
        } else if members(&member.ty).first().is_some_and(is_built_in) {
            "a struct of built-ins cannot be a member of another struct"
        } else {
            continue;
        };
        return Some((MISPLACED_DECORATION, message.to_owned()));
    }
    None
}

fn unknown(op: Op<'_>, name: &str) -> Diagnostic {
    if let Some(known) = Decoration::name_in_grammar_of_attr(name) {
        let message =
            format!("MLIR has no decoration `{name}`; write `{OWN_DECORATIONS} = #{OWN_DECORATIONS}<{known}>`");
        return warning(op, Place::attr(name), UNKNOWN_DECORATION, message);
    }
    let place = Place::attr(name);
    let meant = Decoration::closest_attr_name(name);
    let advice = meant
        .as_ref()
        .map_or("remove it, or give it a dialect prefix".to_owned(), |meant| format!("did you mean `{meant}`?"));
    let meant = meant.unwrap_or_else(|| format!("user.{name}"));
    warning(op, place, UNKNOWN_DECORATION, format!("`{name}` is not a decoration; {advice}"))
        .offering(format!("Use `{meant}`"), respelling(op, place, name, &meant))
}

pub(super) fn is_rounded_for_storage(op: Op<'_>, environment: Environment) -> bool {
    op.kind() == OpKind::FConvert && environment.is_shader && op.attr(keys::FP_ROUNDING_MODE).is_some()
}

/// A shader chooses how to round only what it stores in 16 bits for others to see.
pub(super) fn check_rounded_uses(function: &Body, warnings: &mut Vec<Diagnostic>) {
    use StorageClass::{Input, Output, PhysicalStorageBuffer, PushConstant, StorageBuffer};
    let is_seen = |class| {
        matches!(class, StorageBuffer | PhysicalStorageBuffer | StorageClass::Uniform | PushConstant | Input | Output)
    };
    let mut reported = FxHashSet::default();
    function.root().walk(&mut |user| {
        let target = || user.operand_type(0).as_pointer();
        if user.kind() == OpKind::Store
            && target().is_some_and(|it| is_seen(it.class) && it.pointee.scalar().width() == Some(16))
        {
            return;
        }
        let rounded = user.operands().filter_map(|value| value.defining_op());
        for op in rounded.filter(|op| op.attr(keys::FP_ROUNDING_MODE).is_some() && op.kind() == OpKind::FConvert) {
            let message = "in a shader, `fp_rounding_mode` is for a 16-bit value that is only stored in a buffer";
            let found = warning(op, Place::attr(keys::FP_ROUNDING_MODE), MISPLACED_DECORATION, message);
            let found = found.with_related(user.range_of(Place::Name), "it is used here");
            warnings.extend(reported.insert(op.id).then_some(found));
        }
    });
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_opencl, check_shader, check_vulkan};

    #[test]
    fn a_decoration_suits_what_it_is_on() {
        check_vulkan(
            r#"
spirv.GlobalVariable @own {flat} : !spirv.ptr<i32, Private>
//                         ^^^^ misplaced-decoration: `flat` is for `Input` or `Output` variables
spirv.GlobalVariable @typo {non_writeable} : !spirv.ptr<i32, Private>
//                          ^^^^^^^^^^^^^ unknown-decoration: did you mean `non_writable`?
spirv.GlobalVariable @same {uniform_id = 2 : i32} : !spirv.ptr<i32, Private>
//                          ^^^^^^^^^^^^^^^^^^^^ misplaced-decoration: values in functions
spirv.GlobalVariable @note {hot, my.hot} : !spirv.ptr<i32, Private>
//                          ^^^ unknown-decoration: give it a dialect prefix
spirv.func @f(%n: i32) "None" {
  %0 = spirv.IMul %n, %n {no_signed_wrap} : i32
  %1 = spirv.SDiv %n, %n {no_signed_wrap} : i32
//                        ^^^^^^^^^^^^^^ misplaced-decoration: only for integer addition
  spirv.Return
}"#,
        );
    }

    #[test]
    fn a_value_is_what_the_grammar_says() {
        check_shader(
            r#"
spirv.GlobalVariable @a {user_semantic = 1} : !spirv.ptr<i32, Input>
//                       ^^^^^^^^^^^^^^^^^ invalid-decoration: takes a string
spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32 [BuiltIn="PontSize"])>, Output>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ invalid-decoration: did you mean `PointSize`?
spirv.func @f(%n: i32) "None" {
  %0 = spirv.IAdd %n, %n {uniform_id = 99} : i32
//                        ^^^^^^^^^^^^^^^ misplaced-decoration: the number of a scope
  spirv.Return
}"#,
        );
    }

    #[test]
    fn the_list_is_for_what_mlir_cannot_say() {
        check_shader(
            r#"
spirv.GlobalVariable @a {spirl.decorations = #spirl.decorations<UserSemantic="a", UserSemantic="b">} : !spirv.ptr<i32, Input>
spirv.GlobalVariable @b {spirl.decorations = #spirl.decorations<Flat>} : !spirv.ptr<i32, Input>
//                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ misplaced-decoration: write `flat`
spirv.GlobalVariable @c {bank_nv = 1} : !spirv.ptr<i32, Private>
//                       ^^^^^^^^^^^ unknown-decoration: #spirl.decorations<BankNV>"#,
        );
    }

    #[test]
    fn a_function_keeps_what_conversions_leave_on_it() {
        check_vulkan(
            r#"
spirv.func @f() "None" attributes {known_grid_size = array<i32: 2, 1, 1>, workgroup_attributions = 0, flat} {
//                                                                                                    ^^^^ misplaced-decoration: only for variables
  spirv.Return
}"#,
        );
    }

    #[test]
    fn a_shader_rounds_only_what_it_stores() {
        check_shader(
            r#"
spirv.func @f(%x: f32, %p: !spirv.ptr<f16, StorageBuffer>) -> f16 "None" {
  %kept = spirv.FConvert %x {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f32 to f16
  spirv.Store "StorageBuffer" %p, %kept : f16
  %used = spirv.FConvert %x {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f32 to f16
//                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ misplaced-decoration: only stored
  spirv.ReturnValue %used : f16
}"#,
        );
    }

    #[test]
    fn a_value_fits_into_its_location() {
        check_vulkan(
            r#"
spirv.GlobalVariable @a {component = 2} : !spirv.ptr<!spirv.array<3 x vector<2xf32>>, Output>
spirv.GlobalVariable @b {component = 2} : !spirv.ptr<vector<2xf64>, Output>
//                       ^^^^^^^^^^^^^ misplaced-decoration: past the end
spirv.GlobalVariable @c {component = 1} : !spirv.ptr<f64, Output>
//                       ^^^^^^^^^^^^^ misplaced-decoration: is 0 or 2
spirv.GlobalVariable @d {component = 0} : !spirv.ptr<!spirv.struct<(f32)>, Output>
//                       ^^^^^^^^^^^^^ misplaced-decoration: is for numbers"#,
        );
    }

    #[test]
    fn a_kernel_rounds_floats_and_saturates_integers() {
        check_opencl(
            "opencl2.2",
            r#"
spirv.func @f(%n: i16, %x: f32) "None" {
  %0 = spirv.ConvertFToU %x {saturated_conversion, fp_rounding_mode = #spirv.fp_rounding_mode<RTP>} : f32 to i8
  %1 = spirv.UConvert %n {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : i16 to i8
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ misplaced-decoration: to or from floats
  %2 = spirv.FConvert %x {saturated_conversion} : f32 to f16
//                        ^^^^^^^^^^^^^^^^^^^^ misplaced-decoration: to integers
  %3 = spirv.FMul %x, %x {fp_fast_math_mode = #spirv.fastmath_mode<NSZ>, no_contraction} : f32
//                                                                       ^^^^^^^^^^^^^^ misplaced-decoration: contradicts `FPFastMathMode`
  spirv.Return
}"#,
        );
    }

    #[test]
    fn so_do_those_of_parameters_structs_and_members() {
        check_shader(
            r#"
spirv.func @f(%n: i32 {spirv.decoration = #spirv.decoration<Restrict>}) "None" { spirv.Return }
//                ^^^ misplaced-decoration: parameters that are pointers
spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(f32 [0, Block])>, Uniform>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ misplaced-decoration: `Block` is only for a struct's type
spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32), Flat>, Input>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ misplaced-decoration: `Flat` is only for variables
spirv.GlobalVariable @c : !spirv.ptr<!spirv.struct<(f32 [Flat, Flat])>, Input>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ misplaced-decoration: `Flat` is given twice
spirv.GlobalVariable @d : !spirv.ptr<!spirv.struct<(f32, f32 [BuiltIn=#spirv.built_in<PointSize>])>, Output>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ misplaced-decoration: all members
spirv.GlobalVariable @e {row_major} : !spirv.ptr<f32, Private>
//                       ^^^^^^^^^ misplaced-decoration: only for a struct's members"#,
        );
    }
}
