//! `memref.copy`: a loop over the elements, which suits any two layouts and storage classes.

use spirl_ir::memrefs::Mixed;
use spirl_ir::{NewOp, OpKind, ValueId};

use super::access::Access;
use super::view::{check_range, constant, converted};
use crate::Goal;
use crate::convert::{Converted, SpirvRewriter};

pub(super) fn lower(rewriter: &mut SpirvRewriter<'_>) -> Converted<()> {
    let op = rewriter.source();
    let types = rewriter.types;
    if types.goal == Goal::LikeMlir {
        return Err("MLIR does not convert it; `opt --in-place` does".to_owned());
    }
    let (source, target) = (Access::of_all(op.operand(0), types)?, Access::of_all(op.operand(1), types)?);
    let load = source.with_hints(NewOp::new(OpKind::Load), op)?;
    let store = target.with_hints(NewOp::new(OpKind::Store), op)?;
    let sizes = source.sizes.iter().zip(&target.sizes).map(|(a, b)| a.or(*b));
    let sizes: Vec<Mixed> = sizes.collect::<Option<_>>().ok_or("neither memref has all its sizes known")?;
    let known = sizes.iter().filter_map(|&size| constant(size, op.body));
    check_range("the number of elements", known.map(i128::from).fold(1, i128::saturating_mul), types)?;
    let sizes: Vec<ValueId> = sizes.into_iter().map(|size| converted(size, rewriter)).collect();

    let emit = &mut rewriter.emit;
    let (zero, one) = (emit.int(0, &types.index), emit.int(1, &types.index));
    let count = sizes.iter().fold(one, |count, &size| emit.binary(OpKind::IMul, size, count, "count"));
    let region = emit.construct(OpKind::Loop);
    let [entry, header, body, next] = ["", "header", "copy", "continue"].map(|name| emit.append_block(region, name));
    let merge = emit.append_merge(region);
    let copied = emit.body.add_argument(header, types.index.clone(), "copied");
    emit.jump(entry, header, [zero]);
    let goes_on = emit.fill(header, |emit| emit.compare(OpKind::ULessThan, copied, count, "in_range"));
    emit.fork(header, goes_on, body, merge);
    let counted = emit.fill(next, |emit| emit.binary(OpKind::IAdd, copied, one, "copied_next"));
    emit.jump(next, header, [counted]);

    let first = emit.ops.len();
    let mut indices = vec![copied; sizes.len()];
    for inner in (1..sizes.len()).rev() {
        indices[inner - 1] = emit.binary(OpKind::UDiv, indices[inner], sizes[inner], "outer");
        indices[inner] = emit.binary(OpKind::UMod, indices[inner], sizes[inner], "inner");
    }
    let (from, to) = (source.address(rewriter, &indices), target.address(rewriter, &indices));
    let element = source.load(rewriter, &from, load);
    let emit = &mut rewriter.emit;
    target.store(emit, &to, element, store)?;
    emit.body.append_ops(body, emit.ops.drain(first..));
    emit.jump(body, next, []);
    Ok(())
}
