//! The needs of an index into an array of descriptors, by the kind of descriptor and by how the index varies.

use spirl_ir::enums::{Decoration, Dim, ImageSamplerUseInfo, StorageClass};
use spirl_ir::{Op, OpKind, Type, keys};

use super::ops::is_constant;
use super::{Origin, Scan, Subject};
use crate::vce::need::{Need, When, need};

/// A decorated value is followed back only this far, so that a long row of chains costs no more than a short one.
const LONGEST_TRAIL: usize = 16;

/// What it takes to index by a value that is the same for all invocations, and by one that is not.
struct Indexing {
    dynamic: Need,
    non_uniform: Need,
}

impl<'a, F: FnMut(Need, Origin<'a>)> Scan<'a, F> {
    /// Takes an access chain.
    #[inline]
    pub(super) fn descriptor_index(&mut self, origin: Origin<'a>) {
        let Some(indexing) = indexing_of(origin.op) else { return };
        // The usual front ends leave this out, and drivers let them.
        let need = indexing.dynamic.unenforced().when(When::Shaders);
        self.note(need, origin, Subject::Words("an index into an array of descriptors that is no constant"));
        if origin.op.operand(1).defining_op().is_some_and(|index| index.attr(keys::NON_UNIFORM).is_some()) {
            self.non_uniform_index(indexing, origin);
        }
    }

    /// Takes an op that is decorated `NonUniform`: the chain, a further one, or what is loaded through it.
    pub(super) fn non_uniform_result(&mut self, origin: Origin<'a>) {
        let source = |op: &Op<'a>| match op.kind() {
            OpKind::AccessChain | OpKind::InBoundsAccessChain | OpKind::Load | OpKind::Image | OpKind::SampledImage => {
                op.operands().next()?.defining_op()
            }
            _ => None,
        };
        let trail = std::iter::successors(Some(origin.op), source).take(LONGEST_TRAIL);
        if let Some(indexing) = trail.filter(|op| op.kind().first_index().is_some()).find_map(indexing_of) {
            self.non_uniform_index(indexing, origin);
        }
    }

    fn non_uniform_index(&mut self, indexing: Indexing, origin: Origin<'a>) {
        let need = indexing.non_uniform.enforced_by_apis().when(When::Shaders);
        self.note(need, origin, Subject::Words("a non-uniform index into an array of descriptors"));
    }
}

/// `None` unless an access chain picks a descriptor while the program runs.
#[inline]
fn indexing_of(chain: Op<'_>) -> Option<Indexing> {
    use StorageClass::{StorageBuffer, Uniform, UniformConstant};
    let mut operands = chain.operands();
    let (base, index) = (operands.next()?, operands.next()?);
    let pointer = base.ty().as_pointer()?;
    let Type::Array(array) = &pointer.pointee else { return None };
    if is_constant(index) {
        return None;
    }
    let (dynamic, non_uniform) = match (&array.element, pointer.class) {
        (Type::Struct(block), StorageBuffer | Uniform) => {
            let has = |decoration| block.decorations.iter().any(|each| each.decoration == decoration);
            let is_variable = base.defining_op().is_some_and(|op| op.kind() == OpKind::AddressOf);
            // Any other array of structs lies inside one buffer.
            if !is_variable && !has(Decoration::Block) {
                return None;
            }
            if pointer.class == StorageBuffer || has(Decoration::BufferBlock) {
                (
                    need!(Capability::StorageBufferArrayDynamicIndexing),
                    need!(Capability::StorageBufferArrayNonUniformIndexing),
                )
            } else {
                (
                    need!(Capability::UniformBufferArrayDynamicIndexing),
                    need!(Capability::UniformBufferArrayNonUniformIndexing),
                )
            }
        }
        (Type::Image(image) | Type::SampledImage(image), UniformConstant) => {
            match (image.dim, image.sampler_use == ImageSamplerUseInfo::NoSampler) {
                (Dim::SubpassData, _) => (
                    need!(Capability::InputAttachmentArrayDynamicIndexing),
                    need!(Capability::InputAttachmentArrayNonUniformIndexing),
                ),
                (Dim::Buffer, true) => (
                    need!(Capability::StorageTexelBufferArrayDynamicIndexing),
                    need!(Capability::StorageTexelBufferArrayNonUniformIndexing),
                ),
                (Dim::Buffer, false) => (
                    need!(Capability::UniformTexelBufferArrayDynamicIndexing),
                    need!(Capability::UniformTexelBufferArrayNonUniformIndexing),
                ),
                (_, true) => (
                    need!(Capability::StorageImageArrayDynamicIndexing),
                    need!(Capability::StorageImageArrayNonUniformIndexing),
                ),
                (_, false) => (
                    need!(Capability::SampledImageArrayDynamicIndexing),
                    need!(Capability::SampledImageArrayNonUniformIndexing),
                ),
            }
        }
        (Type::Sampler, UniformConstant) => (
            need!(Capability::SampledImageArrayDynamicIndexing),
            need!(Capability::SampledImageArrayNonUniformIndexing),
        ),
        (Type::ArmTensor(_), UniformConstant) => (
            need!(Capability::StorageTensorArrayDynamicIndexingEXT),
            need!(Capability::StorageTensorArrayNonUniformIndexingEXT),
        ),
        _ => return None,
    };
    Some(Indexing { dynamic, non_uniform })
}

#[cfg(test)]
mod tests {
    use crate::vce::tests::{deduced, messages_of};

    const BLOCK: &str = "!spirv.struct<(f32 [0])>";
    const TEXTURE: &str = "!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>";

    /// Loads a descriptor by `index`. `decorated` says which of the index, the chain and the load is `NonUniform`.
    fn module(requires: &str, (element, class): (&str, &str), index: &str, decorated: Option<usize>) -> String {
        let [on_index, on_chain, on_load] = [0, 1, 2].map(|n| if decorated == Some(n) { "{non_uniform}" } else { "" });
        format!(
            r#"!all = !spirv.ptr<!spirv.array<4 x {element}>, {class}>
            !one = !spirv.ptr<{element}, {class}>
            spirv.module Logical GLSL450 {requires} {{
              spirv.GlobalVariable @all bind(0, 0) : !all
              spirv.func @f(%x: i32) "None" {{
                %fixed = spirv.Constant 1 : i32
                %sum = spirv.IAdd %x, %x {on_index} : i32
                %all = spirv.mlir.addressof @all : !all
                %one = "spirv.AccessChain"(%all, {index}) {on_chain} : (!all, i32) -> !one
                %loaded = "spirv.Load"(%one) {on_load} : (!one) -> {element}
                spirv.Return
              }}
            }}"#
        )
    }

    #[test]
    fn the_kind_of_descriptor_names_the_capability() {
        let kinds = [
            ((BLOCK, "StorageBuffer"), "StorageBuffer"),
            ((BLOCK, "Uniform"), "UniformBuffer"),
            ((TEXTURE, "UniformConstant"), "SampledImage"),
        ];
        for (descriptor, kind) in kinds {
            let needs = |index, decorated| deduced("", &module("", descriptor, index, decorated));
            assert!(!needs("%fixed", Some(1)).contains("Indexing"));
            let uniform = needs("%sum", None);
            assert!(uniform.contains(&format!("{kind}ArrayDynamicIndexing")) && !uniform.contains("NonUniform"));
            for decorated in 0..3 {
                assert!(needs("%sum", Some(decorated)).contains(&format!("{kind}ArrayNonUniformIndexing")));
            }
        }
    }

    #[test]
    fn vulkan_holds_a_written_clause_to_non_uniform_indexing() {
        let requires = "requires #spirv.vce<v1.5, [Shader, Linkage, ShaderNonUniform], []>";
        let text = module(requires, (BLOCK, "StorageBuffer"), "%sum", Some(1));
        assert_eq!(messages_of("missing-requirement", "", &text), [""; 0]);
        let found = messages_of("missing-requirement", "vulkan1.2", &text);
        assert!(
            matches!(found.as_slice(), [only] if only.contains("StorageBufferArrayNonUniformIndexing")),
            "{found:?}"
        );
    }
}
