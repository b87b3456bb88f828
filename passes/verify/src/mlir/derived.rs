//! Checks an op that is derived from the grammar against its instruction's operand kinds. Whether the types suit
//! the instruction is for the Khronos validator to say.

use spirl_ir::ops::derived::{Argument, Home, describe};
use spirl_ir::ops::{Class, Traits};
use spirl_ir::{Attr, Block, Code, Op, OpKind, Origin, Place, Value, keys};
use spirl_spv::{Instruction, InstructionSet, Opcode};
use spirl_syntax::TextRange;

use crate::context::{Check, Context, fail};
use crate::mlir::placement::MISPLACED_OP;
use crate::mlir::rules::is_unreadable;
use crate::mlir::symbols::check_defined;

const INSTRUCTION_OPERANDS: Code = Code::new(
    "instruction-operands",
    "An op that is spelt with `spirl.` takes the operands that the Khronos grammar gives its instruction, in that \
     order, and an enumerant's parameters follow it. It has a result if the instruction does, which in a module is \
     named with `as @name`.",
);

const STRUCTURAL_INSTRUCTION: Code = Code::new(
    "structural-instruction",
    "This instruction gives a module its structure, as labels, functions, decorations and types do. The text says \
     that in its own way, and `compile` writes the instruction.",
);

pub(crate) const CODES: &[Code] = &[INSTRUCTION_OPERANDS, STRUCTURAL_INSTRUCTION];

#[inline]
pub(crate) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    let Some(instruction) = op.kind().derivation() else { return Ok(()) };
    if let Home::Structure(stand_in) = Home::of(instruction) {
        let message = format!("`{instruction}` is not written as an op; write {stand_in}");
        return fail(STRUCTURAL_INSTRUCTION, op.range_of(Place::Name), message);
    }
    check_arguments(op, cx)?;
    check_result(op, instruction)?;
    if Home::of(instruction) == Home::Constant {
        check_constant_operands(op)
    } else if instruction.class == spirl_spv::Class::Annotation {
        check_decorated(op)
    } else if op.kind() == OpKind::OpUntypedVariableKHR {
        check_variable_place(op)
    } else {
        Ok(())
    }
}

/// A binary declares its constants outside all functions.
fn check_constant_operands(op: Op<'_>) -> Check {
    let is_constant = |source: Op<'_>| {
        matches!(
            source.kind(),
            OpKind::Constant | OpKind::Undef | OpKind::ReferenceOf | OpKind::AddressOf | OpKind::SpecConstantOperation
        ) || source.is(Traits::CONSTANT)
            || source.kind().derivation().map(Home::of) == Some(Home::Constant)
    };
    for (index, value) in op.operands().enumerate() {
        if !is_unreadable(value) && !value.defining_op().is_some_and(is_constant) {
            let message = format!("expected a constant, as `{}` gives one", op.name());
            return invalid(op.range_of(Place::Operand(index as u32)), message);
        }
    }
    Ok(())
}

/// Passes merge and replace any other value, and see only the decorations in its own attributes.
fn check_decorated(op: Op<'_>) -> Check {
    let is_of_later_block = |value: Value<'_>| match value.origin() {
        Origin::Argument(block) => !is_first(op.body.block(block)),
        _ => is_unreadable(value),
    };
    match op.arguments().0.first() {
        Some(&(Argument::Value(index), _)) if is_of_later_block(op.operand(index)) => Ok(()),
        _ => {
            let message = "this decorates only the argument of a block that is branched to; \
                           write an attribute on anything else";
            fail(STRUCTURAL_INSTRUCTION, op.range_of(Place::Name), message)
        }
    }
}

/// It takes its initializer once for each call, wherever it stands.
fn check_variable_place(op: Op<'_>) -> Check {
    if op.parent() == Some(op.body.root()) && op.block().is_some_and(is_first) {
        return Ok(());
    }
    fail(MISPLACED_OP, op.range_of(Place::Name), format!("`{}` belongs in the first block of its function", op.name()))
}

fn is_first(block: Block<'_>) -> bool {
    block.region().entry() == Some(block)
}

fn check_arguments(op: Op<'_>, cx: &Context<'_>) -> Check {
    let (arguments, missing) = op.arguments();
    let mut literal_ranges = op.element_ranges();
    for (argument, operand) in arguments {
        let range = match argument {
            Argument::Value(index) => op.range_of(Place::Operand(index as u32)),
            Argument::Attr(_) => literal_ranges.next().unwrap_or_else(|| op.range_of(Place::Name)),
        };
        match (operand, argument) {
            (None, _) => return invalid(range, format!("`{}` takes no more operands", op.name())),
            (Some(operand), _) if !argument.fits(operand.kind) => {
                return invalid(range, format!("expected {}", describe(operand)));
            }
            (_, Argument::Attr(Attr::Symbol(name))) => check_defined(cx, name, range)?,
            (_, Argument::Attr(Attr::Type(ty))) if !Class::SPIRV.contains(ty) => {
                return invalid(range, format!("`{ty}` is not a type of SPIR-V"));
            }
            _ => {}
        }
    }
    match missing {
        Some(operand) => invalid(op.range_of(Place::Name), format!("`{}` also needs {}", op.name(), describe(operand))),
        None => Ok(()),
    }
}

fn check_result(op: Op<'_>, instruction: &Instruction) -> Check {
    let refuse = |place: Place, problem: &str| invalid(op.range_of(place), format!("`{}` {problem}", op.name()));
    let is_named = op.symbol_name().is_some();
    let has_value = op.results().len() > 0;
    let is_typed = has_value || op.attr(keys::TYPE).is_some();
    if is_named && !op.is(Traits::SYMBOL) {
        return refuse(Place::attr(keys::SYM_NAME), "defines no symbol");
    }
    if !is_named && op.attr(keys::TYPE).is_some() {
        return refuse(Place::attr(keys::TYPE), "has a `type` only if it is a symbol");
    }
    if is_typed && !instruction.has_result_type() {
        return refuse(Place::ResultType(0), "gives no value");
    }
    if !is_typed && instruction.has_result_type() && !may_give_void(instruction) {
        return refuse(Place::Name, "gives a value, whose type follows `->`");
    }
    if has_value && (is_named || op.parent().is_some_and(|parent| parent.is(Traits::MODULE))) {
        return refuse(Place::Name, "gives a symbol in a module, and no value; write `as @name` after its operands");
    }
    Ok(())
}

fn may_give_void(instruction: &Instruction) -> bool {
    instruction.set != InstructionSet::Core
        || matches!(
            instruction.opcode(),
            Some(Opcode::FunctionPointerCallINTEL | Opcode::AsmCallINTEL | Opcode::AsmINTEL)
        )
}

fn invalid(range: TextRange, message: String) -> Check {
    fail(INSTRUCTION_OPERANDS, range, message)
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn operands_are_those_of_the_grammar() {
        check_body(
            "%x: f32, %p: !spirv.ptr<f32, Workgroup>",
            r#"
%0 = spirl.DPdx %x, %x : (f32, f32) -> f32
//                  ^^ instruction-operands: takes no more operands
%1 = spirl.FmaKHR %x, %x : (f32, f32) -> f32
//   ^^^^^^^^^^^^ instruction-operands: also needs a value for `Operand 3`
%2 = spirl.Load %p, <Aligned>, %x : (!spirv.ptr<f32, Workgroup>, f32) -> f32
//                             ^^ instruction-operands: expected an integer
%3 = spirl.Load %p, <Aligned> : (!spirv.ptr<f32, Workgroup>) -> f32
//   ^^^^^^^^^^ instruction-operands: also needs an integer
%4 = spirl.DPdx <Device> : () -> f32
//              ^^^^^^^^ syntax: expected a value for `P`, found an enumerant
%5 = spirl.Load %p, <Volatil> : (!spirv.ptr<f32, Workgroup>) -> f32
//                   ^^^^^^^ invalid-attribute: did you mean `Volatile`?
%6 = spirl.CooperativeMatrixLengthKHR index : () -> i32
//                                    ^^^^^ instruction-operands: is not a type of SPIR-V
%7 = spirl.CopyObject @none : () -> f32
//                    ^^^^^ undefined-symbol: is not defined"#,
        );
    }

    #[test]
    fn a_result_is_a_value_in_a_function_and_a_symbol_in_a_module() {
        check(
            r#"
spirv.module Logical GLSL450 {
  spirl.ConstantNull as @zero : () -> f32
  spirl.ConstantNull : () -> f32
//^^^^^^^^^^^^^^^^^^ instruction-operands: write `as @name`
  spirl.DemoteToHelperInvocation
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ misplaced-op: in a function
  spirv.func @f() "None" {
    %0 = spirv.mlir.referenceof @zero : i32
//                                      ^^^ reference-mismatch: has type `f32`
    %1 = spirl.Nop : () -> i32
//                         ^^^ instruction-operands: gives no value
    spirl.IsHelperInvocationEXT
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^ instruction-operands: gives a value
    spirl.TerminateInvocation
  }
}"#,
        );
    }

    #[test]
    fn structure_is_written_as_structure() {
        check_body(
            "",
            r#"
   spirl.Label
// ^^^^^^^^^^^ structural-instruction: write a block's label"#,
        );
    }

    #[test]
    fn what_a_binary_holds_elsewhere_cannot_depend_on_its_place() {
        check_body(
            "%x: i32",
            r#"
   %one = spirv.Constant 1 : i32
   %0 = spirl.SpecConstantOp "IAdd", %one, %x : (i32, i32) -> i32
//                                         ^^ instruction-operands: expected a constant
   spirl.Decorate %x, <RelaxedPrecision> : (i32) -> ()
// ^^^^^^^^^^^^^^ structural-instruction: write an attribute
   spirl.Decorate %one, <RelaxedPrecision> : (i32) -> ()
// ^^^^^^^^^^^^^^ structural-instruction: write an attribute
   %1 = spirl.UntypedVariableKHR <Function>, i32 : () -> !spirl.UntypedPointerKHR<Function>
   spirv.Branch ^next(%x : i32)
^next(%y: i32):
   spirl.Decorate %y, <RelaxedPrecision> : (i32) -> ()
   %2 = spirl.UntypedVariableKHR <Function>, i32, 1 : () -> !spirl.UntypedPointerKHR<Function>
//      ^^^^^^^^^^^^^^^^^^^^^^^^ misplaced-op: in the first block"#,
        );
    }

    #[test]
    fn a_misspelt_name_gets_a_suggestion() {
        check_body(
            "",
            r#"
   spirl.DemoteToHelperInvokation
// ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unknown-op: did you mean `spirl.DemoteToHelperInvocation`?
   spirl.DebugPrintf "x"
// ^^^^^^^^^^^^^^^^^ unknown-op: did you mean `spirl.NonSemantic.DebugPrintf.DebugPrintf`?
   spirv.TerminateInvocation
// ^^^^^^^^^^^^^^^^^^^^^^^^^ unknown-op: did you mean `spirl.TerminateInvocation`?"#,
        );
    }
}
