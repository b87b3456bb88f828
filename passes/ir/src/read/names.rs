//! Which op a name means.

use spirl_syntax::{GreenNodeData, NodeOrToken, SyntaxKind, TextSize};

use super::codes::UNKNOWN_OP;
use super::cursor::Term;
use crate::{Diagnostic, OpKind, closest};

#[derive(Clone, Copy)]
pub(super) enum Named {
    Known(OpKind),
    Opaque,
    /// No op of a dialect that the table has in full, or no name at all.
    Unknown,
}

/// The dialect of a name that has none, which the nearest enclosing op in custom form decides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DefaultDialect {
    Absent,
    Builtin,
    Func,
    /// That of an opaque op.
    Foreign,
}

impl DefaultDialect {
    pub(super) fn inside(op: OpKind) -> DefaultDialect {
        match op {
            OpKind::BuiltinModule => DefaultDialect::Builtin,
            OpKind::FuncFunc => DefaultDialect::Func,
            OpKind::Opaque => DefaultDialect::Foreign,
            _ => DefaultDialect::Absent,
        }
    }

    /// What an op node names, and where in the node its text starts.
    #[inline]
    pub(super) fn name_of(self, op: &GreenNodeData) -> (Named, TextSize) {
        let (mut start, mut is_leading) = (TextSize::new(0), true);
        for token in op.children().map_while(NodeOrToken::into_token) {
            match SyntaxKind::from(token.kind()) {
                SyntaxKind::OpName => return (self.resolve(token.text()), start),
                kind if is_leading && kind.is_trivia() => start += token.text_len(),
                _ => is_leading = false,
            }
        }
        (Named::Unknown, start)
    }

    #[inline]
    pub(super) fn resolve(self, written: &str) -> Named {
        let name = written.trim_matches('"');
        if let Some(kind) = OpKind::named(name) {
            return Named::Known(kind);
        }
        let is_generic = name.len() != written.len();
        match name.split_once('.') {
            // MLIR lets the generic form name SPIR-V instructions that the dialect lacks.
            Some(("spirv", _)) if is_generic => Named::Opaque,
            Some(("spirv" | "func" | "builtin", _)) => Named::Unknown,
            None if name.is_empty() => Named::Unknown,
            None if !is_generic => match self {
                DefaultDialect::Absent => Named::Unknown,
                DefaultDialect::Builtin => self.resolve(&format!("builtin.{name}")),
                DefaultDialect::Func => self.resolve(&format!("func.{name}")),
                DefaultDialect::Foreign if name == "module" => Named::Known(OpKind::BuiltinModule),
                DefaultDialect::Foreign => Named::Opaque,
            },
            _ => Named::Opaque,
        }
    }

    pub(super) fn unknown_op(self, name: Term<'_>) -> Box<Diagnostic> {
        let written = name.text.trim_matches('"');
        let names = || OpKind::all().map(|kind| kind.def().name);
        let lacks_prefix = names().find(|full| full.strip_suffix(written).is_some_and(|prefix| prefix.ends_with('.')));
        let error = Diagnostic::error(UNKNOWN_OP, name.range, format!("there is no op `{written}`"));
        Box::new(
            error.suggesting(
                crate::inside_quotes(name.range, written),
                lacks_prefix.or_else(|| closest(written, names())),
            ),
        )
    }
}
