//! The parts of a binary that are not plain words.

use rspirv::binary::Assemble;
use rspirv::dr::{ModuleHeader, Operand};

use crate::{MinorVersion, Word};

/// A literal string, with the NUL that ends it.
pub fn string_words(text: &str) -> Vec<Word> {
    Operand::LiteralString(text.to_owned()).assemble()
}

/// The start of a module whose ids are all below `bound`.
pub fn header_words(version: MinorVersion, bound: Word) -> Vec<Word> {
    // Generator 0 is for tools that Khronos has not given a number.
    let mut header = ModuleHeader { generator: 0, ..ModuleHeader::new(bound) };
    header.set_version(1, version);
    header.assemble()
}
