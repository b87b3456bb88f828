//! Reads the [clauses](LoopClause) of `affine` and `scf`.

mod affine;
mod scf;

use spirl_syntax::SyntaxKind;

use super::cursor::{Cursor, Read};
use super::literals::integer;
use super::reader::{Draft, DraftArgument, Reader, value_name};
use crate::attrs::Elements;
use crate::ops::{DYNAMIC, LoopClause};
use crate::types::{IntType, Interned, Signedness};
use crate::{Attr, Place, Type};

impl<'a> Reader<'a> {
    pub(super) fn loop_clause(&mut self, c: &mut Cursor<'a>, clause: LoopClause, draft: &mut Draft<'a>) -> Read<()> {
        match clause {
            LoopClause::Application => self.application(c, draft),
            LoopClause::Subscripts => self.subscripts(c, draft),
            LoopClause::AffineRange => self.affine_range(c, draft),
            LoopClause::AffineRanges => self.affine_ranges(c, draft),
            LoopClause::Radices => self.radices(c, draft),
            LoopClause::IndexTypes => self.index_types(c, draft),
            LoopClause::SwitchCases => self.switch_cases(c, draft),
            LoopClause::ParallelRanges => self.parallel_ranges(c, draft),
            LoopClause::ForallRanges => self.forall_ranges(c, draft),
            LoopClause::Reducers => self.reducers(c, draft),
        }
    }

    /// Reads `(%i, %j)`, the arguments of the op's region.
    fn counters(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        c.expect_text("(")?;
        c.list(")", |c| {
            draft.arguments.push(DraftArgument { name: value_name(c)?, ty: Type::Index, location: None });
            Ok(())
        })
    }

    fn index_operand(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        self.next_operand(c, draft)?;
        draft.operands.last_mut().expect("one was read").ty = Type::Index;
        Ok(())
    }

    /// Reads values of `index` up to `closer`, and gives their number.
    fn index_operands(&mut self, c: &mut Cursor<'a>, closer: &str, draft: &mut Draft<'a>) -> Read<u32> {
        let before = draft.operands.len();
        c.list(closer, |c| self.index_operand(c, draft))?;
        Ok((draft.operands.len() - before) as u32)
    }

    /// Reads `(4, %n)` as the attribute `key`, and gives the number of its entries and that of its operands.
    fn index_list(&mut self, c: &mut Cursor<'a>, key: &'static str, draft: &mut Draft<'a>) -> Read<(usize, u32)> {
        let (start, before) = (c.peek().range.start(), draft.operands.len());
        let mut bits = Vec::new();
        c.expect_text("(")?;
        c.list(")", |c| {
            if c.at(SyntaxKind::Value) {
                bits.push(DYNAMIC);
                return self.index_operand(c, draft);
            }
            number(c).map(|number| bits.push(number as u64))
        })?;
        let count = bits.len();
        self.mark(Place::attr(key), c.since(start));
        draft.attrs.set(key, numbers(bits));
        Ok((count, (draft.operands.len() - before) as u32))
    }
}

fn number(c: &mut Cursor<'_>) -> Read<i64> {
    integer(c, IntType { width: 64, sign: Signedness::Signless })
}

fn numbers(bits: Vec<u64>) -> Attr {
    Attr::DenseArray(Interned::new(Elements { ty: Type::I64, bits }))
}
