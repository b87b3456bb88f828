//! Reads the pieces of other dialects' forms that a template cannot describe.

use smol_str::SmolStr;
use spirl_syntax::SyntaxKind;

use super::cursor::{Cursor, Read};
use super::custom::check_type_count;
use super::literals::integer;
use super::reader::{Draft, DraftArgument, Reader, Use, value_name};
use crate::attrs::Elements;
use crate::ops::DYNAMIC;
use crate::types::{IntType, Interned, Signedness};
use crate::{Attr, Place, Type, keys};

/// The lower bound, the upper bound and the step.
const LOOP_BOUNDS: usize = 3;

impl<'a> Reader<'a> {
    pub(super) fn selected(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        let first = self.literals.ty(c)?;
        let first_range = c.since(start);
        let (condition, result) = if c.eat(SyntaxKind::Comma) {
            self.mark(Place::OperandType(0), first_range);
            (first, self.marked_type(c, Place::ResultType(0))?)
        } else {
            self.mark(Place::ResultType(0), first_range);
            (Type::BOOL, first)
        };
        draft.operands[0].ty = condition;
        draft.results.push(result);
        Ok(())
    }

    pub(super) fn induction(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        draft.arguments.push(DraftArgument { name: value_name(c)?, ty: Type::Unknown, location: None });
        Ok(())
    }

    pub(super) fn iteration(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        if c.eat_text("iter_args") {
            self.carried(c, draft)?;
            self.yields(c, draft)?;
            check_type_count(draft, LOOP_BOUNDS, draft.results.len(), c.peek().range)?;
        }
        let counter = if c.eat(SyntaxKind::Colon) { self.marked_type(c, Place::OperandType(0))? } else { Type::Index };
        draft.operands[0].ty = counter.clone();
        draft.arguments[0].ty = counter;
        for (n, ty) in draft.results.iter().enumerate() {
            (draft.operands[LOOP_BOUNDS + n].ty, draft.arguments[1 + n].ty) = (ty.clone(), ty.clone());
        }
        Ok(())
    }

    /// The types come later in the form.
    pub(super) fn carried(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        if !c.eat(SyntaxKind::LParen) {
            return Ok(());
        }
        c.list(")", |c| {
            self.induction(c, draft)?;
            c.expect_text("=")?;
            self.next_operand(c, draft)
        })
    }

    pub(super) fn yields(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        if c.eat(SyntaxKind::Arrow) { self.result_types(c, draft) } else { Ok(()) }
    }

    pub(super) fn attributions(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let shared = self.attribution_list(c, "workgroup", "workgroup_attrib_attrs", draft)?;
        draft.attrs.set(SmolStr::new_static("workgroup_attributions"), Attr::Int(shared as i64, Type::I64));
        self.attribution_list(c, "private", "private_attrib_attrs", draft)?;
        if c.peek().text == "kernel" {
            self.mark(Place::attr(keys::GPU_KERNEL), c.bump().range);
            draft.attrs.set(SmolStr::new_static("gpu.kernel"), Attr::Unit);
        }
        Ok(())
    }

    /// Gives the number of arguments read. Their attributes go to the attribute `list`.
    fn attribution_list(
        &mut self,
        c: &mut Cursor<'a>,
        keyword: &str,
        list: &'static str,
        draft: &mut Draft<'a>,
    ) -> Read<usize> {
        if !c.eat_text(keyword) {
            return Ok(0);
        }
        let mut all = Vec::new();
        c.expect_text("(")?;
        c.list(")", |c| {
            let name = value_name(c)?;
            c.expect_text(":")?;
            let (ty, attrs) = self.type_with_attrs(c, Place::InputType(draft.arguments.len() as u32))?;
            draft.arguments.push(DraftArgument { name, ty, location: self.literals.location(c)? });
            all.push(attrs);
            Ok(())
        })?;
        let count = all.len();
        if all.iter().any(|attrs| !attrs.is_empty()) {
            draft.attrs.set(list, Attr::array(all.into_iter().map(|attrs| Attr::Dict(Interned::new(attrs)))));
        }
        Ok(count)
    }

    pub(super) fn handler(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        if !c.at(SyntaxKind::Angled) {
            return Ok(());
        }
        let inside = &mut Cursor::inside(c.bump());
        inside.expect_text("<")?;
        draft.attrs.set(keys::OFFLOADING_HANDLER, self.literals.attr(inside)?);
        inside.expect_text(">")
    }

    /// Reads `[4, %n]`, whose values are the op's next operands.
    pub(super) fn mixed_list(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<Attr> {
        let mut bits = Vec::new();
        c.expect_text("[")?;
        c.list("]", |c| {
            bits.push(match c.at(SyntaxKind::Value) {
                true => self.next_operand(c, draft).map(|()| DYNAMIC)?,
                false => integer(c, IntType { width: 64, sign: Signedness::Signless })? as u64,
            });
            Ok(())
        })?;
        Ok(Attr::DenseArray(Interned::new(Elements { ty: Type::I64, bits })))
    }

    #[inline]
    pub(super) fn next_operand(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let operand = Use::read(c)?;
        self.mark(Place::Operand(draft.operands.len() as u32), operand.range);
        draft.operands.push(operand);
        Ok(())
    }
}
