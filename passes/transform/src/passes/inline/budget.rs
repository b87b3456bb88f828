//! Keeps what inlining copies linear in the text, as helpers that each call the last one twice would not.

use spirl_ir::{Attr, Fragment, Op, OpaqueForm};

use super::callee::size_of;
use crate::context::Context;

/// A module may have this many ops copied for each that it has.
const GROWTH: usize = 10;

/// The ops that may be copied beyond that. All modules and passes of a run share them.
const ALLOWANCE: usize = 250_000;

/// Hardly any op is shorter. Where a module has more ops than its text has room for, an earlier pass made them.
const BYTES_PER_OP: usize = 8;

/// How many values or elements count as one more op.
const ITEMS_PER_OP: usize = 16;

pub(super) struct Budget {
    /// What is left of the module's own share.
    own: usize,
    /// All that it could copy at the start.
    limit: usize,
}

impl Budget {
    pub(super) fn of(holder: Op<'_>, cx: &Context<'_>) -> Budget {
        let bytes: usize = holder.regions().map(|region| usize::from(region.range().len())).sum();
        let own = GROWTH * holder.children().map(size_of).sum::<usize>().min(bytes / BYTES_PER_OP);
        Budget { own, limit: own + ALLOWANCE - cx.inlined.get() }
    }

    /// The error completes "because ...".
    pub(super) fn spend(&mut self, cost: usize, cx: &Context<'_>) -> Result<(), String> {
        let shared = cx.inlined.get() + cost.saturating_sub(self.own);
        if shared > ALLOWANCE {
            return Err(format!("inlining would copy more than this module's limit of {} ops", self.limit));
        }
        self.own = self.own.saturating_sub(cost);
        cx.inlined.set(shared);
        Ok(())
    }
}

/// The ops of a function, of which a very long one counts as several.
pub(super) fn cost_of(function: Op<'_>) -> usize {
    let mut cost = 0;
    function.walk(&mut |op| {
        let mut items = op.uses().len() + op.results().len();
        items += op.attrs().iter().map(|(_, attr)| items_in(attr)).sum::<usize>();
        if let Some(OpaqueForm::Custom { fragments, .. }) = op.opaque().map(|opaque| &opaque.form) {
            for fragment in fragments {
                items += match fragment {
                    Fragment::Text(text) => text.len() / BYTES_PER_OP,
                    Fragment::Literal(literal) => items_in(literal),
                    _ => 0,
                };
            }
        }
        cost += 1 + items / ITEMS_PER_OP;
    });
    cost
}

fn items_in(attr: &Attr) -> usize {
    match attr {
        Attr::Dense(elements) | Attr::DenseArray(elements) => elements.bits.len(),
        Attr::Array(elements) => elements.len(),
        Attr::String(text) => text.len() / BYTES_PER_OP,
        Attr::WideDense(elements) => elements.bits.len(),
        Attr::Opaque(opaque) => opaque.text.size() / BYTES_PER_OP,
        _ => 1,
    }
}
