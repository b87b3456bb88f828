//! The instruction that an op stands for, which is found in the Khronos grammar by the op's name.

use std::sync::OnceLock;

use spirl_spv::{Instruction, InstructionSet};

use super::{OpDef, table};
use crate::release::spellings::NEW_PREFIX;

/// The extended sets, by what stands for them in an op's name.
const SETS: &[(&str, InstructionSet)] = &[
    ("GL", InstructionSet::Glsl),
    ("CL", InstructionSet::OpenCl),
    ("ExperimentalML", InstructionSet::ArmExperimentalMl),
    ("Tosa", InstructionSet::Tosa),
];

impl OpDef {
    /// `None` for the ops of other dialects, and for those that only give the IR its structure.
    #[inline]
    pub fn instruction(&self) -> Option<&'static Instruction> {
        static FOUND: [OnceLock<Option<&Instruction>>; table::ROW_COUNT] = [const { OnceLock::new() }; _];
        match FOUND.get(self.kind as usize) {
            Some(found) => *found.get_or_init(|| instruction_named(self.name.strip_prefix(NEW_PREFIX)?)),
            None => self.kind.derivation(),
        }
    }
}

/// `name` is `IAdd`, `GL.Sqrt`, or `KHR.AssumeTrue` for `OpAssumeTrueKHR`.
pub(crate) fn instruction_named(name: &str) -> Option<&'static Instruction> {
    let Some((prefix, name)) = name.split_once('.') else { return InstructionSet::Core.instruction_named(name) };
    match SETS.iter().find(|&&(each, _)| each == prefix) {
        // These write `AvgPool2D` as `AVG_POOL2D`.
        Some((_, set @ (InstructionSet::ArmExperimentalMl | InstructionSet::Tosa))) => {
            set.instructions().iter().find(|each| each.name.replace('_', "").eq_ignore_ascii_case(name))
        }
        Some((_, set)) => set.instruction_named(name),
        None => InstructionSet::Core.instruction_named(&format!("{name}{prefix}")),
    }
}

#[cfg(test)]
mod tests {
    use crate::OpKind::{self, *};

    #[test]
    fn only_structural_ops_have_no_instruction() {
        let dialect = OpKind::all().filter(|kind| kind.def().name.starts_with("spirv."));
        let unresolved: Vec<OpKind> = dialect.filter(|kind| kind.def().instruction().is_none()).collect();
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
        let names = [GroupFMul, GlSqrt, ClSqrt].map(|kind| kind.def().instruction().unwrap().to_string());
        assert_eq!(names, ["OpGroupFMulKHR", "GLSL.std.450.Sqrt", "OpenCL.std.sqrt"]);
    }
}
