//! What a `#spirv.vce` makes available, with all that follows from it.

use rustc_hash::FxHashSet;
use spirl_ir::attrs::Vce;
use spirl_ir::enums::{Capability, Extension, Version};

use super::Item;
use super::grammar;
use super::need::{Need, Options, any};
use super::tables;
use crate::Target;

/// All that comes with declaring a capability, the nearest first.
pub fn implied_capabilities(capability: Capability) -> Vec<Capability> {
    // Revisions of the grammar disagree on what this one implies, so nothing may rest on it.
    if capability == Capability::Int64ImageEXT {
        Vec::new()
    } else {
        transitively(capability, grammar::directly_implied)
    }
}

/// [`implied_capabilities`], as MLIR's records have them.
pub(super) fn implied_in_mlir(capability: Capability) -> Vec<Capability> {
    transitively(capability, |each| tables::directly_implied(each).to_vec())
}

fn transitively(capability: Capability, directly_implied: fn(Capability) -> Vec<Capability>) -> Vec<Capability> {
    let mut all = directly_implied(capability);
    let mut done = 0;
    while let Some(&next) = all.get(done) {
        for further in directly_implied(next) {
            if !all.contains(&further) {
                all.push(further);
            }
        }
        done += 1;
    }
    all
}

/// What a module must have in order to list an item.
pub(super) fn prerequisite(item: Item) -> Option<Options> {
    match item {
        Item::Capability(capability) => grammar::enumerant_needs(capability).first().map(|need| need.options),
        Item::Extension(Extension::SPV_KHR_vulkan_memory_model) => Some(any!(Version::V1_3)),
        Item::Extension(Extension::SPV_EXT_mesh_shader | Extension::SPV_KHR_workgroup_memory_explicit_layout) => {
            Some(any!(Version::V1_4))
        }
        _ => None,
    }
}

/// The items that a `#spirv.vce` lists, and the capabilities that they imply.
#[derive(Clone)]
pub(crate) struct Declared {
    version: Version,
    listed: FxHashSet<Item>,
    implied: FxHashSet<Capability>,
}

impl Declared {
    /// What a module has if it declares these items.
    pub(super) fn of(items: impl IntoIterator<Item = Item>) -> Declared {
        let mut declared =
            Declared { version: Version::V1_0, listed: FxHashSet::default(), implied: FxHashSet::default() };
        for item in items {
            declared.add(item);
        }
        declared
    }

    /// All that a device's list implies, as MLIR reads it too.
    pub(crate) fn by_device(vce: &Vce) -> Declared {
        let mut declared = Declared::of(Item::all_of(vce));
        declared.implied.extend(vce.capabilities.iter().flat_map(|&capability| implied_in_mlir(capability)));
        declared
    }

    pub(crate) fn version(&self) -> Version {
        self.version
    }

    pub(super) fn add(&mut self, item: Item) {
        self.listed.insert(item);
        match item {
            Item::Version(version) => self.version = self.version.max(version),
            Item::Capability(capability) => self.implied.extend(implied_capabilities(capability)),
            Item::Extension(_) => {}
        }
    }
}

impl Offer for Declared {
    fn has(&self, item: Item) -> bool {
        match item {
            Item::Version(version) => version <= self.version,
            Item::Capability(capability) => self.listed.contains(&item) || self.implied.contains(&capability),
            Item::Extension(_) => self.listed.contains(&item),
        }
    }

    fn waives_prerequisite(&self, item: Item) -> bool {
        !self.listed.contains(&item)
    }
}

/// What needs can be held against: a module's declarations, or its [`Target`].
pub(crate) trait Offer {
    fn has(&self, item: Item) -> bool;

    /// Whether an item that it has counts without its prerequisite.
    fn waives_prerequisite(&self, item: Item) -> bool;

    /// Whether it has the item together with its prerequisites.
    fn allows(&self, item: Item) -> bool {
        let is_met = |options: Options| options.iter().any(|&option| self.allows(option));
        self.has(item) && (self.waives_prerequisite(item) || prerequisite(item).is_none_or(is_met))
    }

    /// Whether the validator would find the need met.
    fn meets(&self, need: Need) -> bool {
        need.accepted().any(|item| self.allows(item))
    }

    /// Whether an item would make shaders of kernels or kernels of shaders, which no device runs.
    fn is_foreign(&self, item: Item) -> bool {
        let Item::Capability(capability) = item else { return false };
        let is_kernel = self.has(Item::Capability(Capability::Kernel));
        let other = if is_kernel { Capability::Shader } else { Capability::Kernel };
        !self.has(Item::Capability(other)) && (capability == other || implied_capabilities(capability).contains(&other))
    }

    /// What to add so that `item` is allowed, where `target` guides the choice of prerequisites.
    fn lacks(&self, item: Item, target: Option<&Target>) -> Vec<Item> {
        let mut lacking = Vec::new();
        let mut next = Some(item);
        while let Some(item) = next.filter(|&item| !self.allows(item)) {
            lacking.extend(Some(item).filter(|&item| !self.has(item)));
            let is_met = |options: &Options| options.iter().any(|&option| self.allows(option));
            next = prerequisite(item).filter(|options| !is_met(options)).map(|options| self.nearest(options, target));
        }
        lacking
    }

    /// The option that is the least trouble to add.
    fn nearest(&self, options: Options, target: Option<&Target>) -> Item {
        let trouble =
            |&item: &Item| (target.is_some_and(|target| !target.allows(item)), !self.has(item), self.is_foreign(item));
        options.iter().copied().min_by_key(trouble).expect("a need has an option")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn implication_is_followed_to_its_end() {
        use Capability::*;
        assert_eq!(implied_capabilities(GeometryStreams), [Geometry, Shader, Matrix]);
        assert_eq!(implied_capabilities(Int8), []);
    }
}
