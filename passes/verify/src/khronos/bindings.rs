//! What connects a shader's variables to the host, and the storage of which an entry point has only one variable.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::enums::StorageClass::*;
use spirl_ir::enums::{Decoration, Dim, ImageSamplerUseInfo, StorageClass};
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, SymbolName, Type, keys};
use spirl_syntax::TextSize;

use super::Environment;
use super::module::ModuleView;
use super::reachability::Entry;
use super::support::{Fixable, element, elements, insertion, is_decorated, pointer_of, warning};

pub(super) const INTERFACE_VARIABLE: Code = Code::new(
    "interface-variable",
    "Vulkan finds a buffer or an image by its `bind(set, binding)`, and the variables that an entry point uses on one \
     binding are of one kind, such as storage buffers. It finds an input or an output that is no built-in by a \
     `location`, on the variable or on each member of its `Block`, and no two share a component of one. An entry \
     point has at most one variable for push constants, and one for each payload that it receives. An input of a \
     fragment shader that holds integers or doubles cannot be interpolated, so it is `flat`. In any environment, \
     the members of an input have no offsets, and the outputs of a mesh shader are arrays. If one `Workgroup` \
     variable is a `Block` then all are, and several are `aliased`.",
);

pub(super) fn check_binding(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let is_resource = matches!(pointer_of(variable)?.class, Uniform | StorageBuffer | UniformConstant);
    let given = [keys::DESCRIPTOR_SET, keys::BINDING].iter().filter(|name| variable.attr(name).is_some()).count();
    (environment.is_vulkan() && is_resource && given < 2).then(|| {
        let edit = insertion(variable, variable.range_of(Place::attr(keys::SYM_NAME)).end(), " bind(0, 0)".to_owned());
        unfit(variable, "Vulkan needs a `bind(set, binding)` to find this variable")
            .offering("Add `bind(0, 0)`", edit.filter(|_| given == 0))
    })
}

pub(super) fn check(module: &ModuleView<'_>, warnings: &mut Vec<Diagnostic>) {
    let mut found = Vec::new();
    for entry in &module.graph.entries {
        check_single_variables(module, entry, &mut found);
        check_workgroup_blocks(module, entry, &mut found);
        if module.environment.is_vulkan() {
            check_descriptors(module, entry, &mut found);
        }
    }
    let mut reported = FxHashSet::default();
    warnings.extend(found.into_iter().filter(|each| reported.insert(each.range)));
}

fn check_single_variables<'a>(module: &ModuleView<'a>, entry: &'a Entry, warnings: &mut Vec<Diagnostic>) {
    let mut firsts = FxHashMap::default();
    for variable in module.interface_of(entry) {
        let class = match pointer_of(variable).map(|pointer| pointer.class) {
            Some(class @ TaskPayloadWorkgroupEXT) => class,
            Some(class @ (PushConstant | IncomingRayPayloadKHR | HitAttributeKHR | IncomingCallableDataKHR))
                if module.environment.is_vulkan() =>
            {
                class
            }
            _ => continue,
        };
        let first = *firsts.entry(class).or_insert(variable);
        if first != variable {
            let name = SymbolName(module.name_of(entry));
            let message = format!("`{name}` can use only one `{class}` variable; merge the two");
            warnings.push(clash(variable, first, message));
        }
    }
}

/// The `Block`s in `Workgroup` storage are views of one piece of memory, which leaves no room for other variables.
fn check_workgroup_blocks<'a>(module: &ModuleView<'a>, entry: &'a Entry, warnings: &mut Vec<Diagnostic>) {
    let is_shared = |variable: &Op<'_>| pointer_of(*variable).is_some_and(|pointer| pointer.class == Workgroup);
    let is_block =
        |variable: Op<'_>| pointer_of(variable).is_some_and(|it| is_decorated(&it.pointee, Decoration::Block));
    let shared: Vec<_> = module.interface_of(entry).filter(is_shared).collect();
    let Some(&first) = shared.iter().find(|&&variable| is_block(variable)) else { return };
    let block_count = shared.iter().filter(|&&variable| is_block(variable)).count();
    for variable in shared {
        let message = if !is_block(variable) {
            "if one `Workgroup` variable of an entry point is a `Block`, all are"
        } else if block_count > 1 && variable.attr(keys::ALIASED).is_none() {
            "the `Block`s in `Workgroup` storage overlap, so each needs `{aliased}`"
        } else {
            continue;
        };
        warnings.push(clash(variable, first, message.to_owned()));
    }
}

/// A variable, or a parameter that becomes one.
#[derive(Clone, Copy)]
struct Descriptor<'a> {
    op: Op<'a>,
    parameter: Option<u32>,
    /// Where the offsets of `op` count from.
    offset: TextSize,
    set: i64,
    binding: i64,
    kind: &'static str,
}

impl<'a> Descriptor<'a> {
    fn of_variable(op: Op<'a>) -> Option<Descriptor<'a>> {
        let pointer = pointer_of(op)?;
        let (set, binding) = (op.attr(keys::DESCRIPTOR_SET)?.as_int()?, op.attr(keys::BINDING)?.as_int()?);
        // The elements of an array may be mutable descriptors, each of its own kind.
        if matches!(pointer.pointee, Type::Array(_)) {
            return None;
        }
        let kind = kind_of(pointer.class, &pointer.pointee)?;
        Some(Descriptor { op, parameter: None, offset: 0.into(), set, binding, kind })
    }

    fn of_parameter(op: Op<'a>, index: usize, offset: TextSize) -> Option<Descriptor<'a>> {
        let attrs = elements(op, keys::ARG_ATTRS).get(index)?.as_dict()?;
        let Attr::InterfaceVarAbi(abi) = attrs.get(keys::INTERFACE_VAR_ABI)? else { return None };
        let kind = match op.function_type()?.inputs.get(index)? {
            Type::Pointer(pointer) => kind_of(pointer.class, element(&pointer.pointee))?,
            scalar => kind_of(abi.class?, scalar)?,
        };
        let (set, binding) = (abi.descriptor_set.into(), abi.binding.into());
        Some(Descriptor { op, parameter: Some(index as u32), offset, set, binding, kind })
    }

    fn place(self) -> Place {
        self.parameter.map_or(Place::attr(keys::SYM_NAME), Place::InputType)
    }
}

/// A combined image and sampler also serves a variable that holds only the image.
fn kind_of(class: StorageClass, held: &Type) -> Option<&'static str> {
    Some(match class {
        Uniform if !is_decorated(held, Decoration::BufferBlock) => "a uniform buffer",
        Uniform | StorageBuffer => "a storage buffer",
        UniformConstant if matches!(held, Type::ArmTensor(_)) => "a tensor",
        UniformConstant => {
            let image = held.as_image()?;
            match (image.dim, image.sampler_use == ImageSamplerUseInfo::NoSampler) {
                (Dim::SubpassData, _) => "an input attachment",
                (Dim::Buffer, true) => "a storage texel buffer",
                (Dim::Buffer, false) => "a uniform texel buffer",
                (_, true) => "a storage image",
                (_, false) => "a sampled image",
            }
        }
        _ => return None,
    })
}

fn check_descriptors<'a>(module: &ModuleView<'a>, entry: &'a Entry, warnings: &mut Vec<Diagnostic>) {
    let (function, offset) = module.function_of(entry);
    let count = elements(function, keys::ARG_ATTRS).len();
    let parameters = (0..count).filter_map(|index| Descriptor::of_parameter(function, index, offset));
    let mut variables: Vec<_> =
        module.variables_of(entry).filter_map(|(variable, _)| Descriptor::of_variable(variable)).collect();
    variables.sort_by_key(|descriptor| descriptor.op.id);

    let mut firsts = FxHashMap::default();
    for descriptor in variables.into_iter().chain(parameters) {
        let Descriptor { op, offset, set, binding, kind, .. } = descriptor;
        let first = *firsts.entry((set, binding)).or_insert(descriptor);
        if first.kind != kind {
            let message = format!(
                "`{}` uses binding {binding} of set {set} as {}, so it cannot be {kind} too; choose another binding",
                SymbolName(module.name_of(entry)),
                first.kind
            );
            let found = warning(op, descriptor.place(), INTERFACE_VARIABLE, message).shifted(offset);
            warnings.push(found.with_related(first.op.range_of(first.place()) + first.offset, "the other use"));
        }
    }
}

pub(super) fn unfit(variable: Op<'_>, message: impl Into<String>) -> Diagnostic {
    warning(variable, Place::attr(keys::SYM_NAME), INTERFACE_VARIABLE, message)
}

pub(super) fn clash(variable: Op<'_>, first: Op<'_>, message: String) -> Diagnostic {
    let found = unfit(variable, message);
    if first == variable {
        found
    } else {
        found.with_related(first.range_of(Place::attr(keys::SYM_NAME)), "the other variable")
    }
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_vulkan;

    #[test]
    fn vulkan_must_be_able_to_connect_each_variable() {
        check_vulkan(
            r#"
spirv.GlobalVariable @data : !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
//                   ^^^^^ interface-variable: needs a `bind(set, binding)`
spirv.GlobalVariable @one : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
spirv.GlobalVariable @two : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
//                   ^^^^ interface-variable: only one `PushConstant`
spirv.func @main() "None" {
  %data = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
  %one = spirv.mlir.addressof @one : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
  %two = spirv.mlir.addressof @two : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
  spirv.CopyMemory "StorageBuffer" %data, "PushConstant" %one : !spirv.struct<(f32)>
  spirv.CopyMemory "StorageBuffer" %data, "PushConstant" %two : !spirv.struct<(f32)>
  spirv.Return
}
spirv.EntryPoint "Vertex" @main"#,
        );
    }

    #[test]
    fn the_uses_of_one_binding_are_of_one_kind() {
        check_vulkan(
            r#"
spirv.GlobalVariable @floats bind(1, 2) : !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
spirv.GlobalVariable @words bind(1, 2) : !spirv.ptr<!spirv.struct<(i32)>, StorageBuffer>
spirv.GlobalVariable @unused bind(1, 2) : !spirv.ptr<!spirv.struct<(i32)>, Uniform>
spirv.GlobalVariable @scale bind(1, 2) : !spirv.ptr<!spirv.struct<(f32)>, Uniform>
//                   ^^^^^^ interface-variable: as a storage buffer, so it cannot be a uniform buffer
spirv.func @main(%n: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 2), Uniform>}) "None"
//                   ^^^ interface-variable: binding 2 of set 1
    attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  %floats = spirv.mlir.addressof @floats : !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
  %scale = spirv.mlir.addressof @scale : !spirv.ptr<!spirv.struct<(f32)>, Uniform>
  spirv.CopyMemory "StorageBuffer" %floats, "Uniform" %scale : !spirv.struct<(f32)>
  %words = spirv.mlir.addressof @words : !spirv.ptr<!spirv.struct<(i32)>, StorageBuffer>
  %0 = spirv.Load "StorageBuffer" %words : !spirv.struct<(i32)>
  spirv.Return
}"#,
        );
    }

    #[test]
    fn blocks_in_workgroup_storage_overlap() {
        check_vulkan(
            r#"
spirv.GlobalVariable @a {aliased} : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, Workgroup>
spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(i32 [0]), Block>, Workgroup>
//                   ^^ interface-variable: needs `{aliased}`
spirv.GlobalVariable @c : !spirv.ptr<f32, Workgroup>
//                   ^^ interface-variable: all are
spirv.func @main() "None" { spirv.Return }
spirv.EntryPoint "GLCompute" @main, @a, @b, @c
spirv.ExecutionMode @main "LocalSize", 1, 1, 1"#,
        );
    }
}
