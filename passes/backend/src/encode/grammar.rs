//! Finds each op's instruction in the Khronos grammar, by name.

use std::sync::LazyLock;

use rspirv::grammar::{GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, OPENCL_STD_100_INSTRUCTION_TABLE};
use rspirv::spirv::{Op as Opcode, Word};
use rustc_hash::FxHashMap;
use spirl_ir::OpKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Instruction {
    Core(Opcode),
    Extended(InstructionSet, Word),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum InstructionSet {
    Glsl,
    OpenCl,
}

impl InstructionSet {
    pub(super) fn name(self) -> &'static str {
        match self {
            InstructionSet::Glsl => "GLSL.std.450",
            InstructionSet::OpenCl => "OpenCL.std",
        }
    }

    fn find(self, name: &str) -> Option<Instruction> {
        let table = match self {
            InstructionSet::Glsl => &GLSL_STD_450_INSTRUCTION_TABLE,
            InstructionSet::OpenCl => &OPENCL_STD_100_INSTRUCTION_TABLE,
        };
        table.iter().find(|each| each.opname == name).map(|each| Instruction::Extended(self, each.opcode.into()))
    }
}

/// `None` for the ops of other dialects, and for those that only give the IR its structure.
pub(super) fn instruction(kind: OpKind) -> Option<Instruction> {
    static BY_KIND: LazyLock<FxHashMap<OpKind, Instruction>> = LazyLock::new(|| {
        let core: FxHashMap<&str, Opcode> = INSTRUCTION_TABLE.iter().map(|each| (each.opname, each.opcode)).collect();
        let find = |name: &str| match name.split_once('.') {
            Some(("GL", name)) => InstructionSet::Glsl.find(name),
            Some(("CL", name)) => InstructionSet::OpenCl.find(name),
            Some((vendor, name)) => core.get(format!("{name}{vendor}").as_str()).copied().map(Instruction::Core),
            None => core.get(name).copied().map(Instruction::Core),
        };
        OpKind::all().filter_map(|kind| Some((kind, find(kind.def().name.strip_prefix("spirv.")?)?))).collect()
    });
    BY_KIND.get(&kind).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_structural_ops_have_no_instruction() {
        let dialect = OpKind::all().filter(|kind| kind.def().name.starts_with("spirv."));
        let unresolved: Vec<OpKind> = dialect.filter(|&kind| instruction(kind).is_none()).collect();
        use OpKind::*;
        assert_eq!(
            unresolved,
            [
                Selection,
                Loop,
                Merge,
                SpecConstantOperation,
                Yield,
                AddressOf,
                ReferenceOf,
                Module,
                Func,
                GlobalVariable,
                GraphOutputs
            ]
        );
    }

    #[test]
    fn a_prefix_is_a_vendor_or_an_instruction_set() {
        assert_eq!(instruction(OpKind::GroupFMul), Some(Instruction::Core(Opcode::GroupFMulKHR)));
        assert_eq!(instruction(OpKind::GlSqrt), Some(Instruction::Extended(InstructionSet::Glsl, 31)));
        assert_eq!(instruction(OpKind::ClSqrt), Some(Instruction::Extended(InstructionSet::OpenCl, 61)));
    }
}
