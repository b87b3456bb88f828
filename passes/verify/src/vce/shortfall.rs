//! Finds the places at which a module needs more than a `requires` clause or a target has.

use rustc_hash::FxHashMap;
use spirl_ir::{Code, Diagnostic};

use super::module::PlacedNeed;
use super::need::Need;
use super::offer::{Declared, Offer};
use super::wrong_memory_model::is_barred;
use super::{Item, Module};
use crate::Target;
use crate::context::listed;

/// One thing missing from a large module is reported in this many functions, so that a keystroke stays cheap.
const MOST_FUNCTIONS: usize = 100;

pub(super) struct Shortfall<'a> {
    site: PlacedNeed<'a>,
    /// What to add.
    pub(super) lacking: Vec<Item>,
}

impl Shortfall<'_> {
    /// The version that has what is lacking as its own.
    pub(super) fn alternative(&self) -> Option<Item> {
        let options = self.site.need.options;
        let ([only], Some(version @ Item::Version(_))) = (self.lacking.as_slice(), options.last()) else { return None };
        (only != version && options.contains(only)).then_some(*version)
    }

    /// `ending` follows "needs `X`, which".
    pub(super) fn warning(&self, code: Code, ending: &str) -> Diagnostic {
        let origin = self.site.origin;
        let lacking = listed(&self.lacking, "and");
        let mut warning =
            Diagnostic::warning(code, self.site.range(), format!("{origin} needs {lacking}, which {ending}"));
        if let Some(version) = self.alternative() {
            warning.message += &format!("; `{version}` would do too");
        }
        warning.op_start = self.site.op_start();
        warning
    }
}

/// One shortfall for each missing thing and function, among the needs that pass `counts`. `target` guides
/// the choice of what to add.
pub(super) fn find<'a>(
    module: &Module<'a>,
    offer: &impl Offer,
    target: Option<&Target>,
    counts: impl Fn(Need) -> bool,
) -> Vec<Shortfall<'a>> {
    let mut unmet: Vec<Need> = module
        .needs
        .iter()
        .copied()
        .filter(|&need| !offer.meets(need) && counts(need) && !is_barred(module, need))
        .collect();
    if unmet.is_empty() {
        return Vec::new();
    }
    // An option that the module as a whole takes also mends its other needs, so it is the one to name.
    let chosen = Declared::of(module.chosen());
    let lacking = |need: Need| {
        let begun = need.accepted().find(|&item| offer.has(item));
        let taken = || need.accepted().find(|&item| chosen.has(item));
        offer.lacks(begun.or_else(taken).unwrap_or(need.options[0]), target)
    };
    let lacks: FxHashMap<Need, Vec<Item>> = unmet.iter().map(|&need| (need, lacking(need))).collect();
    let mut reported: FxHashMap<&[Item], usize> = FxHashMap::default();
    let mut found = Vec::new();
    for member in 0..module.member_count() {
        let first = found.len();
        for site in module.sites(member, &unmet) {
            let lacking = &lacks[&site.need];
            if !found[first..].iter().any(|each: &Shortfall<'_>| lacking.iter().all(|it| each.lacking.contains(it))) {
                *reported.entry(lacking).or_default() += 1;
                found.push(Shortfall { site, lacking: lacking.clone() });
            }
        }
        if found.len() > first {
            unmet.retain(|need| reported.get(lacks[need].as_slice()).is_none_or(|&count| count < MOST_FUNCTIONS));
        }
    }
    found
}
