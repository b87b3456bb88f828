//! Attributes that become decorations, and what each may decorate.

use rustc_hash::FxHashSet;
use spirl_ir::enums::Decoration::{self, *};
use spirl_ir::enums::{FPRoundingMode as Rounding, MemoryModel, StorageClass};
use spirl_ir::ops::Shape;
use spirl_ir::{Attr, Body, Code, Diagnostic, Op, OpKind, Place, Type};

use super::Environment;
use super::support::{Fixable, either, element, pointer_of, respelling, warning};

pub(super) const UNKNOWN_DECORATION: Code = Code::new(
    "unknown-decoration",
    "An attribute with no dialect prefix becomes the decoration of that name, as `non_writable` becomes \
     `NonWritable`. This one names none. An attribute with a prefix, such as `mytool.note`, is left out of the binary, \
     and so is any attribute of a function or a module that names no decoration.",
);

pub(super) const MISPLACED_DECORATION: Code = Code::new(
    "misplaced-decoration",
    "A decoration applies only to some things: `no_signed_wrap` to integer arithmetic, `fp_rounding_mode` to a \
     conversion (in a shader, one to 16 bits that is only stored for the host or the next stage), \
     `non_readable` to a buffer or an image, and under Vulkan `location` to an input or an output and \
     `bind` to a buffer or an image. The `Vulkan` memory model has no `coherent` or `volatile` variables. A function \
     that is imported has no body.",
);

#[inline]
pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let is_declaration = matches!(op.kind(), OpKind::GlobalVariable | OpKind::Func | OpKind::SpecConstant);
    // These give no instruction of their own, so their attributes are dropped.
    let is_shared = matches!(op.def().shape, Shape::Constant | Shape::ConstantReplicate | Shape::Undef)
        || matches!(op.def().shape, Shape::AddressOf | Shape::ReferenceOf)
        || op.regions().len() > 0;
    if !is_declaration && (is_shared || op.results().len() == 0) {
        return None;
    }
    op.decorating_attrs().find_map(|(name, value)| {
        let Some(decoration) = Decoration::of_attr(name) else { return Some(unknown(op, name)) };
        let complaint =
            on_instruction(op, decoration, value, environment).or_else(|| on_variable(op, decoration, environment))?;
        Some(warning(op, Place::attr(name), MISPLACED_DECORATION, format!("`{name}` {complaint}")))
    })
}

fn unknown(op: Op<'_>, name: &str) -> Diagnostic {
    let (place, meant) = (Place::attr(name), Decoration::closest_attr_name(name));
    let advice = meant
        .as_ref()
        .map_or("remove it, or give it a dialect prefix".to_owned(), |meant| format!("did you mean `{meant}`?"));
    let meant = meant.unwrap_or_else(|| format!("user.{name}"));
    warning(op, place, UNKNOWN_DECORATION, format!("`{name}` is not a decoration; {advice}"))
        .offering(format!("Use `{meant}`"), respelling(op, place, name, &meant))
}

fn on_instruction(op: Op<'_>, decoration: Decoration, value: &Attr, environment: Environment) -> Option<String> {
    use OpKind::*;
    let is_extended = || op.name().starts_with("spirv.GL.") || op.name().starts_with("spirv.CL.");
    let is_variable = matches!(op.kind(), Variable | GlobalVariable);
    let complaint = match decoration {
        NoSignedWrap | NoUnsignedWrap
            if !matches!(op.kind(), IAdd | ISub | IMul | ShiftLeftLogical | SNegate) && !is_extended() =>
        {
            "is only for integer addition, subtraction, multiplication, negation and left shifts"
        }
        FPRoundingMode if environment.is_shader && op.kind() != FConvert => "is only for `spirv.FConvert` in a shader",
        FPRoundingMode if !matches!(op.def().shape, Shape::FromFloat | Shape::FromInt) => {
            "is only for conversions to or from floats"
        }
        FPRoundingMode if environment.is_vulkan() && matches!(value.as_enum(), Some(Rounding::RTP | Rounding::RTN)) => {
            "is `RTE` or `RTZ` under Vulkan"
        }
        SpecId if op.kind() != SpecConstant => "is only for a `spirv.SpecConstant`",
        LinkageAttributes
            if crate::functions::is_imported(op) && op.regions().any(|region| region.entry().is_some()) =>
        {
            "imports the function, so it cannot have a body"
        }
        Coherent | Volatile if environment.memory_model == MemoryModel::Vulkan => {
            "does not exist in the `Vulkan` memory model"
        }
        Flat | NoPerspective | Centroid | Sample | Patch | Invariant | Location | Component | Binding
        | DescriptorSet | NonWritable | NonReadable
            if !is_variable =>
        {
            "is only for variables"
        }
        _ => return None,
    };
    Some(complaint.to_owned())
}

pub(super) fn is_rounded_for_storage(op: Op<'_>, environment: Environment) -> bool {
    op.kind() == OpKind::FConvert && environment.is_shader && op.attr("fp_rounding_mode").is_some()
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
        for op in rounded.filter(|op| op.attr("fp_rounding_mode").is_some() && op.kind() == OpKind::FConvert) {
            let message = "in a shader, `fp_rounding_mode` is for a 16-bit value that is only stored in a buffer";
            let found = warning(op, Place::attr("fp_rounding_mode"), MISPLACED_DECORATION, message);
            let found = found.with_related(user.range_of(Place::Name), "it is used here");
            warnings.extend(reported.insert(op.id).then_some(found));
        }
    });
}

/// The storage class of a variable decides which decorations it takes.
fn on_variable(op: Op<'_>, decoration: Decoration, environment: Environment) -> Option<String> {
    use StorageClass::{Function, Input, Output, Private, PushConstant, StorageBuffer, UniformConstant, Workgroup};
    const RESOURCES: &[StorageClass] = &[StorageBuffer, StorageClass::Uniform, UniformConstant];
    let pointer = if op.kind() == OpKind::Variable { op.result().ty().as_pointer()? } else { pointer_of(op)? };
    let (class, is_vulkan) = (pointer.class, environment.is_vulkan());
    let is_unlocated = RESOURCES.contains(&class) || matches!(class, PushConstant | Private | Function | Workgroup);
    let classes: &[StorageClass] = match decoration {
        NonWritable if matches!(class, Function | Private) => return None,
        NonWritable | NonReadable if matches!(element(&pointer.pointee), Type::Image(_)) => return None,
        NonWritable | NonReadable if environment.is_shader => RESOURCES,
        Component => &[Input, Output],
        _ if !is_vulkan => return None,
        Binding | DescriptorSet => RESOURCES,
        Location if op.attr("built_in").is_some() => return Some("is not for built-ins under Vulkan".to_owned()),
        Location if is_unlocated => &[Input, Output],
        Flat | NoPerspective | Centroid | Sample | Invariant => &[Input, Output],
        Index => &[Output],
        InputAttachmentIndex => &[UniformConstant],
        _ => return None,
    };
    (!classes.contains(&class)).then(|| format!("is for {} variables, not for one in `{class}`", either(classes)))
}

#[cfg(test)]
mod tests {
    use crate::spec::tests::check_vulkan;

    #[test]
    fn a_decoration_suits_what_it_is_on() {
        check_vulkan(
            r#"
spirv.GlobalVariable @own {flat} : !spirv.ptr<i32, Private>
//                         ^^^^ misplaced-decoration: `flat` is for `Input` or `Output` variables
spirv.GlobalVariable @typo {non_writeable} : !spirv.ptr<i32, Private>
//                          ^^^^^^^^^^^^^ unknown-decoration: did you mean `non_writable`?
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
        crate::spec::tests::check_shader(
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
}
