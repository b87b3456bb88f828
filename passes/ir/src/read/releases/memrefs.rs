//! The ops of the `memref` dialect that gained a clause or a result.

use spirl_syntax::TextRange;

use super::Remedy;
use crate::attrs::Elements;
use crate::ops::DYNAMIC;
use crate::print::Separated;
use crate::read::reader::{Draft, Reader};
use crate::release::spellings::{Spelling, since, until};
use crate::{Attr, Type, keys};

const OUTPUT_SHAPE: Spelling = since(19, "`output_shape`");
const NO_OUTPUT_SHAPE: Spelling = until(18, "an expansion with no `output_shape`");
const ALIGNED_RESULT: Spelling = since(21, "a result of `memref.assume_alignment`");
const NO_ALIGNED_RESULT: Spelling = until(20, "a `memref.assume_alignment` with no result");

impl<'a> Reader<'a> {
    /// Notes whether a `memref.expand_shape` lists its sizes. Fixed ones can be added and taken away.
    pub(super) fn note_output_shape(&mut self, draft: &Draft<'a>, name: TextRange) {
        let groups = self.marked(draft.id, keys::REASSOCIATION).filter(|_| !draft.is_generic);
        let Some(list) = self.marked(draft.id, keys::STATIC_OUTPUT_SHAPE) else {
            let sizes = draft.results.first().and_then(Type::as_shaped).and_then(|shaped| shaped.fixed_shape());
            return self.literals.notes.note(NO_OUTPUT_SHAPE, name, |_| match (groups, sizes) {
                (Some(groups), Some(sizes)) => {
                    Remedy::replace(TextRange::empty(groups.end()), format!(" output_shape [{}]", Separated(&sizes)))
                }
                _ => Remedy::None,
            });
        };
        let is_fixed = |list: &Elements| !list.bits.contains(&DYNAMIC);
        self.literals.notes.note(OUTPUT_SHAPE, list, |_| match (groups, draft.attrs.get(keys::STATIC_OUTPUT_SHAPE)) {
            (Some(groups), Some(Attr::DenseArray(sizes))) if is_fixed(sizes) && groups.end() <= list.end() => {
                Remedy::replace(TextRange::new(groups.end(), list.end()), "")
            }
            _ => Remedy::None,
        });
    }

    /// Gives a `memref.assume_alignment` in custom form its result, which the text shows only if it has a name.
    pub(super) fn complete_assumption(&mut self, draft: &mut Draft<'a>, name: TextRange) {
        let is_named = self.body.ops[draft.id].range.start() < name.start();
        let notes = &mut self.literals.notes;
        if draft.is_generic {
            return notes.require(if draft.results.is_empty() { NO_ALIGNED_RESULT } else { ALIGNED_RESULT }, name);
        }
        if is_named {
            notes.require(ALIGNED_RESULT, name);
        } else {
            notes.tally.depend_on_release();
        }
        if is_named || ALIGNED_RESULT.releases.contains(notes.read_as.release.unwrap_or_default()) {
            draft.results.extend(draft.operands.first().map(|memref| memref.ty.clone()));
        }
    }
}
