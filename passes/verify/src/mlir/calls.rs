//! Checks calls against the signatures of their callees.

mod launches;

use spirl_ir::types::FunctionType;
use spirl_ir::{Code, Op, OpKind, Place, SymbolName, Type, keys};

use crate::context::{Check, Context, counted, fail};
use crate::mlir::symbols::{check_use, used_by};

const CALL_MISMATCH: Code = Code::new(
    "call-mismatch",
    "The arguments or the results of a call or a launch are not those of the callee's signature.",
);

pub(crate) const CODES: &[Code] = &[CALL_MISMATCH];

#[inline]
pub(crate) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    let (attr, kind) = match op.kind() {
        OpKind::FunctionCall => ("callee", OpKind::Func),
        OpKind::FuncCall => ("callee", OpKind::FuncFunc),
        OpKind::FuncConstant => ("value", OpKind::FuncFunc),
        OpKind::FuncCallIndirect => {
            let found = op.operand_type(0).as_function().and_then(|callee| mismatch(op, 1, callee));
            return found.map_or(Ok(()), |(place, problem)| {
                fail(CALL_MISMATCH, op.range_of(place), format!("the callee {problem}"))
            });
        }
        OpKind::GpuLaunchFunc => return launches::check(op, cx),
        _ => return Ok(()),
    };
    let Some((name, range)) = used_by(op, attr) else { return Ok(()) };
    check_use(cx, name, range, &[kind], |ty| {
        let found = match op.kind() {
            OpKind::FuncConstant => {
                differs(ty, op.result().ty()).then(|| (Place::ResultType(0), format!("has type `{ty}`")))
            }
            _ => ty.as_function().and_then(|callee| mismatch(op, 0, callee)),
        };
        found.map_or(Ok(()), |(place, problem)| {
            let range = op.find_range(place).unwrap_or(range);
            cx.fail_citing(name, CALL_MISMATCH, range, format!("`{}` {problem}", SymbolName(name)))
        })
    })
}

fn differs(a: &Type, b: &Type) -> bool {
    a != b && !a.is_unknown() && !b.is_unknown()
}

/// The first disagreement between a callee and a call whose arguments start at operand `first`.
fn mismatch(call: Op<'_>, first: usize, callee: &FunctionType) -> Option<(Place, String)> {
    let arguments = call.uses().len() - first;
    let results = call.results().len();
    let name = Place::attr(keys::CALLEE);
    if arguments != callee.inputs.len() {
        return Some((name, format!("takes {}, but is passed {arguments}", counted(callee.inputs.len(), "argument"))));
    }
    if let Some((n, wanted)) = (first..).zip(&callee.inputs).find(|&(n, wanted)| differs(wanted, call.operand_type(n)))
    {
        return Some((Place::Operand(n as u32), format!("takes `{wanted}` here, not `{}`", call.operand_type(n))));
    }
    if results != callee.results.len() {
        return Some((
            name,
            format!("returns {}, but the call expects {results}", counted(callee.results.len(), "value")),
        ));
    }
    let mut pairs = (0..).zip(callee.results.iter().zip(call.results()));
    let (n, (returned, result)) = pairs.find(|(_, (returned, result))| differs(returned, result.ty()))?;
    Some((Place::ResultType(n), format!("returns `{returned}`, not `{}`", result.ty())))
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, related};

    #[test]
    fn a_call_matches_its_callee() {
        let text = r#"
spirv.func @g(i32) -> i32 "None"
spirv.func @f(%i: i32, %x: f32) "None" {
  %0 = spirv.FunctionCall @g() : () -> i32
//                        ^^ call-mismatch: `@g` takes 1 argument, but is passed 0
  %1 = spirv.FunctionCall @g(%x) : (f32) -> i32
//                           ^^ call-mismatch: `@g` takes `i32` here, not `f32`
  spirv.FunctionCall @g(%i) : (i32) -> ()
//                   ^^ call-mismatch: `@g` returns 1 value, but the call expects 0
  %2 = spirv.FunctionCall @g(%i) : (i32) -> f32
//                                          ^^^ call-mismatch: `@g` returns `i32`, not `f32`
  spirv.Return
}"#;
        check(text);
        assert_eq!(related(text), [(2, "@g"); 4]);
    }

    #[test]
    fn functions_as_values() {
        check(
            r#"
func.func @f(%i: i32) {
  %right = constant @f : (i32) -> ()
  call_indirect %right(%i) : (i32) -> ()
  %wrong = constant @f : () -> ()
//                       ^^^^^^^^ call-mismatch: `@f` has type `(i32) -> ()`
   "func.call_indirect"(%right) : ((i32) -> ()) -> ()
// ^^^^^^^^^^^^^^^^^^^^ call-mismatch: the callee takes 1 argument
  return
}"#,
        );
    }
}
