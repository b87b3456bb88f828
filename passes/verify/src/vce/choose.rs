//! Picks one option for each need, so that nothing picked can be left out.

use spirl_ir::Release;
use spirl_ir::enums::Version;

use super::Item;
use super::need::{Need, Options};
use super::offer::{Declared, Offer, prerequisite};
use super::registry::{Audience, Reach};
use crate::Target;

/// What decides between the options of a need, before the order in which they are listed does.
#[derive(Clone, Copy)]
pub(super) struct Preferences<'a> {
    pub(super) target: Option<&'a Target>,
    pub(super) declared: Option<&'a Declared>,
    pub(super) audience: Audience,
    pub(super) release: Release,
}

impl Preferences<'_> {
    /// The options that the target allows, or else what it allows that is tolerated, or else all options.
    pub(super) fn candidates(self, need: Need) -> Vec<Item> {
        let allowed = |options: Options| -> Vec<Item> {
            options.iter().copied().filter(|&item| self.target.is_none_or(|target| target.allows(item))).collect()
        };
        let found = [need.options, need.tolerated].into_iter().map(allowed).find(|found| !found.is_empty());
        found.unwrap_or_else(|| need.options.to_vec())
    }
}

/// The items to declare. Of several versions, the latest counts.
pub(super) fn choose(needs: &[Need], preferences: Preferences<'_>) -> Vec<Item> {
    let mut pending: Vec<Vec<Item>> = needs.iter().map(|&need| preferences.candidates(need)).collect();
    let all = pending.clone();
    let last_version: Option<Version> = needs.iter().filter_map(|need| need.last_version).min();
    let is_too_new = |item| matches!((item, last_version), (Item::Version(version), Some(last)) if version > last);
    let mut chosen = Vec::new();
    let mut offer = Declared::of([]);
    while let Some(next) = (0..pending.len()).min_by_key(|&n| freedom(&pending[n])) {
        let candidates = pending.remove(next);
        if candidates.iter().any(|&item| offer.has(item)) {
            continue;
        }
        let is_undeclared = |item| preferences.declared.is_none_or(|declared| !declared.has(item));
        let audience = preferences.audience.for_choice(&candidates);
        let trouble = |&item: &Item| {
            let reach = audience.reach(item);
            let is_unspelt = !item.is_in(preferences.release);
            (is_too_new(item), offer.is_foreign(item), is_undeclared(item), reach == Reach::Unlisted, is_unspelt, reach)
        };
        let best = candidates.into_iter().min_by_key(trouble).expect("a need has an option");
        chosen.push(best);
        offer.add(best);
        pending.extend(prerequisite(best).map(|options| preferences.candidates(Need::new(options))));
    }
    without_spares(chosen, &all)
}

/// Needs that leave no choice go first, as they may settle others. The choice between an extension and a
/// version goes last, when it is known which version the capabilities take.
fn freedom(candidates: &[Item]) -> (bool, usize) {
    (candidates.len() > 1 && candidates.iter().any(|item| matches!(item, Item::Version(_))), candidates.len())
}

/// Drops what later choices have made needless, such as a capability that another implies.
fn without_spares(mut chosen: Vec<Item>, needs: &[Vec<Item>]) -> Vec<Item> {
    for n in (0..chosen.len()).rev() {
        let spare = chosen.remove(n);
        let rest = Declared::of(chosen.iter().copied());
        let is_enough = chosen.iter().all(|&item| rest.allows(item))
            && needs.iter().all(|candidates| candidates.iter().any(|&item| rest.has(item)));
        if !is_enough {
            chosen.insert(n, spare);
        }
    }
    chosen
}
