//! What earlier releases wrote differently in the attributes of the `vector` dialect.

use super::spellings::{Spelling, since, until};
use super::{Release, Releases};
use crate::ops::{Choice, Signature};
use crate::{Attr, OpKind, Type, keys};

pub(crate) const INTEGER_STEP: Spelling = since(23, "a `vector.step` of integers");
pub(crate) const NO_IN_BOUNDS: Spelling = until(18, "a transfer with no `in_bounds`");
pub(crate) const STRAY_DIMENSION: Spelling = until(22, "a dimension that is repeated or that the vector lacks");
pub(crate) const UNLIKE_MASK: Spelling = until(22, "a mask of another shape than its vector");
pub(crate) const LANE_AS_VECTOR: Spelling = until(20, "a vector with no dimensions in place of a lane");
pub(crate) const DEEPER_THAN_MEMREF: Spelling = until(20, "a vector with more dimensions than its memref");

/// A list that was once a plain array of numbers or strings. Only the generic form shows the difference.
pub(crate) struct EarlierList {
    op: OpKind,
    pub(crate) name: &'static str,
    earlier_name: &'static str,
    last_release: u8,
}

const fn list(op: OpKind, name: &'static str, earlier_name: &'static str, last_release: u8) -> EarlierList {
    EarlierList { op, name, earlier_name, last_release }
}

const EARLIER_LISTS: &[EarlierList] = &[
    list(OpKind::VecContract, keys::ITERATOR_TYPES, keys::ITERATOR_TYPES, 15),
    list(OpKind::VecExtract, keys::STATIC_POSITION, "position", 17),
    list(OpKind::VecInsert, keys::STATIC_POSITION, "position", 17),
    list(OpKind::VecTranspose, keys::PERMUTATION, "transp", 17),
    list(OpKind::VecShuffle, keys::MASK, keys::MASK, 19),
    list(OpKind::VecMultiReduction, keys::REDUCTION_DIMS, keys::REDUCTION_DIMS, 19),
    list(OpKind::VecConstantMask, keys::MASK_DIM_SIZES, keys::MASK_DIM_SIZES, 19),
];

impl EarlierList {
    pub(crate) fn of(op: OpKind) -> Option<&'static EarlierList> {
        EARLIER_LISTS.iter().find(|list| list.op == op)
    }

    /// The spelling of an entry and its value in the IR, if the entry is this list.
    pub(crate) fn read(&self, name: &str, value: &Attr) -> Option<(Spelling, Attr)> {
        let earlier = Releases::until(self.last_release);
        if name == self.earlier_name
            && let Some(current) = value.as_array().and_then(|elements| self.typed(elements))
        {
            return Some((Spelling { what: "this list as a plain array", releases: earlier }, current));
        }
        let later = Spelling { what: "this list with a type of its own", releases: Releases::ALL.without(earlier) };
        (name == self.name).then(|| (later, value.clone()))
    }

    fn typed(&self, elements: &[Attr]) -> Option<Attr> {
        if self.op != OpKind::VecContract {
            return elements.iter().map(Attr::as_int).collect::<Option<Vec<_>>>().map(Attr::i64_array);
        }
        let mut iterators = Vec::new();
        for element in elements {
            let word = element.as_string()?;
            let position = Choice::ITERATOR_TYPE.words.iter().position(|each| each == word)?;
            iterators.push(Choice::ITERATOR_TYPE.attr(position));
        }
        Some(Attr::array(iterators))
    }
}

/// The name and the value with which `release` writes an attribute, if that is as a plain array.
pub(super) fn earlier_entry(
    signature: &Signature,
    name: &str,
    value: &Attr,
    release: Release,
) -> Option<(&'static str, Attr)> {
    let list = EARLIER_LISTS.iter().find(|list| {
        release.number() <= list.last_release && list.name == name && std::ptr::eq(signature, list.op.def().signature())
    })?;
    let plain = match value.as_integers() {
        Some(numbers) => Attr::array(numbers.into_iter().map(|number| Attr::Int(number, Type::I64))),
        None => iterator_strings(value),
    };
    Some((list.earlier_name, plain))
}

/// `["parallel", "reduction"]`
pub(crate) fn iterator_strings(iterators: &Attr) -> Attr {
    let words = iterators.as_array().unwrap_or_default().iter().filter_map(|each| Choice::ITERATOR_TYPE.word(each));
    Attr::array(words.map(|word| Attr::String(word.into())))
}
