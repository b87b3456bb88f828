//! The attributes of other dialects that a custom form writes as keywords. The IR holds them as MLIR prints them.

use crate::types::Interned;
use crate::{Attr, Type};

/// One of several words.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    /// The `gpu` and the `dim` of `#gpu<dim x>`. Without them, the attribute is the word's position, as an `i32`.
    pub(super) name: Option<(&'static str, &'static str)>,
    pub words: &'static [&'static str],
}

/// Any number of words, as in `fastmath<nnan,ninf>`.
#[derive(Debug, PartialEq, Eq)]
pub struct Flags {
    pub keyword: &'static str,
    pub words: &'static [&'static str],
    /// The word that stands for all of them.
    pub(super) all: Option<&'static str>,
    pub(super) separator: &'static str,
}

const FLAGS_PREFIX: &str = "#arith.";

fn from_text(text: String) -> Attr {
    Attr::Opaque(Interned::new((text, None)))
}

fn text_of(attr: &Attr) -> Option<&str> {
    if let Attr::Opaque(opaque) = attr { opaque.1.is_none().then_some(&opaque.0) } else { None }
}

impl Choice {
    pub(crate) fn attr(&self, position: usize) -> Attr {
        match self.name {
            Some((dialect, mnemonic)) => from_text(format!("#{dialect}<{mnemonic} {}>", self.words[position])),
            None => Attr::i32(position as i32),
        }
    }

    /// The same as `#gpu.dim<x>`, which is how later releases spell it.
    pub(crate) fn dotted_attr(&self, position: usize) -> Option<Attr> {
        let (dialect, mnemonic) = self.name?;
        Some(from_text(format!("#{dialect}.{mnemonic}<{}>", self.words[position])))
    }

    pub(crate) fn position(&self, attr: &Attr) -> Option<usize> {
        let word = self.word(attr)?;
        self.words.iter().position(|&each| each == word)
    }

    pub(crate) fn word(&self, attr: &Attr) -> Option<&'static str> {
        match (self.name, attr) {
            (Some((dialect, mnemonic)), _) => {
                let inside = text_of(attr)?.strip_prefix('#')?.strip_prefix(dialect)?.strip_prefix('<')?;
                let written = inside.strip_prefix(mnemonic)?.strip_prefix(' ')?.strip_suffix('>')?;
                self.words.iter().copied().find(|word| *word == written)
            }
            (None, Attr::Int(position, ty)) if *ty == Type::I32 => {
                self.words.get(usize::try_from(*position).ok()?).copied()
            }
            (None, _) => None,
        }
    }
}

impl Flags {
    /// One bit for each of [`words`](Self::words), from text such as `fastmath<nnan, ninf>`.
    pub(crate) fn parse(&self, text: &str) -> Option<u32> {
        let list = text.strip_prefix(self.keyword)?.strip_prefix('<')?.strip_suffix('>')?;
        list.split(',').map(str::trim).try_fold(0, |bits, word| match word {
            "none" => Some(bits),
            _ if Some(word) == self.all => Some(self.all_bits()),
            _ => Some(bits | 1 << self.words.iter().position(|each| *each == word)?),
        })
    }

    pub(crate) fn bits(&self, attr: &Attr) -> Option<u32> {
        self.parse(Flags::custom_text(attr)?)
    }

    pub(crate) fn attr(&self, bits: u32) -> Attr {
        let set = self.words.iter().enumerate().filter(|(n, _)| bits >> n & 1 == 1).map(|(_, word)| *word);
        let list = match self.all {
            _ if bits == 0 => "none".to_owned(),
            Some(all) if bits == self.all_bits() => all.to_owned(),
            _ => set.collect::<Vec<_>>().join(self.separator),
        };
        from_text(format!("{FLAGS_PREFIX}{}<{list}>", self.keyword))
    }

    /// Whether `attr` holds these flags, and `word` is among those set.
    pub fn has(&self, attr: &Attr, word: &str) -> bool {
        let position = self.words.iter().position(|each| *each == word);
        self.bits(attr).zip(position).is_some_and(|(bits, position)| bits >> position & 1 == 1)
    }

    pub(crate) fn custom_text(attr: &Attr) -> Option<&str> {
        text_of(attr)?.strip_prefix(FLAGS_PREFIX)
    }

    fn all_bits(&self) -> u32 {
        (1 << self.words.len()) - 1
    }

    pub const FAST_MATH: Flags = Flags {
        keyword: "fastmath",
        words: &["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"],
        all: Some("fast"),
        separator: ",",
    };

    pub const OVERFLOW: Flags = Flags { keyword: "overflow", words: &["nsw", "nuw"], all: None, separator: ", " };
}
