//! The [templates](crate::ops::form) that ops had in earlier releases, and the slots that they lacked.

use std::sync::OnceLock;

use super::spellings::{FUNCTION_CONTROL, Spelling, since};
use super::{Release, Releases};
use crate::OpKind;
use crate::ops::Shape::{self, *};
use crate::ops::form::{self, Piece};

const fn until(last: u8) -> Releases {
    Releases::until(last)
}

const fn between(first: u8, last: u8) -> Releases {
    Releases::between(first, last)
}

/// A shape's own template holds in every release that no row names. A release that several rows name reads
/// them all, and prints the last.
#[rustfmt::skip]
const EARLIER: &[(Shape, Releases, &str)] = &[
    (Negate, until(14), " $operand : $operand.type"),
    (Negate, between(15, 15), " $operand : $operand.type$attrs"),
    (Unary, until(14), " $operand : $operand.type"),
    (Test, until(14), " $operand : $operand.type"),
    (Compare, until(14), " $lhs, $rhs : $lhs.type"),
    (Shift, until(14), " $base, $shift : $base.type, $shift.type"),
    (IntegerDot, until(17), " $lhs, $rhs$attrs : ($lhs.type, $rhs.type) -> $result.type"),
    (IntegerDotAccumulate, until(17),
        " $lhs, $rhs, $accumulator$attrs : ($lhs.type, $rhs.type, $accumulator.type) -> $result.type"),
    (Printf, until(19), " $format, {$arguments}$attrs : ($format.type, ({$arguments.type})) -> $result.type"),

    (CompositeConstruct, until(15), " {$constituents} : $result.type"),
    (VectorShuffle, until(17), "$attrs $components $lhs : $lhs.type, $rhs : $rhs.type -> $result.type"),
    (MatrixTimesScalar, until(15), " $matrix, $scalar$attrs : $matrix.type, $scalar.type -> $result.type"),
    (CoopLoad, until(17),
        " $pointer, $stride, $matrix_layout.bare{ [$memory_operand.quoted]} : $pointer.type as $result.type"),
    (CoopStore, until(17),
        " $pointer, $object, $stride, $matrix_layout.bare{ [$memory_operand.quoted]} : $pointer.type, $object.type"),

    (AccessChain, between(11, 19), " $base[$indices] : $base.type, $indices.type"),
    (AccessChain, until(10), " $base[$indices] : $base.type"),
    (PtrAccessChain, until(19), " $base[$element{, $indices}] : $base.type, $element.type{, $indices.type}"),
    (BlockRead, until(19), " $pointer.class $pointer : $result.type"),
    (AtomicStep, until(17), " $memory_scope.quoted $semantics.quoted $pointer : $pointer.type"),
    (AtomicUpdate, until(17), " $memory_scope.quoted $semantics.quoted $pointer, $value : $pointer.type"),
    (AtomicCompare, until(17),
        " $memory_scope.quoted $equal_semantics.quoted $unequal_semantics.quoted $pointer, $value, $comparator \
         : $pointer.type"),
    (MemoryBarrier, until(15), " $memory_scope.quoted, $memory_semantics.quoted$attrs"),
    (MemoryBarrier, between(12, 15), " $memory_scope.keyword, $memory_semantics.keyword$attrs"),
    (ControlBarrier, until(15), " $execution_scope.quoted, $memory_scope.quoted, $memory_semantics.quoted$attrs"),
    (ControlBarrier, between(12, 15),
        " $execution_scope.keyword, $memory_scope.keyword, $memory_semantics.keyword$attrs"),

    (GroupBroadcast, until(15), " $execution_scope.keyword $value, $id$attrs : $value.type, $id.type"),
    (GroupShuffle, until(15), " $execution_scope.keyword $value, $id$attrs : $value.type, $id.type"),
    (GroupElect, until(15), " $execution_scope.quoted$attrs : $result.type"),
    (GroupElect, between(12, 15), " $execution_scope.keyword$attrs : $result.type"),
    (GroupVote, until(15), " $execution_scope.quoted $predicate$attrs : $result.type"),
    (GroupVote, between(12, 15), " $execution_scope.keyword $predicate$attrs : $result.type"),
    (GroupClusterReduce, until(19),
        " $execution_scope.quoted $group_operation.quoted $value{ cluster_size($cluster_size)} : $value.type"),

    (ImageOf, until(20), "$attrs $image : $image.type"),
    (ImageQuery, until(20), "$attrs $image : $image.type -> $result.type"),
    (ImageGatherDref, between(14, 20),
        " $image : $image.type, $coordinate : $coordinate.type, $dref : $dref.type {[$image_operands.quoted]}\
         {($arguments : $arguments.type)}$attrs -> $result.type"),
    (ImageGatherDref, until(13),
        "$attrs $image : $image.type, $coordinate : $coordinate.type, $dref : $dref.type -> $result.type"),

    (Function, until(10), " $sym_name.symbol$signature$attributes{ $body}"),
    (FuncFunc, until(11), " $sym_name.symbol$signature$attributes{ $body}"),
    (Module, until(10), " $addressing_model.quoted $memory_model.quoted $body$attributes"),
    (BuiltinModule, between(12, 13), "{ $sym_name.symbol}$attributes  $body"),
];

/// The slots that earlier releases lack. An op that fills one needs a release that has it.
pub(crate) const ADDED_SLOTS: &[(OpKind, &str, Spelling)] = &[
    (OpKind::Func, "function_control", FUNCTION_CONTROL),
    (OpKind::Module, "sym_name", since(12, "the name of a `spirv.module`")),
    (OpKind::Selection, "selection_control", since(12, "a selection's control")),
    (OpKind::Loop, "loop_control", since(12, "a loop's control")),
    (OpKind::ImageDrefGather, "image_operands", since(14, "an image operand")),
    (OpKind::Selection, "result", since(21, "a selection's result")),
    (OpKind::Loop, "result", since(21, "a loop's result")),
    (OpKind::CooperativeMatrixLoad, "alignment", since(21, "a cooperative matrix's alignment")),
    (OpKind::CooperativeMatrixStore, "alignment", since(21, "a cooperative matrix's alignment")),
];

/// The same for the slots that many ops of kernels share. One that cannot be dated has the first release that may
/// have it.
pub(crate) const ADDED_KERNEL_SLOTS: &[(&str, Spelling)] = &[
    ("fastmath", since(16, "`fastmath`")),
    ("overflowFlags", since(17, "`overflow`")),
    ("roundingmode", since(17, "a rounding mode")),
    ("upper_bound", since(17, "`upper_bound`")),
    ("isExact", since(20, "`exact`")),
    ("unsignedCmp", since(20, "an unsigned loop")),
];

/// The keywords of `gpu.all_reduce` and `gpu.subgroup_reduce` that only some releases have. The early ones say
/// neither whether integers have a sign nor what becomes of a NaN, so none stands for a later one.
pub(crate) const REDUCTIONS: &[(&[&str], Spelling)] = &[
    (&["max", "min"], super::spellings::until(17, "a reduction by `max` or `min`")),
    (
        &["maximumf", "maxnumf", "maxsi", "maxui", "minimumf", "minnumf", "minsi", "minui"],
        since(18, "a reduction that says how it compares"),
    ),
];

/// One way to write an op after its name.
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) pieces: &'static [Piece],
    /// The releases whose form this is.
    own: Releases,
    /// The releases that accept a text of this form that has a dictionary, and one that has none.
    with_dictionary: Releases,
    without_dictionary: Releases,
}

impl Form {
    /// A shape's forms, starting with the newest.
    #[inline]
    pub(crate) fn all(shape: Shape) -> &'static [Form] {
        static FORMS: [OnceLock<Vec<Form>>; Shape::COUNT] = [const { OnceLock::new() }; Shape::COUNT];
        FORMS[shape as usize].get_or_init(|| forms_of(shape))
    }

    /// The form that `release` prints.
    #[inline]
    pub(crate) fn of(shape: Shape, release: Release) -> &'static Form {
        let forms = Form::all(shape);
        forms.iter().rfind(|form| form.own.contains(release)).unwrap_or(&forms[0])
    }

    #[inline]
    pub(crate) fn releases(&self, has_dictionary: bool) -> Releases {
        if has_dictionary { self.with_dictionary } else { self.without_dictionary }
    }
}

fn forms_of(shape: Shape) -> Vec<Form> {
    let signature = shape.signature();
    let rows = EARLIER.iter().filter(|row| row.0 == shape);
    let newest = rows.clone().fold(Releases::ALL, |left, row| left.without(row.1));
    let earlier = rows.map(|&(_, releases, template)| (&*form::compile(template, &signature.slots).leak(), releases));
    let all: Vec<(&[Piece], Releases)> = [(&signature.form[..], newest)].into_iter().chain(earlier).collect();
    let accepting = |pieces: &[Piece], matters: fn(&&Piece) -> bool| {
        let alike = all.iter().filter(|(other, _)| other.iter().filter(matters).eq(pieces.iter().filter(matters)));
        alike.fold(Releases::NONE, |all, (_, releases)| all.or(*releases))
    };
    let form = |&(pieces, own): &(&'static [Piece], Releases)| Form {
        pieces,
        own,
        with_dictionary: accepting(pieces, |piece| !matches!(piece, Piece::Blank(_))),
        without_dictionary: accepting(pieces, |piece| !matches!(piece, Piece::Blank(_) | Piece::Attrs)),
    };
    all.iter().map(form).collect()
}

impl OpKind {
    /// The template with which `release` writes this op.
    pub fn form_in(self, release: Release) -> &'static [Piece] {
        Form::of(self.def().shape, release).pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_name_real_slots_and_leave_the_newest_release_alone() {
        for kind in OpKind::all() {
            assert_eq!(kind.form_in(Release::NEWEST), kind.def().signature().form);
        }
        for (kind, name, _) in ADDED_SLOTS {
            assert!(kind.def().signature().slots.iter().any(|slot| slot.name == *name), "{name}");
        }
    }
}
