//! Types and attributes that are kept as text. Their brackets are checked, their aliases expanded, and what is
//! understood within them is read.

use spirl_syntax::{NodeOrToken, SyntaxKind, TextRange, TextSize};

use super::aliases::Meaning;
use super::codes::{INVALID_ATTRIBUTE, INVALID_TYPE, LIMIT, SYNTAX};
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, fail, head_range, is_alias, spirv_mnemonic, within};
use crate::{Attr, Diagnostic, Verbatim, closest};

/// The dialects that have a parser wherever they are used, so that blanks mean nothing in their types and attributes.
/// In any other dialect's, MLIR compares the very text.
#[rustfmt::skip]
const PARSED_DIALECTS: &[&str] = &[
    "acc", "amdgpu", "amx", "arith", "arm_sme", "async", "bufferization", "complex", "dlti", "emitc", "gpu", "index",
    "linalg", "llvm", "mpi", "nvgpu", "nvvm", "omp", "pdl", "ptr", "quant", "rocdl", "shape", "shard", "smt",
    "sparse_tensor", "torch", "tosa", "transform", "ub", "vector", "xegpu", "xevm",
];

/// The builtin types and attributes that can be told by their name wherever they stand.
const BUILTINS: &[&str] = &["memref", "tensor", "vector", "complex", "tuple", "affine_map", "affine_set", "strided"];

/// Types and attributes of the kernel dialects. Some releases have more, so only a name
/// that is nearly one of these is taken for a mistake.
#[rustfmt::skip]
const KERNEL_MNEMONICS: &[(&str, &[&str])] = &[
    ("!gpu", &["async.token", "mma_matrix", "named_barrier"]),
    ("#gpu", &[
        "address_space", "all_reduce_op", "block", "broadcast", "dim", "kernel_metadata", "kernel_table", "lane",
        "loop_dim_map", "mask", "mat_transpose_mode", "memory_space", "mma_element_wise", "object",
        "prune_2to4_spmat_flag", "select_object", "shuffle_mode", "spgemm_work_estimation_or_compute_kind", "thread",
        "warp", "warpgroup",
    ]),
    ("#arith", &["fastmath", "overflow"]),
    ("#vector", &["iterator_type", "kind"]),
    ("#ub", &["poison"]),
];

pub(super) enum OpaquePiece<'t> {
    Token(SyntaxKind, &'t str),
    Literal(Attr),
}

/// Which terms are read as literals. Aliases and symbols always are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// Those that spirl understands.
    Known,
    /// Those that spirl understands and prints just as they are written.
    KnownAsWritten,
    /// None, as the term around them could not be read. Trying each level again would not be linear.
    Nothing,
}

impl Literals<'_> {
    /// A type, an attribute or a dictionary in an opaque op.
    pub(super) fn opaque_pieces<'t>(&mut self, term: Term<'t>) -> Read<Vec<OpaquePiece<'t>>> {
        if is_alias(term) {
            let meaning = self.resolve(term, false)?;
            return Ok(vec![
                self.literal_of(meaning).map_or(OpaquePiece::Token(term.kind, term.text), OpaquePiece::Literal),
            ]);
        }
        let is_spirv = spirv_mnemonic(term.head()).is_some_and(|mnemonic| !mnemonic.is_empty());
        if is_spirv || matches!(term.head(), "affine_map" | "affine_set") {
            let literal = self.unless_broken(term.range, |this| this.attr(&mut Cursor::over(&[term])))?;
            return literal
                .map_or_else(|| self.pieces(term, Reading::Nothing), |it| Ok(vec![OpaquePiece::Literal(it)]));
        }
        self.survey_term(term);
        if term.head().starts_with(['!', '#'])
            && let Some(literal) = self.quiet_literal(term)
        {
            return Ok(vec![OpaquePiece::Literal(literal)]);
        }
        self.pieces(term, Reading::Known)
    }

    /// The text of another dialect's type or attribute.
    pub(super) fn foreign_text(&mut self, term: Term<'_>) -> Read<Verbatim> {
        let dialect = term.head()[1..].split('.').next().unwrap_or_default();
        if dialect.is_empty() {
            return fail(SYNTAX, head_range(term), "expected a dialect's name after this");
        }
        check_mnemonic(term)?;
        let is_parsed = PARSED_DIALECTS.contains(&dialect);
        let pieces = self.pieces(term, if is_parsed { Reading::Known } else { Reading::KnownAsWritten })?;
        self.survey_term(term);
        let mut text = Verbatim::default();
        if is_parsed {
            push_tidied(&mut text, pieces);
        } else {
            for piece in pieces {
                push(&mut text, piece);
            }
        }
        Ok(text)
    }

    /// The text of the builtin attribute `name`, whose `<...>` is in `brackets`.
    pub(super) fn builtin_text(&mut self, name: &str, brackets: Term<'_>) -> Read<Verbatim> {
        within(brackets)?;
        let pieces = self.pieces(brackets, Reading::Nothing)?.into_iter();
        let mut text = Verbatim::from(name.to_owned());
        push_tidied(&mut text, pieces.skip_while(|piece| !matches!(piece, OpaquePiece::Token(SyntaxKind::Less, _))));
        Ok(text)
    }

    fn literal_of(&mut self, meaning: &Meaning) -> Option<Attr> {
        self.met_broken_alias |= *meaning == Meaning::Broken;
        match meaning {
            Meaning::Type(ty) => Some(Attr::Type(ty.clone())),
            Meaning::Attr(attr) => Some(attr.clone()),
            Meaning::Blob(_) | Meaning::Broken => None,
        }
    }

    /// Reads a term that may as well be a dialect's own syntax. Its mistakes and its spellings are not reported.
    fn quiet_literal(&mut self, term: Term<'_>) -> Option<Attr> {
        let notes = self.notes.checkpoint();
        let named_structs = self.named_structs.len();
        let broken_uses = self.broken_uses;
        let literal = self.attr(&mut Cursor::over(&[term])).ok();
        self.notes.restore(notes);
        self.named_structs.truncate(named_structs);
        literal.filter(|_| self.broken_uses == broken_uses)
    }

    fn pieces<'t>(&mut self, term: Term<'t>, reading: Reading) -> Read<Vec<OpaquePiece<'t>>> {
        let mut pieces = Vec::new();
        self.collect(term, reading, self.expansion, &mut pieces)?;
        Ok(pieces)
    }

    /// `expanded` is what [`Literals::expansion`] was before the outermost term.
    fn collect<'t>(
        &mut self,
        term: Term<'t>,
        mut reading: Reading,
        expanded: u64,
        pieces: &mut Vec<OpaquePiece<'t>>,
    ) -> Read<()> {
        let Some(node) = term.node else {
            let literal = match term.kind {
                SyntaxKind::Comment => return Ok(()),
                SyntaxKind::Symbol => self.quiet_literal(term),
                // What looks like an alias may be a dialect's own syntax.
                _ if is_alias(term) => self.lookup(term, false)?.and_then(|meaning| self.literal_of(meaning)),
                _ => None,
            };
            pieces.push(literal.map_or(OpaquePiece::Token(term.kind, term.text), OpaquePiece::Literal));
            return self.check_expansion(term, expanded);
        };
        if reading != Reading::Nothing && (BUILTINS.contains(&term.head()) || spirv_mnemonic(term.head()).is_some()) {
            let literal = self.quiet_literal(term);
            self.check_expansion(term, expanded)?;
            match literal.filter(|literal| reading == Reading::Known || literal.to_string() == node.to_string()) {
                Some(literal) => {
                    pieces.push(OpaquePiece::Literal(literal));
                    return Ok(());
                }
                None => reading = Reading::Nothing,
            }
        }
        check_brackets(term)?;
        let mut offset = term.range.start();
        for child in node.children() {
            let kind = child.kind().into();
            let range = TextRange::at(offset, child.text_len());
            let (text, node) = match child {
                NodeOrToken::Token(token) => (token.text(), None),
                NodeOrToken::Node(node) => ("", Some(node)),
            };
            if offset == term.range.start() && node.is_none() {
                // The `!llvm` of `!llvm<...>` is no alias.
                pieces.push(OpaquePiece::Token(kind, text));
            } else {
                self.collect(Term { kind, range, text, node }, reading, expanded, pieces)?;
            }
            offset = range.end();
        }
        Ok(())
    }

    fn check_expansion(&self, term: Term<'_>, expanded: u64) -> Read<()> {
        /// How much text the aliases in one term may expand to.
        const MOST: u64 = 64 << 20;

        if self.expansion - expanded > MOST {
            return fail(LIMIT, term.range, "the aliases up to here expand to more than 64 MiB");
        }
        Ok(())
    }
}

fn check_mnemonic(term: Term<'_>) -> Read<()> {
    let Some((dialect, written)) = term.head().split_once('.') else { return Ok(()) };
    let Some((_, known)) = KERNEL_MNEMONICS.iter().find(|row| row.0 == dialect) else { return Ok(()) };
    let Some(meant) = closest(written, known.iter().copied()).filter(|&meant| meant != written) else { return Ok(()) };
    let (code, noun) = if dialect.starts_with('!') { (INVALID_TYPE, "type") } else { (INVALID_ATTRIBUTE, "attribute") };
    let error = Diagnostic::error(code, head_range(term), format!("there is no {noun} `{}`", term.head()));
    Err(Box::new(error.suggesting(head_range(term), Some(format!("{dialect}.{meant}")))))
}

/// Checks the brackets that are direct children of a node.
fn check_brackets(term: Term<'_>) -> Read<()> {
    if term.kind == SyntaxKind::TooDeep {
        let message = format!("this is nested more than {} levels deep", spirl_syntax::MAX_DEPTH);
        return fail(LIMIT, TextRange::at(term.range.start(), TextSize::new(1)), message);
    }
    let mut c = Cursor::inside(term);
    let mut open: Vec<Term<'_>> = Vec::new();
    while !c.at(SyntaxKind::Eof) {
        if c.at(SyntaxKind::Invalid) && c.peek().text.starts_with('"') {
            return Err(c.expected("'\"'"));
        }
        let next = c.bump();
        match next.kind {
            // A comparison in an integer set.
            SyntaxKind::Less if !open.is_empty() => {}
            SyntaxKind::Greater if !c.at(SyntaxKind::Eof) => {}
            kind if kind.closer().is_some() => open.push(next),
            kind if open.last().and_then(|last| last.kind.closer()) == Some(kind) => drop(open.pop()),
            SyntaxKind::RParen | SyntaxKind::RBracket | SyntaxKind::RBrace | SyntaxKind::Greater => break,
            _ => {}
        }
    }
    match open.last() {
        Some(last) => fail(SYNTAX, last.range, format!("this '{}' is not closed", last.text)),
        None => Ok(()),
    }
}

fn push(text: &mut Verbatim, piece: OpaquePiece<'_>) {
    match piece {
        OpaquePiece::Token(_, token) => text.push_text(token),
        OpaquePiece::Literal(literal) => text.push_literal(literal),
    }
}

/// With blanks where MLIR prints them, as far as that can be told without the grammar.
fn push_tidied<'t>(text: &mut Verbatim, pieces: impl IntoIterator<Item = OpaquePiece<'t>>) {
    use SyntaxKind::*;
    let mut previous = Less;
    let mut had_blank = false;
    for piece in pieces {
        let kind = if let OpaquePiece::Token(kind, _) = piece { kind } else { Ident };
        if kind == Whitespace {
            had_blank = true;
            continue;
        }
        let has_blank = match (previous, kind) {
            (Less | LParen | LBracket | LBrace, _) | (_, Greater | RParen | RBracket | RBrace | Comma) => false,
            (Comma | Arrow, _) | (_, Arrow) => true,
            (Colon, Question) => true,
            _ => had_blank,
        };
        text.push_text(if has_blank { " " } else { "" });
        push(text, piece);
        (previous, had_blank) = (kind, false);
    }
}
