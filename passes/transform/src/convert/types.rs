//! The SPIR-V types that stand for those of other dialects, on a given target.
//!
//! A scalar narrower than 32 bits that the target lacks is widened to 32.

use spirl_ir::enums::{Capability, CooperativeMatrixUseKHR, Extension, Scope, StorageClass, Version};
use spirl_ir::types::{CoopMatrixType, FloatType, IntType, Interned, MmaMatrixType, MmaOperand, Parameter};
use spirl_ir::{Release, Type};
use spirl_verify::Target;

use super::Converted;
use crate::Goal;

pub(crate) struct TypeConverter {
    pub(crate) target: Target,
    pub(crate) goal: Goal,
    pub(crate) release: Release,
    pub(crate) is_pinned: bool,
    /// Whether every op counts as having all the `fastmath` flags.
    pub(crate) fast_math: bool,
    /// Whether a kernel's scalars and vectors are all push constants.
    pub(crate) push_constants: bool,
    /// What `index` becomes.
    pub(crate) index: Type,
    /// How many bits an `i1` takes in a buffer.
    pub(super) bool_bits: u32,
    pub(super) widens_scalars: bool,
    pub(super) holds_floats_in_integers: bool,
    pub(super) emulates_bfloat16: bool,
    /// The integers to pack into words even if the target can store them.
    pub(super) packed_widths: Vec<u32>,
}

impl TypeConverter {
    pub(crate) fn value(&self, ty: &Type) -> Converted<Type> {
        match ty {
            Type::MemRef(memref) => self.pointer(memref),
            Type::Pointer(_)
            | Type::Array(_)
            | Type::Struct(_)
            | Type::Matrix(_)
            | Type::CoopMatrix(_)
            | Type::Image(_)
            | Type::SampledImage(_)
            | Type::Sampler
            | Type::NamedBarrier
            | Type::Derived(_)
            | Type::ArmTensor(_) => Ok(ty.clone()),
            Type::MmaMatrix(matrix) => self.cooperative_matrix(matrix),
            Type::Tensor(tensor) => {
                let length =
                    tensor.element_count().and_then(|count| u32::try_from(count).ok()).filter(|&count| count > 0);
                let length = Some(length.ok_or("only a tensor of a fixed size becomes an array")?);
                let element = self.element(&tensor.element, None)?;
                Ok(Type::array(element, length, None))
            }
            Type::Unknown => Err("it takes a value from an op whose types spirl does not know".to_owned()),
            _ => self.element(ty, None),
        }
    }

    fn cooperative_matrix(&self, matrix: &MmaMatrixType) -> Converted<Type> {
        self.target.need(Capability::CooperativeMatrixKHR)?;
        self.target.need_extension(Extension::SPV_KHR_cooperative_matrix, None)?;
        self.allow(&matrix.element, None)?;
        let extent = |extent: u64| u32::try_from(extent).ok().filter(|&extent| extent > 0).map(Parameter::Fixed);
        let (Some(rows), Some(columns)) = (extent(matrix.rows), extent(matrix.columns)) else {
            return Err("a cooperative matrix has from 1 to 2^32 - 1 rows and columns".to_owned());
        };
        let usage = Parameter::Fixed(match matrix.operand {
            MmaOperand::A => CooperativeMatrixUseKHR::MatrixA,
            MmaOperand::B => CooperativeMatrixUseKHR::MatrixB,
            MmaOperand::C => CooperativeMatrixUseKHR::MatrixAcc,
        });
        let (element, scope) = (matrix.element.clone(), Parameter::Fixed(Scope::Subgroup));
        Ok(Type::CoopMatrix(Interned::new(CoopMatrixType { element, rows, columns, scope, usage })))
    }

    /// A scalar or a vector, as a value or in memory of some class.
    pub(super) fn element(&self, ty: &Type, class: Option<StorageClass>) -> Converted<Type> {
        match (ty, ty.as_vector()) {
            (Type::Index, _) => self.allow(&self.index, class).map(|()| self.index.clone()),
            (_, Some((1, scalar))) => self.element(scalar, class),
            (Type::Vector(vector), _) if vector.shape.as_deref() == Some(&[]) => self.element(&vector.element, class),
            (_, Some((length @ (2 | 3 | 4 | 8 | 16), scalar))) => {
                (length > 4).then(|| self.target.need(Capability::Vector16)).transpose()?;
                Ok(Type::vector(length, self.element(scalar, class)?))
            }
            (Type::Int(int @ IntType { width: 2 | 4, .. }), _) => Ok(Type::Int(IntType { width: 32, ..*int })),
            (Type::Float(float), _) if float.width() == 8 => match self.goal {
                _ if !self.holds_floats_in_integers => Err(no_stand_in(ty)),
                Goal::LikeMlir => Ok(Type::int(8)),
                Goal::Complete => self.element(&Type::int(8), class),
            },
            _ if ty.is_scalar() => match (self.allow(ty, class), ty) {
                (Ok(()), _) => Ok(ty.clone()),
                (Err(lack), _) if ty.width() > Some(32) || !self.widens_scalars => Err(lack),
                (Err(_), Type::Int(int)) => Ok(Type::Int(IntType { width: 32, ..*int })),
                (Err(_), _) => Ok(Type::F32),
            },
            (Type::Complex(part), _) if part.is_scalar() && part.width() >= Some(8) => {
                if self.goal == Goal::LikeMlir {
                    self.allow(part, class)?;
                }
                Ok(Type::vector(2, self.element(part, class)?))
            }
            _ => Err(no_stand_in(ty)),
        }
    }

    /// Whether the target has a scalar as it is.
    pub(super) fn allow(&self, scalar: &Type, class: Option<StorageClass>) -> Converted<()> {
        use Capability as C;
        use StorageClass::{Input, Output, PushConstant, StorageBuffer, Uniform};
        let target = &self.target;
        if *scalar == Type::Float(FloatType::BF16) {
            target.need_extension(Extension::SPV_KHR_bfloat16, None)?;
            if self.emulates_bfloat16 {
                return Err("no written target lists `BFloat16TypeKHR`".to_owned());
            }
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
}

fn no_stand_in(ty: &Type) -> String {
    format!("SPIR-V has nothing to stand for `{ty}`")
}
