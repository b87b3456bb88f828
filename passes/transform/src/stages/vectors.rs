//! The stage that turns vectors of any length and rank into those that SPIR-V has.
//!
//! A vector becomes its [`pieces`]. Ops that compute work on whole pieces, ops that rearrange only say where each of
//! their [`lanes`] comes from, and an access becomes one `memref` op for each element. The only `vector` ops that are
//! left build, take apart or shuffle a piece.

mod bitcast;
mod contractions;
mod elementwise;
mod gathers;
mod lanes;
mod masks;
mod memory;
mod memrefs;
mod permutations;
mod pieces;
mod positions;
mod reductions;
#[cfg(test)]
mod tests;
mod transfers;
mod unroller;

use rustc_hash::FxHashMap;
use spirl_ir::memrefs::Mixed;
use spirl_ir::ops::Family;
use spirl_ir::{Body, Op, OpId, OpKind, Type, keys};

use self::masks::Masking;
use self::pieces::Pieces;
use self::unroller::Unroller;
use crate::context::Context;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, rewrite_all};

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let pieces = Pieces::on(&cx.target(module.root()));
    memrefs::spread_elements(module, cx, pieces)?;
    rewrite_all(module, cx, &mut Vectors { pieces, masked: FxHashMap::default() }, Some(&pieces))
}

struct Vectors {
    pieces: Pieces,
    /// The ops that were taken out of a `vector.mask`, until their turn comes.
    masked: FxHashMap<OpId, Masking>,
}

impl Patterns for Vectors {
    fn matches(&self, op: Op<'_>) -> bool {
        match op.kind() {
            OpKind::MemRefLoad => is_unlike_element(op.result().ty(), op.operand_type(0)),
            OpKind::MemRefStore => is_unlike_element(op.operand_type(0), op.operand_type(1)),
            _ if op.family() == Family::Vector => !self.is_final(op),
            _ => elementwise::is_elementwise(op) && op.results().any(|result| self.pieces.cuts(result.ty())),
        }
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        if rw.source().kind() == OpKind::VecMask {
            return masks::unwrap(rw, &mut self.masked);
        }
        let masking = self.masked.remove(&rw.op);
        let u = &mut Unroller::new(rw, self.pieces, masking);
        let results = match u.op().kind() {
            OpKind::ArithConstant => return elementwise::constant(u),
            OpKind::VecFma => return elementwise::apply(u, OpKind::MathFma),
            OpKind::VecStep => vec![elementwise::step(u)?],
            OpKind::VecBitcast => vec![bitcast::bitcast(u)?],

            OpKind::VecBroadcast | OpKind::VecSplat => vec![permutations::broadcast(u)?],
            OpKind::VecShapeCast => vec![permutations::shape_cast(u)?],
            OpKind::VecTranspose => vec![permutations::transpose(u)?],
            OpKind::VecShuffle => vec![permutations::shuffle(u)?],
            OpKind::VecInterleave => vec![permutations::interleave(u)?],
            OpKind::VecDeinterleave => permutations::deinterleave(u)?,
            OpKind::VecExtractSlice => vec![permutations::extract_slice(u)?],
            OpKind::VecInsertSlice => vec![permutations::insert_slice(u)?],
            OpKind::VecFromElements => vec![permutations::from_elements(u)?],
            OpKind::VecToElements => permutations::to_elements(u)?,
            OpKind::VecExtract | OpKind::VecExtractElement => vec![positions::extract(u)?],
            OpKind::VecInsert | OpKind::VecInsertElement => vec![positions::insert(u)?],

            OpKind::VecCreateMask | OpKind::VecConstantMask => vec![masks::create(u)?],
            OpKind::VecReduction | OpKind::VecMultiReduction => vec![reductions::reduce(u)?],
            OpKind::VecScan => reductions::scan(u)?,
            OpKind::VecContract => vec![contractions::contract(u)?],
            OpKind::VecOuterProduct => vec![contractions::outer_product(u)?],

            OpKind::MemRefLoad | OpKind::VecLoad | OpKind::VecMaskedLoad => vec![transfers::load(u)?],
            OpKind::MemRefStore | OpKind::VecStore | OpKind::VecMaskedStore => transfers::store(u)?,
            OpKind::VecTransferRead => vec![transfers::read(u)?],
            OpKind::VecTransferWrite => transfers::write(u)?,
            OpKind::VecGather | OpKind::VecExpandLoad => vec![gathers::gather(u)?],
            OpKind::VecScatter | OpKind::VecCompressStore => gathers::scatter(u)?,

            _ if u.op().family() == Family::Vector => return Err("spirl has no conversion for it".to_owned()),
            kind => return elementwise::apply(u, kind),
        };
        Ok(Replacement::Results(results.iter().map(|result| u.pieces_of(result)).collect()))
    }
}

impl Vectors {
    /// Whether an op is one of those that the last conversion takes.
    fn is_final(&self, op: Op<'_>) -> bool {
        let is_piece = |ty: &Type| self.pieces.is_piece(ty);
        let is_scalar = |ty: &Type| !matches!(ty, Type::Vector(_));
        let is_one_lane = || matches!(op.vector_position()[..], [Mixed::Known(0..) | Mixed::Given(_)]);
        match op.kind() {
            OpKind::VecYield => true,
            OpKind::VecExtract => is_piece(op.operand_type(0)) && is_scalar(op.result().ty()) && is_one_lane(),
            OpKind::VecInsert => is_piece(op.result().ty()) && is_scalar(op.operand_type(0)) && is_one_lane(),
            OpKind::VecFromElements | OpKind::VecBroadcast => {
                is_piece(op.result().ty()) && is_scalar(op.operand_type(0))
            }
            OpKind::VecShuffle => {
                [op.operand_type(0), op.operand_type(1), op.result().ty()].into_iter().all(is_piece)
                    && op.integers(keys::MASK).iter().all(|&lane| lane >= 0)
            }
            // A narrower element may be held in a word.
            OpKind::VecBitcast => {
                let has_words = |ty: &Type| is_piece(ty) && ty.scalar().width() >= Some(32);
                has_words(op.operand_type(0)) && has_words(op.result().ty())
            }
            _ => false,
        }
    }
}

/// Whether a value that is loaded or stored is not what its memref holds, as [`memrefs`] has changed that.
fn is_unlike_element(value: &Type, memref: &Type) -> bool {
    matches!(value, Type::Vector(_)) && memref.as_shaped().is_some_and(|memref| memref.element != *value)
}
