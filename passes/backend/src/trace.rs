//! The way back from a binary to the text: the op behind each instruction, and the name behind each id.

use rustc_hash::FxHashMap;
use spirl_ir::{Code, Diagnostic};
use spirl_spv::Word;
use spirl_syntax::TextRange;

#[derive(Clone, Debug)]
pub struct Trace {
    pub(crate) module: OpSpan,
    pub(crate) instructions: Vec<OpSpan>,
    pub(crate) subjects: FxHashMap<Word, Subject>,
}

/// Where an op stands in the file. One that compiling added stands where its cause does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpSpan {
    pub whole: TextRange,
    pub name: TextRange,
}

/// What an id stands for.
#[derive(Clone, Debug)]
pub struct Subject {
    /// As the user would write it: `%sum`, `@main`, `^exit` or `vector<4xf32>`.
    pub name: String,
    pub span: OpSpan,
}

impl Trace {
    /// The op behind an instruction, which is counted from 0. What ops share, such as a type, belongs to the first.
    pub fn span_of(&self, instruction: usize) -> Option<OpSpan> {
        self.instructions.get(instruction).copied()
    }

    pub fn subject_of(&self, id: Word) -> Option<&Subject> {
        self.subjects.get(&id)
    }
}

impl OpSpan {
    /// An error at the op's name.
    pub fn error(self, code: Code, message: impl Into<String>) -> Diagnostic {
        let mut error = Diagnostic::error(code, self.name, message);
        error.op_start = self.whole.start();
        error
    }
}
