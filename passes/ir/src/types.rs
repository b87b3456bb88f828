//! Types. Scalars are plain values; the rest are interned, so comparing or cloning any type is cheap,
//! and a type is freed when its last user goes.

mod derived;
mod floats;
mod mma;
mod parts;
mod symbols;

use smol_str::SmolStr;

pub use self::derived::{Declaration, DerivedType};
pub use self::floats::FloatType;
pub use self::mma::{MmaMatrixType, MmaOperand};
pub use self::symbols::Parameter;
pub use crate::decorations::Decorated;
use crate::enums::{
    CooperativeMatrixUseKHR, Dim, Enumerant, ImageArrayedInfo, ImageDepthInfo, ImageFormat, ImageSamplerUseInfo,
    ImageSamplingInfo, Scope, StorageClass,
};
use crate::{Attr, Verbatim};

pub type Interned<T> = internment::ArcIntern<T>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// The type of something wrong, or of a value from an opaque op. It fits wherever it is used.
    Unknown,
    None,
    Index,
    Int(IntType),
    Float(FloatType),
    /// With the type of each part, an integer or a float.
    Complex(Interned<Type>),
    Tuple(Interned<Vec<Type>>),
    Vector(Interned<ShapedType>),
    Tensor(Interned<ShapedType>),
    /// `tensor<4xf32, #encoding>`. Only its own dialect knows how it holds its elements.
    EncodedTensor(Interned<(ShapedType, Attr)>),
    MemRef(Interned<MemRefType>),
    MmaMatrix(Interned<MmaMatrixType>),
    Function(Interned<FunctionType>),
    Pointer(Interned<PointerType>),
    Array(Interned<ArrayType>),
    Struct(Interned<StructType>),
    /// `!spirv.struct<name>`: the enclosing struct of that name. [`Type::member`] never gives one out.
    Recursion(Interned<SmolStr>),
    Matrix(Interned<MatrixType>),
    CoopMatrix(Interned<CoopMatrixType>),
    Image(Interned<ImageType>),
    SampledImage(Interned<ImageType>),
    Sampler,
    NamedBarrier,
    ArmTensor(Interned<ShapedType>),
    /// A type of the Khronos grammar that no variant above can hold, such as `!spirl.RayQueryKHR`.
    Derived(Interned<DerivedType>),
    /// A type of another dialect.
    Opaque(Interned<Verbatim>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    pub width: u32,
    pub sign: Signedness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    Fixed(u64),
    /// `?`
    Dynamic,
    /// `[4]`
    Scalable(u64),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShapedType {
    /// `None` for `*`, an unknown rank.
    pub shape: Option<Vec<Extent>>,
    pub element: Type,
}

impl ShapedType {
    /// The extents, if all are fixed.
    pub fn fixed_shape(&self) -> Option<Vec<u64>> {
        let fixed = |extent: &Extent| if let Extent::Fixed(n) = *extent { Some(n) } else { None };
        self.shape.as_ref()?.iter().map(fixed).collect()
    }

    pub(crate) fn is_scalable(&self) -> bool {
        self.shape.iter().flatten().any(|extent| matches!(extent, Extent::Scalable(_)))
    }

    /// The number of elements, unless an extent is dynamic. A scalable extent counts at its least. Saturates.
    pub fn element_count(&self) -> Option<u64> {
        self.shape.as_ref()?.iter().try_fold(1, |count: u64, extent| match *extent {
            Extent::Fixed(n) | Extent::Scalable(n) => Some(count.saturating_mul(n)),
            Extent::Dynamic => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemRefType {
    pub shaped: ShapedType,
    /// An [`Attr::Strided`], an [`Attr::AffineMap`] other than the identity, or a dialect's attribute.
    pub layout: Option<Attr>,
    pub memory_space: Option<Attr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    pub inputs: Vec<Type>,
    pub results: Vec<Type>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PointerType {
    pub pointee: Type,
    pub class: StorageClass,
    pub decorations: Vec<Decorated>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayType {
    pub element: Type,
    /// `None` for `!spirv.rtarray`.
    pub length: Option<Parameter<u32>>,
    pub stride: Option<u32>,
    /// All but the stride.
    pub decorations: Vec<Decorated>,
}

impl ArrayType {
    /// `None` for a runtime array, and for one that a specialization constant sizes.
    pub fn fixed_length(&self) -> Option<u32> {
        self.length.as_ref()?.fixed()
    }
}

/// As in MLIR, a named struct keeps its decorations and those of its members in the written order, and two
/// orders are two structs. Any other has them [sorted](Self::unnamed).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    pub name: Option<SmolStr>,
    pub members: Vec<Member>,
    pub decorations: Vec<Decorated>,
}

impl StructType {
    /// A struct with no name, whose decorations are put in the order of their numbers.
    pub fn unnamed(mut members: Vec<Member>, mut decorations: Vec<Decorated>) -> StructType {
        for member in &mut members {
            member.decorations.sort_by_key(|each| each.decoration);
        }
        decorations.sort_by_key(|each| each.decoration);
        StructType { name: None, members, decorations }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    /// May hold a [`Type::Recursion`]; [`Type::member`] resolves it.
    pub ty: Type,
    pub offset: Option<u32>,
    pub decorations: Vec<Decorated>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MatrixType {
    pub column: Type,
    pub columns: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CoopMatrixType {
    pub element: Type,
    pub rows: Parameter<u32>,
    pub columns: Parameter<u32>,
    pub scope: Parameter<Scope>,
    pub usage: Parameter<CooperativeMatrixUseKHR>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ImageType {
    pub element: Type,
    pub dim: Dim,
    pub depth: ImageDepthInfo,
    pub arrayed: ImageArrayedInfo,
    pub sampling: ImageSamplingInfo,
    pub sampler_use: ImageSamplerUseInfo,
    pub format: ImageFormat,
    /// An `AccessQualifier`, which OpenCL's images have.
    pub access: Option<Enumerant>,
}

impl Type {
    pub const BOOL: Type = Type::int(1);
    pub const I32: Type = Type::int(32);
    pub const I64: Type = Type::int(64);
    pub const F32: Type = Type::Float(FloatType::F32);
    pub const F64: Type = Type::Float(FloatType::F64);

    pub const fn int(width: u32) -> Type {
        Type::Int(IntType { width, sign: Signedness::Signless })
    }

    pub fn vector(length: u32, element: Type) -> Type {
        Type::Vector(Interned::new(ShapedType { shape: Some(vec![Extent::Fixed(length.into())]), element }))
    }

    pub fn pointer(pointee: Type, class: StorageClass) -> Type {
        Type::Pointer(Interned::new(PointerType { pointee, class, decorations: Vec::new() }))
    }

    /// With no length, a runtime array.
    pub fn array(element: Type, length: Option<u32>, stride: Option<u32>) -> Type {
        let length = length.map(Parameter::Fixed);
        Type::Array(Interned::new(ArrayType { element, length, stride, decorations: Vec::new() }))
    }

    pub fn function(inputs: Vec<Type>, results: Vec<Type>) -> Type {
        Type::Function(Interned::new(FunctionType { inputs, results }))
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Type::Unknown)
    }

    pub fn as_int(&self) -> Option<IntType> {
        if let Type::Int(int) = self { Some(*int) } else { None }
    }

    pub fn as_float(&self) -> Option<FloatType> {
        if let Type::Float(float) = self { Some(*float) } else { None }
    }

    /// The type of each part of a complex number.
    pub fn as_complex(&self) -> Option<&Type> {
        if let Type::Complex(part) = self { Some(part) } else { None }
    }

    pub fn as_pointer(&self) -> Option<&PointerType> {
        if let Type::Pointer(pointer) = self { Some(pointer) } else { None }
    }

    pub fn as_function(&self) -> Option<&FunctionType> {
        if let Type::Function(function) = self { Some(function) } else { None }
    }

    pub fn as_struct(&self) -> Option<&StructType> {
        if let Type::Struct(structure) = self { Some(structure) } else { None }
    }

    /// The shape and the element of a vector, a tensor or a memref.
    pub fn as_shaped(&self) -> Option<&ShapedType> {
        match self {
            Type::Vector(shaped) | Type::Tensor(shaped) | Type::ArmTensor(shaped) => Some(shaped),
            Type::MemRef(memref) => Some(&memref.shaped),
            _ => None,
        }
    }

    /// The image of an image type or of a sampled one.
    pub fn as_image(&self) -> Option<&ImageType> {
        if let Type::Image(image) | Type::SampledImage(image) = self { Some(image) } else { None }
    }

    /// The length and the element of a vector with one fixed dimension.
    pub fn as_vector(&self) -> Option<(u32, &Type)> {
        let Type::Vector(vector) = self else { return None };
        let [Extent::Fixed(length)] = vector.shape.as_deref()? else { return None };
        Some(((*length).try_into().ok()?, &vector.element))
    }

    /// The element of a vector, tensor or cooperative matrix; any other type is its own.
    pub fn scalar(&self) -> &Type {
        match self {
            Type::Vector(shaped) | Type::Tensor(shaped) | Type::ArmTensor(shaped) => &shaped.element,
            Type::CoopMatrix(matrix) => &matrix.element,
            Type::MmaMatrix(matrix) => &matrix.element,
            _ => self,
        }
    }

    /// A vector of `scalar` that is as long as this one, or else `scalar` itself.
    pub fn with_scalar(&self, scalar: Type) -> Type {
        match self {
            Type::Vector(vector) => {
                Type::Vector(Interned::new(ShapedType { shape: vector.shape.clone(), element: scalar }))
            }
            _ => scalar,
        }
    }

    /// The width in bits of an integer or a float.
    pub fn width(&self) -> Option<u32> {
        match self {
            Type::Int(int) => Some(int.width),
            Type::Float(float) => Some(float.width()),
            _ => None,
        }
    }

    /// Whether this is a boolean, integer or float that SPIR-V has.
    #[inline]
    pub fn is_scalar(&self) -> bool {
        match self {
            Type::Float(float) => float.is_in_spirv(),
            _ => matches!(self, Type::Int(IntType { width: 1 | 8 | 16 | 32 | 64, .. })),
        }
    }

    /// Whether this stands for a resource that a host binds, and has no layout in memory.
    pub fn is_handle(&self) -> bool {
        matches!(self, Type::Image(_) | Type::SampledImage(_) | Type::Sampler | Type::ArmTensor(_))
    }

    /// Whether this is a type that indices lead into.
    pub fn is_composite(&self) -> bool {
        match self {
            Type::Vector(vector) => {
                let is_flat = vector.shape.as_ref().is_some_and(|shape| shape.len() == 1);
                let has_element = vector.element.is_scalar() || vector.element.as_pointer().is_some();
                is_flat && has_element && matches!(vector.element_count(), Some(2 | 3 | 4 | 8 | 16))
            }
            Type::Array(_) | Type::Struct(_) | Type::Matrix(_) | Type::CoopMatrix(_) | Type::ArmTensor(_) => true,
            _ => false,
        }
    }

    /// How many members a composite has, where that is known before the program runs.
    pub fn member_count(&self) -> Option<u64> {
        match self {
            Type::Vector(shaped) | Type::ArmTensor(shaped) => shaped.element_count(),
            Type::Array(array) => array.fixed_length().map(u64::from),
            Type::Struct(structure) => Some(structure.members.len() as u64),
            Type::Matrix(matrix) => Some(matrix.columns.into()),
            _ => None,
        }
    }

    /// The type of a composite's member. Only a struct looks at the index.
    pub fn member(&self, index: usize) -> Option<Type> {
        match self {
            Type::Vector(_) | Type::ArmTensor(_) | Type::CoopMatrix(_) => Some(self.scalar().clone()),
            Type::Array(array) => Some(array.element.clone()),
            Type::Matrix(matrix) => Some(matrix.column.clone()),
            Type::Struct(structure) => {
                let member = &structure.members.get(index)?.ty;
                let recurs = structure.name.is_some() && member.contains(|ty| matches!(ty, Type::Recursion(_)));
                Some(if recurs { member.unrolled(self, &mut Vec::new()) } else { member.clone() })
            }
            _ => None,
        }
    }

    /// Whether this type, or one that it is composed of or points to, passes `test`.
    pub fn contains(&self, test: fn(&Type) -> bool) -> bool {
        test(self)
            || match self {
                Type::Vector(shaped) | Type::Tensor(shaped) | Type::ArmTensor(shaped) => shaped.element.contains(test),
                Type::Pointer(pointer) => pointer.pointee.contains(test),
                Type::Array(array) => array.element.contains(test),
                Type::Struct(structure) => structure.members.iter().any(|member| member.ty.contains(test)),
                Type::Matrix(matrix) => matrix.column.contains(test),
                Type::CoopMatrix(matrix) => matrix.element.contains(test),
                Type::MmaMatrix(matrix) => matrix.element.contains(test),
                Type::Image(image) | Type::SampledImage(image) => image.element.contains(test),
                Type::Derived(derived) => derived.parts().any(|part| part.contains(test)),
                _ => false,
            }
    }

    /// This type, taken out of the named struct `outer`, as it would be written on its own: a named
    /// struct is spelled out except within itself. `open` holds the names being spelled out.
    fn unrolled(&self, outer: &Type, open: &mut Vec<SmolStr>) -> Type {
        match self {
            Type::Recursion(name) if !open.contains(name) => outer.unrolled(outer, open),
            Type::Pointer(pointer) => pointer.with_pointee(pointer.pointee.unrolled(outer, open)),
            Type::Array(array) => array.with_element(array.element.unrolled(outer, open)),
            Type::Derived(_) => self.map_parts(&mut |part| part.unrolled(outer, open)),
            Type::Struct(structure) => {
                if let Some(name) = structure.name.as_ref().filter(|name| open.contains(name)) {
                    return Type::Recursion(Interned::new(name.clone()));
                }
                let depth = open.len();
                open.extend(structure.name.clone());
                let mut unrolled = StructType::clone(structure);
                for member in &mut unrolled.members {
                    member.ty = member.ty.unrolled(outer, open);
                }
                open.truncate(depth);
                Type::Struct(Interned::new(unrolled))
            }
            _ => self.clone(),
        }
    }
}
