//! Types.

use std::fmt::{self, Display, Formatter};

use super::attrs::Elided;
use super::notation::{Notation, Shown};
use super::strings::Separated;
use crate::Type;
use crate::enums::Scope;
use crate::release::spellings::{BARE_MEMBERS, BRACKETED_STRIDE, RUNTIME_ARRAY_STRIDE};
use crate::types::{
    CoopMatrixType, Decorated, Extent, FloatType, FunctionType, ImageType, IntType, Member, MmaMatrixType, Parameter,
    ShapedType, Signedness,
};

impl Display for Shown<'_, Type> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.1.aliases {
            Some(abbreviator) => f.write_str(&abbreviator.type_text(self.0)),
            None => self.0.spell_out(f, self.1),
        }
    }
}

impl Type {
    /// Writes this type in full, and those within it by their aliases.
    pub(super) fn spell_out(&self, f: &mut Formatter<'_>, notation: Notation<'_>) -> fmt::Result {
        let short = |ty| notation.show::<Type>(ty);
        let (plain, prefix) = (notation.without_aliases(), notation.prefix());
        if let Some(declared) = self.beyond_mlir() {
            return notation.show(&declared).fmt(f);
        }
        match self {
            Type::Unknown => f.write_str("<<unknown>>"),
            Type::None => f.write_str("none"),
            Type::Index => f.write_str("index"),
            Type::Int(int) => int.fmt(f),
            Type::Float(float) => float.fmt(f),
            Type::Complex(part) => write!(f, "complex<{}>", **part),
            Type::Tuple(types) => write!(f, "tuple<{}>", Separated(types.iter().map(short))),
            Type::Vector(shaped) => write!(f, "vector<{}>", plain.show(&**shaped)),
            Type::EncodedTensor(tensor) => {
                write!(f, "tensor<{}, {}>", notation.show(&tensor.0), notation.show(&tensor.1))
            }
            Type::Tensor(shaped) => write!(f, "tensor<{}>", notation.show(&**shaped)),
            Type::MemRef(memref) => {
                write!(f, "memref<{}", notation.show(&memref.shaped))?;
                for attr in memref.layout.iter().chain(&memref.memory_space) {
                    write!(f, ", {}", Elided(attr, notation))?;
                }
                f.write_str(">")
            }
            Type::MmaMatrix(matrix) => {
                let MmaMatrixType { rows, columns, element, operand } = &**matrix;
                write!(f, "!gpu.mma_matrix<{rows}x{columns}x{}, \"{}\">", plain.show(element), operand.name())
            }
            Type::Function(function) => notation.show(&**function).fmt(f),
            Type::Pointer(pointer) => {
                write!(f, "!{prefix}ptr<{}, {}>", short(&pointer.pointee), notation.enumerant(pointer.class))
            }
            Type::Array(array) => {
                match &array.length {
                    Some(length) => write!(f, "!{prefix}array<{length} x {}", short(&array.element))?,
                    None => write!(f, "!{prefix}rtarray<{}", short(&array.element))?,
                }
                match (array.stride, &array.length) {
                    // Only a pass can have chosen this stride, and `compile` chooses one again.
                    (_, None) if !notation.has(RUNTIME_ARRAY_STRIDE) => {}
                    (Some(stride), _) if notation.has(BRACKETED_STRIDE) => write!(f, " [{stride}]")?,
                    (Some(stride), _) => write!(f, ", stride={stride}")?,
                    (None, _) => {}
                }
                f.write_str(">")
            }
            Type::Struct(structure) => {
                write!(f, "!{prefix}struct<")?;
                structure.name.iter().try_for_each(|name| write!(f, "{name}, "))?;
                let members = Separated(structure.members.iter().map(|member| notation.show(member)));
                if notation.has(BARE_MEMBERS) {
                    members.fmt(f)?
                } else {
                    write!(f, "({members})")?
                }
                structure.decorations.iter().try_for_each(|decorated| write!(f, ", {}", plain.show(decorated)))?;
                f.write_str(">")
            }
            Type::Recursion(name) => write!(f, "!{prefix}struct<{name}>"),
            Type::Matrix(matrix) => write!(f, "!{prefix}matrix<{} x {}>", matrix.columns, short(&matrix.column)),
            Type::CoopMatrix(matrix) => {
                let CoopMatrixType { element, rows, columns, scope, usage } = &**matrix;
                write!(
                    f,
                    "!{prefix}coopmatrix<{rows}x{columns}x{}, {}, {usage}>",
                    plain.show(element),
                    plain.show(scope)
                )
            }
            Type::Image(image) => plain.show(&**image).fmt(f),
            Type::SampledImage(image) => {
                write!(f, "!{prefix}sampled_image<{}>", notation.show(&Type::Image(image.clone())))
            }
            Type::Sampler => write!(f, "!{prefix}sampler"),
            Type::NamedBarrier => write!(f, "!{prefix}named_barrier"),
            Type::ArmTensor(shaped) => write!(f, "!{prefix}arm.tensor<{}>", plain.show(&**shaped)),
            Type::Derived(derived) => notation.show(&**derived).fmt(f),
            Type::Opaque(text) => plain.show(&**text).fmt(f),
        }
    }
}

impl Display for Shown<'_, Parameter<Scope>> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Parameter::Fixed(scope) = self.0 { self.1.enumerant(*scope).fmt(f) } else { self.0.fmt(f) }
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
        f.write_str(self.name())
    }
}

/// `4x?xf32`
impl Display for Shown<'_, ShapedType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let element = self.1.show(&self.0.element);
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
        Notation::default().show(self).fmt(f)
    }
}

impl Display for Shown<'_, FunctionType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let short = |ty| self.1.show::<Type>(ty);
        write!(f, "({}) -> ", Separated(self.0.inputs.iter().map(short)))?;
        match &self.0.results[..] {
            [result] if result.as_function().is_none() => short(result).fmt(f),
            results => write!(f, "({})", Separated(results.iter().map(short))),
        }
    }
}

impl Display for Shown<'_, ImageType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ImageType { element, dim, depth, arrayed, sampling, sampler_use, format, .. } = self.0;
        let prefix = self.1.prefix();
        let element = self.1.show(element);
        let (dim, format) = (self.1.enumerant(*dim), self.1.enumerant(*format));
        write!(f, "!{prefix}image<{element}, {dim}, {depth}, {arrayed}, {sampling}, {sampler_use}, {format}>")
    }
}

impl Display for Shown<'_, Member> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ty = self.1.show(&self.0.ty);
        let decorations = Separated(self.0.decorations.iter().map(|each| self.1.without_aliases().show(each)));
        match (self.0.offset, self.0.decorations.is_empty()) {
            (None, true) => ty.fmt(f),
            (None, false) => write!(f, "{ty} [{decorations}]"),
            (Some(offset), true) => write!(f, "{ty} [{offset}]"),
            (Some(offset), false) => write!(f, "{ty} [{offset}, {decorations}]"),
        }
    }
}

/// MLIR drops the type of any value here. A type that would not come back by default is kept.
impl Display for Shown<'_, Decorated> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.1.enumerant(self.0.decoration).fmt(f)?;
        self.0.value.iter().try_for_each(|value| write!(f, "={}", Elided(value, self.1)))
    }
}
