//! What the forms of the `vector` dialect leave unsaid, and the pieces of them that a template cannot describe.

use smallvec::smallvec;
use spirl_syntax::{SyntaxKind, TextRange};

use crate::ops::Combining;
use crate::ops::vector::{extracted_type, implied_map, outer_product_type, shuffled_type, transfer_mask_type};
use crate::ops::{Choice, Flags};
use crate::read::codes::{INVALID_ATTRIBUTE, INVALID_TYPE, LIMIT};
use crate::read::cursor::{Cursor, Read};
use crate::read::literals::fail;
use crate::read::reader::{Draft, Reader};
use crate::read::releases::Remedy;
use crate::release::vectors::{
    DEEPER_THAN_MEMREF, INTEGER_STEP, LANE_AS_VECTOR, NO_IN_BOUNDS, STRAY_DIMENSION, UNLIKE_MASK,
};
use crate::types::Interned;
use crate::{Attr, Diagnostic, OpKind, Place, Type, closest, keys};

/// The results of a `vector.to_elements` take memory that its text does not.
const MOST_ELEMENTS: u64 = 1 << 10;

impl<'a> Reader<'a> {
    /// Reads the dictionary before the operands of a `vector.contract`, which may be an alias.
    pub(in crate::read) fn contraction(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let first = c.peek();
        let mut entries = if first.kind == SyntaxKind::Hash {
            let Attr::Dict(entries) = self.literals.attr(c)? else {
                return fail(INVALID_ATTRIBUTE, first.range, "expected a dictionary of maps and iterator types");
            };
            entries.iter().map(|(name, value)| (name.clone(), value.clone(), first.range)).collect()
        } else {
            self.literals.entries(c)?
        };
        for (name, value, range) in &mut entries {
            if let Some(words) = value.as_array().filter(|_| name == keys::ITERATOR_TYPES) {
                let iterators: Vec<Attr> = words.iter().map(|word| iterator_type(word, *range)).collect::<Read<_>>()?;
                *value = Attr::array(iterators);
            }
        }
        self.add_attrs(entries, draft)
    }

    /// Supplies the attributes that have defaults, and in custom form the types that follow from others. One that
    /// does not follow gets a stand-in, so that the verifier reaches the cause.
    pub(in crate::read) fn complete_vector(&mut self, draft: &mut Draft<'a>) -> Read<()> {
        match draft.kind {
            OpKind::VecContract | OpKind::VecOuterProduct if draft.attrs.get(keys::KIND).is_none() => {
                draft.attrs.set(keys::KIND, Combining::Add.attr());
            }
            OpKind::VecTransferRead | OpKind::VecTransferWrite => self.complete_transfer(draft)?,
            OpKind::VecLoad | OpKind::VecStore => {
                let (memref, vector, place) = accessed_types(draft);
                let rank = |ty: Option<Type>| Some(ty?.as_shaped()?.shape.as_ref()?.len());
                if rank(memref).zip(rank(vector)).is_some_and(|(memref, vector)| memref < vector) {
                    let range = self.place(draft, place);
                    self.literals.notes.require(DEEPER_THAN_MEMREF, range);
                }
            }
            OpKind::VecInsert => {
                if let Some(value) = draft.operands.first()
                    && value.ty.vector_shape().is_some_and(|shape| shape.is_empty())
                {
                    self.literals.notes.require(LANE_AS_VECTOR, value.range);
                }
            }
            OpKind::VecMultiReduction if has_stray_dimension(draft) => {
                let range = self.place(draft, Place::attr(keys::REDUCTION_DIMS));
                self.literals.notes.require(STRAY_DIMENSION, range);
            }
            OpKind::VecExpandLoad | OpKind::VecCompressStore => {
                // The verifier reports what no release accepts.
                if let [.., mask, vector] = &draft.operands[..]
                    && let (Some(lanes), Some(shape)) = (mask.ty.vector_shape(), vector.ty.vector_shape())
                    && lanes.first() == shape.first()
                    && lanes != shape
                {
                    self.literals.notes.require(UNLIKE_MASK, mask.range);
                }
            }
            OpKind::VecStep if draft.results.first().is_some_and(|ty| ty.scalar().as_int().is_some()) => {
                let range = self.place(draft, Place::ResultType(0));
                self.literals.notes.require(INTEGER_STEP, range);
            }
            _ => {}
        }
        // Earlier releases have no flags on these, and are not to be shown an empty set.
        if matches!(draft.kind, OpKind::VecContract | OpKind::VecMultiReduction)
            && draft.attrs.get(keys::FASTMATH) == Some(&Flags::FAST_MATH.attr(0))
        {
            draft.attrs.remove(keys::FASTMATH);
        }
        if draft.is_generic { Ok(()) } else { self.infer_vector_types(draft) }
    }

    fn infer_vector_types(&mut self, draft: &mut Draft<'a>) -> Read<()> {
        let first = draft.operands.first().map_or(Type::Unknown, |operand| operand.ty.clone());
        let length = |name| draft.attrs.get(name).and_then(Attr::as_integers).map_or(0, |list| list.len());
        match draft.kind {
            OpKind::VecExtract if draft.results[0].is_unknown() => {
                draft.results[0] = extracted_type(&first, length(keys::STATIC_POSITION)).unwrap_or(first);
            }
            OpKind::VecShuffle => draft.results[0] = shuffled_type(&first, length(keys::MASK)).unwrap_or(first),
            OpKind::VecOuterProduct => {
                draft.results[0] = outer_product_type(&first, &draft.operands[1].ty).unwrap_or(first);
                if let Some(accumulator) = draft.operands.get_mut(2) {
                    accumulator.ty = draft.results[0].clone();
                }
            }
            OpKind::VecFromElements => {
                for element in &mut draft.operands {
                    element.ty = draft.results[0].scalar().clone();
                }
            }
            OpKind::VecToElements => {
                let count = first.member_count().unwrap_or(1);
                if count > MOST_ELEMENTS {
                    let message = format!("spirl takes apart vectors of up to {MOST_ELEMENTS} lanes");
                    return fail(LIMIT, self.place(draft, Place::OperandType(0)), message);
                }
                draft.results = smallvec![first.scalar().clone(); count as usize];
            }
            OpKind::VecMask if draft.operands.len() == 2 => {
                let Some(result) = draft.results.first() else {
                    let message = "a value to pass through needs a result, as in `-> vector<4xf32>`";
                    return fail(INVALID_TYPE, draft.operands[1].range, message);
                };
                draft.operands[1].ty = result.clone();
            }
            _ => {}
        }
        Ok(())
    }

    fn complete_transfer(&mut self, draft: &mut Draft<'a>) -> Read<()> {
        let (Some(memref), Some(vector), vector_place) = accessed_types(draft) else { return Ok(()) };
        if !draft.is_generic && draft.attrs.get(keys::PERMUTATION_MAP).is_none() {
            let Some(map) = implied_map(&memref, &vector) else {
                let message = format!("a transfer between `{memref}` and `{vector}` needs a `permutation_map`");
                let is_well_typed = matches!((&memref, &vector), (Type::MemRef(_), Type::Vector(_)));
                return if is_well_typed {
                    fail(INVALID_TYPE, self.place(draft, vector_place), message)
                } else {
                    Ok(())
                };
            };
            draft.attrs.set(keys::PERMUTATION_MAP, Attr::AffineMap(Interned::new(map)));
        }
        let Some(map) = draft.attrs.get(keys::PERMUTATION_MAP).and_then(Attr::as_affine_map).cloned() else {
            return Ok(());
        };
        if draft.attrs.get(keys::IN_BOUNDS).is_none() {
            draft.attrs.set(keys::IN_BOUNDS, Attr::array(map.results.iter().map(|_| Attr::bool(false))));
            if let Some(written) = draft.generic {
                let name = self.place(draft, Place::Name);
                self.literals.notes.note(NO_IN_BOUNDS, name, |_| Remedy::Rewrite(draft.id, written));
            }
        }
        if !draft.is_generic
            && draft.segments().last() == Some(&1)
            && let Some(mask) = draft.operands.last_mut()
        {
            mask.ty = transfer_mask_type(&vector, &map).unwrap_or(Type::Unknown);
        }
        Ok(())
    }

    /// Where a part of the op being read is written, or else its name.
    fn place(&self, draft: &Draft<'a>, place: Place) -> TextRange {
        let marks = &self.body.source.marks[self.body.ops[draft.id].marks.start as usize..];
        marks.iter().find(|mark| mark.place == place).unwrap_or(&marks[0]).range
    }
}

fn has_stray_dimension(draft: &Draft<'_>) -> bool {
    let Some(shape) = draft.operands.first().and_then(|source| source.ty.vector_shape()) else { return false };
    let mut reduced = draft.attrs.get(keys::REDUCTION_DIMS).and_then(Attr::as_integers).unwrap_or_default();
    reduced.sort_unstable();
    reduced.iter().any(|dimension| !(0..shape.len() as i64).contains(dimension))
        || reduced.windows(2).any(|pair| pair[0] == pair[1])
}

/// The memref and the vector of a load, a store or a transfer, and where the vector's type is written.
fn accessed_types(draft: &Draft<'_>) -> (Option<Type>, Option<Type>, Place) {
    let operand = |n: usize| draft.operands.get(n).map(|operand| operand.ty.clone());
    match draft.kind {
        OpKind::VecLoad | OpKind::VecTransferRead => (operand(0), draft.results.first().cloned(), Place::ResultType(0)),
        _ => (operand(1), operand(0), Place::OperandType(0)),
    }
}

/// The custom form has `"parallel"` for `#vector.iterator_type<parallel>`.
fn iterator_type(written: &Attr, range: TextRange) -> Read<Attr> {
    let Some(word) = written.as_string() else { return Ok(written.clone()) };
    let words = Choice::ITERATOR_TYPE.words;
    if let Some(position) = words.iter().position(|each| each == word) {
        return Ok(Choice::ITERATOR_TYPE.attr(position));
    }
    let mut message = format!("an iterator is \"parallel\" or \"reduction\", not \"{word}\"");
    if let Some(likely) = closest(word, words.iter().copied()) {
        message += &format!("; did you mean `{likely}`?");
    }
    Err(Box::new(Diagnostic::error(INVALID_ATTRIBUTE, range, message)))
}
