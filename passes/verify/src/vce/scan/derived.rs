//! The needs of a derived op that follow from its arguments and its types.

use spirl_ir::enums::{EnumKind, Enumerant, Scope};
use spirl_ir::ops::derived::{Argument, enumeration_for, wrapped_instruction};
use spirl_ir::types::FloatType;
use spirl_ir::{Attr, OpKind, Place, Type};
use spirl_spv::{Class, Instruction, Operand, OperandKind};

use super::{Origin, Scan, Spot, Subject};
use crate::vce::grammar::instruction_needs;
use crate::vce::need::{Need, When, need};

impl<'a, F: FnMut(Need, Origin<'a>)> Scan<'a, F> {
    pub(super) fn derived_op(&mut self, instruction: &Instruction, origin: Origin<'a>) {
        let op = origin.op;
        for (argument, operand) in op.arguments().0 {
            let Some(operand) = operand else { break };
            match argument {
                Argument::Attr(Attr::Enum(enumerant)) => self.argument_enumerant(*enumerant, operand, origin),
                Argument::Attr(Attr::Type(ty)) => self.ty(ty, None, origin),
                Argument::Attr(name) if operand.kind == OperandKind::Opcode => {
                    for &need in wrapped_instruction(name).map_or(&[][..], instruction_needs) {
                        self.note(need, origin, Subject::Op);
                    }
                }
                Argument::Value(index) => {
                    let constant = op.operand(index).constant().and_then(Attr::as_int);
                    if let (Some(kind), Some(word)) = (enumeration_for(operand.kind), constant) {
                        let origin = Origin { spot: Spot::Part(Place::Operand(index as u32)), ..origin };
                        self.argument_enumerant(Enumerant { kind, word: word as u32 }, operand, origin);
                    }
                }
                Argument::Attr(_) => {}
            }
        }
        let pointer = op.operands().next().and_then(|first| first.ty().as_pointer());
        if let Some(need) =
            pointer.filter(|_| instruction.class == Class::Atomic).and_then(|it| atomic_need(op.kind(), &it.pointee))
        {
            self.note(need, origin, Subject::OpWhen("of this width"));
        }
    }

    fn argument_enumerant(&mut self, enumerant: Enumerant, operand: Operand, origin: Origin<'a>) {
        self.enumerant(enumerant, origin);
        if enumerant.kind == EnumKind::Scope
            && enumerant.get() == Some(Scope::Device)
            && !is_for_execution(operand, origin)
        {
            let need = need!(Capability::VulkanMemoryModelDeviceScope).when(When::VulkanMemoryModel);
            self.note(need, origin, Subject::Words("the scope `Device` under the Vulkan memory model"));
        }
    }
}

fn is_for_execution(scope: Operand, origin: Origin<'_>) -> bool {
    scope.name == "Execution" || origin.op.kind() == OpKind::OpReadClockKHR
}

/// The grammar lists the capabilities of all widths as alternatives.
pub(super) fn atomic_need(kind: OpKind, pointee: &Type) -> Option<Need> {
    use FloatType::{F16, F32, F64};
    use OpKind::{AtomicFAdd, OpAtomicFAddEXT, OpAtomicFMaxEXT, OpAtomicFMinEXT};
    Some(match (kind, pointee) {
        (AtomicFAdd | OpAtomicFAddEXT, Type::Float(F16)) => need!(Capability::AtomicFloat16AddEXT),
        (AtomicFAdd | OpAtomicFAddEXT, Type::Float(F32)) => need!(Capability::AtomicFloat32AddEXT),
        (AtomicFAdd | OpAtomicFAddEXT, Type::Float(F64)) => need!(Capability::AtomicFloat64AddEXT),
        (OpAtomicFMinEXT | OpAtomicFMaxEXT, Type::Float(F16)) => need!(Capability::AtomicFloat16MinMaxEXT),
        (OpAtomicFMinEXT | OpAtomicFMaxEXT, Type::Float(F32)) => need!(Capability::AtomicFloat32MinMaxEXT),
        (OpAtomicFMinEXT | OpAtomicFMaxEXT, Type::Float(F64)) => need!(Capability::AtomicFloat64MinMaxEXT),
        (_, Type::Vector(_)) if kind.is_derived() => need!(Capability::AtomicFloat16VectorNV),
        (_, Type::Int(int)) if int.width == 64 => need!(Capability::Int64Atomics),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crate::vce::tests::{deduced, function};

    fn needs(arguments: &str, ops: &str) -> String {
        deduced("vulkan1.2", &format!("spirv.module Logical GLSL450 {{ {} }}", function(arguments, ops)))
    }

    #[test]
    fn the_instruction_and_its_enumerants_count() {
        let fma = "%0 = spirl.FmaKHR %x, %x, %x : (f32, f32, f32) -> f32";
        assert_eq!(needs("%x: f32", fma), "v1.0 Shader spirl.FMAKHR spirl.SPV_KHR_fma");
        let sum = "%0 = spirl.GroupNonUniformIAdd <Subgroup>, <ClusteredReduce>, %x, 4 : (i32) -> i32";
        assert_eq!(needs("%x: i32", sum), "v1.3 Shader GroupNonUniformClustered");
    }

    #[test]
    fn an_atomic_needs_the_capability_of_its_width() {
        let pointer = "!spirv.ptr<f64, Workgroup>";
        let least = format!("%0 = spirl.AtomicFMinEXT %p, <Workgroup>, <None>, %x : ({pointer}, f64) -> f64");
        assert_eq!(
            needs(&format!("%p: {pointer}, %x: f64"), &least),
            "v1.0 Shader Float64 AtomicFloat64MinMaxEXT SPV_EXT_shader_atomic_float_min_max"
        );
    }
}
