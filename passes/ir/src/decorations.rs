//! Decorations, which are one list whatever they are on and however they are written.
//!
//! A type holds its list. On an op or an argument they stay attributes, so that they print as they were written, and
//! [`Op::decorations`] and [`Op::argument_decorations`] give the list.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_spv::{Enumeration, Operand};

use crate::enums::{BuiltIn, Decoration, Enum, EnumKind, Enumerant};
use crate::static_operand::StaticOperand;
use crate::types::Interned;
use crate::{Attr, NewOp, Op, OpKind, Type, closest, keys};

/// The attribute of an op or an argument that holds the decorations which MLIR cannot say.
pub const OWN_DECORATIONS: &str = "spirl.decorations";

/// The attributes that are decorations even though an op's row has a slot for them.
const DECORATING_SLOTS: &[&str] =
    &[keys::BINDING, keys::BUILT_IN, keys::DESCRIPTOR_SET, keys::LINKAGE_ATTRIBUTES, keys::LOCATION, keys::SPEC_ID];

/// `Block`, `MatrixStride=16` or `LinkageAttributes=["f", "Export"]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decorated {
    pub decoration: Decoration,
    /// As it is written, for MLIR takes any attribute here. [`arguments`](Self::arguments) gives its meaning.
    pub value: Option<Attr>,
}

impl Decorated {
    pub fn bare(decoration: Decoration) -> Decorated {
        Decorated { decoration, value: None }
    }

    pub fn number(decoration: Decoration, number: u32) -> Decorated {
        Decorated { decoration, value: Some(Attr::Int(number.into(), Type::I64)) }
    }

    /// The error is a sentence.
    pub fn arguments(&self) -> Result<Vec<StaticOperand>, String> {
        let expected = self.decoration.parameters();
        let arguments = match &self.value {
            Some(Attr::Record(record)) => StaticOperand::list(expected, record.fields.iter().map(|(_, value)| value)),
            _ => StaticOperand::list(expected, self.values()),
        };
        arguments.map_err(|mismatch| mismatch.message(format_args!("the decoration `{}`", self.decoration), expected))
    }

    /// The built-in that a `BuiltIn` decoration puts in a binary, whether it is given by name or by number.
    pub fn built_in(&self) -> Option<BuiltIn> {
        if self.decoration != Decoration::BuiltIn {
            return None;
        }
        match self.arguments().ok()?[..] {
            [StaticOperand::Enumerant(enumerant)] => enumerant.get(),
            _ => None,
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = &SmolStr> {
        self.values().iter().filter_map(Attr::as_symbol)
    }

    fn values(&self) -> &[Attr] {
        match &self.value {
            None | Some(Attr::Unit) => &[],
            Some(Attr::Array(values)) => values,
            Some(value) => std::slice::from_ref(value),
        }
    }
}

impl NewOp {
    /// Gives the op these decorations, each in the attribute that it belongs in.
    pub fn decorated(mut self, decorations: &[Decorated]) -> NewOp {
        let mut listed = Vec::new();
        for each in decorations {
            match each.decoration.own_attr_name() {
                Some(name) => self = self.attr(name, each.value.clone().unwrap_or(Attr::Unit)),
                None => listed.push(each.clone()),
            }
        }
        if listed.is_empty() { self } else { self.attr(OWN_DECORATIONS, Attr::Decorations(Interned::new(listed))) }
    }
}

impl<'a> Op<'a> {
    /// The op's decorations, each with the name of the attribute that gives it.
    pub fn decorations(self) -> Vec<(&'a SmolStr, Decorated)> {
        let mut all = Vec::new();
        for (name, value) in self.decorating_attrs() {
            if let Attr::Decorations(list) = value
                && name == OWN_DECORATIONS
            {
                all.extend(list.iter().map(|each| (name, each.clone())));
            } else if let Some(decoration) = Decoration::of_attr(name) {
                // Cache controls come as a list, with a decoration for each level.
                let repeated = value.as_array().filter(|values| matches!(values.first(), Some(Attr::Record(_))));
                for value in repeated.unwrap_or(std::slice::from_ref(value)) {
                    all.push((name, Decorated { decoration, value: Some(value.clone()) }));
                }
            }
        }
        all
    }

    /// The attributes that would be decorations, if their names were those of any.
    pub fn unknown_decorations(self) -> impl Iterator<Item = &'a SmolStr> {
        let names = self.decorating_attrs().map(|(name, _)| name);
        names.filter(|name| *name != OWN_DECORATIONS && Decoration::of_attr(name).is_none())
    }

    /// The decorations of one of a function's arguments.
    pub fn argument_decorations(self, index: usize) -> Vec<Decorated> {
        self.attr(keys::ARG_ATTRS).and_then(|all| all.as_array()?.get(index)).map_or_else(Vec::new, of_parameter)
    }

    /// The decorations of a function's result, which a binary puts on the function.
    pub fn result_decorations(self) -> Vec<Decorated> {
        self.attr(keys::RES_ATTRS).and_then(|all| all.as_array()?.first()).map_or_else(Vec::new, of_parameter)
    }

    /// The value of a decoration that has an attribute of its own, however that is spelled.
    pub fn decoration(self, decoration: Decoration) -> Option<&'a Attr> {
        self.attrs().iter().find(|(name, _)| Decoration::of_attr(name) == Some(decoration)).map(|(_, value)| value)
    }

    /// The attributes that are neither operands of the instruction nor another dialect's.
    ///
    /// Of a function's, only those that name a decoration count. Conversions leave others on it, such as
    /// `known_block_size`, and MLIR's serializer passes over them.
    fn decorating_attrs(self) -> impl Iterator<Item = (&'a SmolStr, &'a Attr)> {
        let slots = &self.def().signature().slots;
        let is_function = self.kind() == OpKind::Func;
        self.attrs().iter().filter(move |&(name, _)| {
            let has_slot = slots.iter().any(|slot| slot.name == name && slot.attr_kind().is_some());
            let is_operand = has_slot && !DECORATING_SLOTS.contains(&name.as_str());
            if is_operand || name.contains('.') || name == keys::SYM_VISIBILITY {
                return name == OWN_DECORATIONS;
            }
            !is_function || Decoration::of_attr(name).is_some()
        })
    }
}

fn of_parameter(attrs: &Attr) -> Vec<Decorated> {
    let mut all = Vec::new();
    let Some(attrs) = attrs.as_dict() else { return all };
    let valued = |decoration, value: &Attr| Decorated { decoration, value: Some(value.clone()) };
    all.extend(attrs.get(keys::SPIRV_DECORATION).and_then(Attr::as_enum).map(Decorated::bare));
    all.extend(attrs.get(keys::SPIRV_ALIGNMENT).map(|bytes| valued(Decoration::Alignment, bytes)));
    for passing in attrs.get(keys::SPIRV_FUNC_PARAM_ATTR).and_then(Attr::as_array).unwrap_or_default() {
        all.push(valued(Decoration::FuncParamAttr, passing));
    }
    if let Some(Attr::Decorations(list)) = attrs.get(OWN_DECORATIONS) {
        all.extend_from_slice(list);
    }
    all
}

impl Decoration {
    /// The operands that follow it in a binary.
    pub fn parameters(self) -> &'static [Operand] {
        Enumeration::Decoration.case(self.word()).map_or(&[], |case| case.parameters)
    }

    /// Whether one thing may have it several times, with different values.
    pub fn is_repeatable(self) -> bool {
        use Decoration::*;
        matches!(
            self,
            UserSemantic
                | FuncParamAttr
                | CacheControlLoadINTEL
                | CacheControlStoreINTEL
                | FunctionRoundingModeINTEL
                | FunctionDenormModeINTEL
                | FunctionFloatingPointModeINTEL
        )
    }

    /// The decoration of MLIR's that an attribute's name stands for. Underscores and case do not count, as names
    /// like `FPFastMathMode` can be split in several ways.
    pub fn of_attr(name: &str) -> Option<Decoration> {
        static BY_LETTERS: LazyLock<FxHashMap<SmolStr, u32>> =
            LazyLock::new(|| EnumKind::Decoration.cases().iter().map(|&(name, word)| (letters(name), word)).collect());
        Decoration::from_word(*BY_LETTERS.get(&letters(name))?)
    }

    /// The grammar's name for the decoration that an attribute's name would stand for, if MLIR had it.
    pub fn name_in_grammar_of_attr(name: &str) -> Option<&'static str> {
        let wanted = letters(name);
        Enumeration::Decoration.cases().iter().map(|case| case.name).find(|each| letters(each) == wanted)
    }

    /// The attribute that gives it on an op, where rules and passes look for it. `None` if it belongs in the list.
    pub fn own_attr_name(self) -> Option<String> {
        self.attr_name().filter(|_| !self.is_repeatable())
    }

    /// The usual name of the attribute, if MLIR has the decoration: `FPFastMathMode` gives `fp_fast_math_mode`.
    fn attr_name(self) -> Option<String> {
        let name = Enumerant::from(self).name_in_mlir()?;
        let is_lower = |index: usize| name.as_bytes().get(index).is_some_and(u8::is_ascii_lowercase);
        let mut snake = String::new();
        for (index, letter) in name.char_indices() {
            if index > 0 && letter.is_ascii_uppercase() && (is_lower(index - 1) || is_lower(index + 1)) {
                snake.push('_');
            }
            snake.push(letter.to_ascii_lowercase());
        }
        Some(snake)
    }

    /// The attribute name that a name which stands for no decoration most likely misspells.
    pub fn closest_attr_name(name: &str) -> Option<String> {
        let all = EnumKind::Decoration.cases().iter().filter_map(|&(_, word)| Decoration::from_word(word));
        let known: Vec<String> = all.filter_map(Decoration::attr_name).collect();
        closest(name, known.iter().map(String::as_str)).map(str::to_owned)
    }
}

fn letters(name: &str) -> SmolStr {
    name.chars().filter(|&letter| letter != '_').map(|letter| letter.to_ascii_lowercase()).collect()
}
