//! The entry points of graphs, and what TOSA requires of its ops but MLIR lets pass.

use spirl_ir::enums::StorageClass;
use spirl_ir::ops::TosaShape;
use spirl_ir::types::Extent;
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, SymbolName, Type, keys};

use super::support::{elements, warning};

pub(super) const GRAPH_INTERFACE: Code = Code::new(
    "graph-interface",
    "The entry point of a graph lists a `UniformConstant` variable for each of the graph's inputs and then for each of \
     its outputs. Each variable holds the very type that the graph has there.",
);

pub(super) const UNFIT_TENSOR: Code = Code::new(
    "unfit-tensor",
    "TOSA does not define the op for these shapes, though MLIR accepts them. A comparison or a slice keeps the number \
     of dimensions, and `perms` names each dimension of the input once, in the order that the result has them.",
);

pub(super) fn check_entry_point(op: Op<'_>, symbol_type: impl Fn(&str) -> Option<Type>) -> Option<Diagnostic> {
    let name = op.attr(keys::FN)?.as_symbol()?;
    let graph = symbol_type(name)?;
    let graph = graph.as_function()?;
    let listed = elements(op, keys::INTERFACE);
    let wanted = graph.inputs.len() + graph.results.len();
    if listed.len() != wanted {
        let name = SymbolName(name);
        let found = listed.len();
        let message = format!("`{name}` needs a variable for each input and output, which makes {wanted}, not {found}");
        return Some(warning(op, Place::attr(keys::FN), GRAPH_INTERFACE, message));
    }
    for (variable, held) in listed.iter().filter_map(Attr::as_symbol).zip(graph.inputs.iter().chain(&graph.results)) {
        if !may_hold(&symbol_type(variable)?, held) {
            let wanted = Type::pointer(held.clone(), StorageClass::UniformConstant);
            let message = format!("`{}` must be a `{wanted}` in this place of the list", SymbolName(variable));
            return Some(warning(op, Place::attr(keys::INTERFACE), GRAPH_INTERFACE, message));
        }
    }
    None
}

fn may_hold(variable: &Type, tensor: &Type) -> bool {
    if variable.contains(Type::is_unknown) || tensor.contains(Type::is_unknown) {
        return true;
    }
    let Some(pointer) = variable.as_pointer() else { return false };
    // Integers that differ in their sign may be one type in the binary.
    let signless = |ty: &Type| ty.scalar().as_int().map_or(ty.scalar().clone(), |int| Type::int(int.width));
    pointer.class == StorageClass::UniformConstant
        && sizes(&pointer.pointee) == sizes(tensor)
        && signless(&pointer.pointee) == signless(tensor)
}

pub(super) fn check_tosa(op: Op<'_>) -> Option<Diagnostic> {
    match op.def().tosa_shape()? {
        TosaShape::Compare => check_rank(op, 0).or_else(|| check_rank(op, 1)),
        TosaShape::Slice => check_rank(op, 0),
        TosaShape::Transpose => check_permutation(op),
        _ => None,
    }
}

fn sizes(ty: &Type) -> Option<&[Extent]> {
    ty.as_shaped()?.shape.as_deref()
}

fn check_rank(op: Op<'_>, operand: u32) -> Option<Diagnostic> {
    let found = sizes(op.operand_type(operand as usize))?.len();
    let wanted = sizes(op.result().ty())?.len();
    if found == wanted {
        return None;
    }
    let message = format!("this tensor has the rank {found} and the result {wanted}; reshape one of them");
    Some(warning(op, Place::OperandType(operand), UNFIT_TENSOR, message))
}

fn check_permutation(op: Op<'_>) -> Option<Diagnostic> {
    let order = op.attr(keys::PERMS)?.as_i32_tensor()?;
    if let Some(missing) = (0..order.len() as i32).find(|dimension| !order.contains(dimension)) {
        let message = format!("`perms` must name each dimension once, but lacks {missing}");
        return Some(warning(op, Place::attr(keys::PERMS), UNFIT_TENSOR, message));
    }
    let input = sizes(op.operand_type(0))?;
    let output = sizes(op.result().ty())?;
    for (dimension, (&source, &found)) in order.iter().zip(output).enumerate() {
        if let (Extent::Fixed(wanted), Extent::Fixed(found)) = (*input.get(source as usize)?, found)
            && wanted != found
        {
            let message = format!("by `perms`, the result has the size {wanted} in dimension {dimension}, not {found}");
            return Some(warning(op, Place::ResultType(0), UNFIT_TENSOR, message));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_file;

    #[track_caller]
    fn check(ops: &str) {
        let aliases = "!row = !spirv.arm.tensor<3xi32>\n!grid = !spirv.arm.tensor<5x3xi32>";
        check_file("vulkan1.3", &format!("{aliases}\nspirv.module Logical Vulkan {{{ops}\n}}"));
    }

    #[test]
    fn the_variables_match_the_signature() {
        check(
            "
spirv.GlobalVariable @row bind(0, 0) : !spirv.ptr<!row, UniformConstant>
spirv.GlobalVariable @grid bind(0, 1) : !spirv.ptr<!grid, UniformConstant>
spirv.ARM.Graph @g(%in: !row) -> !row {
  spirv.ARM.GraphOutputs %in : !row
}
spirv.ARM.GraphEntryPoint @g, @row, @row
spirv.ARM.GraphEntryPoint @g, @row
//                        ^^ graph-interface: which makes 2, not 1
spirv.ARM.GraphEntryPoint @g, @row, @grid
//                            ^^^^^^^^^^^ graph-interface: `@grid` must be a `!spirv.ptr<!spirv.arm.tensor<3xi32>",
        );
    }

    #[test]
    fn shapes_that_tosa_does_not_define() {
        check(
            "
spirv.GlobalVariable @grid bind(0, 0) : !spirv.ptr<!grid, UniformConstant>
spirv.ARM.GraphEntryPoint @g, @grid, @grid
spirv.ARM.Graph @g(%in: !grid) -> !grid {
  %row = spirv.ARM.GraphConstant id = 0 : !row
  %0 = spirv.Tosa.Equal %in, %row : !grid, !row -> !spirv.arm.tensor<5x3xi1>
//                                         ^^^^ unfit-tensor: the rank 1 and the result 2
  %1 = spirv.Tosa.Transpose perms = [1, 1], %in : !grid -> !grid
//                                   ^^^^ unfit-tensor: lacks 0
  %2 = spirv.Tosa.Transpose perms = [1, 0], %in : !grid -> !grid
//                                                         ^^^^^ unfit-tensor: the size 3 in dimension 0, not 5
  %3 = spirv.Tosa.Transpose perms = [0, 1], %in : !grid -> !grid
  spirv.ARM.GraphOutputs %3 : !grid
}",
        );
    }
}
