//! What depends on the release in the collectives of the `gpu` dialect, other than their forms.

use spirl_syntax::TextRange;

use super::{Remedy, Written};
use crate::ops::Choice;
use crate::read::reader::{Draft, Reader};
use crate::release::spellings::{CUSTOM_GPU_YIELD, ROTATION_OPERANDS, Spelling, since, until};
use crate::{Attr, OpKind, keys};

/// The keywords that only some releases have. The early reductions say neither whether integers have a sign nor
/// what becomes of a NaN, so none stands for a later one.
const KEYWORDS: &[(&[&str], Spelling)] = &[
    (&["max", "min"], until(17, "a reduction by `max` or `min`")),
    (
        &["maximumf", "maxnumf", "maxsi", "maxui", "minimumf", "minnumf", "minsi", "minui"],
        since(18, "a reduction that says how it compares"),
    ),
    (&["maximumnumf", "minimumnumf"], since(23, "a reduction by `maximumnumf` or `minimumnumf`")),
    (&["extf"], since(17, "`extf` on a matrix")),
    (&["truncf"], since(23, "`truncf` on a matrix")),
];

const ATTRIBUTES: &[(&str, Spelling)] = &[
    (keys::UNIFORM, since(16, "`uniform`")),
    (keys::CLUSTER_SIZE, since(20, "a reduction in clusters")),
    (keys::WIDTH, since(22, "a rotation by attributes")),
];

impl<'a> Reader<'a> {
    /// `name` is the range of the op's name.
    pub(super) fn note_collective(&mut self, draft: &mut Draft<'a>, name: TextRange) {
        // The generic form of later releases gives the stride even where there is no cluster.
        if draft.attrs.get(keys::CLUSTER_STRIDE) == Some(&Attr::i32(1)) {
            draft.attrs.remove(keys::CLUSTER_STRIDE);
        }
        for (slot, choice) in [(keys::OP, &Choice::REDUCTION), (keys::OP_TYPE, &Choice::MMA_ELEMENTWISE)] {
            if let Some(word) = draft.attrs.get(slot).and_then(|attr| choice.word(attr))
                && let Some(&(_, spelling)) = KEYWORDS.iter().find(|row| row.0.contains(&word))
            {
                self.literals.notes.require(spelling, self.marked(draft.id, slot).unwrap_or(name));
            }
        }
        for &(slot, spelling) in ATTRIBUTES {
            if draft.kind.def().signature().is_property(slot)
                && let Some(range) = self.marked(draft.id, slot)
            {
                self.literals.notes.require(spelling, range);
            }
        }
        if draft.kind == OpKind::GpuRotate && draft.operands.len() > 1 {
            self.literals.notes.require(ROTATION_OPERANDS, name);
        }
        if draft.kind == OpKind::GpuYield && !draft.is_generic {
            let end = self.body.source.marks.last().map_or(name.end(), |mark| mark.range.end());
            let written = Written::Custom { range: TextRange::new(name.end(), end), dictionary: draft.dictionary };
            self.literals.notes.note(CUSTOM_GPU_YIELD, name, |_| Remedy::Rewrite(draft.id, written));
        }
    }
}
