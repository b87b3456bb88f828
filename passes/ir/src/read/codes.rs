//! The kinds of mistake that reading finds.

use crate::Code;

pub const SYNTAX: Code =
    Code::new("syntax", "The text does not have the form that the op, type or attribute requires.");

pub const LIMIT: Code = Code::new(
    "limit",
    "The input is past one of spirl's limits. Regions, types and attributes nest at most 1024 levels deep, counting \
     what aliases stand for. An alias expands to at most 1 MiB more than the size of its file, and the aliases in one \
     type or attribute of another dialect to at most 64 MiB. The sizes in a `!spirv` type have at most 32 bits.",
);

pub const INVALID_TYPE: Code = Code::new(
    "invalid-type",
    "No such type exists, or its parts do not go together: an array of no elements, say, or a matrix of integers.",
);

pub const INVALID_ATTRIBUTE: Code = Code::new(
    "invalid-attribute",
    "No such attribute or enumerant exists, or a literal does not fit its type, or a key is given twice.",
);

pub const UNKNOWN_OP: Code = Code::new(
    "unknown-op",
    "No release of MLIR has an op of this name. spirl knows all the ops of `spirv`, `func`, `gpu`, `memref`, `arith`, \
     `math`, `index`, `scf`, `cf`, `vector`, `affine`, `complex` and `ub`.",
);

pub const UNDEFINED_NAME: Code = Code::new(
    "undefined-name",
    "No value, block or alias of this name is in scope. A value is visible in its own region and in those nested \
     in it, but not across a function or a module. A block is visible in its own region, and an alias below its \
     definition.",
);

pub const DUPLICATE_NAME: Code =
    Code::new("duplicate-name", "A value, block or alias of this name is already defined in the same scope.");

pub const RESULT_COUNT: Code =
    Code::new("result-count", "The names before `=` stand for more or fewer values than the op gives.");

pub const OTHER_RELEASE: Code = Code::new(
    "other-release",
    "This is how another release of MLIR spells it. A file is for the release that `--mlir-version` or `spirl.toml` \
     names, or else for the one that most of its ops suit. `spirl migrate` respells a whole file.",
);

pub const UNAVAILABLE: Code = Code::new(
    "not-in-release",
    "The release of MLIR that the file is for has no way to say this. A file is for the release that \
     `--mlir-version` or `spirl.toml` names, or else for the one that most of its ops suit.",
);

pub const LATER_RELEASE: Code = Code::new(
    "later-release",
    "MLIR 22 would reject this, so the file is checked and written as a later release that accepts it. Name a release \
     with `--mlir-version` or in `spirl.toml` to say which one the file is for.",
);

/// Every code above.
pub const ALL: &[Code] = &[
    SYNTAX,
    LIMIT,
    INVALID_TYPE,
    INVALID_ATTRIBUTE,
    UNKNOWN_OP,
    UNDEFINED_NAME,
    DUPLICATE_NAME,
    RESULT_COUNT,
    OTHER_RELEASE,
    UNAVAILABLE,
    LATER_RELEASE,
];
