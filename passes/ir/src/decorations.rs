//! Which of an op's attributes are decorations.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::enums::{Decoration, Enum, EnumKind};
use crate::{Attr, Op};

/// The attributes that are decorations even though an op's row has a slot for them.
const DECORATING_SLOTS: &[&str] =
    &["binding", "built_in", "descriptor_set", "linkage_attributes", "location", "spec_id"];

impl<'a> Op<'a> {
    /// The attributes that are neither operands of the instruction nor another dialect's.
    pub fn decorating_attrs(self) -> impl Iterator<Item = (&'a SmolStr, &'a Attr)> {
        let slots = &self.def().signature().slots;
        self.attrs().iter().filter(|&(name, _)| {
            let has_slot = slots.iter().any(|slot| slot.name == name && slot.attr_kind().is_some());
            (!has_slot || DECORATING_SLOTS.contains(&name.as_str())) && !name.contains('.') && name != "sym_visibility"
        })
    }
}

impl Decoration {
    /// The decoration that an attribute's name stands for. Underscores and case do not count, as names like
    /// `FPFastMathMode` can be split in several ways.
    pub fn of_attr(name: &str) -> Option<Decoration> {
        static BY_LETTERS: LazyLock<FxHashMap<String, u32>> = LazyLock::new(|| {
            EnumKind::Decoration.cases().iter().map(|&(name, word)| (name.to_lowercase(), word)).collect()
        });
        Decoration::from_word(*BY_LETTERS.get(&name.replace('_', "").to_lowercase())?)
    }
}
