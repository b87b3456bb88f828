//! The clauses of `scf.index_switch`, `scf.parallel`, `scf.reduce` and `scf.forall`.

use spirl_syntax::{SyntaxKind, TextRange};

use super::{number, numbers};
use crate::read::codes::SYNTAX;
use crate::read::cursor::{Cursor, Read};
use crate::read::custom::check_type_count;
use crate::read::literals::fail;
use crate::read::reader::{Draft, Reader};
use crate::read::regions::expect_region;
use crate::release::spellings::{REDUCE_EACH, REDUCE_TERMINATOR};
use crate::{Place, keys};

impl<'a> Reader<'a> {
    /// The default comes last here, and is put first once the regions are read.
    pub(super) fn switch_cases(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let mut cases = Vec::new();
        while c.eat_text("case") {
            let start = c.peek().range.start();
            cases.push(number(c)? as u64);
            self.mark(Place::Element, c.since(start));
            draft.regions.push(expect_region(c)?);
        }
        draft.attrs.set(keys::CASES, numbers(cases));
        c.expect_text("default")?;
        draft.regions.push(expect_region(c)?);
        Ok(())
    }

    pub(super) fn parallel_ranges(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        self.counters(c, draft)?;
        for (slot, keyword) in ["=", "to", "step"].into_iter().enumerate() {
            c.expect_text(keyword)?;
            let start = c.peek().range.start();
            c.expect_text("(")?;
            let count = self.index_operands(c, ")", draft)?;
            check_one_each(draft, count as usize, c.since(start))?;
            draft.rare().segments[slot] = count;
        }
        let bounds = draft.operands.len();
        if c.eat_text("init") {
            c.expect_text("(")?;
            c.list(")", |c| self.next_operand(c, draft))?;
        }
        let start = c.peek().range.start();
        self.yields(c, draft)?;
        check_type_count(draft, bounds, draft.results.len(), c.since(start))?;
        for (operand, ty) in draft.operands[bounds..].iter_mut().zip(&draft.results) {
            operand.ty = ty.clone();
        }
        draft.rare().segments[3] = draft.results.len() as u32;
        Ok(())
    }

    pub(super) fn forall_ranges(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        self.counters(c, draft)?;
        let mut lists =
            &[(0, "=", keys::STATIC_LOWER_BOUND), (1, "to", keys::STATIC_UPPER_BOUND), (2, "step", keys::STATIC_STEP)]
                [..];
        if c.peek().text == "in" {
            lists = &[(1, "in", keys::STATIC_UPPER_BOUND)];
            draft.attrs.set(keys::STATIC_LOWER_BOUND, numbers(vec![0; draft.arguments.len()]));
            draft.attrs.set(keys::STATIC_STEP, numbers(vec![1; draft.arguments.len()]));
        }
        for &(slot, keyword, key) in lists {
            c.expect_text(keyword)?;
            let start = c.peek().range.start();
            let (entries, operands) = self.index_list(c, key, draft)?;
            check_one_each(draft, entries, c.since(start))?;
            draft.rare().segments[slot] = operands;
        }
        Ok(())
    }

    pub(super) fn reducers(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        if !c.eat(SyntaxKind::LParen) {
            return Ok(());
        }
        self.operand_list(c, draft)?;
        let is_old = draft.operands.len() == 1 && c.eat(SyntaxKind::RParen);
        c.expect_text(":")?;
        for n in 0..draft.operands.len() {
            if n > 0 {
                c.expect_text(",")?;
            }
            draft.operands[n].ty = self.marked_type(c, Place::OperandType(n as u32))?;
        }
        if !is_old {
            c.expect_text(")")?;
        }
        self.literals.notes.require(if is_old { REDUCE_EACH } else { REDUCE_TERMINATOR }, c.since(start));
        while draft.regions.is_empty() || c.eat(SyntaxKind::Comma) {
            draft.regions.push(expect_region(c)?);
        }
        Ok(())
    }
}

fn check_one_each(draft: &Draft<'_>, entries: usize, range: TextRange) -> Read<()> {
    let counters = draft.arguments.len();
    if entries == counters {
        return Ok(());
    }
    fail(SYNTAX, range, format!("this list needs one entry for each counter, so {counters} and not {entries}"))
}
