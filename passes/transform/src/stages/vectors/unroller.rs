//! Takes the operands of an op as [`Vector`]s, and makes pieces and scalars of lanes with as few ops as it can.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirl_ir::attrs::Elements;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, NewOp, Op, OpKind, Type, ValueId, keys};

use super::lanes::{Lane, Point, Shape, Vector};
use super::masks::Masking;
use super::pieces::{Pieces, piece_type, shape_of};
use crate::builder::splat;
use crate::rewrite::{Rewriter, Rewritten, Values};

pub(super) struct Unroller<'a, 'b> {
    pub(super) rw: &'a mut Rewriter<'b>,
    pub(super) pieces: Pieces,
    /// From the `vector.mask` that was around the op.
    pub(super) masking: Option<Masking>,
    /// What was made for this op so far. All of it stands in the op's own block.
    made: FxHashMap<SmallVec<[Lane; 4]>, ValueId>,
}

impl<'a, 'b> Unroller<'a, 'b> {
    pub(super) fn new(rw: &'a mut Rewriter<'b>, pieces: Pieces, masking: Option<Masking>) -> Unroller<'a, 'b> {
        Unroller { rw, pieces, masking, made: FxHashMap::default() }
    }

    pub(super) fn op(&self) -> Op<'_> {
        self.rw.source()
    }

    /// A list among the op's attributes that has no negative number.
    pub(super) fn list(&self, key: &str) -> Point {
        self.op().integers(key).into_iter().map(|number| number as usize).collect()
    }

    pub(super) fn result_shape(&self) -> Rewritten<Shape> {
        shape_of(self.op().result().ty())
    }

    pub(super) fn result_element(&self) -> Type {
        self.op().result().ty().scalar().clone()
    }

    pub(super) fn operand(&mut self, index: usize) -> Rewritten<Vector> {
        self.vector(self.rw.operand(index))
    }

    /// The operand in a slot, if the op has one.
    pub(super) fn slot(&mut self, name: &str) -> Rewritten<Option<Vector>> {
        self.rw.group(name).first().map(|&value| self.vector(value)).transpose()
    }

    pub(super) fn vector(&mut self, value: ValueId) -> Rewritten<Vector> {
        let ty = self.rw.type_of(value);
        let shape = shape_of(&ty)?;
        let pieces = self.rw.parts(value)?;
        Ok(self.joined(&shape, ty.scalar().clone(), &pieces))
    }

    /// The vector that these pieces stand for.
    pub(super) fn joined(&self, shape: &[usize], element: Type, pieces: &[ValueId]) -> Vector {
        let mut lanes = Vec::with_capacity(shape.iter().product());
        for (length, &piece) in self.pieces.lengths(shape).zip(pieces) {
            lanes.extend((0..length as u32).map(|index| Lane { piece, index }));
        }
        Vector { shape: shape.into(), element, lanes }
    }

    pub(super) fn poison(&mut self, shape: &[usize], element: Type) -> Vector {
        let poison = self.rw.emit.value(NewOp::new(OpKind::UbPoison).result(element.clone()));
        Vector::of_scalars(&[], element, [poison]).broadcast(shape)
    }

    pub(super) fn pieces_of(&mut self, vector: &Vector) -> Values {
        let mut rest = &vector.lanes[..];
        let mut pieces = Values::new();
        for length in self.pieces.lengths(&vector.shape) {
            let (lanes, after) = rest.split_at(length);
            pieces.push(self.piece(lanes));
            rest = after;
        }
        pieces
    }

    pub(super) fn scalars(&mut self, vector: &Vector) -> Vec<ValueId> {
        vector.lanes.iter().map(|&lane| self.scalar(lane)).collect()
    }

    pub(super) fn scalar(&mut self, lane: Lane) -> ValueId {
        self.piece(&[lane])
    }

    /// Applies `work` to the corresponding pieces of vectors of one shape.
    pub(super) fn zip<const N: usize>(
        &mut self,
        vectors: [&Vector; N],
        element: &Type,
        mut work: impl FnMut(&mut Rewriter<'_>, [ValueId; N]) -> ValueId,
    ) -> Vector {
        let pieces = vectors.map(|vector| self.pieces_of(vector));
        let results: Values =
            (0..pieces[0].len()).map(|n| work(self.rw, pieces.each_ref().map(|all| all[n]))).collect();
        self.joined(&vectors[0].shape, element.clone(), &results)
    }

    /// Applies a cast of `arith` to each lane.
    pub(super) fn cast(&mut self, kind: OpKind, vector: &Vector, element: &Type) -> Vector {
        if vector.element == *element {
            return vector.clone();
        }
        self.zip([vector], element, |rw, [piece]| {
            let ty = rw.type_of(piece).with_scalar(element.clone());
            rw.cast(kind, piece, &ty)
        })
    }

    /// The lanes of `chosen` where `mask` is set, and else those of `other`.
    pub(super) fn select(&mut self, mask: &Vector, chosen: &Vector, other: &Vector) -> Vector {
        self.zip([mask, chosen, other], &chosen.element, |rw, [mask, chosen, other]| rw.select(mask, chosen, other))
    }

    /// A value with these lanes, which are as many as a piece can have.
    pub(super) fn piece(&mut self, lanes: &[Lane]) -> ValueId {
        if let Some(whole) = self.whole(lanes) {
            return whole;
        }
        let lanes: SmallVec<[Lane; 4]> = lanes.iter().map(|&lane| self.origin(lane)).collect();
        if let Some(known) = self.whole(&lanes).or_else(|| self.made.get(&lanes).copied()) {
            return known;
        }
        let piece = self.new_piece(&lanes);
        self.made.insert(lanes, piece);
        piece
    }

    /// The value that has just these lanes, in this order.
    fn whole(&self, lanes: &[Lane]) -> Option<ValueId> {
        let piece = lanes[0].piece;
        let is_in_order = lanes.iter().zip(0..).all(|(&lane, index)| lane == Lane { piece, index });
        (is_in_order && self.length(piece) == lanes.len()).then_some(piece)
    }

    fn length(&self, piece: ValueId) -> usize {
        self.rw.emit.body.value(piece).ty().as_vector().map_or(1, |(length, _)| length as usize)
    }

    /// Looks through one op that only moves lanes. Those that are made here have looked through theirs.
    fn origin(&self, lane: Lane) -> Lane {
        let value = self.rw.emit.body.value(lane.piece);
        let Some(op) = value.defining_op().filter(|_| self.pieces.is_piece(value.ty())) else { return lane };
        let has_scalars = || !matches!(op.operand_type(0), Type::Vector(_));
        match op.kind() {
            OpKind::VecFromElements => Lane::of(op.uses()[lane.index as usize]),
            OpKind::VecBroadcast if has_scalars() => Lane::of(op.uses()[0]),
            OpKind::VecShuffle if op.operands().all(|operand| self.pieces.is_piece(operand.ty())) => {
                let Ok(index) = u32::try_from(op.integers(keys::MASK)[lane.index as usize]) else { return lane };
                match index.checked_sub(self.length(op.uses()[0]) as u32) {
                    Some(index) => Lane { piece: op.uses()[1], index },
                    None => Lane { piece: op.uses()[0], index },
                }
            }
            _ => lane,
        }
    }

    fn new_piece(&mut self, lanes: &[Lane]) -> ValueId {
        let ty = piece_type(lanes.len(), self.rw.type_of(lanes[0].piece).scalar());
        if let Some(bits) = lanes.iter().map(|&lane| self.constant_bits(lane)).collect::<Option<Vec<u64>>>() {
            return self.constant(&bits, &ty);
        }
        let new = if let [Lane { piece, index }] = *lanes {
            let position = Attr::i64_array([index.into()]);
            NewOp::new(OpKind::VecExtract).operands([piece]).attr(keys::STATIC_POSITION, position)
        } else if lanes.iter().all(|&lane| lane == lanes[0]) {
            NewOp::new(OpKind::VecBroadcast).operands([self.scalar(lanes[0])])
        } else if let Some(shuffle) = self.shuffle(lanes) {
            shuffle
        } else {
            NewOp::new(OpKind::VecFromElements).operands(lanes.iter().map(|&lane| self.scalar(lane)))
        };
        self.rw.emit.value(new.result(ty))
    }

    /// `None` unless the lanes come from one vector or two.
    fn shuffle(&self, lanes: &[Lane]) -> Option<NewOp> {
        let first = lanes[0].piece;
        let second = lanes.iter().map(|lane| lane.piece).find(|&piece| piece != first).unwrap_or(first);
        let has_third = lanes.iter().any(|lane| lane.piece != first && lane.piece != second);
        if has_third || self.length(first) == 1 || self.length(second) == 1 {
            return None;
        }
        let start = |lane: &Lane| if lane.piece == first { 0 } else { self.length(first) as i64 };
        let mask = Attr::i64_array(lanes.iter().map(|lane| start(lane) + i64::from(lane.index)));
        Some(NewOp::new(OpKind::VecShuffle).operands([first, second]).attr(keys::MASK, mask))
    }

    fn constant_bits(&self, lane: Lane) -> Option<u64> {
        let op = self.rw.emit.body.value(lane.piece).defining_op().filter(|op| op.kind() == OpKind::ArithConstant)?;
        match op.attr(keys::VALUE)? {
            &Attr::Int(number, _) => Some(number as u64),
            &Attr::Float(bits, _) => Some(bits),
            Attr::Dense(elements) => elements.bits.get(lane.index as usize).or(elements.bits.first()).copied(),
            _ => None,
        }
    }

    /// A piece with these bits in its lanes.
    pub(super) fn constant(&mut self, bits: &[u64], ty: &Type) -> ValueId {
        let is_splat = bits.iter().all(|&each| each == bits[0]);
        let bits = if is_splat { &bits[..1] } else { bits };
        self.rw.constant(match *ty {
            Type::Vector(_) => Attr::Dense(Interned::new(Elements { ty: ty.clone(), bits: bits.to_vec() })),
            _ => splat(bits[0], ty),
        })
    }
}
