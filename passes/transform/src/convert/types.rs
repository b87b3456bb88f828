//! The SPIR-V types that stand for those of other dialects, on a given target.
//!
//! A scalar narrower than 32 bits that the target lacks is widened to 32. In a buffer, several such
//! integers share one word.

use spirl_ir::enums::{Capability, Extension, StorageClass, Version};
use spirl_ir::layout::{Layout, Rules};
use spirl_ir::types::{ArrayType, FloatType, IntType, Interned, MemRefType, Member, Signedness, StructType};
use spirl_ir::{Attr, Release, Type};

use super::Converted;
use super::strides::Strides;
use crate::Goal;
use crate::target::Target;

pub(crate) struct TypeConverter {
    pub(crate) target: Target,
    pub(crate) goal: Goal,
    pub(crate) release: Release,
    /// What `index` becomes.
    pub(crate) index: Type,
    /// How many bits an `i1` takes in a buffer.
    pub(super) bool_bits: u32,
    pub(super) widens_scalars: bool,
    pub(super) holds_floats_in_integers: bool,
    /// `None` with no target.
    pub(crate) subgroup_size: Option<i64>,
}

/// What a memref becomes.
pub(crate) struct Buffer {
    pub(crate) pointer: Type,
    pub(crate) class: StorageClass,
    /// The element of the SPIR-V array.
    pub(crate) stored: Type,
    /// The bits of one element of the memref, if several share a stored word.
    pub(crate) packed_bits: Option<u32>,
    pub(crate) strides: Strides,
}

impl TypeConverter {
    pub(crate) fn value(&self, ty: &Type) -> Converted<Type> {
        match ty {
            Type::MemRef(memref) => Ok(self.buffer(memref)?.pointer),
            Type::Pointer(_)
            | Type::Array(_)
            | Type::Struct(_)
            | Type::Matrix(_)
            | Type::CoopMatrix(_)
            | Type::Image(_)
            | Type::SampledImage(_)
            | Type::ArmTensor(_) => Ok(ty.clone()),
            Type::Unknown => Err("it takes a value from an op whose types spirl does not know".to_owned()),
            _ => self.element(ty, None),
        }
    }

    /// A scalar or a vector, as a value or in memory of some class.
    fn element(&self, ty: &Type, class: Option<StorageClass>) -> Converted<Type> {
        match (ty, ty.as_vector()) {
            (Type::Index, _) => self.allow(&self.index, class).map(|()| self.index.clone()),
            (_, Some((1, scalar))) => self.element(scalar, class),
            (_, Some((length @ (2 | 3 | 4 | 8 | 16), scalar))) => {
                (length > 4).then(|| self.target.need(Capability::Vector16)).transpose()?;
                Ok(Type::vector(length, self.element(scalar, class)?))
            }
            (Type::Int(int @ IntType { width: 2 | 4, .. }), _) => Ok(Type::Int(IntType { width: 32, ..*int })),
            _ if ty.is_scalar() => match (self.allow(ty, class), ty) {
                (Ok(()), _) => Ok(ty.clone()),
                (Err(lack), _) if ty.width() > Some(32) || !self.widens_scalars => Err(lack),
                (Err(_), Type::Int(int)) => Ok(Type::Int(IntType { width: 32, ..*int })),
                (Err(_), _) => Ok(Type::F32),
            },
            (Type::Opaque(name), _) if name.starts_with("f8E") && self.holds_floats_in_integers => {
                self.element(&Type::int(8), class)
            }
            _ => {
                let part = complex_part(ty).ok_or_else(|| format!("SPIR-V has nothing to stand for `{ty}`"))?;
                self.allow(&part, class).map(|()| Type::vector(2, part))
            }
        }
    }

    /// Whether the target has a scalar as it is.
    fn allow(&self, scalar: &Type, class: Option<StorageClass>) -> Converted<()> {
        use Capability as C;
        use StorageClass::{Input, Output, PushConstant, StorageBuffer, Uniform};
        let target = &self.target;
        if *scalar == Type::Float(FloatType::BF16) {
            target.need_extension(Extension::SPV_KHR_bfloat16, None)?;
        }
        let storage = match (scalar.width(), class) {
            (Some(8), Some(StorageBuffer)) => C::StorageBuffer8BitAccess,
            (Some(8), Some(Uniform)) => C::UniformAndStorageBuffer8BitAccess,
            (Some(8), Some(PushConstant)) => C::StoragePushConstant8,
            (Some(16), Some(StorageBuffer)) => C::StorageBuffer16BitAccess,
            (Some(16), Some(Uniform)) => C::StorageUniform16,
            (Some(16), Some(PushConstant)) => C::StoragePushConstant16,
            (Some(16), Some(Input | Output)) => C::StorageInputOutput16,
            _ => {
                return match scalar {
                    Type::Int(IntType { width: 8, .. }) => target.need(C::Int8),
                    Type::Int(IntType { width: 16, .. }) => target.need(C::Int16),
                    Type::Int(IntType { width: 64, .. }) => target.need(C::Int64),
                    Type::Float(FloatType::F16) => target.need(C::Float16),
                    Type::Float(FloatType::BF16) => target.need(C::BFloat16TypeKHR),
                    Type::Float(FloatType::F64) => target.need(C::Float64),
                    _ => Ok(()),
                };
            }
        };
        target.need(storage)?;
        match scalar.width() {
            Some(8) => target.need_extension(Extension::SPV_KHR_8bit_storage, Some(Version::V1_5)),
            _ => target.need_extension(Extension::SPV_KHR_16bit_storage, Some(Version::V1_3)),
        }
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
            _ => Err(format!("memrefs in `{class}` memory are not converted")),
        }
    }

    pub(crate) fn buffer(&self, memref: &MemRefType) -> Converted<Buffer> {
        let class = memref.memory_space.as_ref().and_then(Attr::as_enum);
        let class = class.ok_or("the memref's memory space is no `#spirv.storage_class`")?;
        self.allow_class(class)?;
        let mut strides = Strides::of(memref).ok_or("the memref's strides and offset are not all known")?;
        // MLIR forgets the offset of a memref with no dimensions.
        if self.goal == Goal::LikeMlir && strides.steps.is_empty() {
            strides.offset = 0;
        }
        let element = &memref.shaped.element;
        let (stored, bits) = match element {
            _ if *element == Type::BOOL && self.bool_bits != 8 => {
                return Err("an `i1` can only be stored in 8 bits".into());
            }
            _ if *element == Type::BOOL => (self.element(&Type::int(8), Some(class))?, 8),
            _ => (self.element(element, Some(class))?, self.bits(element)?),
        };
        let stored_bits = self.bits(&stored)?;
        let is_signless = element.as_int().is_some_and(|int| int.sign == Signedness::Signless);
        let packed_bits = (is_signless && bits < stored_bits).then_some(bits);
        // MLIR reads and writes these as if each had a word to itself.
        if self.goal == Goal::Complete && packed_bits.is_none() && bits != stored_bits {
            self.allow(element.scalar(), Some(class))?;
            return Err(format!("only signless integers can share a word, not `{element}`"));
        }
        // MLIR sizes a buffer of the narrowest integers as if it had no gaps.
        let has_gaps = self.goal == Goal::Complete || element.width().is_none_or(|width| width >= 8);
        let length = words(memref, Some(&strides).filter(|_| has_gaps), bits, stored_bits)?;
        let pointer = Type::pointer(self.contents(&stored, length, class)?, class);
        Ok(Buffer { pointer, class, stored, packed_bits, strides })
    }

    fn bits(&self, element: &Type) -> Converted<u32> {
        let (length, scalar) = match (element.as_vector(), complex_part(element)) {
            (Some((length, scalar)), _) => (length, scalar.clone()),
            (_, Some(part)) => (2, part),
            _ => (1, element.clone()),
        };
        let width = if scalar == Type::Index { self.index.width() } else { scalar.width() };
        let width = width.filter(|&width| width >= 8 || scalar == *element);
        width.map(|width| width * length).ok_or_else(|| format!("`{element}` has no size in a buffer"))
    }

    /// What a buffer's pointer points to.
    fn contents(&self, stored: &Type, length: Option<u32>, class: StorageClass) -> Converted<Type> {
        let rules = Rules::of(class).map(|_| if self.goal == Goal::Complete { Rules::Std430 } else { Rules::Mlir });
        let mut contents = Type::Array(Interned::new(ArrayType { element: stored.clone(), length, stride: None }));
        if !self.target.is_kernel() {
            let members = vec![Member { ty: contents, offset: None, decorations: Vec::new() }];
            contents = Type::Struct(Interned::new(StructType { name: None, members, decorations: Vec::new() }));
        } else if length.is_none() {
            // Indexing a bare pointer takes one of these.
            let others = [Capability::PhysicalStorageBufferAddresses, Capability::VariablePointersStorageBuffer];
            if !others.into_iter().any(|other| self.target.has(other)) {
                self.target.need(Capability::Addresses)?;
            }
            return Ok(stored.clone());
        }
        let Some(rules) = rules else { return Ok(contents) };
        Layout::of(&contents, rules).map(|layout| layout.ty).map_err(|problem| problem.to_string())
    }
}

/// How many stored elements a memref spans, unless its shape is dynamic.
fn words(memref: &MemRefType, strides: Option<&Strides>, bits: u32, stored_bits: u32) -> Converted<Option<u32>> {
    let Some(shape) = memref.shaped.fixed_shape() else { return Ok(None) };
    let span = |strides: &Strides| {
        let ends = shape.iter().zip(&strides.steps).map(|(&extent, &step)| i128::from(extent) * i128::from(step));
        u64::try_from(ends.max().unwrap_or(1) + i128::from(strides.offset)).ok()
    };
    let elements = strides.map_or_else(|| memref.shaped.element_count(), span).filter(|_| !shape.contains(&0));
    let words =
        elements.and_then(|elements| elements.checked_mul(bits.into())).map(|all| all.div_ceil(stored_bits.into()));
    match words.and_then(|words| u32::try_from(words).ok()) {
        Some(words @ 1..) => Ok(Some(words)),
        _ => Err("a SPIR-V array holds at least one element, and fewer than 2^32".into()),
    }
}

/// The `f32` of `complex<f32>`.
fn complex_part(ty: &Type) -> Option<Type> {
    let Type::Opaque(text) = ty else { return None };
    let part = text.strip_prefix("complex<")?.strip_suffix('>')?;
    [FloatType::F16, FloatType::F32, FloatType::F64].map(Type::Float).into_iter().find(|ty| ty.to_string() == part)
}
