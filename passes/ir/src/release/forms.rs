//! The [templates](crate::ops::form) that ops had in earlier releases, and the slots that they lacked.

use std::sync::OnceLock;

use super::spellings::{BARRIER_CLAUSE, DIRECTION_OPERAND, FUNCTION_CONTROL, Spelling, since};
use super::{Release, Releases};
use crate::OpKind;
use crate::ops::Shape::{self, *};
use crate::ops::form::{self, Piece, Special};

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
    (CopyMemory, until(23),
        "  $target.class $target,  $source.class $source{ [$memory_access.quoted{, $alignment.int}]}{, }\
         { [$source_memory_access.quoted{, $source_alignment.int}]} : $target.pointee$attrs"),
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
    (GroupQuadSwap, DIRECTION_OPERAND.releases,
        " $execution_scope $value $direction_value$attrs : $value.type, $direction_value.type"),

    (ImageOf, until(20), "$attrs $image : $image.type"),
    (ImageQuery, until(20), "$attrs $image : $image.type -> $result.type"),
    (ImageGatherDref, between(14, 20),
        " $image : $image.type, $coordinate : $coordinate.type, $dref : $dref.type {[$image_operands.quoted]}\
         {($arguments : $arguments.type)}$attrs -> $result.type"),
    (ImageGatherDref, until(13),
        "$attrs $image : $image.type, $coordinate : $coordinate.type, $dref : $dref.type -> $result.type"),

    (Function, until(10), " $sym_name.symbol$signature$attributes{ $body}"),
    (Module, until(10), " $addressing_model.quoted $memory_model.quoted $body$attributes"),
    (BuiltinModule, between(12, 13), "{ $sym_name.symbol}$attributes  $body"),
    (GraphConstant, until(23), "$attrs : $result.type"),

    (VecExtract, until(17), " $source$static_position.mixed$attrs : $source.type"),
    (VecExtractSlice, until(23), " $source$attrs : $source.type to $result.type"),
    (VecInsertSlice, until(23), " $value, $dest$attrs : $value.type into $dest.type"),
    (VecScan, until(23), " $kind, $source, $initial$attrs : $source.type, $initial.type"),

    (GridQuery, until(22), "  $dimension.bare{ upper_bound $upper_bound.int}$attrs"),
    (Shuffle, until(22), "  $mode.bare $value, $offset, $width$attrs : $value.type"),
    (Rotate, until(21), " $value, $offset_and_width$attrs : $value.type"),
    (LaneBroadcast, until(22), " $value,  $broadcast_type.bare{ $lane}$attrs : $result.type"),
    (SubgroupReduce, until(22),
        "  $op.bare $value{ $uniform}{ cluster(size = $cluster_size.int{, stride = $cluster_stride.int})}$attrs : $types"),
    (WorkgroupReduce, until(22), " { $op.bare} $value{ $uniform} $body.labelled$attrs : $types"),
    (Print, until(19), " $format$attrs{ $arguments : $arguments.type}"),
    (MmaLoad, until(23), " $memref[{$indices}]$attrs : $memref.type -> $result.type"),
    (MmaStore, until(23), " $matrix, $memref[{$indices}]$attrs : $matrix.type, $memref.type"),
    (MmaElementwise, until(22), "  $opType.bare {$arguments}$attrs : $types"),
];

const VISIBILITY: Spelling = since(24, "a visibility outside the dictionary");
const CALL_PROPERTY: Spelling = since(24, "a call's property outside the dictionary");
const ALIGNMENT: Spelling = since(24, "an alignment outside the dictionary");
const NONTEMPORAL: Spelling = since(24, "`nontemporal` outside the dictionary");

/// The optional parts of forms that earlier releases lack, by their slots. Those write the slot in the dictionary.
const ADDED_CLAUSES: &[(&[Shape], &[&str], Spelling)] = &[
    (&[FuncFunc], &["sym_visibility"], Spelling { releases: Releases::since(12), ..VISIBILITY }),
    (&[Function, Graph, Module, BuiltinModule, GpuModule], &["sym_visibility"], VISIBILITY),
    (&[GlobalVariable, SpecConstant, SpecComposite, SpecReplicate], &["sym_visibility"], VISIBILITY),
    (&[FunctionCall, CallIndirect], &["arg_attrs", "res_attrs"], CALL_PROPERTY),
    (&[Call], &["arg_attrs", "res_attrs", "no_inline"], CALL_PROPERTY),
    (&[MemRefLoad, MemRefStore, Allocate, MemRefRealloc, MemRefGlobal], &["alignment"], ALIGNMENT),
    (&[MemRefLoad, MemRefStore], &["nontemporal"], NONTEMPORAL),
    (&[MemRefLoad], &["invariant"], since(24, "`invariant` outside the dictionary")),
    (&[MmaCompute], &["a_transpose", "b_transpose"], since(24, "a transposition outside the dictionary")),
    (&[VecLoad, VecStore, VecMaskedLoad, VecMaskedStore, VecGather, VecScatter], &["alignment"], ALIGNMENT),
    (&[VecLoad, VecStore], &["nontemporal"], NONTEMPORAL),
    (&[VecMultiReduction], &["fastmath"], since(23, "`fastmath` on a `vector.multi_reduction`")),
    (&[RealTest], &["fastmath"], since(24, "`fastmath` outside the dictionary")),
];

/// Whether every release reads this shape's properties from the dictionary of its custom form.
pub(crate) fn is_lenient(shape: Shape) -> bool {
    matches!(shape, Load | CopyMemory | Variable | GlobalVariable | Module | For | Launch | InlineLaunch)
        || matches!(shape, Function | Graph | FuncFunc | GpuFunc | Forall | Parallel | ExecuteRegion)
        || matches!(shape, VecContract | VecOuterProduct | VecTransferRead | VecTransferWrite)
}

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
    ("overflowFlags", since(18, "`overflow`")),
    ("roundingmode", since(18, "a rounding mode")),
    ("address_spaces", BARRIER_CLAUSE),
    ("scope", BARRIER_CLAUSE),
    ("module", since(22, "a launch's `module`")),
    ("function", since(22, "a launch's `function`")),
    ("upper_bound", since(17, "`upper_bound`")),
    ("nonNeg", since(23, "`nneg`")),
    ("isExact", since(22, "`exact`")),
    ("unsignedCmp", since(22, "an unsigned loop")),
];

/// One way to write an op after its name.
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) pieces: &'static [Piece],
    /// The slots whose optional parts only some releases read.
    pub(crate) clauses: Vec<(&'static str, Spelling)>,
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
        FORMS[shape.index()].get_or_init(|| forms_of(shape))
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
    let mut clauses = Vec::new();
    for &(_, slots, spelling) in ADDED_CLAUSES.iter().filter(|row| row.0.contains(&shape)) {
        clauses.extend(slots.iter().map(|&slot| (slot, spelling)));
    }
    let is_clause = |piece: &Piece| {
        let holds = |name| signature.slots.iter().position(|slot| slot.name == name).is_some_and(|n| piece.holds(n));
        matches!(piece, Piece::Special(Special::Properties | Special::BareProperties))
            || clauses.iter().any(|&(name, _)| holds(name))
    };

    let rows = EARLIER.iter().filter(|row| row.0 == shape);
    let newest = rows.clone().fold(Releases::ALL, |left, row| left.without(row.1));
    let mut all: Vec<(&[Piece], Releases)> = vec![(&signature.form, newest)];
    // A shape's clauses all came with one release.
    if let Some((_, spelling)) = clauses.first() {
        let without: Vec<Piece> = signature.form.iter().filter(|piece| !is_clause(piece)).cloned().collect();
        all.push((without.leak(), newest.without(spelling.releases)));
    }
    all.extend(rows.map(|&(_, releases, template)| (&*form::compile(template, &signature.slots).leak(), releases)));

    let accepting = |pieces: &[Piece], has_dictionary: bool| {
        let matters = |piece: &&Piece| match piece {
            Piece::Blank(_) => false,
            Piece::Attrs => has_dictionary,
            _ => !is_clause(piece),
        };
        // The forms of a copy differ only in a comma that every release reads and none needs.
        let is_alike =
            |other: &[Piece]| shape == CopyMemory || other.iter().filter(matters).eq(pieces.iter().filter(matters));
        all.iter().filter(|(other, _)| is_alike(other)).fold(Releases::NONE, |all, (_, releases)| all.or(*releases))
    };
    let form = |&(pieces, own): &(&'static [Piece], Releases)| Form {
        pieces,
        clauses: clauses.clone(),
        own,
        with_dictionary: accepting(pieces, true),
        without_dictionary: accepting(pieces, false),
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
