//! Hover on an op's name: its form, what it does, and for an access chain where each index leads.

use spirl_ir::ops::{Family, Role};
use spirl_ir::{Op, OpKind};
use spirl_spv::InstructionSet;

use super::Page;
use crate::ide::forms::{Form, Options, meant_kind};
use crate::ide::locate::PlacedOp;
use crate::ide::markdown::{block, cell};

const SPECIFICATIONS: &str = "https://registry.khronos.org/SPIR-V/specs/unified1";
const TOSA_SPECIFICATION: &str = "https://github.khronos.org/SPIRV-Registry/extended/TOSA.001000.1.html";

#[rustfmt::skip]
const DIALECT_PAGES: &[(&str, &str)] = &[
    ("affine", "Affine"), ("arith", "ArithOps"), ("cf", "ControlFlowDialect"), ("complex", "ComplexOps"), ("gpu", "GPU"),
    ("index", "IndexOps"), ("math", "MathOps"), ("memref", "MemRef"), ("scf", "SCFDialect"), ("tensor", "TensorOps"),
    ("ub", "UBOps"), ("vector", "Vector"),
];

pub(super) fn describe(page: &mut Page<'_>, path: &[PlacedOp<'_>]) {
    let Some(&PlacedOp { op, .. }) = path.last().filter(|placed| meant_kind(placed.op) != OpKind::Opaque) else {
        return;
    };
    let snapshot = page.snapshot;
    let kind = meant_kind(op);
    let has_result = match kind.derivation() {
        Some(instruction) => crate::ide::derived::gives_value(instruction),
        None => kind.def().signature().with_role(Role::Result).next().is_some(),
    };
    let results = if has_result { "%result = " } else { "" };
    let mut forms = [Options::LeftOut, Options::Shown].map(|options| Form::of(snapshot, kind, options).text).to_vec();
    forms.dedup();
    let lines: Vec<String> = forms.iter().map(|form| format!("{results}{}{form}", snapshot.op_name(kind))).collect();
    page.add(block(&lines.join("\n")));
    page.add(match specification(kind) {
        Some(address) => format!("{} [Specification]({address})", kind.def().summary),
        None if let Some(address) = dialect_page(kind) => format!("{} [Documentation]({address})", kind.def().summary),
        None => kind.def().summary.to_owned(),
    });
    if kind.def().family == Family::AccessChain {
        steps(page, op);
    }
}

fn dialect_page(kind: OpKind) -> Option<String> {
    let (dialect, _) = kind.def().name.split_once('.')?;
    let (_, page) = DIALECT_PAGES.iter().find(|row| row.0 == dialect)?;
    Some(format!("https://mlir.llvm.org/docs/Dialects/{page}/"))
}

fn specification(kind: OpKind) -> Option<String> {
    match kind.def().instruction() {
        Some(it) if it.set == InstructionSet::Tosa => Some(format!("{TOSA_SPECIFICATION}#_{}", it.name.to_lowercase())),
        _ => Some(format!("{SPECIFICATIONS}/{}", unified_page(kind)?)),
    }
}

/// The page and anchor of the instruction that an op becomes.
fn unified_page(kind: OpKind) -> Option<String> {
    let name = match (kind, kind.def().instruction()) {
        (_, Some(instruction)) => match instruction.set {
            InstructionSet::Core => instruction.name,
            InstructionSet::Glsl => return Some("GLSL.std.450.html".to_owned()),
            InstructionSet::OpenCl => {
                return Some(format!("OpenCL.ExtendedInstructionSet.100.html#{}", instruction.name));
            }
            _ => return None,
        },
        (OpKind::Module, _) => return Some("SPIRV.html#LogicalLayout".to_owned()),
        (OpKind::Func, _) => "Function",
        (OpKind::GlobalVariable | OpKind::AddressOf, _) => "Variable",
        (OpKind::Selection | OpKind::Merge, _) => "SelectionMerge",
        (OpKind::Loop, _) => "LoopMerge",
        (OpKind::ReferenceOf, _) => "SpecConstant",
        (OpKind::SpecConstantOperation | OpKind::Yield, _) => "SpecConstantOp",
        (OpKind::GraphOutputs, _) => "GraphSetOutputARM",
        _ => return None,
    };
    Some(format!("SPIRV.html#Op{name}"))
}

/// The type after each index, as far as the indices are right.
fn steps(page: &mut Page<'_>, op: Op<'_>) {
    let mut operands = op.operands();
    let Some((base, pointer)) = operands.next().and_then(|base| Some((base, base.ty().as_pointer()?))) else { return };
    let mut ty = pointer.pointee.clone();
    let row =
        |name: &str, ty: &_| format!("\n| {} | {} |", cell(&format!("%{name}")), cell(&page.snapshot.spelled(ty)));
    let mut table = format!("| After | It points to |\n|:--|:--|{}", row(base.name(), &ty));
    for (n, index) in operands.enumerate() {
        let constant = || usize::try_from(index.constant()?.as_int()?).ok();
        let next = match ty.as_struct() {
            _ if n == 0 && op.kind().steps_pointer() => Some(ty.clone()),
            Some(_) => constant().and_then(|member| ty.member(member)),
            None => ty.member(0),
        };
        let Some(next) = next else { break };
        ty = next;
        table += &row(index.name(), &ty);
    }
    page.add(table);
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::ide::hover::tests::check;

    #[test]
    fn an_op_with_options_shows_both_forms() {
        check(
            "%0 = «spirv.Lo$0ad» \"Input\"",
            expect![[r#"
            ```mlir
            %result = spirv.Load "storage_class" %pointer : result_type
            %result = spirv.Load "storage_class" %pointer ["memory_access", alignment] : result_type
            ```

            Reads the value that a pointer points to. [Specification](https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html#OpLoad)"#]],
        );
    }

    #[test]
    fn an_op_of_a_kernel_is_described_on_any_type() {
        check(
            "%0 = «arith.ne$0gf» %t : tensor<4xf32>",
            expect![[r#"
            ```mlir
            %result = arith.negf %operand : type
            %result = arith.negf %operand fastmath<flags> : type
            ```

            Flips the sign of a float. [Documentation](https://mlir.llvm.org/docs/Dialects/ArithOps/)"#]],
        );
    }

    #[test]
    fn an_access_chain_shows_each_step_even_if_unfinished() {
        check(
            "func.func @f(%p: !spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<vector<2xf32>>)>, Uniform>, %i: i32) {
               %one = spirv.Constant 1 : i32
               %0 = spirv.Access$0Chain %p[%one, %i, %i, %i]
             }",
            expect![[r#"
                ```mlir
                %result = spirv.AccessChain %base[%indices] : base_type, indices_types -> result_type
                ```

                Gives a pointer to a part of the composite that a pointer points to. [Specification](https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html#OpAccessChain)

                | After | It points to |
                |:--|:--|
                | `%p` | `!spirv.struct<(i32, !spirv.rtarray<vector<2xf32>>)>` |
                | `%one` | `!spirv.rtarray<vector<2xf32>>` |
                | `%i` | `vector<2xf32>` |
                | `%i` | `f32` |"#]],
        );
    }

    #[test]
    fn an_op_of_tosa_links_to_its_own_specification() {
        check(
            "
spirv.ARM.Graph @g(%in: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<1xi8> {
  %0 = spirv.Tosa.Reduce$0Max axis = 0, nan_mode = <Ignore>, %in : !spirv.arm.tensor<2xi8> -> !spirv.arm.tensor<1xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1xi8>
}",
            expect![[r#"
                ```mlir
                %result = spirv.Tosa.ReduceMax axis = axis, nan_mode = <nan_mode>, %input : input_type -> output_type
                ```

                Gives the greatest element along an axis. [Specification](https://github.khronos.org/SPIRV-Registry/extended/TOSA.001000.1.html#_reduce_max)"#]],
        );
    }

    #[test]
    fn vendor_ops_link_to_their_instruction() {
        assert_eq!(super::unified_page(spirl_ir::OpKind::AtomicFAdd).unwrap(), "SPIRV.html#OpAtomicFAddEXT");
        assert_eq!(super::unified_page(spirl_ir::OpKind::FuncCall), None);
    }
}
