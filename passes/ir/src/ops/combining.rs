//! The ways in which reductions and atomic updates combine two numbers, and the ops of `arith` that do the same.

use super::Choice;
use crate::{Attr, Op, OpKind, Type, keys};

/// How a reduction makes one number of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combining {
    Add,
    Mul,
    MinUi,
    MinSi,
    MinNumF,
    MaxUi,
    MaxSi,
    MaxNumF,
    And,
    Or,
    Xor,
    MinimumF,
    MaximumF,
    MinimumNumF,
    MaximumNumF,
}

impl Combining {
    /// One for each word of [`Choice::COMBINING_KIND`]. The early `minf` and `maxf` keep NaNs, as `arith`'s did.
    const BY_WORD: [Combining; 17] = {
        use Combining::*;
        [
            Add,
            Mul,
            MinUi,
            MinSi,
            MinNumF,
            MaxUi,
            MaxSi,
            MaxNumF,
            And,
            Or,
            Xor,
            MinimumF,
            MaximumF,
            MinimumNumF,
            MaximumNumF,
            MinimumF,
            MaximumF,
        ]
    };

    /// For the keyword of a reduction of `gpu`. The early `min` and `max` do not say how they compare, and have none.
    pub fn named(keyword: &str) -> Option<Combining> {
        let position = Choice::COMBINING_KIND.words.iter().position(|word| *word == keyword)?;
        Some(Combining::BY_WORD[position])
    }

    pub fn attr(self) -> Attr {
        Choice::COMBINING_KIND.attr(self as usize)
    }

    /// Whether it is defined for this type of element.
    pub fn suits(self, element: &Type) -> bool {
        use Combining::*;
        let is_whole = matches!(element, Type::Int(_) | Type::Index);
        let is_float = element.as_float().is_some();
        match self {
            Add | Mul => is_whole || is_float,
            MinUi | MinSi | MaxUi | MaxSi | And | Or | Xor => is_whole,
            MinNumF | MaxNumF | MinimumF | MaximumF | MinimumNumF | MaximumNumF => is_float,
        }
    }

    /// The op of `arith` that combines two elements. `minnumf` may give either zero, so the kinds that pass over
    /// NaN and also order zeros take [one more step](Self::zero_ordering_op).
    pub fn scalar_op(self, element: &Type) -> OpKind {
        let is_float = element.as_float().is_some();
        match self {
            Combining::Add if is_float => OpKind::ArithAddF,
            Combining::Add => OpKind::ArithAddI,
            Combining::Mul if is_float => OpKind::ArithMulF,
            Combining::Mul => OpKind::ArithMulI,
            Combining::MinUi => OpKind::ArithMinUI,
            Combining::MinSi => OpKind::ArithMinSI,
            Combining::MaxUi => OpKind::ArithMaxUI,
            Combining::MaxSi => OpKind::ArithMaxSI,
            Combining::And => OpKind::ArithAndI,
            Combining::Or => OpKind::ArithOrI,
            Combining::Xor => OpKind::ArithXOrI,
            Combining::MinNumF | Combining::MinimumNumF => OpKind::ArithMinNumF,
            Combining::MaxNumF | Combining::MaximumNumF => OpKind::ArithMaxNumF,
            Combining::MinimumF => OpKind::ArithMinimumF,
            Combining::MaximumF => OpKind::ArithMaximumF,
        }
    }

    /// For the kinds that take that step, the op that orders zeros and keeps a NaN.
    pub fn zero_ordering_op(self) -> Option<OpKind> {
        match self {
            Combining::MinimumNumF => Some(OpKind::ArithMinimumF),
            Combining::MaximumNumF => Some(OpKind::ArithMaximumF),
            _ => None,
        }
    }
}

impl Op<'_> {
    /// That of an op of `vector`.
    pub fn combining_kind(self) -> Combining {
        match self.attr(keys::KIND) {
            Some(&Attr::Choice(choice, position)) if *choice == Choice::COMBINING_KIND => Combining::BY_WORD[position],
            _ => Combining::Add,
        }
    }
}

/// The op that a kind of `memref.atomic_rmw`, or of reduction in an `affine.parallel`, applies. `assign` has none.
pub fn update_op(kind: &str) -> Option<OpKind> {
    Some(match kind {
        "addf" => OpKind::ArithAddF,
        "mulf" => OpKind::ArithMulF,
        "maximumf" => OpKind::ArithMaximumF,
        "minimumf" => OpKind::ArithMinimumF,
        "maxnumf" => OpKind::ArithMaxNumF,
        "minnumf" => OpKind::ArithMinNumF,
        "addi" => OpKind::ArithAddI,
        "muli" => OpKind::ArithMulI,
        "andi" => OpKind::ArithAndI,
        "ori" => OpKind::ArithOrI,
        "xori" => OpKind::ArithXOrI,
        "maxs" => OpKind::ArithMaxSI,
        "mins" => OpKind::ArithMinSI,
        "maxu" => OpKind::ArithMaxUI,
        "minu" => OpKind::ArithMinUI,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ops::slots::ATOMIC_KINDS;

    #[test]
    fn each_kind_has_its_own_word() {
        for (kind, word) in Combining::BY_WORD.iter().zip(Choice::COMBINING_KIND.words).take(15) {
            assert_eq!(format!("{kind:?}").to_lowercase(), *word);
            assert_eq!(Choice::COMBINING_KIND.word(&kind.attr()), Some(*word));
        }
    }

    #[test]
    fn each_update_applies_the_op_of_its_name() {
        for kind in ATOMIC_KINDS.iter().filter(|kind| **kind != "assign") {
            let name = update_op(kind).unwrap().def().name;
            assert!(name.starts_with(&format!("arith.{kind}")), "{kind}: {name}");
        }
    }
}
