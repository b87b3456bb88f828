//! The rules of MLIR's verifier. Breaking one is an error, as `mlir-opt` would reject the text.

pub(crate) mod attributes;
pub(crate) mod calls;
pub(crate) mod control_flow;
pub(crate) mod derived;
pub(crate) mod execution_modes;
pub(crate) mod functions;
pub(crate) mod globals;
pub(crate) mod named_structs;
pub(crate) mod newer_rules;
pub(crate) mod numbered_kinds;
pub(crate) mod placement;
pub(crate) mod row;
pub(crate) mod rules;
pub(crate) mod symbols;
pub(crate) mod uses;

use spirl_ir::Code;

pub(crate) const CODES: &[&[Code]] = &[
    attributes::CODES,
    calls::CODES,
    control_flow::CODES,
    derived::CODES,
    execution_modes::CODES,
    functions::CODES,
    globals::CODES,
    named_structs::CODES,
    newer_rules::CODES,
    numbered_kinds::CODES,
    placement::CODES,
    row::CODES,
    rules::CODES,
    symbols::CODES,
    uses::CODES,
];
