//! The reasons for which `compile` refuses a file that has no other errors.

use spirl_ir::Code;

pub(crate) const MODULE_CHOICE: Code = Code::new(
    "module-choice",
    "A binary holds exactly one `spirv.module`. The file has none, or has several and `--module` names no single one.",
);

pub(crate) const UNCONVERTED: Code = Code::new(
    "unconverted",
    "`compile` first converts a `gpu.module` to SPIR-V, and this op cannot be converted. The message says why: \
     the target may lack a capability, say, or the op may have no counterpart.",
);

pub(crate) const UNFIT_TARGET: Code = Code::new(
    "unfit-target",
    "The module's `requires` has more than its target or `--target-env` takes, or what `compile` had to add, such \
     as the variables for an entry point's arguments, needs something that the target does not offer.",
);

pub(crate) const UNKNOWN_WORKGROUP_SIZE: Code = Code::new(
    "unknown-workgroup-size",
    "In a shader, the built-in `WorkgroupSize` is a constant, which `compile` takes from the entry point. So each \
     entry point that reaches a function that reads it must have a size, and the function may only load it.",
);

pub(crate) const UNENCODABLE: Code = Code::new(
    "unencodable",
    "The text is valid MLIR, but SPIR-V has no way to say it: an op or a type of another dialect, say, or an \
     instruction of more than 65535 words.",
);

pub(crate) const INVALID_BINARY: Code = Code::new(
    "invalid-binary",
    "The Khronos validator rejects the module's binary, so a driver may too. The message is the validator's, \
     with names in place of ids. The validator stops at its first complaint.",
);

pub(crate) const NO_VALIDATOR: Code = Code::new(
    "no-validator",
    "There is no validator that knows the module: this build has none compiled in, or the module is newer than the \
     one at hand. Put the `spirv-val` of a current SPIRV-Tools on the `PATH`, or pass `--no-validate`.",
);

/// The refusals that [`rehearse`](crate::rehearse) foretells.
pub const REHEARSED_CODES: &[Code] = &[UNCONVERTED, UNFIT_TARGET, UNKNOWN_WORKGROUP_SIZE, UNENCODABLE];

/// Those that only [`compile`](crate::compile) gives.
pub const COMPILE_CODES: &[Code] = &[MODULE_CHOICE, INVALID_BINARY, NO_VALIDATOR];
