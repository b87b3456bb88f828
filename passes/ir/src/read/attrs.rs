//! Builtin attributes, and the way into every other attribute.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_syntax::{SyntaxKind, TextRange};

use super::affine::{affine_map, integer_set, strided};
use super::aliases::Meaning;
use super::codes::{INVALID_ATTRIBUTE, SYNTAX};
use super::cursor::{Cursor, Read};
use super::literals::{Literals, builtin_brackets, fail, in_short_form, is_alias, spirv_mnemonic, within};
use super::numbers::{Number, natural};
use super::strings::{bytes, symbol, unquoted};
use super::types::starts_type;
use crate::attrs::{OpaqueAttr, OpaqueKind};
use crate::print::QuotedBytes;
use crate::types::Interned;
use crate::{Attr, Diagnostic, Type, Verbatim};

impl Literals<'_> {
    /// An attribute, with its `: type` if it takes one.
    #[inline]
    pub(crate) fn attr(&mut self, c: &mut Cursor<'_>) -> Read<Attr> {
        self.any_attr(c, None)
    }

    /// An attribute whose type is known, and so not written.
    #[inline]
    pub(crate) fn attr_of_type(&mut self, c: &mut Cursor<'_>, ty: &Type) -> Read<Attr> {
        self.any_attr(c, Some(ty))
    }

    /// The entries of `{a = 1, b}` or `<{a = 1, b}>`, each with its range.
    pub(crate) fn entries(&mut self, c: &mut Cursor<'_>) -> Read<Vec<(SmolStr, Attr, TextRange)>> {
        let term = c.peek();
        if term.kind == SyntaxKind::Angled && term.head() == "<" {
            let c = &mut within(c.bump())?;
            let entries = self.dictionary(c)?;
            c.expect_text(">")?;
            return Ok(entries);
        }
        self.dictionary(c)
    }

    fn dictionary(&mut self, c: &mut Cursor<'_>) -> Read<Vec<(SmolStr, Attr, TextRange)>> {
        // Only outermost braces are a node.
        if c.at(SyntaxKind::Braced) || c.at(SyntaxKind::Region) {
            return self.dictionary(&mut Cursor::inside(c.bump()));
        }
        let term = c.expect(SyntaxKind::LBrace, "'{'")?;
        let mut entries = Vec::new();
        self.nested(term.range, |this| c.list("}", |c| this.entry(c).map(|entry| entries.push(entry))))?;
        if entries.len() > 1 {
            let mut seen = FxHashMap::default();
            for (name, _, range) in &entries {
                if let Some(first) = seen.insert(name, *range) {
                    let error = Diagnostic::error(INVALID_ATTRIBUTE, *range, format!("`{name}` is given twice"));
                    return Err(Box::new(error.with_related(first, "first given here")));
                }
            }
        }
        Ok(entries)
    }

    pub(super) fn entry(&mut self, c: &mut Cursor<'_>) -> Read<(SmolStr, Attr, TextRange)> {
        let key = c.peek();
        let name = match key.kind {
            SyntaxKind::String | SyntaxKind::OpName if key.text.starts_with('"') => unquoted(key)?,
            SyntaxKind::Ident | SyntaxKind::OpName => key.text.into(),
            _ => return Err(c.expected("an attribute's name")),
        };
        if name.is_empty() {
            return fail(SYNTAX, key.range, "an attribute's name cannot be empty");
        }
        c.bump();
        let start = c.nth(1).range.start();
        let value = if c.eat(SyntaxKind::Equal) { self.attr(c)? } else { Attr::Unit };
        let (name, value) = self.notes.entry(name, value, [key.range, c.since(start)]);
        Ok((name, value, c.since(key.range.start())))
    }

    fn any_attr(&mut self, c: &mut Cursor<'_>, given: Option<&Type>) -> Read<Attr> {
        let term = c.peek();
        match term.kind {
            SyntaxKind::Int | SyntaxKind::Float | SyntaxKind::Minus => {
                let number = Number::read(c, "a number")?;
                match self.trailing_type(c, given)? {
                    Some(Type::Unknown) => Ok(self.broken()),
                    Some(ty) => {
                        number.attr(ty.clone()).or_else(|error| self.notes.wrapping_number(number, ty).ok_or(error))
                    }
                    None => number.attr(if number.is_float { Type::F64 } else { Type::I64 }),
                }
            }
            SyntaxKind::String => {
                let bytes = bytes(c.bump())?;
                let ty = self.trailing_type(c, given)?.filter(|ty| *ty != Type::None);
                Ok(match (str::from_utf8(&bytes), ty) {
                    (Ok(text), None) => Attr::String(text.into()),
                    (_, ty) => opaque(OpaqueKind::String, QuotedBytes(&bytes).to_string(), ty),
                })
            }
            SyntaxKind::Symbol => symbol_reference(c),
            SyntaxKind::LBracket => {
                c.bump();
                let mut elements = Vec::new();
                self.nested(term.range, |this| c.list("]", |c| this.attr(c).map(|attr| elements.push(attr))))?;
                Ok(Attr::Array(Interned::new(elements)))
            }
            SyntaxKind::LBrace | SyntaxKind::Braced | SyntaxKind::Region => {
                let entries = self.dictionary(c)?.into_iter().map(|(name, value, _)| (name, value));
                Ok(Attr::Dict(Interned::new(entries.collect())))
            }
            SyntaxKind::Hash if is_alias(term) => match self.resolve(c.bump(), false)? {
                Meaning::Attr(attr) => Ok(attr.clone()),
                _ => Ok(self.broken()),
            },
            SyntaxKind::TooDeep => Err(c.expected("an attribute")),
            _ => Ok(self.named_attr(c, given)?.unwrap_or_else(|| self.broken())),
        }
    }

    /// An attribute that starts with a name, or `None` if a wrong alias spoils it.
    fn named_attr(&mut self, c: &mut Cursor<'_>, given: Option<&Type>) -> Read<Option<Attr>> {
        let term = c.peek();
        let head = term.head();
        let at = term.range;
        match head {
            "true" | "false" if term.node.is_none() => Ok(Some(Attr::bool(c.bump().text == "true"))),
            "unit" if c.eat(SyntaxKind::Ident) => Ok(Some(Attr::Unit)),
            "loc" if term.node.is_none() => Ok(self.location(c)?.map(Attr::Location)),
            "array" => {
                let brackets = builtin_brackets(c);
                self.unless_broken(at, |this| this.dense_array(&mut within(brackets)?))
            }
            "dense" | "sparse" | "dense_resource" => {
                let brackets = builtin_brackets(c);
                let contents = &mut within(brackets)?;
                let start = c.nth(1).range.start();
                let Some(ty) = self.trailing_type(c, given)? else {
                    // An unclosed bracket is the likelier cause.
                    self.builtin_text(head, brackets)?;
                    return Err(c.expected("':' and the type of the elements"));
                };
                let range = if given.is_some() { at } else { c.since(start) };
                match ty {
                    Type::Unknown => Ok(None),
                    _ if head == "dense" => self.dense(contents, brackets, ty, range).map(Some),
                    _ if head == "dense_resource" => self.resource(contents, ty).map(Some),
                    _ => Ok(Some(opaque(OpaqueKind::Sparse, self.builtin_text(head, brackets)?, Some(ty)))),
                }
            }
            "affine_map" => affine_map(&mut within(builtin_brackets(c))?).map(Some),
            "affine_set" => integer_set(&mut within(builtin_brackets(c))?).map(Some),
            "strided" => strided(&mut within(builtin_brackets(c))?).map(Some),
            "distinct" => self.distinct(c),
            _ if head.starts_with('#') => self.dialect_attr(c, given),
            _ if starts_type(term) => Ok(Some(self.ty(c)?).filter(|ty| !ty.is_unknown()).map(Attr::Type)),
            _ => Err(c.expected("an attribute")),
        }
    }

    fn dialect_attr(&mut self, c: &mut Cursor<'_>, given: Option<&Type>) -> Read<Option<Attr>> {
        let term = c.bump();
        match spirv_mnemonic(term.head()) {
            _ if term.head()[1..] == *crate::OWN_DECORATIONS => {
                self.unless_broken(term.range, |this| this.decorations_attr(term))
            }
            Some("") => self.unless_broken(term.range, |this| in_short_form(term, |c| this.attr(c))),
            Some(mnemonic) => self.unless_broken(term.range, |this| this.spirv_attr(mnemonic, term)),
            None if let Some(name) = term.head()[1..].strip_prefix(crate::OWN_PREFIX) => {
                self.derived_attr(name, term).map(Some)
            }
            None => {
                if let Some(keywords) = self.keyword_attr(term)? {
                    // MLIR reads a type here, and drops it.
                    return self.trailing_type(c, given).map(|_| Some(keywords));
                }
                let text = self.unless_broken(term.range, |this| this.foreign_text(term))?;
                let ty = if given.is_some() { None } else { self.trailing_type(c, None)? };
                Ok(text.filter(|_| ty != Some(Type::Unknown)).map(|text| opaque(OpaqueKind::Dialect, text, ty)))
            }
        }
    }

    /// `distinct[0]<attribute>`
    fn distinct(&mut self, c: &mut Cursor<'_>) -> Read<Option<Attr>> {
        c.bump();
        c.expect_text("[")?;
        let id: u64 = natural(c, "an id")?;
        c.expect_text("]")?;
        let brackets = c.expect(SyntaxKind::Angled, "'<'")?;
        self.unless_broken(brackets.range, |this| {
            let c = &mut within(brackets)?;
            let mut text = Verbatim::from(format!("distinct[{id}]<"));
            if !c.at(SyntaxKind::Greater) {
                text.push_literal(this.attr(c)?);
            }
            c.expect_text(">")?;
            text.push_text(">");
            Ok(opaque(OpaqueKind::Other, text, None))
        })
    }

    #[inline]
    fn trailing_type(&mut self, c: &mut Cursor<'_>, given: Option<&Type>) -> Read<Option<Type>> {
        if given.is_none() && c.eat(SyntaxKind::Colon) { self.ty(c).map(Some) } else { Ok(given.cloned()) }
    }

    fn broken(&mut self) -> Attr {
        self.met_broken_alias = true;
        Attr::Unit
    }
}

/// `@a`, or `@a::@b`.
fn symbol_reference(c: &mut Cursor<'_>) -> Read<Attr> {
    let mut path = vec![symbol(c)?];
    while c.at(SyntaxKind::Colon) && c.nth(1).kind == SyntaxKind::Colon {
        c.bump();
        c.bump();
        path.push(symbol(c)?);
    }
    Ok(if path.len() == 1 { Attr::Symbol(path.remove(0)) } else { Attr::SymbolPath(Interned::new(path)) })
}

pub(super) fn opaque(kind: OpaqueKind, text: impl Into<Verbatim>, ty: Option<Type>) -> Attr {
    Attr::Opaque(Interned::new(OpaqueAttr { kind, text: text.into(), ty }))
}
