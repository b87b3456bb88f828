//! Enumerants, in each of the ways that they are written.

use spirl_syntax::{SyntaxKind, TextRange, TextSize};

use super::codes::INVALID_ATTRIBUTE;
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, fail, within};
use super::strings::unquoted;
use crate::enums::{Enum, EnumKind, EnumStyle, Enumerant};
use crate::{Attr, OWN_PREFIX, closest};

impl Literals<'_> {
    #[inline]
    pub(crate) fn enumerant(&mut self, c: &mut Cursor<'_>, kind: EnumKind, style: EnumStyle) -> Read<Enumerant> {
        let term = c.peek();
        let word = match style {
            // A dotted word outside brackets would start the next op.
            EnumStyle::Bare if term.kind == SyntaxKind::String && term.text[1..].starts_with(OWN_PREFIX) => {
                self.quoted(c.bump(), kind)?
            }
            EnumStyle::Bare => self.bare(c, kind)?,
            EnumStyle::Quoted if term.kind == SyntaxKind::String => self.quoted(c.bump(), kind)?,
            EnumStyle::Angled if term.kind == SyntaxKind::Angled && term.head() == "<" => {
                self.angled(&mut within(c.bump())?, kind)?
            }
            _ if term.head().starts_with('#') => self.enumerant_from_attr(c, kind, style)?,
            _ => return Err(expected(c, kind, style)),
        };
        Ok(Enumerant { kind, word })
    }

    /// `#spirv.scope<Device>`, or an alias.
    fn enumerant_from_attr(&mut self, c: &mut Cursor<'_>, kind: EnumKind, style: EnumStyle) -> Read<u32> {
        let range = c.peek().range;
        let broken = self.broken_uses;
        match (self.attr_of_type(c, &crate::Type::None)?, style) {
            (Attr::Enum(found), EnumStyle::Angled) if found.kind == kind => Ok(found.word),
            (Attr::String(text), EnumStyle::Quoted) => self.joined(&text, range, kind),
            _ if broken != self.broken_uses => Ok(kind.cases().first().map_or(0, |&(_, word)| word)),
            _ => fail(INVALID_ATTRIBUTE, range, format!("expected {}", description(kind, style))),
        }
    }

    /// One enumerant's bare name.
    pub(super) fn keyword<E: Enum>(&mut self, c: &mut Cursor<'_>) -> Read<E> {
        let word = self.enumerant_name(c, E::KIND)?;
        E::from_word(word).ok_or_else(|| expected(c, E::KIND, EnumStyle::Bare))
    }

    /// What follows the `<` of `<A|B>` or `<"A|B">`.
    pub(super) fn angled(&mut self, c: &mut Cursor<'_>, kind: EnumKind) -> Read<u32> {
        let word = self.bare_or_quoted(c, kind)?;
        c.expect_text(">")?;
        Ok(word)
    }

    pub(super) fn bare_or_quoted(&mut self, c: &mut Cursor<'_>, kind: EnumKind) -> Read<u32> {
        if c.at(SyntaxKind::String) { self.quoted(c.bump(), kind) } else { self.bare(c, kind) }
    }

    fn bare(&mut self, c: &mut Cursor<'_>, kind: EnumKind) -> Read<u32> {
        let mut word = self.enumerant_name(c, kind)?;
        while kind.is_bits() && c.eat(SyntaxKind::Pipe) {
            word |= self.enumerant_name(c, kind)?;
        }
        Ok(word)
    }

    fn enumerant_name(&mut self, c: &mut Cursor<'_>, kind: EnumKind) -> Read<u32> {
        if !c.at(SyntaxKind::Ident) {
            return Err(expected(c, kind, EnumStyle::Bare));
        }
        let term = c.bump();
        self.word_of(term.text, term.range, term.range, kind)
    }

    fn quoted(&mut self, term: Term<'_>, kind: EnumKind) -> Read<u32> {
        match self.notes.enumerant(kind, &term.text[1..term.text.len() - 1], term.range) {
            Some(word) => Ok(word),
            None => self.joined(&unquoted(term)?, term.range, kind),
        }
    }

    fn joined(&mut self, text: &str, range: TextRange, kind: EnumKind) -> Read<u32> {
        let range_of = |name: &str| {
            let before = &text[..name.as_ptr().addr() - text.as_ptr().addr()];
            TextRange::at(crate::inside_quotes(range, text).start() + TextSize::of(before), TextSize::of(name))
        };
        if !kind.is_bits() || text == "None" {
            return self.word_of(text, range, range_of(text), kind);
        }
        text.split('|').try_fold(0, |all, name| {
            match self.word_of(name.trim(), range, range_of(name.trim()), kind)? {
                0 => fail(INVALID_ATTRIBUTE, range, format!("`{}` stands alone", name.trim())),
                word => Ok(all | word),
            }
        })
    }

    /// `range` is that of the token, and `range_of_name` that of the name in it.
    pub(super) fn word_of(
        &mut self,
        name: &str,
        range: TextRange,
        range_of_name: TextRange,
        kind: EnumKind,
    ) -> Read<u32> {
        if let Some(word) = self.notes.enumerant(kind, name, range) {
            return Ok(word);
        }
        let likely = likely_spelling(name, kind);
        let shown = name.chars().take(100).collect::<String>();
        let mut message = format!("unknown {} `{shown}`", noun(kind));
        if likely.is_none() && kind.cases().len() <= 8 {
            message += &format!("; the choices are `{}`", kind.names().collect::<Vec<_>>().join("`, `"));
        }
        Err(Box::new(
            crate::Diagnostic::error(INVALID_ATTRIBUTE, range, message).suggesting(range_of_name, likely.as_deref()),
        ))
    }
}

/// A name of the grammar may lack its prefix, or be one that MLIR has changed.
fn likely_spelling(written: &str, kind: EnumKind) -> Option<String> {
    let name = written.strip_prefix(OWN_PREFIX).unwrap_or(written);
    let in_grammar = |name| Some(Enumerant { kind, word: kind.word_in_grammar(name)? }.to_string());
    let cases = kind.cases_in_grammar();
    in_grammar(name)
        .or_else(|| closest(name, kind.names()).map(str::to_owned))
        .or_else(|| in_grammar(closest(name, cases.iter().map(|&(name, _)| name))?))
}

fn expected(c: &Cursor<'_>, kind: EnumKind, style: EnumStyle) -> Box<crate::Diagnostic> {
    match style {
        EnumStyle::Quoted => c.expected_as(&description(kind, style), crate::Detail::ExpectedQuoted(kind)),
        _ => c.expected(&description(kind, style)),
    }
}

fn description(kind: EnumKind, style: EnumStyle) -> String {
    let example = kind.names().next().unwrap_or_default();
    let (open, close) = style.delimiters();
    format!("the {}, such as `{open}{example}{close}`", noun(kind))
}

fn noun(kind: EnumKind) -> String {
    match kind {
        EnumKind::Extension => "extension".to_owned(),
        EnumKind::CooperativeMatrixUseKHR => "matrix use".to_owned(),
        EnumKind::CooperativeMatrixLayoutKHR | EnumKind::MatrixLayout => "matrix layout".to_owned(),
        _ => kind.mnemonic().trim_end_matches("_khr").replace('_', " "),
    }
}
