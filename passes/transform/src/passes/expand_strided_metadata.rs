//! `expand-strided-metadata`: subviews and reshapes become a `memref.reinterpret_cast` of the memory that they show, and
//! `memref.extract_strided_metadata` is answered from the op that made its memref.

use spirl_ir::affine::AffineExpr::{self, Constant};
use spirl_ir::affine::Operator::{FloorDiv, Mul};
use spirl_ir::memrefs::Mixed;
use spirl_ir::release_rules::EXACT_REINTERPRETATIONS;
use spirl_ir::{NewOp, Op, OpKind, Type, ValueId, keys};

use crate::Pass;
use crate::computation::is_pure;
use crate::geometry::affine::{apply, sum};
use crate::geometry::{Geometry, entries};
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, rewrite_some};

pub(super) static PASS: Pass = Pass {
    name: "expand-strided-metadata",
    summary: "Makes the offsets, sizes and strides of subviews and reshapes explicit.",
    options: &[],
    run: |body, cx| rewrite_some(body, cx, &mut Expansion),
};

struct Expansion;

impl Patterns for Expansion {
    fn matches(&self, op: Op<'_>) -> bool {
        let source = || op.operand(0).defining_op();
        match op.kind() {
            OpKind::MemRefSubview | OpKind::MemRefExpand | OpKind::MemRefCollapse => {
                entries(op.operand(0).ty()).is_some()
            }
            OpKind::MemRefMetadata => source().is_some_and(tells_metadata),
            OpKind::MemRefAddress => source().is_some_and(keeps_address),
            _ => false,
        }
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let kind = rw.source().kind();
        let results = match kind {
            OpKind::MemRefMetadata => resolve_metadata(rw),
            OpKind::MemRefAddress => {
                let view = take_source(rw);
                let source = source_of(rw, view);
                vec![rw.emit.cast(kind, source, &Type::Index, "address")]
            }
            _ => vec![reinterpret(rw)],
        };
        rw.changes.optional.extend(&rw.emit.ops);
        Ok(Replacement::values(results))
    }
}

/// Whether the metadata of an op's memref follow from the op.
fn tells_metadata(op: Op<'_>) -> bool {
    match op.kind() {
        OpKind::MemRefAlloc | OpKind::MemRefAlloca | OpKind::MemRefGetGlobal => {
            op.result().ty().as_memref().is_some_and(|memref| memref.layout.is_none())
        }
        OpKind::MemRefReinterpret | OpKind::MemRefCast | OpKind::MemRefSpaceCast | OpKind::MemRefAssumeAlignment => {
            entries(op.operand(0).ty()).is_some()
        }
        kind => kind == OpKind::MemRefMetadata,
    }
}

/// A `memref.view` moves the address, and so may a cast to another space.
fn keeps_address(op: Op<'_>) -> bool {
    use OpKind::*;
    matches!(op.kind(), MemRefReinterpret | MemRefCast | MemRefReshape | MemRefMetadata | MemRefAssumeAlignment)
}

/// The op's memref, whose own op goes if nothing else reads it.
fn take_source(rw: &mut Rewriter<'_>) -> ValueId {
    let memref = rw.source().operand(0);
    let (memref, view) = (memref.id, memref.defining_op().filter(|&op| is_pure(op)).map(|op| op.id));
    rw.changes.optional.extend(view);
    memref
}

fn source_of(rw: &mut Rewriter<'_>, view: ValueId) -> ValueId {
    let source = rw.emit.body.value(view).defining_op().expect("an op made the view").operand(0).id;
    rw.current(source)
}

/// The base and the geometry of a memref with strides, from its type as far as that tells.
pub(super) fn metadata(rw: &mut Rewriter<'_>, memref: ValueId) -> (ValueId, Geometry) {
    let ty = rw.type_of(memref);
    let known = entries(&ty).expect("the memref has strides");
    let new = NewOp::new(OpKind::MemRefMetadata).operands([memref]).result(base_type(&ty)).named("metadata");
    let op = rw.emit.op(new.results(known.iter().map(|_| Type::Index)));
    let results = rw.results_of(op);
    let list: Vec<Mixed> = results[1..].iter().map(|&result| Mixed::Given(result)).collect();
    (results[0], Geometry::from_list(&list).knowing(&ty))
}

fn base_type(ty: &Type) -> Type {
    ty.as_memref().expect("it is a memref").reshaped(&[], None)
}

fn reinterpret(rw: &mut Rewriter<'_>) -> ValueId {
    let (kind, ty) = (rw.source().kind(), rw.result_type(0));
    let name = rw.source().result().name().to_owned();
    let (base, source) = metadata(rw, rw.operand(0));
    let geometry = match kind {
        OpKind::MemRefSubview => source.sliced(rw, sum),
        OpKind::MemRefCollapse => source.collapsed(rw, sum),
        _ => expanded(rw, &source),
    };
    let mut list = geometry.knowing(&ty).to_list();
    if EXACT_REINTERPRETATIONS.contains(rw.settings.release) {
        for (entry, _) in list.iter_mut().zip(entries(&ty).unwrap_or_default()).filter(|(_, known)| known.is_none()) {
            *entry = Mixed::Given(rw.unmixed(*entry));
        }
    }
    rw.emit.value(Geometry::from_list(&list).cast(base, ty).named(name))
}

/// As in MLIR, the one `?` of a group is what the others leave of the source's size, whatever `output_shape` says.
fn expanded(rw: &mut Rewriter<'_>, source: &Geometry) -> Geometry {
    let written = rw.result_type(0).as_memref().and_then(|memref| memref.sizes()).unwrap_or_default();
    let mut sizes = rw.source().mixed_list(keys::STATIC_OUTPUT_SHAPE);
    if sizes.is_empty() {
        sizes = written.iter().map(|size| Mixed::Known(size.unwrap_or(1))).collect();
    }
    let mut geometry = source.expanded(rw, sizes, sum);
    for (n, group) in rw.source().reassociation().unwrap_or_default().into_iter().enumerate() {
        let open: Vec<usize> = group.clone().filter(|&dimension| written[dimension].is_none()).collect();
        let (&[open], Mixed::Given(total)) = (&open[..], source.sizes[n]) else { continue };
        let fixed_up_to =
            |last: usize| written[group.start..=last].iter().flatten().fold(1_i64, |a, &b| a.wrapping_mul(b));
        if fixed_up_to(group.end - 1) <= 0 {
            continue;
        }
        let part = |total: &AffineExpr, last: usize| total.apply(FloorDiv, &Constant(fixed_up_to(last)));
        geometry.sizes[open] = apply(rw, &[total], |inputs| part(&inputs[0], group.end - 1));
        for outer in group.start..open {
            geometry.strides[outer] = match source.strides[n] {
                Mixed::Known(stride) => {
                    apply(rw, &[total], |inputs| part(&inputs[0], outer).apply(Mul, &Constant(stride)))
                }
                Mixed::Given(stride) => {
                    apply(rw, &[total, stride], |inputs| part(&inputs[0], outer).apply(Mul, &inputs[1]))
                }
            };
        }
    }
    geometry
}

fn resolve_metadata(rw: &mut Rewriter<'_>) -> Vec<ValueId> {
    let memref = take_source(rw);
    let (ty, wanted) = (rw.type_of(memref), rw.result_type(0));
    let maker = rw.emit.body.value(memref).defining_op().expect("an op made the memref");
    let scalar = Geometry::from_list(&[Mixed::Known(0)]);
    let (base, geometry) = match maker.kind() {
        OpKind::MemRefMetadata => (memref, scalar),
        OpKind::MemRefAlloc | OpKind::MemRefAlloca | OpKind::MemRefGetGlobal => {
            let mut given = maker.operand_group("sizes").iter().map(|&size| Mixed::Given(size));
            let written = ty.as_memref().and_then(|memref| memref.sizes()).unwrap_or_default();
            let sizes =
                written.into_iter().filter_map(|size| size.map(Mixed::Known).or_else(|| given.next())).collect();
            let geometry = Geometry::dense(rw, sizes, sum);
            (if ty == wanted { memref } else { rw.emit.value(scalar.cast(memref, wanted).named("base")) }, geometry)
        }
        kind => {
            let own = (kind == OpKind::MemRefReinterpret).then(|| Geometry::reinterpreted(maker));
            let source = source_of(rw, memref);
            let (base, inherited) = metadata(rw, source);
            (rw.cast(OpKind::MemRefSpaceCast, base, &wanted), own.unwrap_or(inherited))
        }
    };
    let mut results = vec![base];
    for entry in geometry.knowing(&ty).to_list() {
        results.push(rw.unmixed(entry));
    }
    results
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
func.func @cell(%grid: memref<8x?xf32>, %y: index, %x: index) -> f32 {
  // Two rows, of which the second counts.
  %rows = memref.subview %grid[%y, 0] [2, 4] [1, 1] : memref<8x?xf32> to memref<2x4xf32, strided<[?, 1], offset: ?>>
  %cell = memref.subview %rows[1, %x] [1, 1] [1, 1] : memref<2x4xf32, strided<[?, 1], offset: ?>> to memref<f32, strided<[], offset: ?>>
  %value = memref.load %cell[] : memref<f32, strided<[], offset: ?>>
  return %value : f32
}",
            expect![[r#"
                func.func @cell(%grid: memref<8x?xf32>, %y: index, %x: index) -> f32 {
                  // Two rows, of which the second counts.
                  %metadata:6 = memref.extract_strided_metadata %grid : memref<8x?xf32> -> memref<f32>, index, index, index, index, index
                  %0 = affine.apply affine_map<()[s0, s1] -> (s0 * s1)>()[%y, %metadata#4]
                  %1 = affine.apply affine_map<()[s0, s1, s2] -> (s0 + s1 + s2)>()[%0, %metadata#4, %x]
                  %cell = memref.reinterpret_cast %metadata#0 to offset: [%1], sizes: [], strides: [] : memref<f32> to memref<f32, strided<[], offset: ?>>
                  %value = memref.load %cell[] : memref<f32, strided<[], offset: ?>>
                  return %value : f32
                }
            "#]],
        );
    }

    #[test]
    fn reshapes_and_allocations() {
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            "func.func @f(%n: index) -> (memref<i8>, index, index) {
              %bytes = memref.alloc(%n) : memref<2x?xi8>
              %row = memref.collapse_shape %bytes [[0, 1]] : memref<2x?xi8> into memref<?xi8>
              %cube = memref.expand_shape %row [[0, 1, 2]] output_shape [3, %n, 2] : memref<?xi8> into memref<3x?x2xi8>
              %all:8 = memref.extract_strided_metadata %cube
                : memref<3x?x2xi8> -> memref<i8>, index, index, index, index, index, index, index
              return %all#0, %all#3, %all#5 : memref<i8>, index, index
            }",
            expect![[r#"
                #map = affine_map<()[s0] -> (s0 * 2)>
                #map1 = affine_map<()[s0] -> (s0 floordiv 6)>
                #map2 = affine_map<()[s0] -> (s0 floordiv 3)>
                module {
                  func.func @f(%arg0: index) -> (memref<i8>, index, index) {
                    %alloc = memref.alloc(%arg0) : memref<2x?xi8>
                    %0 = affine.apply #map()[%arg0]
                    %1 = affine.apply #map1()[%0]
                    %2 = affine.apply #map2()[%0]
                    %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [], strides: [] : memref<2x?xi8> to memref<i8>
                    return %reinterpret_cast, %1, %2 : memref<i8>, index, index
                  }
                }
            "#]],
        );
    }
}
