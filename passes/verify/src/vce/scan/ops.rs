//! The needs that the grammar cannot state, because they depend on how an op is used.

use spirl_ir::enums::{
    Dim, GroupOperation, ImageArrayedInfo, ImageFormat, ImageOperands, ImageSamplerUseInfo, ImageSamplingInfo, Scope,
    StorageClass,
};
use spirl_ir::ops::Family;
use spirl_ir::types::{FloatType, ImageType};
use spirl_ir::{Attr, Op, OpKind, Place, Type, Value, keys};

use super::derived::atomic_need;
use super::{Origin, Scan, Spot, Subject};
use crate::vce::need::{Need, When, any, need};

impl<'a, F: FnMut(Need, Origin<'a>)> Scan<'a, F> {
    #[inline]
    pub(super) fn special_op(&mut self, origin: Origin<'a>) {
        use OpKind::*;
        let op = origin.op;
        match op.kind() {
            Module => self.stages(origin),
            AccessChain | InBoundsAccessChain => self.descriptor_index(origin),
            Select => self.select(origin),
            Load | PtrAccessChain => self.pointer_result(origin),
            Store => self.pointer_operand(origin, 1),
            ReturnValue => self.pointer_operand(origin, 0),
            Func => self.pending_abi(origin),
            FunctionCall => self.call(origin),
            Variable | GlobalVariable => self.variable(origin),
            ImageRead | ImageWrite => self.image_access(origin),
            CopyMemory if op.attr(keys::SOURCE_MEMORY_ACCESS).is_some() => {
                self.when(need!(Version::V1_4), origin, "with a memory access for its source");
            }
            UConvert if op.parent().is_some_and(|parent| parent.kind() == SpecConstantOperation) => {
                self.when(need!(Version::V1_4 | Capability::Kernel), origin, "as a specialization constant");
            }
            GroupNonUniformBroadcast if op.operands().nth(1).is_some_and(|id| !is_constant(id)) => {
                self.when(need!(Version::V1_5), origin, "from an invocation that is not a constant");
            }
            Bitcast if is_between_pointer_and_vector(op) => {
                let need = need!(Extension::SPV_KHR_physical_storage_buffer | Version::V1_5);
                self.when(need, origin, "between a pointer and a vector");
            }
            Dot if *result_type(op) == Type::Float(FloatType::BF16) => {
                self.when(need!(Capability::BFloat16DotProductKHR), origin, "on `bf16`");
            }
            GroupNonUniformRotateKHR => self.note(need!(Version::V1_3).enforced_by_apis(), origin, Subject::Op),
            _ => self.family_op(origin),
        }
    }

    fn family_op(&mut self, origin: Origin<'a>) {
        match origin.op.family() {
            Family::Atomic => self.atomic(origin),
            Family::Barrier => self.memory_scope(origin),
            Family::NonUniformArithmetic => self.subgroup_arithmetic(origin),
            Family::IntegerDot => {
                self.when(dot_product_inputs(operand_type(origin.op, 0)), origin, "on operands of this type");
            }
            Family::Opaque
            | Family::Derived
            | Family::Arithmetic
            | Family::Comparison
            | Family::NumericCast
            | Family::Cast
            | Family::Composite
            | Family::Matrix
            | Family::CooperativeMatrix
            | Family::Memory
            | Family::AccessChain
            | Family::Group
            | Family::NonUniform
            | Family::Image
            | Family::ImageAccess
            | Family::Miscellaneous
            | Family::ControlFlow
            | Family::Constant
            | Family::Declaration
            | Family::Graph
            | Family::Tosa
            | Family::Func
            | Family::MemRef
            | Family::NumberValue
            | Family::IntegerMath
            | Family::IntegerTest
            | Family::FloatMath
            | Family::FloatTest
            | Family::NumberCast
            | Family::Scf
            | Family::Cf
            | Family::Gpu
            | Family::GpuCollective
            | Family::Vector
            | Family::Affine
            | Family::Complex
            | Family::Tensor => {}
        }
    }

    fn when(&mut self, need: Need, origin: Origin<'a>, words: &'static str) {
        self.note(need, origin, Subject::OpWhen(words));
    }

    fn select(&mut self, origin: Origin<'a>) {
        if result_type(origin.op).is_composite() && *operand_type(origin.op, 0) == Type::BOOL {
            self.when(need!(Version::V1_4), origin, "of whole composites by one condition");
        }
        self.pointer_result(origin);
    }

    /// The grammar lists the capabilities of all group operations, but each of them brings only its own.
    fn subgroup_arithmetic(&mut self, origin: Origin<'a>) {
        use GroupOperation::{ExclusiveScan, InclusiveScan, Reduce};
        let need = match origin.op.enum_attr(keys::GROUP_OPERATION) {
            Some(Reduce | InclusiveScan | ExclusiveScan) => need!(Capability::GroupNonUniformArithmetic),
            _ => need!(Version::V1_3).enforced_by_apis(),
        };
        self.note(need, origin, Subject::Op);
    }

    /// A pointer that is chosen while the program runs.
    pub(super) fn variable_pointer(&mut self, ty: &Type, origin: Origin<'a>, subject: Subject<'a>) {
        let need = match ty.as_pointer().map(|pointer| pointer.class) {
            None | Some(StorageClass::PhysicalStorageBuffer) => return,
            Some(StorageClass::Workgroup) => need!(Capability::VariablePointers),
            Some(_) => need!(Capability::VariablePointersStorageBuffer),
        };
        self.note(need.when(When::LogicalPointers), origin, subject);
    }

    fn pointer_result(&mut self, origin: Origin<'a>) {
        self.variable_pointer(result_type(origin.op), origin, Subject::OpWhen("that gives a logical pointer"));
    }

    fn pointer_operand(&mut self, origin: Origin<'a>, index: usize) {
        self.variable_pointer(operand_type(origin.op, index), origin, Subject::OpWhen("of a logical pointer"));
    }

    fn call(&mut self, origin: Origin<'a>) {
        self.pointer_result(origin);
        for argument in origin.op.operands() {
            let is_whole = argument.defining_op().is_none_or(|op| op.kind() == OpKind::AddressOf);
            let words = match argument.ty().as_pointer().map(|pointer| pointer.class) {
                Some(StorageClass::StorageBuffer) => "passing a pointer into a storage buffer",
                Some(StorageClass::Workgroup) if !is_whole => "passing a pointer into a `Workgroup` variable",
                _ => continue,
            };
            self.variable_pointer(argument.ty(), origin, Subject::Words(words));
        }
    }

    fn variable(&mut self, origin: Origin<'a>) {
        use StorageClass::*;
        let op = origin.op;
        let ty = op.attr(keys::TYPE).and_then(Attr::as_type).unwrap_or(result_type(op));
        let Some(pointer) = ty.as_pointer() else { return };
        self.held_pointers(&pointer.pointee, origin);
        if matches!(pointer.class, Function | Private) && op.attr(keys::NON_WRITABLE).is_some() {
            self.note(
                need!(Version::V1_4),
                origin,
                Subject::Words("`non_writable` on a variable of the program's own"),
            );
        }
        if pointer.class == Uniform {
            self.narrow_uniform(pointer, Origin { spot: Spot::Attr(keys::TYPE), ..origin });
        }
        if let (Type::Array(array), UniformConstant | Uniform | StorageBuffer) = (&pointer.pointee, pointer.class)
            && array.length.is_none()
            && matches!(array.element, Type::Struct(_) | Type::Image(_) | Type::SampledImage(_) | Type::Sampler)
        {
            let need = need!(Capability::RuntimeDescriptorArray).enforced_by_apis();
            self.note(need, origin, Subject::Words("a runtime array of descriptors"));
        }
    }

    fn held_pointers(&mut self, ty: &Type, origin: Origin<'a>) {
        match ty {
            Type::Array(array) => self.held_pointers(&array.element, origin),
            Type::Struct(structure) => {
                for each in &structure.members {
                    self.held_pointers(&each.ty, origin);
                }
            }
            _ => self.variable_pointer(ty, origin, Subject::Words("a variable that holds a logical pointer")),
        }
    }

    /// What ABI lowering will add, so that a `requires` which is deduced before it still holds after.
    fn pending_abi(&mut self, origin: Origin<'a>) {
        let function = origin.op;
        let Some(Attr::Record(abi)) = function.attr(keys::ENTRY_POINT_ABI) else { return };
        self.note(need!(Capability::Shader).when(When::Shaders), origin, Subject::Words("a compute shader"));
        if abi.get(keys::TARGET_WIDTH).is_some() {
            let need = need!(Capability::SignedZeroInfNanPreserve).unenforced();
            self.note(need, origin, Subject::Words("an entry point's `target_width`"));
        }
        if abi.get(keys::SUBGROUP_SIZE).is_some() {
            let need = need!(Capability::SubgroupDispatch).when(When::Kernels);
            self.note(need, origin, Subject::Words("a kernel's `subgroup_size`"));
        }
        let inputs = function.function_type().map_or(&[][..], |signature| &signature.inputs);
        let attrs = function.attr(keys::ARG_ATTRS).and_then(Attr::as_array).unwrap_or_default();
        for (n, (ty, attrs)) in (0..).zip(inputs.iter().zip(attrs)) {
            if let Some(Attr::InterfaceVarAbi(abi)) = attrs.as_dict().and_then(|it| it.get(keys::INTERFACE_VAR_ABI))
                && let Some(class) = abi.class
            {
                let origin = Origin { spot: Spot::Part(Place::InputType(n)), ..origin };
                self.enumerant(class.into(), origin);
                self.ty(ty, Some(class), origin);
            }
        }
    }

    fn atomic(&mut self, origin: Origin<'a>) {
        let held = operand_type(origin.op, 0).as_pointer().map_or(&Type::Unknown, |pointer| &pointer.pointee);
        if let Some(need) = atomic_need(origin.op.kind(), held) {
            self.when(need, origin, "of this width");
        }
        self.memory_scope(origin);
    }

    fn memory_scope(&mut self, origin: Origin<'a>) {
        let (need, words) = match origin.op.enum_attr(keys::MEMORY_SCOPE) {
            Some(Scope::Device) => (
                need!(Capability::VulkanMemoryModelDeviceScope).when(When::VulkanMemoryModel),
                "the scope `Device` under the Vulkan memory model",
            ),
            Some(Scope::Subgroup) => (
                need!(Capability::SubgroupBallotKHR | Capability::SubgroupVoteKHR).when(When::Vulkan1_0),
                "the scope `Subgroup` in Vulkan 1.0",
            ),
            _ => return,
        };
        self.note(need, Origin { spot: Spot::Attr(keys::MEMORY_SCOPE), ..origin }, Subject::Words(words));
    }

    fn image_access(&mut self, origin: Origin<'a>) {
        let Some(image) = operand_type(origin.op, 0).as_image() else { return };
        if image.sampler_use == ImageSamplerUseInfo::NoSampler {
            for need in storage_image_needs(image) {
                self.when(need, origin, "on a storage image of this shape");
            }
        }
        if origin.op.enum_attr(keys::IMAGE_OPERANDS).is_some_and(|it: ImageOperands| it.has(ImageOperands::Lod)) {
            self.when(need!(Capability::ImageReadWriteLodAMD).when(When::Shaders), origin, "at a level of detail");
        }
        if image.format == ImageFormat::Unknown && image.dim != Dim::SubpassData {
            let need = match origin.op.kind() {
                OpKind::ImageRead => need!(Capability::StorageImageReadWithoutFormat),
                _ => need!(Capability::StorageImageWriteWithoutFormat),
            };
            self.when(need.enforced_by_apis().when(When::Shaders), origin, "on an image of unknown format");
        }
    }
}

fn storage_image_needs(image: &ImageType) -> impl Iterator<Item = Need> {
    let is_arrayed = image.arrayed == ImageArrayedInfo::Arrayed;
    let of_dim = match image.dim {
        Dim::Dim1D => Some(need!(Capability::Image1D)),
        Dim::Rect => Some(need!(Capability::ImageRect)),
        Dim::Buffer => Some(need!(Capability::ImageBuffer)),
        Dim::Cube if is_arrayed => Some(need!(Capability::ImageCubeArray)),
        _ => None,
    };
    let is_multisampled_array = is_arrayed && image.sampling == ImageSamplingInfo::MultiSampled;
    of_dim.into_iter().chain(is_multisampled_array.then_some(need!(Capability::ImageMSArray)))
}

/// The capability for the operands of an integer dot product.
fn dot_product_inputs(operand: &Type) -> Need {
    match operand.as_vector() {
        None => need!(Capability::DotProductInput4x8BitPacked),
        Some((4, element)) if element.width() == Some(8) => {
            need!(Capability::DotProductInput4x8Bit).tolerating(any!(Capability::DotProductInputAll))
        }
        Some(_) => need!(Capability::DotProductInputAll),
    }
}

fn operand_type(op: Op<'_>, index: usize) -> &Type {
    op.uses().get(index).map_or(const { &Type::Unknown }, |&id| op.body.value(id).ty())
}

fn result_type(op: Op<'_>) -> &Type {
    op.results().next().map_or(const { &Type::Unknown }, Value::ty)
}

pub(super) fn is_constant(value: Value<'_>) -> bool {
    let kind = value.defining_op().map(Op::kind);
    matches!(kind, Some(OpKind::Constant | OpKind::ReferenceOf | OpKind::SpecConstantOperation))
}

fn is_between_pointer_and_vector(cast: Op<'_>) -> bool {
    matches!(
        (operand_type(cast, 0), result_type(cast)),
        (Type::Pointer(_), Type::Vector(_)) | (Type::Vector(_), Type::Pointer(_))
    )
}
