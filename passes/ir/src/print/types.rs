//! Types.

use std::fmt::{self, Display, Formatter};

use super::abbreviator::{Abbreviator, Short};
use super::attrs::Elided;
use super::strings::Separated;
use crate::Type;
use crate::types::{
    CoopMatrixType, Decorated, Extent, FloatType, FunctionType, ImageType, IntType, Member, ShapedType, Signedness,
};

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.spell_out(f, None)
    }
}

impl Display for Short<'_, Type> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.1 {
            Some(abbreviator) => f.write_str(&abbreviator.type_text(self.0)),
            None => self.0.spell_out(f, None),
        }
    }
}

impl Type {
    /// Writes this type in full, and those within it as the abbreviator has them.
    pub(super) fn spell_out(&self, f: &mut Formatter<'_>, aliases: Option<&Abbreviator>) -> fmt::Result {
        let short = |ty| Short::<Type>(ty, aliases);
        if let Some(declared) = self.beyond_mlir() {
            return Short(&declared, aliases).fmt(f);
        }
        match self {
            Type::Unknown => f.write_str("<<unknown>>"),
            Type::None => f.write_str("none"),
            Type::Index => f.write_str("index"),
            Type::Int(int) => int.fmt(f),
            Type::Float(float) => float.fmt(f),
            Type::Vector(shaped) => write!(f, "vector<{}>", **shaped),
            Type::Tensor(shaped) => write!(f, "tensor<{}>", Short(&**shaped, aliases)),
            Type::MemRef(memref) => {
                write!(f, "memref<{}", Short(&memref.shaped, aliases))?;
                for attr in memref.layout.iter().chain(&memref.memory_space) {
                    write!(f, ", {}", Elided(attr, aliases))?;
                }
                f.write_str(">")
            }
            Type::Function(function) => Short(&**function, aliases).fmt(f),
            Type::Pointer(pointer) => write!(f, "!spirv.ptr<{}, {}>", short(&pointer.pointee), pointer.class),
            Type::Array(array) => {
                match &array.length {
                    Some(length) => write!(f, "!spirv.array<{length} x {}", short(&array.element))?,
                    None => write!(f, "!spirv.rtarray<{}", short(&array.element))?,
                }
                array.stride.iter().try_for_each(|stride| write!(f, ", stride={stride}"))?;
                f.write_str(">")
            }
            Type::Struct(structure) => {
                f.write_str("!spirv.struct<")?;
                structure.name.iter().try_for_each(|name| write!(f, "{name}, "))?;
                write!(f, "({})", Separated(structure.members.iter().map(|member| Short(member, aliases))))?;
                structure.decorations.iter().try_for_each(|decorated| write!(f, ", {decorated}"))?;
                f.write_str(">")
            }
            Type::Recursion(name) => write!(f, "!spirv.struct<{name}>"),
            Type::Matrix(matrix) => write!(f, "!spirv.matrix<{} x {}>", matrix.columns, short(&matrix.column)),
            Type::CoopMatrix(matrix) => {
                let CoopMatrixType { element, rows, columns, scope, usage } = &**matrix;
                write!(f, "!spirv.coopmatrix<{rows}x{columns}x{element}, {scope}, {usage}>")
            }
            Type::Image(image) => image.fmt(f),
            Type::SampledImage(image) => {
                write!(f, "!spirv.sampled_image<{}>", Short(&Type::Image(image.clone()), aliases))
            }
            Type::Sampler => f.write_str("!spirv.sampler"),
            Type::NamedBarrier => f.write_str("!spirv.named_barrier"),
            Type::ArmTensor(shaped) => write!(f, "!spirv.arm.tensor<{}>", **shaped),
            Type::Derived(derived) => Short(&**derived, aliases).fmt(f),
            Type::Opaque(text) => f.write_str(text),
        }
    }
}

impl Display for IntType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let prefix = match self.sign {
            Signedness::Signless => "i",
            Signedness::Signed => "si",
            Signedness::Unsigned => "ui",
        };
        write!(f, "{prefix}{}", self.width)
    }
}

impl Display for FloatType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FloatType::F16 => "f16",
            FloatType::BF16 => "bf16",
            FloatType::F32 => "f32",
            FloatType::F64 => "f64",
        })
    }
}

/// `4x?xf32`
impl Display for ShapedType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Short(self, None).fmt(f)
    }
}

impl Display for Short<'_, ShapedType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let element = Short(&self.0.element, self.1);
        let Some(shape) = &self.0.shape else { return write!(f, "*x{element}") };
        for extent in shape {
            match extent {
                Extent::Fixed(n) => write!(f, "{n}x")?,
                Extent::Dynamic => f.write_str("?x")?,
                Extent::Scalable(n) => write!(f, "[{n}]x")?,
            }
        }
        element.fmt(f)
    }
}

impl Display for FunctionType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Short(self, None).fmt(f)
    }
}

impl Display for Short<'_, FunctionType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let short = |ty| Short::<Type>(ty, self.1);
        write!(f, "({}) -> ", Separated(self.0.inputs.iter().map(short)))?;
        match &self.0.results[..] {
            [result] if result.as_function().is_none() => short(result).fmt(f),
            results => write!(f, "({})", Separated(results.iter().map(short))),
        }
    }
}

impl Display for ImageType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ImageType { element, dim, depth, arrayed, sampling, sampler_use, format, .. } = self;
        write!(f, "!spirv.image<{element}, {dim}, {depth}, {arrayed}, {sampling}, {sampler_use}, {format}>")
    }
}

impl Display for Short<'_, Member> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (ty, decorations) = (Short(&self.0.ty, self.1), Separated(&self.0.decorations));
        match (self.0.offset, self.0.decorations.is_empty()) {
            (None, true) => ty.fmt(f),
            (None, false) => write!(f, "{ty} [{decorations}]"),
            (Some(offset), true) => write!(f, "{ty} [{offset}]"),
            (Some(offset), false) => write!(f, "{ty} [{offset}, {decorations}]"),
        }
    }
}

/// MLIR drops the type of any value here. A type that would not come back by default is kept.
impl Display for Decorated {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.decoration.fmt(f)?;
        self.value.iter().try_for_each(|value| write!(f, "={}", Elided(value, None)))
    }
}
