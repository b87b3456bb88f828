//! `fold-memref-alias-ops`: an access through a subview or a reshape goes to the source instead, at other indices.

use spirl_ir::affine::{AffineExpr, AffineMap};
use spirl_ir::memrefs::Mixed;
use spirl_ir::ops::Role;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, NewOp, Op, OpId, OpKind, Type, ValueId, keys};

use super::expand_strided_metadata::metadata;
use crate::Pass;
use crate::geometry::affine::sum;
use crate::geometry::{slice, slice_lists, static_list};
use crate::rewrite::{Order, Patterns, Replacement, Rewriter, Rewritten, rewrite_some};

pub(super) static PASS: Pass = Pass {
    name: "fold-memref-alias-ops",
    summary: "Makes loads and stores through subviews and reshapes access the source itself.",
    options: &[],
    run: |body, cx| rewrite_some(body, cx, &mut Folding),
};

/// Each access follows its views anew, so this keeps the cost linear. Running the pass again goes further.
const MOST_VIEWS: usize = 64;

struct Folding;

impl Patterns for Folding {
    fn matches(&self, op: Op<'_>) -> bool {
        match op.kind() {
            OpKind::MemRefSubview => has_unit_steps(op) && op.operand(0).defining_op().is_some_and(has_unit_steps),
            _ => AccessPath::of(op).is_some_and(|access| access.foldable_view(op).is_some()),
        }
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let new = match AccessPath::of(rw.source()) {
            Some(access) => fold_access(rw, access),
            None => fold_subview(rw),
        };
        rw.changes.optional.extend(&rw.emit.ops);
        let op = rw.emit.op(new);
        // Its users may all fold through the old one.
        if rw.source().kind() == OpKind::MemRefSubview {
            rw.changes.optional.insert(op);
        }
        Ok(Replacement::values(rw.results_of(op)))
    }

    /// MLIR starts at the access, and the order shows in the operands of the maps.
    fn order(&self) -> Order {
        Order::Once
    }
}

fn has_unit_steps(op: Op<'_>) -> bool {
    op.kind() == OpKind::MemRefSubview
        && op.mixed_list(keys::STATIC_STRIDES).iter().all(|&step| step == Mixed::Known(1))
}

/// Where an op reads or writes.
struct AccessPath {
    memref: ValueId,
    indices: Vec<Mixed>,
    /// For a transfer, the memref's dimension along each of the vector's.
    map: Option<AffineMap>,
}

impl AccessPath {
    fn of(op: Op<'_>) -> Option<AccessPath> {
        use OpKind::*;
        let is_access = matches!(op.kind(), MemRefLoad | MemRefStore | GpuMmaLoad | GpuMmaStore)
            || matches!(
                op.kind(),
                VecLoad | VecStore | VecMaskedLoad | VecMaskedStore | VecTransferRead | VecTransferWrite
            );
        let &memref = op.operand_group("memref").first().filter(|_| is_access)?;
        let indices = op.operand_group("indices").iter().map(|&index| Mixed::Given(index)).collect();
        Some(AccessPath { memref, indices, map: op.permutation_map().cloned() })
    }

    /// The view that gives the memref, if `op` would reach the same elements from its source.
    fn foldable_view<'a>(&self, op: Op<'a>) -> Option<Op<'a>> {
        let view = op.body.value(self.memref).defining_op()?;
        let is_matrix = matches!(op.kind(), OpKind::GpuMmaLoad | OpKind::GpuMmaStore);
        let is_in_bounds = || {
            let flags = op.attr(keys::IN_BOUNDS).and_then(Attr::as_array);
            flags.is_some_and(|flags| flags.iter().all(|flag| flag.as_int() != Some(0)))
        };
        let rank = vector_rank(op);
        let can_fold = match view.kind() {
            OpKind::MemRefSubview if self.map.is_some() => has_unit_steps(view) && is_in_bounds(),
            OpKind::MemRefSubview => {
                let (kept, steps) = (view.kept_dimensions()?, view.mixed_list(keys::STATIC_STRIDES));
                let mut lanes = kept.into_iter().rev().zip((0..steps.len()).rev()).take(rank);
                lanes.all(|(kept, last)| kept == last && steps[last] == Mixed::Known(1))
            }
            OpKind::MemRefExpand | OpKind::MemRefCollapse if !is_matrix => {
                let groups = view.reassociation()?;
                let keeps_lanes = groups.len() >= rank && groups.iter().rev().take(rank).all(|group| group.len() == 1);
                let is_row = rank == 1 && !groups.is_empty();
                match &self.map {
                    None => keeps_lanes || is_row,
                    Some(map) => {
                        let is_read = op.kind() == OpKind::VecTransferRead && view.kind() == OpKind::MemRefExpand;
                        is_read
                            && *map == AffineMap::minor_identity(self.indices.len(), rank)
                            && (keeps_lanes || is_row && is_in_bounds())
                    }
                }
            }
            _ => false,
        };
        can_fold.then_some(view)
    }
}

/// How many of the memref's last dimensions an access runs along. A matrix has its own stride.
fn vector_rank(op: Op<'_>) -> usize {
    let value = op.operand_group("value").first().map(|&value| op.body.value(value)).or_else(|| op.results().next());
    let element = op.operand_group("memref").first().and_then(|&memref| op.body.value(memref).ty().as_shaped());
    let rank = |ty: &Type| if let Type::Vector(vector) = ty { vector.shape.as_ref().map_or(0, Vec::len) } else { 0 };
    value.map_or(0, |value| rank(value.ty())).saturating_sub(element.map_or(0, |memref| rank(&memref.element)))
}

fn fold_access(rw: &mut Rewriter<'_>, mut access: AccessPath) -> NewOp {
    for _ in 0..MOST_VIEWS {
        let Some(view) = access.foldable_view(rw.source()) else { break };
        let (kind, source, kept) = (view.kind(), view.operand(0).id, view.kept_dimensions());
        let view = view.id;
        access.indices = match kind {
            OpKind::MemRefSubview => through_subview(rw, view, &access.indices),
            OpKind::MemRefExpand => through_expansion(rw, view, &access.indices),
            _ => through_collapse(rw, view, &access.indices),
        };
        let rank = access.indices.len();
        access.map = access.map.map(|map| match kept.filter(|_| kind == OpKind::MemRefSubview) {
            Some(kept) => renumbered(&map, &kept, rank),
            None => AffineMap::minor_identity(rank, map.results.len()),
        });
        access.memref = source;
        rw.changes.optional.insert(view);
    }
    let indices: Vec<ValueId> = access.indices.into_iter().map(|index| rw.unmixed(index)).collect();
    let op = rw.source();
    let mut new = NewOp::new(op.kind()).attrs(op.attrs()).results(op.result_types());
    for slot in op.def().signature().with_role(Role::Operand) {
        new = match slot.name {
            "memref" => new.group([access.memref]),
            "indices" => new.group(indices.iter().copied()),
            name => new.group(op.operand_group(name).iter().copied()),
        };
    }
    if let Some(map) = access.map {
        new = new.attr(keys::PERMUTATION_MAP, Attr::AffineMap(Interned::new(map)));
    }
    new.named(op.results().next().map_or("", |result| result.name()))
}

/// A transfer's map for the source of a subview that has `kept` some of `rank` dimensions.
fn renumbered(map: &AffineMap, kept: &[usize], rank: usize) -> AffineMap {
    let renumber = |result: &AffineExpr| match *result {
        AffineExpr::Dimension(dimension) => AffineExpr::Dimension(kept[dimension as usize] as u32),
        _ => result.clone(),
    };
    AffineMap { dimensions: rank as u32, symbols: 0, results: map.results.iter().map(renumber).collect() }
}

fn through_subview(rw: &mut Rewriter<'_>, view: OpId, indices: &[Mixed]) -> Vec<Mixed> {
    let view = rw.emit.body.op(view);
    let ([mut offsets, _, steps], kept) = (slice_lists(view), view.kept_dimensions().unwrap_or_default());
    for (dimension, &index) in kept.into_iter().zip(indices) {
        offsets[dimension] = sum(rw, &[&[offsets[dimension]], &[index, steps[dimension]]]);
    }
    offsets
}

fn through_expansion(rw: &mut Rewriter<'_>, view: OpId, indices: &[Mixed]) -> Vec<Mixed> {
    let view = rw.emit.body.op(view);
    let (groups, mut sizes) = (view.reassociation().unwrap_or_default(), view.mixed_list(keys::STATIC_OUTPUT_SHAPE));
    if sizes.is_empty() {
        let expanded = view.result().id;
        sizes = metadata(rw, expanded).1.sizes;
    }
    // The index of a vector may lie outside its dimension.
    let is_disjoint = matches!(rw.source().kind(), OpKind::MemRefLoad | OpKind::MemRefStore);
    let mut linear = Vec::new();
    for group in groups {
        if group.len() == 1 {
            linear.push(indices[group.start]);
            continue;
        }
        let coordinates: Vec<ValueId> = indices[group.clone()].iter().map(|&index| rw.unmixed(index)).collect();
        let mut new = with_basis(NewOp::new(OpKind::AffineLinearize).group(coordinates), &sizes[group]);
        if is_disjoint {
            new = new.attr(keys::DISJOINT, Attr::Unit);
        }
        linear.push(Mixed::Given(rw.emit.value(new.result(Type::Index).named("linear"))));
    }
    linear
}

fn through_collapse(rw: &mut Rewriter<'_>, view: OpId, indices: &[Mixed]) -> Vec<Mixed> {
    let view = rw.emit.body.op(view);
    let (groups, source) = (view.reassociation().unwrap_or_default(), view.operand(0).id);
    let sizes = metadata(rw, source).1.sizes;
    let mut coordinates = vec![Mixed::Known(0); sizes.len()];
    for (group, &index) in groups.into_iter().zip(indices) {
        if group.len() == 1 {
            coordinates[group.start] = index;
            continue;
        }
        let new = with_basis(NewOp::new(OpKind::AffineDelinearize).group([rw.unmixed(index)]), &sizes[group.clone()]);
        let op = rw.emit.op(new.results(group.clone().map(|_| Type::Index)).named("coordinates"));
        coordinates.splice(group, rw.results_of(op).into_iter().map(Mixed::Given));
    }
    coordinates
}

fn with_basis(new: NewOp, sizes: &[Mixed]) -> NewOp {
    new.attr(keys::STATIC_BASIS, static_list(sizes)).group(sizes.iter().filter_map(|size| size.given()))
}

fn fold_subview(rw: &mut Rewriter<'_>) -> NewOp {
    let ([mut offsets, mut sizes, _], mut source) = (slice_lists(rw.source()), rw.operand(0));
    for _ in 0..MOST_VIEWS {
        let Some(view) = rw.emit.body.value(source).defining_op().filter(|&view| has_unit_steps(view)) else { break };
        let mut all = view.mixed_list(keys::STATIC_SIZES);
        for (dimension, size) in view.kept_dimensions().unwrap_or_default().into_iter().zip(sizes) {
            all[dimension] = size;
        }
        let id = view.id;
        (source, sizes) = (view.operand(0).id, all);
        offsets = through_subview(rw, id, &offsets);
        rw.changes.optional.insert(id);
    }
    // The result keeps its type, whose `?` must then follow from the op.
    let (ty, steps) = (rw.result_type(0), vec![Mixed::Known(1); sizes.len()]);
    let offset_of = |ty: &Type, offsets: &[Mixed]| Some(ty.as_memref()?.strides()?.sliced(offsets, &steps).offset);
    if offset_of(&ty, &[]) != offset_of(&rw.type_of(source), &offsets) {
        offsets = offsets.into_iter().map(|offset| Mixed::Given(rw.unmixed(offset))).collect();
    }
    slice(OpKind::MemRefSubview, source, [&offsets, &sizes, &steps]).result(ty).named(rw.source().result().name())
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::PASS;
    use crate::tests::{check, check_edits};
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn an_edit_keeps_names_and_comments() {
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            "
func.func @shift(%grid: memref<4x6xf32>, %y: index, %i: index) {
  %all = memref.collapse_shape %grid [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %odd = memref.subview %grid[%y, 1] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
  // From anywhere.
  %value = memref.load %all[%i] : memref<24xf32>
  affine.for %k = 0 to 3 {
    memref.store %value, %odd[%k] : memref<3xf32, strided<[2], offset: ?>>
  }
  return
}",
            expect![[r#"
                func.func @shift(%grid: memref<4x6xf32>, %y: index, %i: index) {
                  %coordinates:2 = affine.delinearize_index %i into (4, 6) : index, index
                  // From anywhere.
                  %value = memref.load %grid[%coordinates#0, %coordinates#1] : memref<4x6xf32>
                  affine.for %k = 0 to 3 {
                    %0 = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%k)
                    memref.store %value, %grid[%y, %0] : memref<4x6xf32>
                  }
                  return
                }
            "#]],
        );
    }

    #[test]
    fn a_transfer_that_may_leave_its_view_stays() {
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            "func.func @f(%m: memref<24xf32>, %i: index, %pad: f32) -> (vector<4xf32>, vector<4xf32>) {
              %rows = memref.expand_shape %m [[0, 1]] output_shape [4, 6] : memref<24xf32> into memref<4x6xf32>
              %padded = vector.transfer_read %rows[%i, %i], %pad : memref<4x6xf32>, vector<4xf32>
              %whole = vector.transfer_read %rows[%i, %i], %pad {in_bounds = [true]} : memref<4x6xf32>, vector<4xf32>
              return %padded, %whole : vector<4xf32>, vector<4xf32>
            }",
            expect![[r#"
                module {
                  func.func @f(%arg0: memref<24xf32>, %arg1: index, %arg2: f32) -> (vector<4xf32>, vector<4xf32>) {
                    %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [4, 6] : memref<24xf32> into memref<4x6xf32>
                    %0 = vector.transfer_read %expand_shape[%arg1, %arg1], %arg2 : memref<4x6xf32>, vector<4xf32>
                    %1 = affine.linearize_index [%arg1, %arg1] by (4, 6) : index
                    %2 = vector.transfer_read %arg0[%1], %arg2 {in_bounds = [true]} : memref<24xf32>, vector<4xf32>
                    return %0, %2 : vector<4xf32>, vector<4xf32>
                  }
                }
            "#]],
        );
    }

    #[test]
    fn subviews_of_subviews_join() {
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            "func.func @f(%m: memref<8x8xi8>, %i: index) -> memref<2xi8, strided<[1], offset: ?>> {
              %row = memref.subview %m[%i, 2] [1, 6] [1, 1] : memref<8x8xi8> to memref<6xi8, strided<[1], offset: ?>>
              %pair = memref.subview %row[3] [2] [1] : memref<6xi8, strided<[1], offset: ?>> to memref<2xi8, strided<[1], offset: ?>>
              return %pair : memref<2xi8, strided<[1], offset: ?>>
            }",
            expect![[r#"
                module {
                  func.func @f(%arg0: memref<8x8xi8>, %arg1: index) -> memref<2xi8, strided<[1], offset: ?>> {
                    %subview = memref.subview %arg0[%arg1, 5] [1, 2] [1, 1] : memref<8x8xi8> to memref<2xi8, strided<[1], offset: ?>>
                    return %subview : memref<2xi8, strided<[1], offset: ?>>
                  }
                }
            "#]],
        );
    }
}
