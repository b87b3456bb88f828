//! An op with its place in the module, for the errors of legalizing and encoding.

use spirl_ir::{Code, Diagnostic, Op, Place};
use spirl_syntax::{TextRange, TextSize};

use crate::trace::OpSpan;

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

    /// The op's place in the file, in which the module starts at `module_start`.
    pub(crate) fn span(self, module_start: TextSize) -> OpSpan {
        OpSpan { whole: self.op.range() + self.offset + module_start, name: self.range(Place::Name) + module_start }
    }

    pub(crate) fn error(self, code: Code, place: Place, message: impl Into<String>) -> Diagnostic {
        let mut error = Diagnostic::error(code, self.range(place), message);
        error.op_start = self.op.range().start() + self.offset;
        error
    }
}
