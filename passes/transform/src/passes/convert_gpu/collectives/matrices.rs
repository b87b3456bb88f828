//! The ops on a `!gpu.mma_matrix`, as those of `SPV_KHR_cooperative_matrix`.

use spirl_ir::OpKind::{self, *};
use spirl_ir::enums::{CooperativeMatrixLayoutKHR, CooperativeMatrixOperandsKHR, StorageClass};
use spirl_ir::types::{MmaMatrixType, Signedness};
use spirl_ir::{Attr, NewOp, Type, ValueId, keys};

use crate::convert::{Converted, source_constant};
use crate::passes::convert_arith::calculator::Calculator;
use crate::passes::convert_arith::floats::extremum;
use crate::passes::convert_memref::element_pointer;

/// For each elementwise keyword: its instruction, how many matrices it takes, and whether they hold floats.
const ELEMENTWISE: &[(&str, OpKind, usize, bool)] = &[
    ("addf", FAdd, 2, true),
    ("subf", FSub, 2, true),
    ("mulf", FMul, 2, true),
    ("divf", FDiv, 2, true),
    ("maxf", ArithMaximumF, 2, true),
    ("minf", ArithMinimumF, 2, true),
    ("negatef", FNegate, 1, true),
    ("extf", FConvert, 1, true),
    ("truncf", FConvert, 1, true),
    ("addi", IAdd, 2, false),
    ("subi", ISub, 2, false),
    ("muli", IMul, 2, false),
    ("divs", SDiv, 2, false),
    ("divu", UDiv, 2, false),
    ("negates", SNegate, 1, false),
];

pub(super) fn load(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let ty = c.rw.result_type(0)?;
    let (load, pointer, stride) = transfer(c, CooperativeMatrixLoad, 0)?;
    Ok(c.rw.emit.value(load.operands([pointer, stride]).result(ty)))
}

pub(super) fn store(c: &mut Calculator<'_, '_>) -> Converted<()> {
    let matrix = c.rw.operand(0)?;
    let (store, pointer, stride) = transfer(c, CooperativeMatrixStore, 1)?;
    c.rw.emit.op(store.operands([pointer, matrix, stride]));
    Ok(())
}

/// A load or a store with no operands yet, its pointer and its stride. The memref is the operand at `position`.
fn transfer(c: &mut Calculator<'_, '_>, kind: OpKind, position: usize) -> Converted<(NewOp, ValueId, ValueId)> {
    let op = c.op();
    let layout = match op.attr(keys::TRANSPOSE) {
        Some(_) => CooperativeMatrixLayoutKHR::ColumnMajor,
        None => CooperativeMatrixLayoutKHR::RowMajor,
    };
    let stride = op.attr(keys::LEAD_DIMENSION).and_then(Attr::as_int).unwrap_or_default();
    if !(0..=i32::MAX.into()).contains(&stride) {
        return Err(format!("its `leadDimension`, {stride}, is not from 0 to 2^31 - 1"));
    }
    let rank = op.operand_type(position).as_shaped().and_then(|memref| memref.shape.as_ref()).map_or(0, Vec::len);
    if op.uses().len() - position - 1 != rank {
        return Err(format!("it needs an index for each of the memref's {rank} dimensions"));
    }
    let pointer = element_pointer(c.rw, position)?;
    let class = c.ty(pointer).as_pointer().expect("it is a pointer").class;
    if matches!(
        class,
        StorageClass::Function | StorageClass::Private | StorageClass::Uniform | StorageClass::PushConstant
    ) {
        return Err(format!("a matrix lies in a storage buffer or in workgroup memory, not in `{class}` memory"));
    }
    let stride = c.rw.emit.int(stride, &Type::I32);
    Ok((NewOp::new(kind).attr(keys::MATRIX_LAYOUT, Attr::of_enum(layout)), pointer, stride))
}

/// The op's `a_transpose` and `b_transpose` only repeat how its factors were loaded.
pub(super) fn compute(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    use CooperativeMatrixOperandsKHR as Operands;
    let operands = c.operands::<3>()?;
    let [a, b, sum] = operands.map(|matrix| c.ty(matrix).scalar().as_int());
    if a.is_some() != sum.is_some() || b.is_some() != sum.is_some() {
        return Err("it mixes matrices of integers and of floats".to_owned());
    }
    // The instruction reads no sign from a type. Devices pair signed factors with a signed sum.
    let mut signs = Operands::None;
    for (factor, flag) in [(a, Operands::ASigned), (b, Operands::BSigned)] {
        if factor.is_some_and(|int| int.sign == Signedness::Signed) {
            signs = signs | flag | Operands::CSigned | Operands::ResultSigned;
        }
    }
    let mut product = NewOp::new(CooperativeMatrixMulAdd).operands(operands).result(c.ty(operands[2]));
    if signs != Operands::None {
        product = product.attr(keys::MATRIX_OPERANDS, Attr::of_enum(signs));
    }
    Ok(c.rw.emit.value(product))
}

pub(super) fn constant(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let (ty, value) = (c.rw.result_type(0)?, c.rw.operand(0)?);
    Ok(c.emit(CompositeConstruct, [value], ty))
}

pub(super) fn elementwise(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let kind = elementwise_instruction(c)?;
    let (ty, matrices) = (c.rw.result_type(0)?, c.rw.operands()?);
    if matches!(kind, ArithMaximumF | ArithMinimumF) {
        return Ok(each_pair(c, [matrices[0], matrices[1]], |c, pair| extremum(c, kind, pair)));
    }
    for side in (0..2).filter(|_| kind == FMul) {
        if let Some(splat) = c.op().operand(side).defining_op().filter(|op| op.kind() == GpuMmaConstant) {
            let scalar = splat.operand(0).id;
            let scalar = c.rw.value(scalar)?;
            return Ok(c.emit(MatrixTimesScalar, [matrices[1 - side], scalar], ty));
        }
    }
    Ok(c.rw.emit.value(NewOp::new(kind).operands(matrices).result(ty)))
}

/// MLIR checks none of this.
fn elementwise_instruction(c: &Calculator<'_, '_>) -> Converted<OpKind> {
    let op = c.op();
    let keyword = op.word(keys::OP_TYPE).unwrap_or_default();
    let &(_, kind, count, takes_floats) = ELEMENTWISE.iter().find(|row| row.0 == keyword).expect("each has a row");
    let result = op.result().ty().as_mma_matrix().expect("the row says so");
    if op.uses().len() != count {
        return Err(format!("`{keyword}` takes {}", if count == 1 { "one matrix" } else { "two matrices" }));
    }
    if result.element.as_float().is_some() != takes_floats {
        return Err(format!("`{keyword}` does not work on `{}`", result.element));
    }
    for matrix in op.operands().filter_map(|operand| operand.ty().as_mma_matrix()) {
        let (from, to) = (matrix.element.as_float().map(|float| float.width()), result.element.width());
        let has_element = match keyword {
            "extf" => from.is_some() && from < to,
            "truncf" => from > to,
            _ => matrix.element == result.element,
        };
        if !has_element || (MmaMatrixType { element: result.element.clone(), ..*matrix }) != *result {
            return Err(format!("`{keyword}` cannot make `{}` of its operands", op.result().ty()));
        }
    }
    Ok(kind)
}

/// Combines the elements that this invocation holds of two matrices. Only the driver knows how many those are.
fn each_pair(
    c: &mut Calculator<'_, '_>,
    matrices: [ValueId; 2],
    combine: impl FnOnce(&mut Calculator<'_, '_>, [ValueId; 2]) -> ValueId,
) -> ValueId {
    let ty = c.ty(matrices[0]);
    let variables = matrices.map(|matrix| spill(c, matrix));
    let emit = &mut c.rw.emit;
    let length = NewOp::new(CooperativeMatrixLength).attr(keys::COOPERATIVE_MATRIX_TYPE, Attr::Type(ty));
    let length = emit.value(length.result(Type::I32).named("length"));
    let (zero, one) = (emit.int(0, &Type::I32), emit.int(1, &Type::I32));
    let region = emit.construct(Loop);
    let [entry, header, body, next] = ["", "header", "pair", "continue"].map(|name| emit.append_block(region, name));
    let merge = emit.append_merge(region);
    let index = emit.body.add_argument(header, Type::I32, "index");
    emit.jump(entry, header, [zero]);
    let goes_on = emit.fill(header, |emit| emit.compare(ULessThan, index, length, "in_range"));
    emit.fork(header, goes_on, body, merge);
    let counted = emit.fill(next, |emit| emit.binary(IAdd, index, one, "index_next"));
    emit.jump(next, header, [counted]);

    let first = emit.ops.len();
    let pointers = variables.map(|variable| element_of(c, variable, index));
    let pair = pointers.map(|pointer| c.rw.emit.load(pointer, "element"));
    let combined = combine(c, pair);
    let emit = &mut c.rw.emit;
    emit.op(NewOp::new(Store).operands([pointers[0], combined]));
    emit.body.append_ops(body, emit.ops.drain(first..));
    emit.jump(body, next, []);
    emit.load(variables[0], "combined")
}

/// A variable that holds a matrix, as only a pointer takes an index that is no constant.
fn spill(c: &mut Calculator<'_, '_>, matrix: ValueId) -> ValueId {
    let pointer = Type::pointer(c.ty(matrix), StorageClass::Function);
    let variable = NewOp::new(Variable).attr(keys::STORAGE_CLASS, Attr::of_enum(StorageClass::Function));
    let emit = &mut c.rw.emit;
    let variable = emit.value(variable.result(pointer).named(emit.name_after(matrix, "var")));
    emit.op(NewOp::new(Store).operands([variable, matrix]));
    variable
}

fn element_of(c: &mut Calculator<'_, '_>, variable: ValueId, index: ValueId) -> ValueId {
    let element = c.ty(variable).as_pointer().expect("it is a variable").pointee.scalar().clone();
    c.emit(AccessChain, [variable, index], Type::pointer(element, StorageClass::Function))
}

/// The index that follows the matrix at `position`, if it is a constant that an instruction can hold.
fn literal_index(c: &Calculator<'_, '_>, position: usize) -> Converted<Option<Attr>> {
    if c.op().uses().len() != position + 2 {
        return Err("an invocation's elements of a cooperative matrix have just one index".to_owned());
    }
    let known = source_constant(c.op().operand(position + 1)).and_then(|index| i32::try_from(index).ok());
    Ok(known.filter(|&index| index >= 0).map(|index| Attr::array([Attr::i32(index)])))
}

pub(super) fn extract(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let literal = literal_index(c, 0)?;
    let (ty, [matrix, index]) = (c.rw.result_type(0)?, c.operands()?);
    if let Some(literal) = literal {
        return Ok(c
            .rw
            .emit
            .value(NewOp::new(CompositeExtract).attr(keys::INDICES, literal).operands([matrix]).result(ty)));
    }
    let variable = spill(c, matrix);
    let pointer = element_of(c, variable, index);
    Ok(c.rw.emit.load(pointer, "element"))
}

pub(super) fn insert(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let literal = literal_index(c, 1)?;
    let (ty, [value, matrix, index]) = (c.rw.result_type(0)?, c.operands()?);
    if ty != c.ty(matrix) {
        return Err("its result has another type than its matrix".to_owned());
    }
    if let Some(literal) = literal {
        let insert = NewOp::new(CompositeInsert).attr(keys::INDICES, literal);
        return Ok(c.rw.emit.value(insert.operands([value, matrix]).result(ty)));
    }
    let variable = spill(c, matrix);
    let pointer = element_of(c, variable, index);
    c.rw.emit.op(NewOp::new(Store).operands([pointer, value]));
    Ok(c.rw.emit.load(variable, "changed"))
}
