//! A binary as it lies in memory: a header, and a run of instructions.

use std::fmt;

use rspirv::spirv::MAGIC_NUMBER;

use crate::{Instruction, InstructionSet, MinorVersion, Word};

const HEADER_WORDS: usize = 5;

/// Words that divide into a header and whole instructions. Nothing more is known to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlatModule {
    words: Vec<Word>,
    /// The offset of each instruction.
    starts: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub version: MinorVersion,
    pub generator: Word,
    /// Every id is below this.
    pub bound: Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlatInstruction<'a> {
    /// In words, from the start of the module.
    pub offset: usize,
    /// A number, as it may be newer than [`Opcode`](crate::Opcode).
    pub opcode: Word,
    /// All words but the first, so with the result and its type.
    pub operands: &'a [Word],
}

/// Why words are no module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    NoHeader,
    TooLong,
    EmptyInstruction { offset: usize },
    CutShort { offset: usize },
}

impl FlatModule {
    pub fn from_words(words: Vec<Word>) -> Result<FlatModule, Malformed> {
        if words.len() < HEADER_WORDS || words[0] != MAGIC_NUMBER {
            return Err(Malformed::NoHeader);
        }
        let mut starts = Vec::new();
        let mut offset = HEADER_WORDS;
        while let Some(&first) = words.get(offset) {
            let length = (first >> 16) as usize;
            if length == 0 {
                return Err(Malformed::EmptyInstruction { offset });
            }
            if length > words.len() - offset {
                return Err(Malformed::CutShort { offset });
            }
            starts.push(u32::try_from(offset).map_err(|_| Malformed::TooLong)?);
            offset += length;
        }
        Ok(FlatModule { words, starts })
    }

    pub fn header(&self) -> Header {
        Header { version: (self.words[1] >> 8) as MinorVersion, generator: self.words[2], bound: self.words[3] }
    }

    pub fn instructions(&self) -> impl ExactSizeIterator<Item = FlatInstruction<'_>> + DoubleEndedIterator + Clone {
        self.starts.iter().map(|&start| self.at(start))
    }

    /// By its place among the [`instructions`](Self::instructions).
    #[inline]
    pub fn instruction(&self, index: usize) -> Option<FlatInstruction<'_>> {
        Some(self.at(*self.starts.get(index)?))
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The contents of a `.spv` file, in little-endian order.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    #[inline]
    fn at(&self, start: u32) -> FlatInstruction<'_> {
        let offset = start as usize;
        let first = self.words[offset];
        FlatInstruction {
            offset,
            opcode: first & 0xffff,
            operands: &self.words[offset + 1..offset + (first >> 16) as usize],
        }
    }
}

impl FlatInstruction<'_> {
    /// `None` if the opcode is newer than the grammar.
    pub fn in_grammar(self) -> Option<&'static Instruction> {
        InstructionSet::Core.instruction(self.opcode)
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Malformed::NoHeader => f.write_str("this does not start with the header of a SPIR-V module"),
            Malformed::TooLong => write!(f, "a module has at most {} words", u32::MAX),
            Malformed::EmptyInstruction { offset } => write!(f, "the instruction at word {offset} has a length of 0"),
            Malformed::CutShort { offset } => write!(f, "the module ends within the instruction at word {offset}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::header_words;

    fn module(instructions: &[Word]) -> Result<FlatModule, Malformed> {
        FlatModule::from_words([&header_words(3, 7), instructions].concat())
    }

    #[test]
    fn instructions_are_found_by_their_place() {
        let module = module(&[0x0002_0011, 1, 0x0003_000e, 0, 1]).unwrap();
        assert_eq!(module.header(), Header { version: 3, generator: 0, bound: 7 });
        let names: Vec<_> = module.instructions().map(|each| each.in_grammar().unwrap().name).collect();
        assert_eq!(names, ["Capability", "MemoryModel"]);
        assert_eq!(module.instruction(1), Some(FlatInstruction { offset: 7, opcode: 14, operands: &[0, 1] }));
        assert_eq!(module.instruction(2), None);
    }

    #[test]
    fn no_length_is_trusted() {
        assert_eq!(FlatModule::from_words(vec![MAGIC_NUMBER]), Err(Malformed::NoHeader));
        assert_eq!(module(&[0x0000_0011]), Err(Malformed::EmptyInstruction { offset: 5 }));
        assert_eq!(module(&[0x0002_0011, 1, 0xffff_000e]), Err(Malformed::CutShort { offset: 7 }));
    }
}
