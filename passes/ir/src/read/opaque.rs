//! Types and attributes that are kept as text. Their brackets are checked and their aliases expanded.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use spirl_syntax::{NodeOrToken, SyntaxKind, TextRange, TextSize};

use super::aliases::Meaning;
use super::codes::{LIMIT, SYNTAX};
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, fail, is_alias, spirv_mnemonic, within};

/// The dialects that have a parser wherever they are used, so that blanks mean nothing in their types and attributes.
/// In any other dialect's, MLIR compares the very text.
#[rustfmt::skip]
const PARSED_DIALECTS: &[&str] = &[
    "acc", "amdgpu", "amx", "arith", "arm_sme", "async", "bufferization", "complex", "dlti", "emitc", "gpu", "index",
    "linalg", "llvm", "mpi", "nvgpu", "nvvm", "omp", "pdl", "ptr", "quant", "rocdl", "shape", "shard", "smt",
    "sparse_tensor", "torch", "tosa", "transform", "ub", "vector", "xegpu", "xevm",
];

/// A token, or the text that an alias expands to.
type Piece<'t> = (SyntaxKind, Cow<'t, str>);

impl Literals<'_> {
    /// The text of a type, attribute or dictionary in an opaque op, with aliases expanded.
    pub(crate) fn expanded_alias(&mut self, term: Term<'_>) -> Read<String> {
        if is_alias(term) {
            let meaning = self.resolve(term, false)?;
            return Ok(self.text_of(meaning).unwrap_or_else(|| term.text.to_owned()));
        }
        if let Some(mnemonic) = spirv_mnemonic(term.head()).filter(|mnemonic| !mnemonic.is_empty()) {
            let is_type = term.head().starts_with('!');
            self.unless_broken(term.range, |this| match is_type {
                true => this.spirv_type(mnemonic, term).map(drop),
                false => this.spirv_attr(mnemonic, term).map(drop),
            })?;
        } else {
            self.survey_term(term);
        }
        Ok(self.pieces(term)?.into_iter().map(|(_, text)| text).collect())
    }

    /// The text of another dialect's type or attribute.
    pub(super) fn foreign_text(&mut self, term: Term<'_>) -> Read<String> {
        let dialect = term.head()[1..].split('.').next().unwrap_or_default();
        if dialect.is_empty() {
            return fail(SYNTAX, super::literals::head_range(term), "expected a dialect's name after this");
        }
        let pieces = self.pieces(term)?;
        self.survey_term(term);
        Ok(if PARSED_DIALECTS.contains(&dialect) {
            tidied(&pieces)
        } else {
            pieces.into_iter().map(|(_, text)| text).collect()
        })
    }

    /// The text of the builtin attribute `name`, whose `<...>` is in `brackets`.
    pub(super) fn builtin_text(&mut self, name: &str, brackets: Term<'_>) -> Read<String> {
        within(brackets)?;
        let pieces = self.pieces(brackets)?;
        let pieces = &pieces[pieces.iter().position(|(kind, _)| *kind == SyntaxKind::Less).unwrap_or_default()..];
        Ok(name.to_owned() + &if name.starts_with("affine") { affine(pieces) } else { tidied(pieces) })
    }

    fn text_of(&mut self, meaning: &Meaning) -> Option<String> {
        self.met_broken_alias |= *meaning == Meaning::Broken;
        match meaning {
            Meaning::Type(ty) => Some(ty.to_string()),
            Meaning::Attr(attr) => Some(attr.to_string()),
            Meaning::Broken => None,
        }
    }

    fn pieces<'t>(&mut self, term: Term<'t>) -> Read<Vec<Piece<'t>>> {
        let mut pieces = Vec::new();
        self.collect(term, self.expansion, &mut pieces)?;
        Ok(pieces)
    }

    /// `expanded` is what [`Literals::expansion`] was before the outermost term.
    fn collect<'t>(&mut self, term: Term<'t>, expanded: u64, pieces: &mut Vec<Piece<'t>>) -> Read<()> {
        /// How much text the aliases in one term may expand to.
        const MOST: u64 = 64 << 20;

        let Some(node) = term.node else {
            // What looks like an alias may be a dialect's own syntax.
            let meaning = if is_alias(term) { self.lookup(term, false)? } else { None };
            if self.expansion - expanded > MOST {
                return fail(LIMIT, term.range, "the aliases up to here expand to more than 64 MiB");
            }
            let text = meaning.and_then(|meaning| self.text_of(meaning)).map_or(term.text.into(), Cow::Owned);
            if term.kind != SyntaxKind::Comment {
                pieces.push((term.kind, text));
            }
            return Ok(());
        };
        check_brackets(term)?;
        let mut offset = term.range.start();
        for child in node.children() {
            let (kind, range) = (child.kind().into(), TextRange::at(offset, child.text_len()));
            let (text, node) = match child {
                NodeOrToken::Token(token) => (token.text(), None),
                NodeOrToken::Node(node) => ("", Some(node)),
            };
            if offset == term.range.start() && node.is_none() {
                // The `!llvm` of `!llvm<...>` is no alias.
                pieces.push((kind, text.into()));
            } else {
                self.collect(Term { kind, range, text, node }, expanded, pieces)?;
            }
            offset = range.end();
        }
        Ok(())
    }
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

/// The text with blanks where MLIR prints them, as far as that can be told without the grammar.
fn tidied(pieces: &[Piece<'_>]) -> String {
    use SyntaxKind::*;
    let (mut text, mut previous, mut had_blank) = (std::string::String::new(), Less, false);
    for (kind, piece) in pieces {
        if *kind == Whitespace {
            had_blank = true;
            continue;
        }
        let has_blank = match (previous, *kind) {
            (Less | LParen | LBracket | LBrace, _) | (_, Greater | RParen | RBracket | RBrace | Comma) => false,
            (Comma | Arrow, _) | (_, Arrow) => true,
            (Colon, Question) => true,
            _ => had_blank,
        };
        text.extend([if has_blank { " " } else { "" }, piece]);
        (previous, had_blank) = (*kind, false);
    }
    text
}

/// An affine map or set, with MLIR's blanks and its names for dimensions and symbols.
fn affine(pieces: &[Piece<'_>]) -> String {
    use SyntaxKind::*;
    let mut names: FxHashMap<&str, std::string::String> = FxHashMap::default();
    let (mut text, mut previous, mut is_glued) = (std::string::String::new(), Less, true);
    let (mut declaring, mut count) = (Some('d'), 0);
    for (kind, piece) in pieces.iter().filter(|(kind, _)| *kind != Whitespace) {
        match (*kind, declaring) {
            (Arrow | Colon, _) => declaring = None,
            (LBracket, Some(_)) => (declaring, count) = (Some('s'), 0),
            (Ident, Some(letter)) => {
                names.insert(piece, format!("{letter}{count}"));
                count += 1;
            }
            _ => {}
        }
        // After an operand, a word is `mod` or the like, even if a symbol has that name too.
        let follows_operand = matches!(previous, Ident | Int | RParen);
        let name = names.get(&**piece).filter(|_| !follows_operand);
        let is_tight = match *kind {
            RParen | RBracket | LBracket | Comma => true,
            Greater => text.ends_with(')'),
            Equal => matches!(previous, Greater | Less | Equal),
            _ => false,
        };
        text.extend([if is_glued || is_tight { "" } else { " " }, name.map_or(&**piece, |name| name)]);
        let is_sign = *kind == Minus && !follows_operand;
        is_glued = is_sign || matches!(*kind, Less | LParen | LBracket);
        previous = if *kind == Ident && name.is_none() { Star } else { *kind };
    }
    text
}

pub(super) fn is_identity_map(text: &str) -> bool {
    let sides = text.strip_prefix("affine_map<").and_then(|rest| rest.strip_suffix('>')?.split_once(" -> "));
    sides.is_some_and(|(dimensions, results)| dimensions == results)
}
