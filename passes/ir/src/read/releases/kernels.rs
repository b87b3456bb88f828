//! What depends on the release in the ops of kernels, other than their names.

use super::Remedy;
use crate::keys;
use crate::ops::Family;
use crate::ops::{AttrKind, Count};
use crate::read::cursor::{Cursor, Read};
use crate::read::reader::{Draft, Reader};
use crate::release::atomic_kinds;
use crate::release::forms::ADDED_KERNEL_SLOTS;
use crate::release::spellings::{since, until};
use crate::{Attr, Type};

impl<'a> Reader<'a> {
    /// Reads the keyword of a `memref.atomic_rmw`, bare or in quotes.
    pub(in crate::read) fn atomic_kind(&mut self, c: &mut Cursor<'a>) -> Read<Attr> {
        let keyword = c.peek().text.trim_matches('"');
        let (number, releases) = atomic_kinds::find(keyword).ok_or_else(|| c.expected("a keyword"))?;
        let range = crate::inside_quotes(c.bump().range, keyword);
        self.literals.notes.note_described(releases, range, |release| {
            let other = atomic_kinds::keyword_in(number, release);
            (format!("the kind `{keyword}`").into(), other.map_or(Remedy::None, |other| Remedy::replace(range, other)))
        });
        Ok(Attr::Int(number, Type::I64))
    }

    /// Notes what the ops on numbers have gained or lost, where that is not the same for all with such a slot.
    fn note_arithmetic(&mut self, draft: &Draft<'a>) {
        let def = draft.kind.def();
        if def.family == Family::FloatMath
            && let Some(range) = self.marked(draft.id, keys::ROUNDINGMODE)
        {
            self.literals.notes.require(since(23, "a rounding mode on arithmetic"), range);
        }
        let has_no_bits = |ty: &Type| ty.scalar().as_int().is_some_and(|int| int.width == 0);
        if let Some(operand) = draft.operands.first()
            && (has_no_bits(&operand.ty) || draft.results.iter().any(has_no_bits))
            && def.name.starts_with("arith.")
            && def.family != Family::NumberValue
        {
            self.literals.notes.require(until(22, "arithmetic on `i0`"), operand.range);
        }
    }

    /// Notes the flags and keywords that an op has set.
    pub(super) fn note_kernel_slots(&mut self, draft: &Draft<'a>) {
        self.note_arithmetic(draft);
        for slot in &draft.kind.def().signature().slots {
            let Some(kind) = slot.attr_kind() else { continue };
            let Some(&(_, spelling)) = ADDED_KERNEL_SLOTS.iter().find(|row| row.0 == slot.name) else { continue };
            let Some(range) = self.marked(draft.id, slot.name) else { continue };
            let has_default = slot.count == Count::Defaulted || matches!(kind, AttrKind::Flags(_));
            let is_set = |value: &Attr| !has_default || *value != kind.default();
            if draft.attrs.get(slot.name).is_some_and(is_set) {
                self.literals.notes.require(spelling, range);
            } else if let Some(written) = draft.generic {
                // The generic form says even that no flag is set.
                self.literals.notes.note(spelling, range, |_| Remedy::Rewrite(draft.id, written));
            }
        }
    }
}
