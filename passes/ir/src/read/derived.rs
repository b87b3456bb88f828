//! Reads what is spelt with `spirl.`: the ops that are derived from the grammar, and its enumerations.

use smol_str::SmolStr;
use spirl_spv::{Enumeration, Operands};
use spirl_syntax::SyntaxKind;

use super::codes::{INVALID_ATTRIBUTE, SYNTAX};
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, fail, head_range, integer, symbol, within};
use super::reader::{Draft, Reader};
use super::releases::Remedy;
use super::strings::unquoted;
use super::types::starts_type;
use crate::enums::{EnumKind, Enumerant};
use crate::ops::derived::{ARGUMENTS, Argument, describe, enumeration_for};
use crate::types::{IntType, Signedness};
use crate::{Attr, Diagnostic, OWN_PREFIX, Place, Type, closest, keys};

impl<'a> Reader<'a> {
    /// Whether the arguments are of the right kinds and number is for the verifier to say.
    pub(super) fn instruction(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let Some(instruction) = draft.kind.derivation() else { return Ok(()) };
        let mut expected = Operands::of(instruction);
        let mut arguments = Vec::new();
        let mut is_more = !ends_arguments(c.peek());
        while is_more {
            let start = c.peek().range.start();
            let argument = if c.at(SyntaxKind::Value) {
                self.next_operand(c, draft)?;
                Attr::Unit
            } else {
                let literal = self.literals.argument(c, &expected)?;
                self.mark(Place::Element, c.since(start));
                literal
            };
            Argument::Attr(&argument).take_from(&mut expected);
            arguments.push(argument);
            is_more = c.eat(SyntaxKind::Comma);
        }
        if arguments.len() > draft.operands.len() {
            draft.attrs.set(SmolStr::new_static(ARGUMENTS), Attr::array(arguments));
        }
        if c.eat_text("as") {
            let start = c.peek().range.start();
            draft.attrs.set(SmolStr::new_static(keys::SYM_NAME), Attr::String(symbol(c)?));
            self.mark(Place::attr(keys::SYM_NAME), c.since(start));
        }
        Ok(())
    }

    pub(super) fn typing(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        if draft.operands.is_empty() && !c.at(SyntaxKind::Colon) {
            return Ok(());
        }
        c.expect_text(":")?;
        self.functional_type(c, draft)?;
        if draft.attrs.get(keys::SYM_NAME).is_some() && draft.results.len() == 1 {
            draft.attrs.set(SmolStr::new_static(keys::TYPE), Attr::Type(draft.results.remove(0)));
        }
        Ok(())
    }
}

fn ends_arguments(next: Term<'_>) -> bool {
    matches!(next.kind, SyntaxKind::Eof | SyntaxKind::Colon | SyntaxKind::Braced | SyntaxKind::Region)
        || matches!(next.text, "as" | "loc")
}

impl Literals<'_> {
    /// An argument other than a value.
    fn argument(&mut self, c: &mut Cursor<'_>, expected: &Operands) -> Read<Attr> {
        let (term, operand) = (c.peek(), expected.peek());
        let wanted = || operand.map_or("no more operands".to_owned(), |operand| describe(operand).to_string());
        match term.kind {
            SyntaxKind::Symbol => symbol(c).map(Attr::Symbol),
            SyntaxKind::String => unquoted(c.bump()).map(Attr::String),
            SyntaxKind::Int | SyntaxKind::Minus => {
                Ok(Attr::Int(integer(c, IntType { width: 32, sign: Signedness::Signless })?, Type::I32))
            }
            SyntaxKind::Angled if term.head() == "<" => match operand.and_then(|it| enumeration_for(it.kind)) {
                Some(kind) => grammar_enumerant(c.bump(), kind),
                None => fail(SYNTAX, term.range, format!("expected {}, found an enumerant", wanted())),
            },
            _ if term.head().starts_with('#') => self.attr_of_type(c, &Type::None),
            _ if starts_type(term) => self.ty(c).map(Attr::Type),
            _ => Err(c.expected(&wanted())),
        }
    }

    /// `#spirl.RayFlags<OpaqueKHR>`, of which `name` is the `RayFlags`.
    pub(super) fn derived_attr(&mut self, name: &str, term: Term<'_>) -> Read<Attr> {
        let Some(&kind) = Enumeration::ALL.iter().find(|kind| kind.name() == name) else {
            let likely = closest(name, Enumeration::ALL.iter().map(|kind| kind.name()));
            let likely = likely.map(|likely| format!("#{OWN_PREFIX}{likely}"));
            let message = format!("the grammar has no enumeration `{name}`");
            let error = Diagnostic::error(INVALID_ATTRIBUTE, head_range(term), message);
            return Err(Box::new(error.suggesting(head_range(term), likely.as_deref())));
        };
        self.notes.note_own_spelling(term.head(), head_range(term), |_| Remedy::None);
        grammar_enumerant(term, EnumKind::from_grammar(kind))
    }
}

/// `<A|B>`. What stands around it is spirl's own spelling already, so any name does, with or without the prefix.
fn grammar_enumerant(term: Term<'_>, kind: EnumKind) -> Read<Attr> {
    let c = &mut within(term)?;
    let mut word = grammar_word(c, kind)?;
    while kind.is_bits() && c.eat(SyntaxKind::Pipe) {
        word |= grammar_word(c, kind)?;
    }
    c.expect_text(">")?;
    Ok(Attr::Enum(Enumerant { kind, word }))
}

fn grammar_word(c: &mut Cursor<'_>, kind: EnumKind) -> Read<u32> {
    let noun = kind.in_grammar().map_or("", Enumeration::name);
    let term = c.expect(SyntaxKind::Ident, &format!("the name of a `{noun}`"))?;
    let name = term.text.strip_prefix(OWN_PREFIX).unwrap_or(term.text);
    if let Some(word) = kind.word_in_grammar(name).or_else(|| kind.word(name)) {
        return Ok(word);
    }
    let cases = kind.cases_in_grammar();
    let likely = closest(name, cases.iter().map(|&(name, _)| name));
    let shown: String = name.chars().take(100).collect();
    let error = Diagnostic::error(INVALID_ATTRIBUTE, term.range, format!("`{noun}` has no enumerant `{shown}`"));
    Err(Box::new(error.suggesting(term.range, likely)))
}
