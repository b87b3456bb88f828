//! What depends on the release in the ops of kernels, other than their names.

use super::Remedy;
use crate::ops::{AttrKind, Count};
use crate::read::cursor::{Cursor, Read};
use crate::read::reader::{Draft, Reader};
use crate::release::atomic_kinds;
use crate::release::forms::ADDED_KERNEL_SLOTS;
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

    /// Notes the flags and keywords that an op has set.
    pub(super) fn note_kernel_slots(&mut self, draft: &Draft<'a>) {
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
