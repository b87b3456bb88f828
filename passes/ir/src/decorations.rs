//! Which of an op's attributes are decorations.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::enums::{Decoration, Enum, EnumKind};
use crate::{Attr, Attrs, Op, OpKind, closest};

/// The attributes that are decorations even though an op's row has a slot for them.
const DECORATING_SLOTS: &[&str] =
    &["binding", "built_in", "descriptor_set", "linkage_attributes", "location", "spec_id"];

impl<'a> Op<'a> {
    /// The attributes that are neither operands of the instruction nor another dialect's.
    ///
    /// Of a function's, only those that name a decoration count. Conversions leave others on it, such as
    /// `known_block_size`, and MLIR's serializer passes over them.
    pub fn decorating_attrs(self) -> impl Iterator<Item = (&'a SmolStr, &'a Attr)> {
        let slots = &self.def().signature().slots;
        let is_function = self.kind() == OpKind::Func;
        self.attrs().iter().filter(move |&(name, _)| {
            let has_slot = slots.iter().any(|slot| slot.name == name && slot.attr_kind().is_some());
            let is_operand = has_slot && !DECORATING_SLOTS.contains(&name.as_str());
            if is_operand || name.contains('.') || name == "sym_visibility" {
                return false;
            }
            !is_function || Decoration::of_attr(name).is_some()
        })
    }

    /// The value of a decoration, however its attribute is spelled.
    pub fn decoration(self, decoration: Decoration) -> Option<&'a Attr> {
        self.attrs().iter().find(|(name, _)| Decoration::of_attr(name) == Some(decoration)).map(|(_, value)| value)
    }
}

impl Attrs {
    /// The decorations among the attributes of a function's parameter or result, each with its value.
    pub fn parameter_decorations(&self) -> impl Iterator<Item = (Decoration, &Attr)> {
        let plain = self.get("spirv.decoration").and_then(Attr::as_enum).map(|decoration| (decoration, &Attr::Unit));
        let alignment = self.get("spirv.alignment").map(|bytes| (Decoration::Alignment, bytes));
        let passing = self.get("spirv.func_param_attr").and_then(Attr::as_array).unwrap_or_default();
        plain.into_iter().chain(alignment).chain(passing.iter().map(|each| (Decoration::FuncParamAttr, each)))
    }
}

impl Decoration {
    /// The decoration that an attribute's name stands for. Underscores and case do not count, as names like
    /// `FPFastMathMode` can be split in several ways.
    pub fn of_attr(name: &str) -> Option<Decoration> {
        static BY_LETTERS: LazyLock<FxHashMap<SmolStr, u32>> =
            LazyLock::new(|| EnumKind::Decoration.cases().iter().map(|&(name, word)| (letters(name), word)).collect());
        Decoration::from_word(*BY_LETTERS.get(&letters(name))?)
    }

    /// The usual name of the attribute: `FPFastMathMode` gives `fp_fast_math_mode`.
    fn attr_name(self) -> String {
        let name = self.to_string();
        let is_lower = |index: usize| name.as_bytes().get(index).is_some_and(u8::is_ascii_lowercase);
        let mut snake = String::new();
        for (index, letter) in name.char_indices() {
            if index > 0 && letter.is_ascii_uppercase() && (is_lower(index - 1) || is_lower(index + 1)) {
                snake.push('_');
            }
            snake.push(letter.to_ascii_lowercase());
        }
        snake
    }

    /// The attribute name that a name which stands for no decoration most likely misspells.
    pub fn closest_attr_name(name: &str) -> Option<String> {
        let all = EnumKind::Decoration.cases().iter().filter_map(|&(_, word)| Decoration::from_word(word));
        let known: Vec<String> = all.map(Decoration::attr_name).collect();
        closest(name, known.iter().map(String::as_str)).map(str::to_owned)
    }
}

fn letters(name: &str) -> SmolStr {
    name.chars().filter(|&letter| letter != '_').map(|letter| letter.to_ascii_lowercase()).collect()
}
