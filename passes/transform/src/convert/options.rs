//! The options that shape the type converter. Each pass declares those that it has in MLIR.

use spirl_ir::Type;
use spirl_ir::attrs::{TargetEnv, Vce};
use spirl_ir::enums::{Capability, Version};
use spirl_verify::IndexBits;

use super::TypeConverter;
use crate::context::Context;
use crate::pass::switch;
use crate::{Goal, PassOption};

pub(crate) const BOOL_BITS: PassOption = PassOption {
    name: "bool-num-bits",
    default: "8",
    summary: "The bits that an `i1` takes in a buffer. With any number but 8, such buffers are left.",
    check: |value| value.parse::<u32>().map(drop).map_err(|_| "expected a number".to_owned()),
};

pub(crate) const USE_64BIT_INDEX: PassOption =
    PassOption::switch("use-64bit-index", "false", "Turns `index` into `i64` instead of `i32`.");

pub(crate) const EMULATE_NARROW: PassOption = PassOption::switch(
    "emulate-lt-32-bit-scalar-types",
    "true",
    "Widens to 32 bits the narrower scalars that the target lacks.",
);

pub(crate) const EMULATE_FLOATS: PassOption =
    PassOption::switch("emulate-unsupported-float-types", "true", "Holds 8-bit floats in integers.");

impl Context<'_> {
    pub(crate) fn has_64_bit_index(&self) -> bool {
        match self.settings.index_bits {
            Some(bits) => bits == IndexBits::SixtyFour,
            None => self.declared_option(USE_64BIT_INDEX.name).is_some_and(|value| switch(value) == Ok(true)),
        }
    }
}

impl TypeConverter {
    pub(super) fn new(written: Option<&TargetEnv>, cx: &Context<'_>) -> TypeConverter {
        let value = |option: PassOption| cx.declared_option(option.name).unwrap_or(option.default);
        let is_on = |option: PassOption| switch(value(option)) == Ok(true);
        let target = match (cx.settings.goal, written) {
            (Goal::Complete, _) => cx.settings.target().on(written),
            (Goal::LikeMlir, Some(_)) => cx.settings.target().within(None).on(written),
            (Goal::LikeMlir, None) => cx.settings.target().within(None).offering(&assumed_by_mlir()),
        };
        TypeConverter {
            target,
            goal: cx.settings.goal,
            release: cx.settings.release,
            is_pinned: cx.settings.is_pinned,
            fast_math: cx.settings.fast_math,
            push_constants: cx.settings.push_constants,
            index: if cx.has_64_bit_index() { Type::I64 } else { Type::I32 },
            bool_bits: value(BOOL_BITS).parse().expect("the option was checked"),
            widens_scalars: is_on(EMULATE_NARROW),
            holds_floats_in_integers: is_on(EMULATE_FLOATS),
            emulates_bfloat16: cx.emulates_bfloat16,
            packed_widths: Vec::new(),
        }
    }
}

/// What MLIR's conversions assume where there is no `spirv.target_env`.
fn assumed_by_mlir() -> Vce {
    Vce { version: Version::V1_0, capabilities: vec![Capability::Shader], extensions: Vec::new() }
}
