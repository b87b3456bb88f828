//! The rules of the `vector` dialect.

mod accesses;
mod combining;
mod masks;
mod shapes;
mod slices;

use spirl_ir::ops::Role;
use spirl_ir::{Code, Diagnostic, Op, OpKind, Place, Type};

pub(super) use self::accesses::INVALID_TRANSFER;
pub(super) use self::combining::INVALID_COMBINATION;
pub(super) use self::masks::INVALID_MASK;
use crate::context::{Check, counted, fail};
use crate::mlir::row::{INCONSISTENT_TYPES, UNSUPPORTED_TYPE, WRONG_COUNT};

pub(super) const VECTOR_SHAPE: Code = Code::new(
    "vector-shape",
    "The shapes of the op's vectors do not go together, or a position, a size or a dimension lies outside its vector.",
);

pub(super) fn check(op: Op<'_>) -> Check {
    if !has_known_shapes(op) {
        return Ok(());
    }
    match op.kind() {
        OpKind::VecBroadcast => shapes::broadcast(op),
        OpKind::VecShapeCast => shapes::shape_cast(op),
        OpKind::VecBitcast => shapes::bitcast(op),
        OpKind::VecTranspose => shapes::transpose(op),
        OpKind::VecStep => shapes::step(op),
        OpKind::VecFromElements => shapes::from_elements(op),
        OpKind::VecToElements => shapes::to_elements(op),
        OpKind::VecShuffle => shapes::shuffle(op),
        OpKind::VecInterleave => shapes::interleave(op),
        OpKind::VecDeinterleave => shapes::deinterleave(op),
        OpKind::VecExtract => slices::extract(op),
        OpKind::VecInsert => slices::insert(op),
        OpKind::VecExtractElement => slices::element(op, 0),
        OpKind::VecInsertElement => slices::element(op, 1),
        OpKind::VecExtractSlice => slices::extract_slice(op),
        OpKind::VecInsertSlice => slices::insert_slice(op),
        OpKind::VecFma => combining::fma(op),
        OpKind::VecReduction => combining::reduction(op),
        OpKind::VecMultiReduction => combining::multi_reduction(op),
        OpKind::VecScan => combining::scan(op),
        OpKind::VecContract => combining::contraction(op),
        OpKind::VecOuterProduct => combining::outer_product(op),
        OpKind::VecLoad | OpKind::VecStore => accesses::contiguous(op),
        OpKind::VecMaskedLoad
        | OpKind::VecMaskedStore
        | OpKind::VecExpandLoad
        | OpKind::VecCompressStore
        | OpKind::VecGather
        | OpKind::VecScatter => accesses::masked(op),
        OpKind::VecTransferRead | OpKind::VecTransferWrite => accesses::transfer(op),
        OpKind::VecTypeCast => accesses::type_cast(op),
        OpKind::VecCreateMask => masks::create(op),
        OpKind::VecConstantMask => masks::constant(op),
        OpKind::VecMask => masks::mask(op),
        _ => Ok(()),
    }
}

/// The rules count lanes, which a scalable vector does not tell.
fn has_known_shapes(op: Op<'_>) -> bool {
    let operands = (0..op.uses().len()).map(|n| op.operand_type(n));
    operands.chain(op.results().map(|result| result.ty())).all(|ty| match ty {
        Type::Vector(_) => ty.vector_shape().is_some(),
        _ => !ty.is_unknown(),
    })
}

/// The type of an operand or a result, and where to report it.
struct Typed<'a> {
    op: Op<'a>,
    place: Place,
    ty: &'a Type,
    /// Empty for a scalar too.
    shape: Vec<u64>,
}

impl<'a> Typed<'a> {
    fn operand(op: Op<'a>, index: usize) -> Typed<'a> {
        Typed::new(op, Place::OperandType(index as u32), op.operand_type(index))
    }

    /// The first operand in a slot, if there is one.
    fn in_slot(op: Op<'a>, name: &str) -> Option<Typed<'a>> {
        let slot = op.def().signature().with_role(Role::Operand).find(|slot| slot.name == name)?;
        Some(Typed::operand(op, op.operand_span(slot).next()?))
    }

    fn result(op: Op<'a>) -> Typed<'a> {
        Typed::new(op, Place::ResultType(0), op.result().ty())
    }

    fn new(op: Op<'a>, place: Place, ty: &'a Type) -> Typed<'a> {
        Typed { op, place, ty, shape: ty.vector_shape().unwrap_or_default() }
    }

    fn rank(&self) -> usize {
        self.shape.len()
    }

    fn is_vector(&self) -> bool {
        matches!(self.ty, Type::Vector(_))
    }

    fn element(&self) -> &'a Type {
        if self.is_vector() { self.ty.scalar() } else { self.ty }
    }

    /// Saturates.
    fn lanes(&self) -> u64 {
        self.shape.iter().fold(1, |lanes, &size| size.saturating_mul(lanes))
    }

    fn fail<T>(&self, code: Code, message: impl Into<String>) -> Result<T, Box<Diagnostic>> {
        Err(Box::new(Diagnostic::error(code, self.op.range_of(self.place), message)))
    }

    fn has_dimensions(&self) -> Check {
        if self.rank() > 0 {
            return Ok(());
        }
        self.fail(UNSUPPORTED_TYPE, format!("`{}` needs a vector with a dimension, not `{}`", self.op.name(), self.ty))
    }

    /// `whose` is the type that has `element`.
    fn holds(&self, element: &Type, whose: &Type) -> Check {
        if self.element() == element || !is_spelt_one_way(self.element(), element) {
            return Ok(());
        }
        self.fail(INCONSISTENT_TYPES, format!("`{}` must have the elements of `{whose}`", self.ty))
    }

    fn has_elements_of(&self, other: &Typed<'_>) -> Check {
        self.holds(other.element(), other.ty)
    }

    /// `what` is the subject of "must have type".
    fn is(&self, wanted: &Type, what: &str) -> Check {
        if self.ty == wanted || !is_spelt_one_way(self.element(), wanted.scalar()) {
            return Ok(());
        }
        let range = self.op.range_of(self.place);
        fail(VECTOR_SHAPE, range, format!("{what} must have type `{wanted}`, not `{}`", self.ty))
    }
}

/// A type of another dialect may have two spellings.
fn is_spelt_one_way(a: &Type, b: &Type) -> bool {
    !matches!((a, b), (Type::Opaque(_), Type::Opaque(_)))
}

/// The numbers in the list `name`, of which there must be one for each dimension of `vector`.
fn one_per_dimension(op: Op<'_>, name: &str, vector: &Typed<'_>) -> Result<Vec<i64>, Box<Diagnostic>> {
    let numbers = op.integers(name);
    if numbers.len() != vector.rank() {
        let wanted = counted(vector.rank(), "number");
        let message = format!("for `{}`, this list must have {wanted}, not {}", vector.ty, numbers.len());
        fail(WRONG_COUNT, op.range_of(Place::attr(name)), message)?;
    }
    Ok(numbers)
}

/// Whether `0 <= number < end`.
fn is_below(number: i64, end: u64) -> bool {
    u64::try_from(number).is_ok_and(|number| number < end)
}

/// An `index` counts as it does on the host.
fn bits_of(element: &Type) -> Option<u64> {
    if *element == Type::Index { Some(64) } else { element.width().map(u64::from) }
}
