//! The attributes of kernels' dialects that hold keywords, which a custom form writes bare.

use crate::{Attr, Releases, Type};

/// One of several words.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    /// Empty if the attribute is just the word's position, as an `i32`.
    pub(crate) dialect: &'static str,
    pub(crate) mnemonic: &'static str,
    pub words: &'static [&'static str],
    /// The releases that write `"x"`.
    pub(crate) as_string: Releases,
    /// The releases that write `#gpu<"dim x">`.
    pub(crate) quoted: Releases,
    /// The releases that write `#gpu<dim x>`.
    pub(crate) spaced: Releases,
    /// The releases that write `#gpu.dim<x>`.
    pub(crate) bracketed: Releases,
}

/// Any number of words, as in `#arith.fastmath<nnan,ninf>`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Flags {
    pub(crate) dialect: &'static str,
    pub keyword: &'static str,
    pub words: &'static [&'static str],
    /// The word that stands for all of them.
    pub all: Option<&'static str>,
    pub(crate) separator: &'static str,
}

pub(super) const INT_PREDICATES: &[&str] = &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

impl Choice {
    pub const DIMENSION: Choice = Choice::once_a_string("dim", &["x", "y", "z"]);
    pub const SHUFFLE_MODE: Choice = Choice::once_a_string("shuffle_mode", &["xor", "down", "up", "idx"]);
    pub const ADDRESS_SPACE: Choice = Choice {
        spaced: Releases::NONE,
        bracketed: Releases::ALL,
        ..Choice::new("gpu", "address_space", &["global", "workgroup", "private", "constant"])
    };
    /// The first is the default.
    pub const BARRIER_SCOPE: Choice = Choice {
        spaced: Releases::NONE,
        bracketed: Releases::ALL,
        ..Choice::new("gpu", "barrier_scope", &["workgroup", "subgroup", "cluster"])
    };
    /// These three stand only on ops that have no row.
    const GPU_OTHERS: [Choice; 3] = [
        Choice::new("gpu", "mat_transpose_mode", &["NON_TRANSPOSE", "TRANSPOSE", "CONJUGATE_TRANSPOSE"]),
        Choice::new("gpu", "prune_2to4_spmat_flag", &["NONE", "PRUNE_ONLY", "PRUNE_AND_CHECK"]),
        Choice::new("gpu", "spgemm_work_estimation_or_compute_kind", &["WORK_ESTIMATION", "COMPUTE"]),
    ];
    const MEMORY_SPACE: Choice = Choice { mnemonic: "memory_space", ..Choice::ADDRESS_SPACE };
    // IREE's build of 24 lacks this dialect, and so does not tell whether the older spelling is gone.
    pub const INDEX_PREDICATE: Choice =
        Choice { spaced: Releases::ALL, ..Choice::new("index", "cmp_predicate", INT_PREDICATES) };
    pub const ROUNDING: Choice =
        Choice::new("", "", &["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]);

    pub(super) const fn new(dialect: &'static str, mnemonic: &'static str, words: &'static [&'static str]) -> Choice {
        Choice {
            dialect,
            mnemonic,
            words,
            as_string: Releases::NONE,
            quoted: Releases::NONE,
            spaced: Releases::until(23),
            bracketed: Releases::since(24),
        }
    }

    pub(super) const fn once_a_string(mnemonic: &'static str, words: &'static [&'static str]) -> Choice {
        Choice {
            as_string: Releases::until(13),
            quoted: Releases::between(14, 14),
            spaced: Releases::between(15, 23),
            ..Choice::new("gpu", mnemonic, words)
        }
    }

    pub(crate) fn find(dialect: &str, mnemonic: &str) -> Option<&'static Choice> {
        let all = [
            &Choice::DIMENSION,
            &Choice::SHUFFLE_MODE,
            &Choice::REDUCTION,
            &Choice::BROADCAST,
            &Choice::MMA_ELEMENTWISE,
            &Choice::ADDRESS_SPACE,
            &Choice::MEMORY_SPACE,
            &Choice::BARRIER_SCOPE,
            &Choice::COMBINING_KIND,
            &Choice::ITERATOR_TYPE,
            &Choice::INDEX_PREDICATE,
        ];
        all.into_iter()
            .chain(&Choice::GPU_OTHERS)
            .find(|choice| (choice.dialect, choice.mnemonic) == (dialect, mnemonic))
    }

    pub(crate) fn attr(&'static self, position: usize) -> Attr {
        if self.dialect.is_empty() { Attr::i32(position as i32) } else { Attr::Choice(self, position) }
    }

    /// The word that `attr` holds, if it is an attribute of this kind.
    pub fn word(&self, attr: &Attr) -> Option<&'static str> {
        let position = match *attr {
            Attr::Choice(choice, position) if choice.mnemonic == self.mnemonic => position,
            Attr::Int(position, Type::I32) if self.dialect.is_empty() => position.try_into().ok()?,
            _ => return None,
        };
        self.words.get(position).copied()
    }
}

impl Flags {
    pub const FAST_MATH: Flags = Flags {
        dialect: "arith",
        keyword: "fastmath",
        words: &["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"],
        all: Some("fast"),
        separator: ",",
    };

    pub const OVERFLOW: Flags =
        Flags { dialect: "arith", keyword: "overflow", words: &["nsw", "nuw"], all: None, separator: ", " };

    pub(crate) fn find(dialect: &str, keyword: &str) -> Option<&'static Flags> {
        let all = [&Flags::FAST_MATH, &Flags::OVERFLOW];
        all.into_iter().find(|flags| (flags.dialect, flags.keyword) == (dialect, keyword))
    }

    pub(crate) fn attr(&'static self, bits: u32) -> Attr {
        Attr::Flags(self, bits)
    }

    /// One bit for each of [`words`](Self::words), if `attr` holds these flags.
    pub(crate) fn bits(&self, attr: &Attr) -> Option<u32> {
        match *attr {
            Attr::Flags(flags, bits) if flags.keyword == self.keyword => Some(bits),
            _ => None,
        }
    }

    /// Whether `attr` holds these flags, and `word` is among those set.
    pub fn has(&self, attr: &Attr, word: &str) -> bool {
        let position = self.words.iter().position(|each| *each == word);
        self.bits(attr).zip(position).is_some_and(|(bits, position)| bits >> position & 1 == 1)
    }

    pub(crate) fn all_bits(&self) -> u32 {
        (1 << self.words.len()) - 1
    }
}
