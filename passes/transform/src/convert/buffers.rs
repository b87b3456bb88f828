//! What memrefs become: pointers to arrays, or to images.
//!
//! Integers that are narrower than the target can store share 32-bit words.

use spirl_ir::enums::{
    Capability, Dim, Extension, ImageArrayedInfo, ImageDepthInfo, ImageFormat, ImageSamplerUseInfo, ImageSamplingInfo,
    StorageClass, Version,
};
use spirl_ir::layout::{Layout, Rules};
use spirl_ir::types::{FloatType, ImageType, IntType, Interned, MemRefType, Member, Signedness, StructType};
use spirl_ir::{Attr, Type};
use spirl_verify::{Api, Feature};

use super::{Converted, Strides, TypeConverter};
use crate::Goal;

/// What a memref becomes.
pub(crate) struct Buffer {
    pub(crate) pointer: Type,
    pub(crate) class: StorageClass,
    /// The element of the SPIR-V array.
    pub(crate) stored: Type,
    /// The bits of one element of the memref, if several share a stored word.
    pub(crate) packed_bits: Option<u32>,
    /// Whether the elements are narrower than the words, and yet cannot be packed.
    is_unpackable: bool,
}

fn class_of(memref: &MemRefType) -> Converted<StorageClass> {
    let reason = "the memref has no `#spirv.storage_class`, which `map-memref-spirv-storage-class` gives";
    memref.memory_space.as_ref().and_then(Attr::as_enum).ok_or_else(|| reason.to_owned())
}

impl TypeConverter {
    pub(super) fn pointer(&self, memref: &MemRefType) -> Converted<Type> {
        match (class_of(memref)?, self.goal) {
            (StorageClass::Image, _) => {
                Ok(Type::pointer(Type::SampledImage(self.image(memref)?), StorageClass::UniformConstant))
            }
            (_, Goal::LikeMlir) => Ok(self.buffer(memref)?.pointer),
            (_, Goal::Complete) => Ok(self.accessible_buffer(memref)?.pointer),
        }
    }

    /// A buffer whose elements the target can reach. MLIR has types for others too.
    pub(crate) fn accessible_buffer(&self, memref: &MemRefType) -> Converted<Buffer> {
        self.allow_class(class_of(memref)?)?;
        let buffer = self.buffer(memref)?;
        let element = &memref.shaped.element;
        if buffer.is_unpackable {
            self.allow(element.as_complex().unwrap_or(element.scalar()), Some(buffer.class))?;
            return Err(format!("only signless integers can share a word, not `{element}`"));
        }
        if self.target.api() == Api::Vulkan && buffer.class == StorageClass::Uniform {
            self.allow_uniform(memref, &buffer.stored)?;
        }
        Ok(buffer)
    }

    pub(crate) fn buffer(&self, memref: &MemRefType) -> Converted<Buffer> {
        let class = class_of(memref)?;
        let element = &memref.shaped.element;
        memref.shaped.shape.as_ref().ok_or("the memref has no rank")?;
        let (stored, mut bits) = match element {
            _ if *element == Type::BOOL && self.bool_bits != 8 => {
                return Err("an `i1` can only be stored in 8 bits".into());
            }
            _ if *element == Type::BOOL => (self.element(&Type::int(8), Some(class))?, 8),
            Type::Int(int) if self.packed_widths.contains(&int.width) => (Type::I32, int.width),
            _ => (self.element(element, Some(class))?, self.bits(element)?),
        };
        let stored_bits = self.bits(&stored)?;
        let is_complete = self.goal == Goal::Complete;
        let is_signless = element.as_int().is_some_and(|int| int.sign == Signedness::Signless);
        // Where the host cannot look, an element may take more room. Packing pays only in the workgroup's memory.
        let is_own = matches!(class, StorageClass::Function | StorageClass::Private);
        if is_complete && (is_own || class == StorageClass::Workgroup && !is_signless) {
            bits = stored_bits;
        }
        let packed_bits = (is_signless && bits < stored_bits).then_some(bits);
        let strides = Strides::of(memref);
        if strides.is_none() && memref.shaped.fixed_shape().is_some() {
            return Err("the memref's strides and offset are not all known".to_owned());
        }
        let length = match words(memref, strides.as_ref(), bits, stored_bits)? {
            Some(words) => self.array_length(words, stored_bits, class)?,
            None => None,
        };
        let pointer = Type::pointer(self.contents(&stored, length, class)?, class);
        Ok(Buffer { pointer, class, stored, packed_bits, is_unpackable: packed_bits.is_none() && bits != stored_bits })
    }

    /// `None` for a buffer that is larger than a layout can say, and whose length is the host's business anyway.
    fn array_length(&self, words: u128, stored_bits: u32, class: StorageClass) -> Converted<Option<u32>> {
        use StorageClass::{CrossWorkgroup, PhysicalStorageBuffer, StorageBuffer};
        let bytes = words.saturating_mul((stored_bits.next_power_of_two() / 8).into());
        let is_from_host = matches!(class, StorageBuffer | PhysicalStorageBuffer | CrossWorkgroup);
        if self.goal == Goal::Complete && is_from_host && bytes > u32::MAX.into() {
            return Ok(None);
        }
        match u32::try_from(words) {
            Ok(words) => Ok(Some(words)),
            Err(_) => Err("a SPIR-V array holds fewer than 2^32 elements".to_owned()),
        }
    }

    /// An image with one channel.
    pub(crate) fn image(&self, memref: &MemRefType) -> Converted<Interned<ImageType>> {
        let dim = match memref.shaped.shape.as_ref().map(Vec::len) {
            Some(1) => Dim::Dim1D,
            Some(2) => Dim::Dim2D,
            Some(3) => Dim::Dim3D,
            _ => return Err("an image has one, two or three dimensions".to_owned()),
        };
        let element = memref.shaped.element.clone();
        let format = match element {
            Type::Float(FloatType::F32) => ImageFormat::R32f,
            Type::Float(FloatType::F16) => ImageFormat::R16f,
            Type::Int(IntType { width: 32, sign: Signedness::Unsigned }) => ImageFormat::R32ui,
            Type::Int(IntType { width: 16, sign: Signedness::Unsigned }) => ImageFormat::R16ui,
            Type::Int(IntType { width: 32, .. }) => ImageFormat::R32i,
            Type::Int(IntType { width: 16, .. }) => ImageFormat::R16i,
            _ => return Err(format!("no image format holds `{element}`")),
        };
        let element = match (self.goal, format) {
            (Goal::LikeMlir, _) => self.allow(&element, None).map(|()| element)?,
            _ if self.target.is_kernel() => return Err("only a shader can sample an image".to_owned()),
            // Vulkan gives a texel in 32 bits, and with the sign of its format.
            (_, ImageFormat::R32f | ImageFormat::R16f) => Type::F32,
            (_, ImageFormat::R32i | ImageFormat::R16i) => Type::Int(IntType { width: 32, sign: Signedness::Signed }),
            _ => Type::Int(IntType { width: 32, sign: Signedness::Unsigned }),
        };
        Ok(Interned::new(ImageType {
            access: None,
            element,
            dim,
            depth: ImageDepthInfo::DepthUnknown,
            arrayed: ImageArrayedInfo::NonArrayed,
            sampling: ImageSamplingInfo::SingleSampled,
            sampler_use: ImageSamplerUseInfo::NeedSampler,
            format,
        }))
    }

    fn allow_class(&self, class: StorageClass) -> Converted<()> {
        let target = &self.target;
        match class {
            StorageClass::StorageBuffer => {
                target.need(Capability::Shader)?;
                target.need_extension(Extension::SPV_KHR_storage_buffer_storage_class, Some(Version::V1_3))
            }
            StorageClass::PhysicalStorageBuffer => {
                target.need(Capability::PhysicalStorageBufferAddresses)?;
                (target.need_extension(Extension::SPV_EXT_physical_storage_buffer, None))
                    .or_else(|_| target.need_extension(Extension::SPV_KHR_physical_storage_buffer, Some(Version::V1_5)))
            }
            StorageClass::Uniform | StorageClass::PushConstant | StorageClass::Private | StorageClass::Output => {
                target.need(Capability::Shader)
            }
            StorageClass::Generic => target.need(Capability::GenericPointer),
            StorageClass::Workgroup
            | StorageClass::CrossWorkgroup
            | StorageClass::Function
            | StorageClass::Input
            | StorageClass::UniformConstant => Ok(()),
            StorageClass::Image => Err("an image can only be loaded from".to_owned()),
            _ => Err(format!("memrefs in `{class}` memory are not converted")),
        }
    }

    fn allow_uniform(&self, memref: &MemRefType, stored: &Type) -> Converted<()> {
        let may_pack = [Feature::UniformBufferStandardLayout, Feature::ScalarBlockLayout];
        let may_pack = may_pack.into_iter().any(|feature| self.target.features().contains(feature));
        // A vector of three takes the room of four.
        let (rule, change) = if !may_pack && !self.bits(stored)?.next_power_of_two().is_multiple_of(128) {
            (
                "before 1.2, without `--feature uniformBufferStandardLayout`, puts the elements of a `Uniform` buffer \
                 16 bytes apart",
                "elements such as `vector<4xf32>`",
            )
        } else if memref.shaped.fixed_shape().is_none() {
            ("must know the size of a `Uniform` buffer", "fixed sizes")
        } else {
            return Ok(());
        };
        Err(format!("Vulkan {rule}; give the memref {change}, or put it in `StorageBuffer` memory"))
    }

    fn bits(&self, element: &Type) -> Converted<u32> {
        let (length, scalar) = match (element.as_vector(), element.as_complex()) {
            (Some((length, scalar)), _) => (length, scalar.clone()),
            (_, Some(part)) => (2, part.clone()),
            _ => (1, element.clone()),
        };
        let width = if scalar == Type::Index { self.index.width() } else { scalar.width() };
        let width = width.filter(|&width| width >= 8 || scalar == *element);
        width.map(|width| width * length).ok_or_else(|| format!("`{element}` has no size in a buffer"))
    }

    /// What a buffer's pointer points to.
    fn contents(&self, stored: &Type, length: Option<u32>, class: StorageClass) -> Converted<Type> {
        let rules = Rules::of(class).map(|_| if self.goal == Goal::Complete { Rules::Std430 } else { Rules::Mlir });
        let mut contents = Type::array(stored.clone(), length, None);
        if !self.target.is_kernel() {
            let members = vec![Member { ty: contents, offset: None, decorations: Vec::new() }];
            contents = Type::Struct(Interned::new(StructType { name: None, members, decorations: Vec::new() }));
        } else if length.is_none() {
            // Indexing a bare pointer takes one of these.
            let others = [Capability::PhysicalStorageBufferAddresses, Capability::VariablePointersStorageBuffer];
            if !others.into_iter().any(|other| self.target.supports(other)) {
                self.target.need(Capability::Addresses)?;
            }
            return Ok(stored.clone());
        }
        let Some(rules) = rules else { return Ok(contents) };
        Layout::of(&contents, rules).map(|layout| layout.ty).map_err(|problem| problem.to_string())
    }
}

/// How many stored elements a memref spans, unless its shape is dynamic.
fn words(memref: &MemRefType, strides: Option<&Strides>, bits: u32, stored_bits: u32) -> Converted<Option<u128>> {
    let Some(shape) = memref.shaped.fixed_shape() else { return Ok(None) };
    let span = |strides: &Strides| {
        let dimensions =
            shape.iter().zip(&strides.steps).map(|(&extent, &step)| (i128::from(extent), i128::from(step)));
        // MLIR's size, which is too small if rows overlap or run backwards.
        let usual = dimensions.clone().map(|(extent, step)| extent * step).max().unwrap_or(1);
        let needed = dimensions.map(|(extent, step)| (extent - 1) * step.max(0)).fold(1, i128::saturating_add);
        u128::try_from(usual.max(needed).saturating_add(strides.offset.into())).ok()
    };
    match strides.and_then(span) {
        Some(elements @ 1..) if !shape.contains(&0) => {
            Ok(Some(elements.saturating_mul(bits.into()).div_ceil(stored_bits.into())))
        }
        _ => Err("a SPIR-V array holds at least one element".to_owned()),
    }
}
