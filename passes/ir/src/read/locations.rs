//! `loc(...)`, simplified as MLIR simplifies it.

use rustc_hash::FxHashSet;
use spirl_syntax::SyntaxKind;

use super::aliases::Meaning;
use super::codes::INVALID_ATTRIBUTE;
use super::cursor::{Cursor, Read};
use super::literals::{Literals, fail, is_alias, within};
use super::numbers::natural;
use super::strings::string;
use crate::attrs::{Location, OpaqueKind};
use crate::types::Interned;
use crate::{Attr, Type};

impl Literals<'_> {
    /// A `loc(...)`, if one is next.
    #[inline]
    pub(crate) fn location(&mut self, c: &mut Cursor<'_>) -> Read<Option<Interned<Location>>> {
        if !c.eat_text("loc") {
            return Ok(None);
        }
        c.expect_text("(")?;
        let location = self.place(c)?;
        c.expect_text(")")?;
        Ok(Some(location))
    }

    fn place(&mut self, c: &mut Cursor<'_>) -> Read<Interned<Location>> {
        let term = c.peek();
        if term.head().starts_with('#') {
            return self.place_from_attr(c);
        }
        self.nested(term.range, |this| match term.head() {
            _ if term.kind == SyntaxKind::String => this.file_or_name(c).map(Interned::new),
            "unknown" if c.eat(SyntaxKind::Ident) => Ok(Interned::new(Location::Unknown)),
            "callsite" if c.eat(SyntaxKind::Ident) => {
                c.expect_text("(")?;
                let callee = this.place(c)?;
                c.expect_text("at")?;
                let caller = this.place(c)?;
                c.expect_text(")")?;
                Ok(Interned::new(Location::CallSite { callee, caller }))
            }
            "fused" if term.kind != SyntaxKind::TooDeep => this.fused(c),
            _ => Err(c.expected("a location, such as `\"file\":1:2` or `unknown`")),
        })
    }

    fn place_from_attr(&mut self, c: &mut Cursor<'_>) -> Read<Interned<Location>> {
        let term = c.peek();
        let attr = if is_alias(term) {
            let Meaning::Attr(attr) = self.resolve(c.bump(), true)? else {
                return Ok(Interned::new(Location::Unknown));
            };
            attr.clone()
        } else {
            self.attr_of_type(c, &Type::None)?
        };
        match attr {
            Attr::Location(location) => Ok(location),
            _ if attr.opaque_kind() == Some(OpaqueKind::Dialect) => Ok(Interned::new(Location::Opaque(attr))),
            _ => fail(INVALID_ATTRIBUTE, term.range, format!("`{}` is not a location", term.head())),
        }
    }

    fn file_or_name(&mut self, c: &mut Cursor<'_>) -> Read<Location> {
        let name = string(c)?;
        if c.eat(SyntaxKind::LParen) {
            let inner = self.place(c)?;
            c.expect_text(")")?;
            return Ok(Location::Named(name, inner));
        }
        if !c.eat(SyntaxKind::Colon) {
            return Ok(Location::Named(name, Interned::new(Location::Unknown)));
        }
        let line = natural(c, "a line")?;
        if !c.eat(SyntaxKind::Colon) {
            return Ok(Location::File { name, start: (line, 0), end: None });
        }
        let start = (line, natural(c, "a column")?);
        let mut end = None;
        if c.eat_text("to") {
            let line = if c.at(SyntaxKind::Int) { natural(c, "a line")? } else { line };
            c.expect_text(":")?;
            end = Some((line, natural(c, "a column")?)).filter(|&end| end != start);
        }
        Ok(Location::File { name, start, end })
    }

    fn fused(&mut self, c: &mut Cursor<'_>) -> Read<Interned<Location>> {
        let brackets = super::literals::builtin_brackets(c);
        let mut metadata = None;
        if brackets.kind == SyntaxKind::Angled {
            let c = &mut within(brackets)?;
            metadata = Some(self.attr(c)?);
            c.expect_text(">")?;
        }
        c.expect_text("[")?;
        let mut places = Vec::new();
        c.list("]", |c| {
            let place = self.place(c)?;
            match &*place {
                Location::Unknown => {}
                Location::Fused(same, inner) if *same == metadata => places.extend(inner.iter().cloned()),
                _ => places.push(place),
            }
            Ok(())
        })?;
        let mut seen = FxHashSet::default();
        places.retain(|place| seen.insert(place.clone()));
        if places.is_empty() {
            places.push(Interned::new(Location::Unknown));
        }
        let is_trivial = places.len() == 1 && metadata.is_none();
        Ok(if is_trivial { places.swap_remove(0) } else { Interned::new(Location::Fused(metadata, places)) })
    }
}
