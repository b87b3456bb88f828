//! Types as the Khronos grammar declares them: an `OpType...` with its operands and decorations.
//!
//! Any type can be said this way. One that the IR has a variant for becomes that variant, so a type is one value
//! however it is spelt, and what knows arrays knows an array whose length is a specialization constant.

use spirl_spv::{Instruction, InstructionSet, Opcode, Operand, OperandKind, Word};

use super::{
    ArrayType, CoopMatrixType, Decorated, Extent, FloatType, ImageType, IntType, Interned, MatrixType, Parameter,
    PointerType, ShapedType, Signedness, StructType, Type,
};
use crate::enums::{Decoration, Dim, Enum, Enumerant, FPEncoding};
use crate::static_operand::StaticOperand;

const NAME_PREFIX: &str = "Type";

/// A rank is a count of extents to allocate.
const MAX_TENSOR_RANK: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DerivedType {
    opcode: Word,
    pub arguments: Vec<StaticOperand>,
    pub decorations: Vec<Decorated>,
}

/// An instruction that declares a type.
#[derive(Clone, Copy, Debug)]
pub struct Declaration(&'static Instruction);

impl Declaration {
    pub fn all() -> impl Iterator<Item = Declaration> {
        InstructionSet::Core.instructions().iter().filter_map(Declaration::of)
    }

    /// `OpTypeForwardPointer` and `OpTypeStructContinuedINTEL` declare none: they are parts of another's encoding.
    pub fn of(instruction: &'static Instruction) -> Option<Declaration> {
        (instruction.name.starts_with(NAME_PREFIX) && instruction.has_result()).then_some(Declaration(instruction))
    }

    /// By its [name](Self::name), or an earlier one.
    pub fn named(name: &str) -> Option<Declaration> {
        Declaration::of(InstructionSet::Core.instruction_named(&format!("{NAME_PREFIX}{name}"))?)
    }

    /// The `RayQueryKHR` of `OpTypeRayQueryKHR`.
    pub fn name(self) -> &'static str {
        &self.0.name[NAME_PREFIX.len()..]
    }

    pub fn instruction(self) -> &'static Instruction {
        self.0
    }

    pub fn operands(self) -> Vec<Operand> {
        let mut operands = self.0.operands();
        operands.retain(|operand| operand.kind != OperandKind::Result);
        operands
    }

    /// The type that this declares, given arguments that suit its [operands](Self::operands).
    pub fn ty(self, arguments: Vec<StaticOperand>, mut decorations: Vec<Decorated>) -> Type {
        decorations.sort_by_key(|each| each.decoration);
        let derived = DerivedType { opcode: self.0.number, arguments, decorations };
        derived.own_variant().unwrap_or_else(|| Type::Derived(Interned::new(derived)))
    }
}

impl DerivedType {
    pub fn declaration(&self) -> Declaration {
        Declaration(InstructionSet::Core.instruction(self.opcode).expect("it was made from a declaration"))
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &Type> {
        self.arguments.iter().filter_map(|each| if let StaticOperand::Type(ty) = each { Some(ty) } else { None })
    }

    pub(super) fn map_parts(&self, change: &mut impl FnMut(&Type) -> Type) -> Type {
        let mut new = self.clone();
        for argument in &mut new.arguments {
            if let StaticOperand::Type(ty) | StaticOperand::Constant(_, ty) = argument {
                *ty = change(ty);
            }
        }
        Type::Derived(Interned::new(new))
    }

    fn own_variant(&self) -> Option<Type> {
        use StaticOperand as A;
        let opcode = Opcode::from_u32(self.opcode)?;
        let decorations = &self.decorations;
        Some(match (opcode, &self.arguments[..]) {
            (Opcode::TypeArray, [A::Type(element), length]) => {
                array(element, Some(size(length).filter(|length| *length != Parameter::Fixed(0))?), decorations)
            }
            (Opcode::TypeRuntimeArray, [A::Type(element)]) => array(element, None, decorations),
            (Opcode::TypePointer, [A::Enumerant(class), A::Type(pointee)]) => {
                let pointee = pointee.clone();
                let class = class.get()?;
                let decorations = decorations.clone();
                Type::Pointer(Interned::new(PointerType { pointee, class, decorations }))
            }
            (Opcode::TypeStruct, members) => {
                let member = |ty| super::Member { ty, offset: None, decorations: Vec::new() };
                let members = types(members)?.into_iter().map(member).collect();
                Type::Struct(Interned::new(StructType::unnamed(members, decorations.clone())))
            }
            _ if !decorations.is_empty() => return None,
            (Opcode::TypeVoid, []) => Type::None,
            (Opcode::TypeBool, []) => Type::BOOL,
            (Opcode::TypeSampler, []) => Type::Sampler,
            (Opcode::TypeNamedBarrier, []) => Type::NamedBarrier,
            (Opcode::TypeInt, &[A::Word(width @ (8 | 16 | 32 | 64)), A::Word(sign @ (0 | 1))]) => {
                Type::Int(IntType { width, sign: if sign == 0 { Signedness::Signless } else { Signedness::Signed } })
            }
            (Opcode::TypeFloat, [A::Word(16)]) => Type::Float(FloatType::F16),
            (Opcode::TypeFloat, [A::Word(32)]) => Type::F32,
            (Opcode::TypeFloat, [A::Word(64)]) => Type::F64,
            (Opcode::TypeFloat, [A::Word(width), A::Enumerant(encoding)]) => match (width, encoding.get()?) {
                (16, FPEncoding::BFloat16KHR) => Type::Float(FloatType::BF16),
                (8, FPEncoding::Float8E4M3EXT) => Type::Float(FloatType::F8E4M3FN),
                (8, FPEncoding::Float8E5M2EXT) => Type::Float(FloatType::F8E5M2),
                _ => return None,
            },
            (Opcode::TypeVector, [A::Type(element), A::Word(length)]) => {
                Some(Type::vector(*length, element.clone())).filter(Type::is_composite)?
            }
            (Opcode::TypeMatrix, &[A::Type(ref column), A::Word(columns @ 2..=4)])
                if matches!(column.as_vector(), Some((2..=4, Type::Float(_)))) =>
            {
                Type::Matrix(Interned::new(MatrixType { column: column.clone(), columns }))
            }
            (Opcode::TypeCooperativeMatrixKHR, [A::Type(element), scope, rows, columns, usage])
                if element.is_scalar() =>
            {
                let rows = size(rows)?;
                let columns = size(columns)?;
                let scope = choice(scope)?;
                let usage = choice(usage)?;
                Type::CoopMatrix(Interned::new(CoopMatrixType {
                    element: element.clone(),
                    rows,
                    columns,
                    scope,
                    usage,
                }))
            }
            (Opcode::TypeImage, arguments) => Type::Image(Interned::new(image(arguments)?)),
            (Opcode::TypeSampledImage, [A::Type(Type::Image(image))]) => Type::SampledImage(image.clone()),
            (Opcode::TypeFunction, [A::Type(result), inputs @ ..]) => {
                Type::function(types(inputs)?, if *result == Type::None { Vec::new() } else { vec![result.clone()] })
            }
            (Opcode::TypeTensorARM, [A::Type(element), rank @ ..]) if element.is_scalar() => {
                let shape = match rank {
                    [] => None,
                    [rank] => {
                        let rank = size(rank)?.fixed().filter(|rank| (1..=MAX_TENSOR_RANK).contains(rank))?;
                        Some(vec![Extent::Dynamic; rank as usize])
                    }
                    _ => return None,
                };
                Type::ArmTensor(Interned::new(ShapedType { shape, element: element.clone() }))
            }
            _ => return None,
        })
    }
}

fn types(arguments: &[StaticOperand]) -> Option<Vec<Type>> {
    arguments.iter().map(|each| if let StaticOperand::Type(ty) = each { Some(ty.clone()) } else { None }).collect()
}

/// The type of a constant that gives a size makes no difference.
fn size(argument: &StaticOperand) -> Option<Parameter<u32>> {
    match argument {
        StaticOperand::Constant(_, ty) if *ty == Type::BOOL => None,
        StaticOperand::Constant(number, ty) if *ty == Type::I32 => Some(Parameter::Fixed(*number as u32)),
        StaticOperand::Constant(number, _) => Some(Parameter::Fixed((*number).try_into().ok()?)),
        StaticOperand::Symbol(name) => Some(Parameter::Symbol(name.clone())),
        _ => None,
    }
}

fn choice<E: Enum>(argument: &StaticOperand) -> Option<Parameter<E>> {
    match argument {
        StaticOperand::EnumerantConstant(enumerant) => Some(Parameter::Fixed(enumerant.get()?)),
        StaticOperand::Symbol(name) => Some(Parameter::Symbol(name.clone())),
        _ => None,
    }
}

fn array(element: &Type, length: Option<Parameter<u32>>, decorations: &[Decorated]) -> Type {
    let mut array = ArrayType { element: element.clone(), length, stride: None, decorations: Vec::new() };
    for each in decorations {
        match (each.decoration, each.arguments().as_deref(), array.stride) {
            (Decoration::ArrayStride, Ok(&[StaticOperand::Word(stride @ 1..)]), None) => array.stride = Some(stride),
            _ => array.decorations.push(each.clone()),
        }
    }
    Type::Array(Interned::new(array))
}

fn image(arguments: &[StaticOperand]) -> Option<ImageType> {
    use StaticOperand::{Enumerant, Word};
    let [
        StaticOperand::Type(element),
        Enumerant(dim),
        Word(depth),
        Word(arrayed),
        Word(sampling),
        Word(sampled),
        Enumerant(format),
        access @ ..,
    ] = arguments
    else {
        return None;
    };
    if !element.is_scalar() && *element != Type::None {
        return None;
    }
    Some(ImageType {
        element: element.clone(),
        dim: dim.get()?,
        depth: Enum::from_word(*depth)?,
        arrayed: Enum::from_word(*arrayed)?,
        sampling: Enum::from_word(*sampling)?,
        sampler_use: Enum::from_word(*sampled)?,
        format: format.get()?,
        access: if let [Enumerant(access)] = access { Some(*access) } else { None },
    })
}

impl Type {
    /// The declaration of a type that the IR has a variant for, but that no release of MLIR can write.
    pub(crate) fn beyond_mlir(&self) -> Option<DerivedType> {
        let is_beyond = |part: &Type| {
            matches!(part, Type::None | Type::Function(_))
                || matches!(part.as_vector(), Some((5.., _) | (_, Type::Pointer(_))))
        };
        let (opcode, arguments, decorations) = match self {
            Type::Array(array)
                if matches!(array.length, Some(Parameter::Symbol(_)))
                    || !array.decorations.is_empty()
                    || is_beyond(&array.element) =>
            {
                let opcode = if array.length.is_some() { Opcode::TypeArray } else { Opcode::TypeRuntimeArray };
                (opcode, array.arguments(), array.all_decorations())
            }
            Type::Pointer(pointer) if !pointer.decorations.is_empty() || is_beyond(&pointer.pointee) => {
                let arguments =
                    vec![StaticOperand::Enumerant(pointer.class.into()), StaticOperand::Type(pointer.pointee.clone())];
                (Opcode::TypePointer, arguments, pointer.decorations.clone())
            }
            Type::Struct(structure) if structure.members.is_empty() && !structure.decorations.is_empty() => {
                (Opcode::TypeStruct, Vec::new(), structure.decorations.clone())
            }
            Type::CoopMatrix(matrix) if matrix.symbols().next().is_some() => {
                (Opcode::TypeCooperativeMatrixKHR, matrix.arguments(), Vec::new())
            }
            Type::Image(image) if image.access.is_some() || image.element == Type::None => {
                (Opcode::TypeImage, image.arguments(), Vec::new())
            }
            Type::SampledImage(image) if matches!(image.dim, Dim::Buffer | Dim::SubpassData) => {
                (Opcode::TypeSampledImage, vec![StaticOperand::Type(Type::Image(image.clone()))], Vec::new())
            }
            _ => return None,
        };
        Some(DerivedType { opcode: opcode as Word, arguments, decorations })
    }
}

impl ArrayType {
    /// The operands of its declaration.
    pub fn arguments(&self) -> Vec<StaticOperand> {
        let length = self.length.iter().map(|length| length.argument(StaticOperand::constant));
        [StaticOperand::Type(self.element.clone())].into_iter().chain(length).collect()
    }

    /// Its stride, and then its other decorations.
    pub fn all_decorations(&self) -> Vec<Decorated> {
        let stride = self.stride.map(|stride| Decorated::number(Decoration::ArrayStride, stride));
        stride.into_iter().chain(self.decorations.iter().cloned()).collect()
    }
}

impl CoopMatrixType {
    /// The operands of its declaration.
    pub fn arguments(&self) -> Vec<StaticOperand> {
        vec![
            StaticOperand::Type(self.element.clone()),
            self.scope.argument(|scope| StaticOperand::EnumerantConstant(scope.into())),
            self.rows.argument(StaticOperand::constant),
            self.columns.argument(StaticOperand::constant),
            self.usage.argument(|usage| StaticOperand::EnumerantConstant(usage.into())),
        ]
    }
}

impl ImageType {
    /// The operands of its declaration.
    pub fn arguments(&self) -> Vec<StaticOperand> {
        let mut arguments = vec![StaticOperand::Type(self.element.clone()), StaticOperand::Enumerant(self.dim.into())];
        let words = [self.depth.word(), self.arrayed.word(), self.sampling.word(), self.sampler_use.word()];
        arguments.extend(words.map(StaticOperand::Word));
        arguments.push(StaticOperand::Enumerant(Enumerant::from(self.format)));
        arguments.extend(self.access.map(StaticOperand::Enumerant));
        arguments
    }
}

impl<T: Copy> Parameter<T> {
    fn argument(&self, fixed: impl FnOnce(T) -> StaticOperand) -> StaticOperand {
        match self {
            Parameter::Fixed(value) => fixed(*value),
            Parameter::Symbol(name) => StaticOperand::Symbol(name.clone()),
        }
    }
}
