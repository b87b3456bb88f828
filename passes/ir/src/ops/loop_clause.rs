//! The pieces of the forms of `affine` and `scf` that a template cannot describe.

use crate::keys;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopClause {
    /// `$application`: `#map(%i)[%n]`, or the same of a set.
    Application,
    /// `$subscripts`: `[%i + 1, symbol(%n)]`
    Subscripts,
    /// `$affine_range`: `%i = 0 to min #map(%n) step 2 iter_args(%x = %first) -> (f32)`
    AffineRange,
    /// `$affine_ranges`: `(%i) = (0) to (min(%n, 8)) step (2) reduce ("addf")`
    AffineRanges,
    /// `$radices`: `(4, %n)`
    Radices,
    /// `$index_types`: the types of the results, which are those of the coordinates and the index too.
    IndexTypes,
    /// `$switch_cases`: `case 1 {...} default {...}`, each on a line of its own.
    SwitchCases,
    /// `$parallel_ranges`: `(%i) = (%a) to (%b) step (%c) init (%x)`
    ParallelRanges,
    /// `$forall_ranges`: `(%i) in (4)` or `(%i) = (1) to (%n) step (2)`
    ForallRanges,
    /// `$reducers`: `(%x : f32) {...}`, with a region for each value.
    Reducers,
}

impl LoopClause {
    pub(super) fn named(name: &str) -> Option<LoopClause> {
        Some(match name {
            "application" => LoopClause::Application,
            "subscripts" => LoopClause::Subscripts,
            "affine_range" => LoopClause::AffineRange,
            "affine_ranges" => LoopClause::AffineRanges,
            "radices" => LoopClause::Radices,
            "index_types" => LoopClause::IndexTypes,
            "switch_cases" => LoopClause::SwitchCases,
            "parallel_ranges" => LoopClause::ParallelRanges,
            "forall_ranges" => LoopClause::ForallRanges,
            "reducers" => LoopClause::Reducers,
            _ => return None,
        })
    }

    /// The attributes that it spells out.
    pub(crate) fn attrs(self) -> &'static [&'static str] {
        match self {
            LoopClause::Application | LoopClause::Subscripts => &[keys::MAP, keys::CONDITION],
            LoopClause::AffineRange => &[keys::LOWER_BOUND_MAP, keys::UPPER_BOUND_MAP, keys::STEP],
            LoopClause::AffineRanges => &[
                keys::LOWER_BOUNDS_MAP,
                keys::LOWER_BOUNDS_GROUPS,
                keys::UPPER_BOUNDS_MAP,
                keys::UPPER_BOUNDS_GROUPS,
                keys::STEPS,
                keys::REDUCTIONS,
            ],
            LoopClause::Radices => &[keys::STATIC_BASIS],
            LoopClause::SwitchCases => &[keys::CASES],
            LoopClause::ForallRanges => &[keys::STATIC_LOWER_BOUND, keys::STATIC_UPPER_BOUND, keys::STATIC_STEP],
            LoopClause::IndexTypes | LoopClause::ParallelRanges | LoopClause::Reducers => &[],
        }
    }

    /// Its usual text: each word to fill in, with what stands before and after it.
    pub fn outline(self) -> &'static [(&'static str, &'static str, &'static str)] {
        match self {
            LoopClause::Application => &[("#", "map", "("), ("%", "dimensions", ")")],
            LoopClause::Subscripts => &[("[", "subscripts", "]")],
            LoopClause::AffineRange => &[("%", "i", " = "), ("", "lower", " to "), ("", "upper", "")],
            LoopClause::AffineRanges => &[("(%", "i", ") = ("), ("", "lower", ") to ("), ("", "upper", ")")],
            LoopClause::Radices => &[("(", "basis", ")")],
            LoopClause::IndexTypes => &[("", "index", "")],
            LoopClause::SwitchCases => &[("case ", "value", " { ... } default { ... }")],
            LoopClause::ParallelRanges => {
                &[("(%", "i", ") = ("), ("%", "lower", ") to ("), ("%", "upper", ") step ("), ("%", "step", ")")]
            }
            LoopClause::ForallRanges => &[("(%", "i", ") in ("), ("", "sizes", ")")],
            LoopClause::Reducers => &[("(%", "values", " : "), ("", "types", ") { ... }")],
        }
    }
}
