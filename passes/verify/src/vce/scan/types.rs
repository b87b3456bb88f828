//! The needs of a type and of all that it is made of.

use spirl_ir::enums::{
    Decoration, Dim, ImageArrayedInfo, ImageSamplerUseInfo, ImageSamplingInfo, StorageClass, Version,
};
use spirl_ir::static_operand::StaticOperand;
use spirl_ir::types::{DerivedType, FloatType, ImageType, IntType, StructType};
use spirl_ir::{Place, Type};
use spirl_spv::Opcode;

use super::{Origin, Scan, Spot, Subject};
use crate::vce::grammar::{enumerant_needs, instruction_needs};
use crate::vce::need::{Need, When, need};

impl<'a, F: FnMut(Need, Origin<'a>)> Scan<'a, F> {
    /// `class` is that of the nearest pointer around `ty`.
    #[inline]
    pub(super) fn ty(&mut self, ty: &'a Type, class: Option<StorageClass>, origin: Origin<'a>) {
        match ty {
            Type::Int(IntType { width: 1 | 32, .. }) | Type::Float(FloatType::F32) => {}
            Type::Int(_) | Type::Float(_) => self.scalar(ty, class, origin),
            _ if self.seen.insert((ty, class)) => self.composite(ty, class, origin),
            _ => {}
        }
    }

    fn scalar(&mut self, ty: &'a Type, class: Option<StorageClass>, origin: Origin<'a>) {
        match ty {
            Type::Int(IntType { width: 64, .. }) => self.note(need!(Capability::Int64), origin, Subject::Type(ty)),
            Type::Float(FloatType::F64) => self.note(need!(Capability::Float64), origin, Subject::Type(ty)),
            Type::Float(float) if let Some(encoding) = float.encoding() => {
                for &need in enumerant_needs(encoding) {
                    self.note(need, origin, Subject::Type(ty));
                }
            }
            _ => {}
        }
        self.narrow_type(ty, class, origin);
    }

    fn composite(&mut self, ty: &'a Type, class: Option<StorageClass>, origin: Origin<'a>) {
        match ty {
            Type::Vector(vector) => {
                if let Some((8 | 16, _)) = ty.as_vector() {
                    self.note(need!(Capability::Vector16), origin, Subject::Type(ty));
                }
                self.ty(&vector.element, class, origin);
            }
            Type::Matrix(matrix) => {
                self.note(need!(Capability::Matrix), origin, Subject::Words("a matrix"));
                self.ty(&matrix.column, class, origin);
            }
            Type::CoopMatrix(matrix) => {
                self.note(need!(Capability::CooperativeMatrixKHR), origin, Subject::Words("a cooperative matrix"));
                let need = need!(Capability::VulkanMemoryModel).when(When::Shaders);
                self.note(need, origin, Subject::Words("a cooperative matrix in a shader"));
                if matrix.element == Type::Float(FloatType::BF16) {
                    self.note(need!(Capability::BFloat16CooperativeMatrixKHR), origin, Subject::Type(ty));
                }
                if matrix.element.as_float().is_some_and(FloatType::is_spirv_float8) {
                    self.note(need!(Capability::Float8CooperativeMatrixEXT), origin, Subject::Type(ty));
                }
                self.ty(&matrix.element, class, origin);
            }
            Type::ArmTensor(tensor) => {
                self.note(need!(Capability::TensorsARM), origin, Subject::Words("a tensor"));
                self.ty(&tensor.element, class, origin);
            }
            Type::Array(array) => {
                if array.length.is_none() {
                    self.note(need!(Capability::Shader), origin, Subject::Words("a runtime array"));
                }
                if array.stride.is_some() {
                    self.enumerant(Decoration::ArrayStride.into(), origin);
                }
                for each in array.decorations.iter() {
                    self.decoration(each, origin);
                }
                self.ty(&array.element, class, origin);
            }
            Type::Pointer(pointer) => {
                self.enumerant(pointer.class.into(), origin);
                for each in pointer.decorations.iter() {
                    self.decoration(each, origin);
                }
                self.ty(&pointer.pointee, Some(pointer.class), origin);
            }
            Type::Recursion(_) => {
                let forward_pointer = need!(Capability::PhysicalStorageBufferAddresses | Capability::Addresses);
                self.note(forward_pointer, origin, Subject::Words("a struct that points to itself"));
            }
            Type::Function(function) => {
                for (n, input) in (0..).zip(&function.inputs) {
                    self.ty(input, None, Origin { spot: Spot::Part(Place::InputType(n)), ..origin });
                }
                for result in &function.results {
                    self.ty(result, None, origin);
                }
            }
            Type::NamedBarrier => self.note(need!(Capability::NamedBarrier), origin, Subject::Type(ty)),
            Type::Derived(derived) => self.derived(ty, derived, class, origin),
            Type::Struct(structure) => self.structure(structure, class, origin),
            Type::Image(image) => self.image(image, origin),
            Type::SampledImage(image) => {
                if image.dim == Dim::Buffer {
                    self.note(Need::up_to(Version::V1_5), origin, Subject::Words("a `Buffer` image with a sampler"));
                }
                self.image(image, origin);
            }
            _ => {}
        }
    }

    fn derived(&mut self, ty: &'a Type, derived: &'a DerivedType, class: Option<StorageClass>, origin: Origin<'a>) {
        let instruction = derived.declaration().instruction();
        for &need in instruction_needs(instruction) {
            self.note(need, origin, Subject::Type(ty));
        }
        // The grammar does not say which widths and lengths take a capability.
        let unusual = match (instruction.opcode(), &derived.arguments[..]) {
            (Some(Opcode::TypeInt), [StaticOperand::Word(4), _]) => Some(need!(Capability::Int4TypeINTEL)),
            (Some(Opcode::TypeVector), [StaticOperand::Type(Type::Pointer(_)), _]) => {
                Some(need!(Capability::MaskedGatherScatterINTEL))
            }
            (Some(Opcode::TypeVector), [_, StaticOperand::Word(5..=7 | 9..=15 | 17..)]) => {
                Some(need!(Capability::LongVectorEXT))
            }
            _ => None,
        };
        if let Some(need) = unusual {
            self.note(need, origin, Subject::Type(ty));
        }
        for argument in &derived.arguments {
            match argument {
                StaticOperand::Enumerant(enumerant) => self.enumerant(*enumerant, origin),
                StaticOperand::Type(part) => self.ty(part, class, origin),
                StaticOperand::Constant(_, part) => self.ty(part, None, origin),
                _ => {}
            }
        }
        for each in derived.decorations.iter() {
            self.decoration(each, origin);
        }
    }

    fn structure(&mut self, structure: &'a StructType, class: Option<StorageClass>, origin: Origin<'a>) {
        let of_members = structure.members.iter().flat_map(|member| &member.decorations);
        for written in structure.decorations.iter().chain(of_members) {
            self.decoration(written, origin);
            if written.decoration == Decoration::Block && class == Some(StorageClass::Workgroup) {
                let need = need!(Capability::WorkgroupMemoryExplicitLayoutKHR).enforced_by_apis();
                self.note(need, origin, Subject::Words("a `Block` in `Workgroup` memory"));
            }
        }
        if structure.members.iter().any(|member| member.offset.is_some()) {
            self.enumerant(Decoration::Offset.into(), origin);
        }
        for member in &structure.members {
            self.ty(&member.ty, class, origin);
        }
    }

    fn image(&mut self, image: &'a ImageType, origin: Origin<'a>) {
        self.enumerant(image.dim.into(), origin);
        self.enumerant(image.format.into(), origin);
        self.ty(&image.element, None, origin);
        if let Some(access) = image.access {
            self.enumerant(access, origin);
            if access.name_in_grammar() == Some("ReadWrite") {
                self.note(need!(Capability::ImageReadWrite).enforced_by_apis(), origin, Subject::Enumerant(access));
            }
        }
        let mut note = |need, words| self.note(need, origin, Subject::Words(words));
        note(need!(Capability::ImageBasic).enforced_by_apis().when(When::Kernels), "an image in a kernel");
        if image.element.as_int().is_some_and(|int| int.width == 64) {
            note(need!(Capability::Int64ImageEXT), "an image of 64-bit integers");
        }
        if image.dim == Dim::Cube && image.arrayed == ImageArrayedInfo::Arrayed {
            note(need!(Capability::SampledCubeArray).enforced_by_apis(), "an array of cube images");
        }
        let is_storage = image.sampler_use == ImageSamplerUseInfo::NoSampler && image.dim != Dim::SubpassData;
        if is_storage && image.sampling == ImageSamplingInfo::MultiSampled {
            note(need!(Capability::StorageImageMultisample), "a multisampled storage image");
        }
    }
}
