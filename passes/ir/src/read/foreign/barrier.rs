//! Reads the clauses of a `gpu.barrier`, which may come in any order.

use spirl_syntax::SyntaxKind;

use crate::ops::Choice;
use crate::read::cursor::{Cursor, Read};
use crate::read::keywords::position_among;
use crate::read::literals::within;
use crate::read::reader::{Draft, Reader};
use crate::release::spellings::BARRIER_CLAUSE;
use crate::{Attr, Place, keys};

impl<'a> Reader<'a> {
    pub(in crate::read) fn fences(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        loop {
            let keyword = c.peek();
            let is_new = |key: &str| draft.attrs.get(key).is_none();
            match keyword.head() {
                "named" if draft.operands.is_empty() => {
                    c.bump();
                    c.expect_text("(")?;
                    let barrier = self.typed_operand(c)?;
                    self.add_typed(vec![barrier], draft);
                    c.expect_text(")")?;
                }
                "memfence" if is_new(keys::ADDRESS_SPACES) => {
                    c.bump();
                    let start = c.peek().range.start();
                    draft.attrs.set(keys::ADDRESS_SPACES, self.literals.attr(c)?);
                    self.mark(Place::attr(keys::ADDRESS_SPACES), c.since(start));
                }
                "scope" if is_new(keys::SCOPE) => {
                    // With no blank, `scope<subgroup>` is one term.
                    c.eat_text("scope");
                    let start = c.peek().range.start();
                    draft.attrs.set(keys::SCOPE, self.barrier_scope(c)?);
                    self.mark(Place::attr(keys::SCOPE), c.since(start));
                }
                _ => return Ok(()),
            }
            self.literals.notes.require(BARRIER_CLAUSE, c.since(keyword.range.start()));
        }
    }

    /// `<subgroup>`, or the attribute in full.
    fn barrier_scope(&mut self, c: &mut Cursor<'a>) -> Read<Attr> {
        if c.peek().head().starts_with('#') {
            return self.literals.attr(c);
        }
        let inside = &mut within(c.expect(SyntaxKind::Angled, "a scope, such as `<subgroup>`")?)?;
        let position = position_among(inside, Choice::BARRIER_SCOPE.words)?;
        inside.expect_text(">")?;
        Ok(Choice::BARRIER_SCOPE.attr(position))
    }
}
