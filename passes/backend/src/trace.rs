//! The way back from a binary to the text: the op behind each instruction, and the name behind each id.

use rustc_hash::FxHashMap;
use spirl_ir::{Code, Diagnostic, Op, Place};
use spirl_spv::Word;
use spirl_syntax::{TextRange, TextSize};

/// An op of the module, or of one of its functions.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) op: Op<'a>,
    /// Where the offsets of the op's body count from, in the module.
    pub(crate) offset: TextSize,
}

impl<'a> Site<'a> {
    /// The site of an op in the module's own body. A stub gives way to the op that it stands for.
    pub(crate) fn in_module(op: Op<'a>) -> Site<'a> {
        Site { op: op.resolved(), offset: op.inner().map_or(TextSize::default(), |inner| inner.offset) }
    }

    pub(crate) fn range(self, place: Place) -> TextRange {
        self.op.range_of(place) + self.offset
    }

    pub(crate) fn error(self, code: Code, place: Place, message: impl Into<String>) -> Diagnostic {
        let mut error = Diagnostic::error(code, self.range(place), message);
        error.op_start = self.op.range().start() + self.offset;
        error
    }
}

pub(crate) struct Trace<'a> {
    /// One for each instruction, in order. What ops share, such as a type, belongs to the first of them.
    pub(crate) sites: Vec<Site<'a>>,
    pub(crate) subjects: FxHashMap<Word, Subject<'a>>,
}

/// What an id stands for.
pub(crate) struct Subject<'a> {
    /// As the user would write it: `%sum`, `@main`, `^exit` or `vector<4xf32>`.
    pub(crate) name: String,
    pub(crate) site: Site<'a>,
}
