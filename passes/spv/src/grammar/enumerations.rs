//! The enumerations of the grammar, and their enumerants.

use super::availability::Listed;
use super::{Availability, Enumeration, Operand};
use crate::Word;

/// An enumerant, or one bit of a set.
#[derive(Debug)]
pub struct Case {
    pub word: Word,
    pub name: &'static str,
    /// The names that it had before, mostly those of a vendor's extension.
    pub aliases: &'static [&'static str],
    /// The operands that follow it.
    pub parameters: &'static [Operand],
    listed: Listed,
}

pub(super) const fn case(word: Word, name: &'static str, listed: Listed) -> Case {
    Case { word, name, aliases: &[], parameters: &[], listed }
}

impl Case {
    pub(super) const fn aliases(self, aliases: &'static [&'static str]) -> Case {
        Case { aliases, ..self }
    }

    pub(super) const fn taking(self, parameters: &'static [Operand]) -> Case {
        Case { parameters, ..self }
    }

    pub fn availability(&self) -> Availability {
        self.listed.availability()
    }
}

macro_rules! enumerations {
    ($($kind:ident $name:literal is_bits: $is_bits:literal { $($case:expr,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Enumeration { $($kind,)* }

        impl Enumeration {
            pub const ALL: &[Enumeration] = &[$(Enumeration::$kind,)*];

            /// That of an extended set has the set's name and a dot in front.
            pub fn name(self) -> &'static str {
                match self { $(Enumeration::$kind => $name,)* }
            }

            /// Whether its enumerants are bits, which combine.
            pub fn is_bits(self) -> bool {
                match self { $(Enumeration::$kind => $is_bits,)* }
            }

            /// In the order of their words.
            pub fn cases(self) -> &'static [Case] {
                static CASES: &[&[Case]] = &[$(&[$($case,)*],)*];
                CASES[self as usize]
            }
        }
    };
}

pub(super) use enumerations;

impl Enumeration {
    pub fn case(self, word: Word) -> Option<&'static Case> {
        Some(&self.cases()[self.position(word)?])
    }

    /// The index in [`cases`](Self::cases).
    pub fn position(self, word: Word) -> Option<usize> {
        self.cases().binary_search_by_key(&word, |case| case.word).ok()
    }

    /// By its name or an alias.
    pub fn case_named(self, name: &str) -> Option<&'static Case> {
        self.cases().iter().find(|case| case.name == name || case.aliases.contains(&name))
    }

    /// The operands that follow `word`. Those of a set come in the order of its bits, the lowest first.
    pub fn parameters(self, word: Word) -> impl DoubleEndedIterator<Item = &'static Operand> {
        let is_in_word = move |case: &&Case| if self.is_bits() { case.word & word != 0 } else { case.word == word };
        self.cases().iter().filter(is_in_word).flat_map(|case| case.parameters)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::OperandKind;

    #[test]
    fn an_alias_names_the_same_enumerant() {
        let case = Enumeration::Capability.case_named("StorageUniform16").unwrap();
        assert_eq!((case.word, case.name), (4434, "UniformAndStorageBuffer16BitAccess"));
        assert_eq!(case.availability().extensions, ["SPV_KHR_16bit_storage"]);
    }

    #[test]
    fn parameters_follow_the_bits() {
        let (aligned, available) = (0x2, 0x8);
        let kinds: Vec<_> = Enumeration::MemoryAccess.parameters(available | aligned).map(|each| each.kind).collect();
        assert_eq!(kinds, [OperandKind::Integer, OperandKind::ScopeId]);
    }

    #[test]
    fn every_enumerant_is_found_by_its_word() {
        for &kind in Enumeration::ALL {
            assert!(kind.cases().is_sorted_by(|a, b| a.word < b.word), "{kind:?}");
        }
    }
}
