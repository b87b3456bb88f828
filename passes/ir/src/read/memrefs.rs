//! Reads what the `memref` dialect writes in ways of its own.

use spirl_syntax::SyntaxKind;

use super::affine::bare_affine_map;
use super::codes::INVALID_TYPE;
use super::cursor::{Cursor, Read};
use super::literals::{builtin_brackets, fail, integer, within};
use super::reader::{Draft, Reader};
use crate::memrefs::prefetch_words;
use crate::types::{IntType, Interned, Signedness};
use crate::{Attr, Type, keys};

impl<'a> Reader<'a> {
    /// Reads the attribute `name`, which has [`Style::Bespoke`](crate::ops::form::Style::Bespoke).
    pub(super) fn bespoke(&mut self, c: &mut Cursor<'a>, name: &str, draft: &Draft<'a>) -> Read<Attr> {
        if let Some([no, yes]) = prefetch_words(name) {
            let is_set = c.eat_text(yes);
            if !is_set && !c.eat_text(no) {
                return Err(c.expected(&format!("`{no}` or `{yes}`")));
            }
            return Ok(Attr::bool(is_set));
        }
        match name {
            keys::PERMUTATION => bare_affine_map(c),
            keys::LOCALITY_HINT => locality(c),
            _ => self.initial_value(c, draft),
        }
    }

    /// The elements are those of a tensor, whose type follows from the memref's.
    fn initial_value(&mut self, c: &mut Cursor<'a>, draft: &Draft<'a>) -> Read<Attr> {
        if c.eat_text("uninitialized") {
            return Ok(Attr::Unit);
        }
        if !matches!(c.peek().head(), "dense" | "sparse" | "dense_resource") && !c.at(SyntaxKind::Hash) {
            return Err(c.expected("`dense<...>` or `uninitialized`"));
        }
        let ty = match draft.attrs.get(keys::TYPE).and_then(Attr::as_type) {
            Some(Type::MemRef(memref)) if memref.shaped.fixed_shape().is_some() => {
                Type::Tensor(Interned::new(memref.shaped.clone()))
            }
            None | Some(Type::Unknown) => Type::Unknown,
            Some(other) => {
                let at = self.marked(draft.id, keys::TYPE).unwrap_or(c.peek().range);
                return fail(INVALID_TYPE, at, format!("a global is a memref of fixed sizes, not `{other}`"));
            }
        };
        self.literals.attr_of_type(c, &ty)
    }
}

/// `locality<3>`
fn locality(c: &mut Cursor<'_>) -> Read<Attr> {
    if c.peek().head() != "locality" {
        return Err(c.expected("`locality<...>`"));
    }
    let inside = &mut within(builtin_brackets(c))?;
    let level = integer(inside, IntType { width: 32, sign: Signedness::Signless })?;
    inside.expect_text(">")?;
    Ok(Attr::Int(level, Type::I32))
}
