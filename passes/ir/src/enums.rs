//! The enumerations of SPIR-V and of the dialect, such as storage classes and scopes.
//!
//! Each that the dialect has is a Rust type, for code that means one of them. Each is an [`EnumKind`], for code
//! that handles them all. An enumerant's word is its number in a SPIR-V binary. One that no release of MLIR has is
//! spelt with [`OWN_PREFIX`] and its name in the grammar.

use std::fmt;

use spirl_spv::Enumeration;

use crate::OWN_PREFIX;

/// One of the dialect's enumerations, as a Rust type.
pub trait Enum: Copy {
    const KIND: EnumKind;

    fn from_word(word: u32) -> Option<Self>;

    fn word(self) -> u32;

    /// Takes either spelling.
    fn from_name(name: &str) -> Option<Self> {
        Self::from_word(match name.strip_prefix(OWN_PREFIX) {
            Some(name) => Self::KIND.word_in_grammar(name)?,
            None => Self::KIND.word(name)?,
        })
    }
}

/// An enumerant of any enumeration, or a set of bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Enumerant {
    pub kind: EnumKind,
    pub word: u32,
}

impl Enumerant {
    pub fn get<E: Enum>(self) -> Option<E> {
        E::from_word(self.word).filter(|_| self.kind == E::KIND)
    }

    /// Each bit of a set, the lowest first; any other enumerant itself.
    pub fn each_bit(self) -> impl Iterator<Item = Enumerant> {
        let Enumerant { kind, word } = self;
        let first = move |rest: u32| if kind.is_bits() { rest & rest.wrapping_neg() } else { rest };
        let rests = std::iter::successors(Some(word), move |&rest| Some(rest ^ first(rest)).filter(|&rest| rest != 0));
        rests.map(move |rest| Enumerant { kind, word: first(rest) })
    }

    /// What MLIR calls an enumerant or one bit, if any release has it.
    pub fn name_in_mlir(self) -> Option<&'static str> {
        self.kind.cases().iter().find(|&&(_, word)| word == self.word).map(|&(name, _)| name)
    }

    /// What the grammar calls an enumerant or one bit, if it has it.
    pub fn name_in_grammar(self) -> Option<&'static str> {
        match self.get::<Extension>() {
            Some(extension) => Some(extension.identifier()),
            None => Some(self.kind.in_grammar()?.case(self.word)?.name),
        }
    }
}

impl<E: Enum> From<E> for Enumerant {
    fn from(value: E) -> Enumerant {
        Enumerant { kind: E::KIND, word: value.word() }
    }
}

/// The bare name, or names joined by `|`.
impl fmt::Display for Enumerant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (n, bit) in self.each_bit().enumerate() {
            f.write_str(if n == 0 { "" } else { "|" })?;
            match bit.name_in_mlir() {
                Some(name) => f.write_str(name)?,
                None if let Some(name) = bit.name_in_grammar() => write!(f, "{OWN_PREFIX}{name}")?,
                None => write!(f, "{}", bit.word)?,
            }
        }
        Ok(())
    }
}

impl EnumKind {
    /// The word of the enumerant that MLIR calls `name`.
    pub fn word(self, name: &str) -> Option<u32> {
        self.cases().iter().find(|(each, _)| *each == name).map(|&(_, word)| word)
    }

    /// The word of the enumerant that the grammar calls `name`, now or in an earlier revision.
    pub fn word_in_grammar(self, name: &str) -> Option<u32> {
        match self {
            EnumKind::Extension => self.word(name).or_else(|| Some(self.others().iter().find(|it| it.0 == name)?.1)),
            _ => Some(self.in_grammar()?.case_named(name)?.word),
        }
    }

    /// Every enumerant with its name in the grammar.
    pub fn cases_in_grammar(self) -> Vec<(&'static str, u32)> {
        match self.in_grammar() {
            Some(kind) => kind.cases().iter().map(|case| (case.name, case.word)).collect(),
            None if self == EnumKind::Extension => [self.cases(), self.others()].concat(),
            None => Vec::new(),
        }
    }

    /// The spellings of the enumerants that no release of MLIR has.
    pub fn own_spellings(self) -> impl Iterator<Item = String> {
        self.others().iter().map(|(name, _)| format!("{OWN_PREFIX}{name}"))
    }

    /// Whether MLIR has `word` as an enumerant, or as a set of bits that all have names.
    pub fn has(self, word: u32) -> bool {
        let mut words = self.cases().iter().map(|&(_, word)| word);
        if self.is_bits() { words.fold(word, |left, bit| left & !bit) == 0 } else { words.any(|each| each == word) }
    }

    /// MLIR's names.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.cases().iter().map(|&(name, _)| name)
    }
}

/// How an op's custom form writes an enumerant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnumStyle {
    /// `<A|B>`
    Angled,
    /// `"A|B"`
    Quoted,
    /// `A`
    Bare,
}

impl EnumStyle {
    /// What stands before and after the enumerant.
    pub(crate) fn delimiters(self) -> (&'static str, &'static str) {
        match self {
            EnumStyle::Angled => ("<", ">"),
            EnumStyle::Quoted => ("\"", "\""),
            EnumStyle::Bare => ("", ""),
        }
    }
}

macro_rules! spelling {
    ($case:ident) => {
        stringify!($case)
    };
    ($case:ident $spelling:literal) => {
        $spelling
    };
}

macro_rules! enum_type {
    (choice $name:ident { $($case:ident = $word:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(non_camel_case_types, reason = "the names are SPIR-V's")]
        #[repr(u32)]
        pub enum $name { $($case = $word,)* }

        impl $name {
            /// Its name in Rust.
            pub fn identifier(self) -> &'static str {
                match self { $(Self::$case => stringify!($case),)* }
            }
        }

        impl Enum for $name {
            const KIND: EnumKind = EnumKind::$name;

            fn from_word(word: u32) -> Option<Self> {
                match word { $($word => Some(Self::$case),)* _ => None }
            }

            fn word(self) -> u32 {
                self as u32
            }
        }
    };
    (bits $name:ident { $($case:ident = $word:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        #[allow(non_upper_case_globals, reason = "the names are SPIR-V's")]
        impl $name {
            $(pub const $case: Self = Self($word);)*

            /// Whether any bit of `other` is set.
            pub fn has(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl Enum for $name {
            const KIND: EnumKind = EnumKind::$name;

            fn from_word(word: u32) -> Option<Self> {
                Some(Self(word))
            }

            fn word(self) -> u32 {
                self.0
            }
        }
    };
}

macro_rules! counterpart {
    () => {
        None
    };
    ($kind:ident) => {
        Some(Enumeration::$kind)
    };
}

macro_rules! enums {
    ($(
        $shape:ident $name:ident $mnemonic:literal $(of $counterpart:ident)?
        { $($case:ident = $word:literal $(as $spelling:literal)?,)* } and { $($other:ident = $other_word:literal,)* }
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum EnumKind {
            $($name,)*
            /// One that the dialect lacks.
            Derived(Enumeration),
        }

        impl EnumKind {
            /// Those of the dialect.
            pub const ALL: &[EnumKind] = &[$(EnumKind::$name,)*];

            pub fn from_grammar(kind: Enumeration) -> EnumKind {
                match kind { $($(Enumeration::$counterpart => EnumKind::$name,)?)* _ => EnumKind::Derived(kind) }
            }

            pub fn in_grammar(self) -> Option<Enumeration> {
                match self { $(EnumKind::$name => counterpart!($($counterpart)?),)* EnumKind::Derived(kind) => Some(kind) }
            }

            /// The `scope` of `#spirv.scope<Device>`, or the `RayFlags` of `#spirl.RayFlags<OpaqueKHR>`.
            pub fn mnemonic(self) -> &'static str {
                match self { $(EnumKind::$name => $mnemonic,)* EnumKind::Derived(kind) => kind.name() }
            }

            /// Whether enumerants combine with `|`.
            pub fn is_bits(self) -> bool {
                match self {
                    $(EnumKind::$name => stringify!($shape) == "bits",)*
                    EnumKind::Derived(kind) => kind.is_bits(),
                }
            }

            /// The name and word of each enumerant that some release of MLIR has.
            pub fn cases(self) -> &'static [(&'static str, u32)] {
                match self {
                    $(EnumKind::$name => &[$((spelling!($case $($spelling)?), $word),)*],)*
                    EnumKind::Derived(_) => &[],
                }
            }

            /// The other enumerants of one of the dialect's enumerations.
            fn others(self) -> &'static [(&'static str, u32)] {
                match self {
                    $(EnumKind::$name => &[$((stringify!($other), $other_word),)*],)*
                    EnumKind::Derived(_) => &[],
                }
            }
        }

        $(
            enum_type!($shape $name { $($case = $word,)* $($other = $other_word,)* });

            impl fmt::Display for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    Enumerant::from(*self).fmt(f)
                }
            }
        )*
    };
}

include!("enums/generated.rs");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_enumerant_of_the_grammar_has_a_spelling() {
        for &kind in Enumeration::ALL {
            let kind = EnumKind::from_grammar(kind);
            for (name, word) in kind.cases_in_grammar() {
                assert_eq!(kind.word_in_grammar(name), Some(word));
                let is_listed = kind.cases().iter().chain(kind.others()).any(|&(_, each)| each == word);
                assert!(is_listed || matches!(kind, EnumKind::Derived(_)), "run tools/generate-enums for {name}");
            }
        }
    }

    #[test]
    fn what_mlir_lacks_has_the_prefix() {
        assert_eq!(Capability::FMAKHR.to_string(), "spirl.FMAKHR");
        assert_eq!(Extension::from_name("spirl.SPV_KHR_fma"), Some(Extension::SPV_KHR_fma));
        assert_eq!((FPFastMathMode::AllowTransform | FPFastMathMode::NSZ).to_string(), "NSZ|spirl.AllowTransform");
        assert_eq!(Dim::from_name("spirl.2D"), Some(Dim::Dim2D));
    }

    #[test]
    fn only_sets_are_split() {
        let names = |whole: Enumerant| whole.each_bit().map(|bit| bit.to_string()).collect::<Vec<_>>();
        assert_eq!(names((MemorySemantics::Volatile | MemorySemantics::Acquire).into()), ["Acquire", "Volatile"]);
        assert_eq!(names(Scope::Subgroup.into()), ["Subgroup"]);
        assert_eq!(names(Scope::CrossDevice.into()), ["CrossDevice"]);
    }
}
