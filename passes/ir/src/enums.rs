//! The dialect's enumerations, such as storage classes and scopes.
//!
//! Each is a Rust type, for code that means one of them, and an [`EnumKind`], for code that handles
//! them all. An enumerant's word is its number in a SPIR-V binary.

use std::fmt;

/// One of the dialect's enumerations, as a Rust type.
pub trait Enum: Copy {
    const KIND: EnumKind;

    fn from_word(word: u32) -> Option<Self>;

    fn word(self) -> u32;

    fn from_name(name: &str) -> Option<Self> {
        Self::from_word(Self::KIND.word(name)?)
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
}

impl<E: Enum> From<E> for Enumerant {
    fn from(value: E) -> Enumerant {
        Enumerant { kind: E::KIND, word: value.word() }
    }
}

/// The bare name, or names joined by `|`.
impl fmt::Display for Enumerant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_set = self.kind.is_bits() && self.word != 0;
        let matches = |word: u32| if is_set { word & self.word != 0 } else { word == self.word };
        let names = self.kind.cases().iter().filter(|(_, word)| matches(*word));
        for (n, (name, _)) in names.take(if is_set { usize::MAX } else { 1 }).enumerate() {
            write!(f, "{}{name}", if n == 0 { "" } else { "|" })?;
        }
        Ok(())
    }
}

impl EnumKind {
    /// The word of one enumerant.
    pub fn word(self, name: &str) -> Option<u32> {
        self.cases().iter().find(|(each, _)| *each == name).map(|&(_, word)| word)
    }

    /// Whether `word` is an enumerant, or a set of bits that all have names.
    pub fn has(self, word: u32) -> bool {
        let mut words = self.cases().iter().map(|&(_, word)| word);
        if self.is_bits() { words.fold(word, |left, bit| left & !bit) == 0 } else { words.any(|each| each == word) }
    }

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

macro_rules! enums {
    ($($shape:ident $name:ident $mnemonic:literal { $($case:ident = $word:literal $(as $spelling:literal)?,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum EnumKind { $($name,)* }

        impl EnumKind {
            pub const ALL: &[EnumKind] = &[$(EnumKind::$name,)*];

            /// The `scope` of `#spirv.scope<Device>`.
            pub fn mnemonic(self) -> &'static str {
                match self { $(EnumKind::$name => $mnemonic,)* }
            }

            /// Whether enumerants combine with `|`.
            pub fn is_bits(self) -> bool {
                match self { $(EnumKind::$name => stringify!($shape) == "bits",)* }
            }

            /// Each enumerant's name and word.
            pub fn cases(self) -> &'static [(&'static str, u32)] {
                match self { $(EnumKind::$name => &[$((spelling!($case $($spelling)?), $word),)*],)* }
            }
        }

        $(
            enum_type!($shape $name { $($case = $word,)* });

            impl fmt::Display for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    Enumerant::from(*self).fmt(f)
                }
            }
        )*
    };
}

include!("enums/generated.rs");
