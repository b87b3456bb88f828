//! Telling of the ops that stay.

use rustc_hash::FxHashSet;
use spirl_ir::{Diagnostic, Op, OpKind, Place};

use crate::Goal;
use crate::context::Context;
use crate::pass::{Attempt, PASS_FAILED};

/// An op that stays. The message is only the reason.
pub(crate) struct Refusal {
    name: String,
    diagnostic: Diagnostic,
}

impl Refusal {
    pub(super) fn of(op: Op<'_>, reason: String) -> Refusal {
        let mut diagnostic = Diagnostic::error(PASS_FAILED, op.range_of(Place::Name), reason);
        diagnostic.op_start = op.range().start();
        Refusal { name: written_name(op).unwrap_or_else(|| op.name().to_owned()), diagnostic }
    }

    /// For the body around `stub`, if it comes from the body behind it.
    pub(crate) fn outside(self, stub: Op<'_>) -> Refusal {
        let offset = stub.inner().expect("a stub has a body").offset;
        Refusal { diagnostic: self.diagnostic.shifted(offset), ..self }
    }

    fn worded(mut self) -> Diagnostic {
        self.diagnostic.message = format!("`{}` is not converted, because {}", self.name, self.diagnostic.message);
        self.diagnostic
    }
}

/// The name that the user sees at an op's place. An op that an earlier stage made stands at the name of its cause.
fn written_name(op: Op<'_>) -> Option<String> {
    const LONGEST: u32 = 64;
    let range = Some(op.range_of(Place::Name)).filter(|range| range.len() <= LONGEST.into())?;
    let name = op.body.text_of(range)?.trim_matches('"').to_owned();
    OpKind::named(&name).map(|_| name)
}

pub(crate) fn note_each(refusals: impl IntoIterator<Item = Refusal>, cx: &mut Context<'_>) {
    for refusal in refusals {
        cx.note(refusal.worded());
    }
}

/// Fails at the first in the text, with notes for those that have other reasons.
pub(crate) fn fail_at_first(mut refusals: Vec<Refusal>, cx: &mut Context<'_>) -> Attempt {
    let mut reasons = FxHashSet::default();
    refusals.sort_by_key(|refusal| refusal.diagnostic.range.start());
    refusals.retain(|refusal| reasons.insert(refusal.diagnostic.message.clone()));
    let mut refusals = refusals.into_iter();
    let Some(first) = refusals.next() else { return Ok(()) };
    note_each(refusals, cx);
    if cx.settings.goal == Goal::Complete {
        return Err(Box::new(first.worded()));
    }
    let Refusal { name, mut diagnostic } = first;
    diagnostic.message = format!("failed to legalize operation '{name}', because {}", diagnostic.message);
    Err(Box::new(diagnostic))
}
