//! The shapes of TOSA's ops. Their slots are the operands that the Khronos grammar lists for the instruction, and
//! their text follows from the slots: `name = attribute, %operand : types -> type`.

use super::signature::{AttrKind, Role, Signature, Slot};
use super::{Class, OpKind, Shape};
use crate::enums::EnumKind;
use crate::keys;

/// The name of the slot of the result.
const OUTPUT: &str = "output";

macro_rules! tosa_shapes {
    ($($name:ident { $($slot:ident: $class:ident),* })*) => {
        /// The ops of one shape have the same slots and follow the same rules.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum TosaShape { $($name,)* }

        const FIXED_CLASSES: &[&[(&str, Class)]] = &[$(&[$((stringify!($slot), Class::$class)),*],)*];
    };
}

// Each with the tensors whose class is not the one in the op's row.
tosa_shapes! {
    ArgMax { output: I32_TENSOR }
    AvgPool {}
    MaxPool {}
    Conv2D { weight: WEIGHT_TENSOR, weight_zp: WEIGHT_TENSOR, bias: SUM_TENSOR, output: SUM_TENSOR }
    Conv3D { weight: WEIGHT_TENSOR, weight_zp: WEIGHT_TENSOR, bias: SUM_TENSOR, output: SUM_TENSOR }
    DepthwiseConv { weight: WEIGHT_TENSOR, weight_zp: WEIGHT_TENSOR, bias: SUM_TENSOR, output: SUM_TENSOR }
    TransposeConv { weight: WEIGHT_TENSOR, weight_zp: WEIGHT_TENSOR, bias: SUM_TENSOR, output: SUM_TENSOR }
    MatMul { output: PRODUCT_TENSOR }
    Fourier { output: STRUCT }
    RealFourier { output: STRUCT }

    Clamp {}
    Activation {}
    Unary {}
    Negate {}
    Table { output: I8_OR_I32_TENSOR }
    Binary {}
    RoundedShift {}
    Extremum {}
    Mul { shift: I8_TENSOR, output: I32_OR_FLOAT_TENSOR }
    Compare { output: BOOL_TENSOR }
    Select { input1: BOOL_TENSOR }
    Reduce {}
    ReduceExtremum {}

    Concat {}
    Pad { padding: I32_TENSOR }
    Reshape { shape: I32_TENSOR }
    Reverse {}
    Slice { start: I32_TENSOR, size: I32_TENSOR }
    Tile { multiples: I32_TENSOR }
    Transpose {}
    Gather { indices: I32_TENSOR }
    Scatter { indices: I32_TENSOR }
    Resize { scale: I32_TENSOR, offset: I32_TENSOR, border: I32_TENSOR, output: LONG_NUMBER_TENSOR }
    Cast {}
    Rescale { multiplier: MULTIPLIER_TENSOR, shift: I8_TENSOR, output_zp: INT_TENSOR, output: INT_TENSOR }
}

/// MLIR makes attributes of the operands that have these names, in every instruction.
fn attr_kind(operand: &str) -> Option<AttrKind> {
    Some(match operand {
        "axis" => AttrKind::I32,
        "dilation" | "kernel" | "out_pad" | "pad" | "perms" | "stride" => AttrKind::I32Tensor,
        "input_unsigned" | "inverse" | "local_bound" | "output_unsigned" | "per_channel" | "round" | "scale32" => {
            AttrKind::Bool
        }
        "max_val" | keys::MIN_VAL => AttrKind::Typed,
        keys::ACC_TYPE => AttrKind::Enum(EnumKind::TosaAccumulator),
        "mode" => AttrKind::Enum(EnumKind::TosaResizeMode),
        "nan_mode" => AttrKind::Enum(EnumKind::TosaNanMode),
        "rounding_mode" => AttrKind::Enum(EnumKind::TosaRoundingMode),
        _ => return None,
    })
}

impl TosaShape {
    pub(super) const COUNT: usize = FIXED_CLASSES.len();

    pub(super) fn derive_signature(self) -> Signature {
        let op = OpKind::all().find(|kind| kind.def().shape == Shape::Tosa(self)).expect("each shape has an op");
        let instruction = op.def().instruction().expect("the grammar has each of TOSA's ops");
        let mut slots = Vec::new();
        for operand in instruction.operands() {
            let role = attr_kind(operand.name).map_or(Role::Operand, Role::Attr);
            let slot = Slot::new(operand.name, role, self.fixed_class(operand.name));
            slots.push(if operand.quantifier == spirl_spv::Quantifier::Many { slot.many() } else { slot });
        }
        slots.push(Slot::new(OUTPUT, Role::Result, self.fixed_class(OUTPUT)));
        Signature::new(&slots, template(&slots).leak())
    }

    fn fixed_class(self, slot: &str) -> Option<Class> {
        FIXED_CLASSES[self as usize].iter().find(|&&(name, _)| name == slot).map(|&(_, class)| class)
    }
}

fn template(slots: &[Slot]) -> String {
    let mut items = Vec::new();
    let mut types = Vec::new();
    for Slot { name, role, .. } in slots {
        match role {
            Role::Attr(AttrKind::I32 | AttrKind::Bool) => items.push(format!("{name} = ${name}.int")),
            Role::Attr(AttrKind::I32Tensor) => items.push(format!("{name} = [${name}.list]")),
            Role::Attr(_) => items.push(format!("{name} = ${name}")),
            Role::Operand => {
                items.push(format!("${name}"));
                types.push(format!("${name}.type"));
            }
            _ => {}
        }
    }
    format!(" {}$attrs : {} -> ${OUTPUT}.type", items.join(", "), types.join(", "))
}

#[cfg(test)]
mod tests {
    use spirl_spv::InstructionSet;

    use super::*;

    #[test]
    fn every_instruction_has_an_op_with_its_operands() {
        for instruction in InstructionSet::Tosa.instructions() {
            let is_its_op =
                |kind: &OpKind| kind.def().instruction().is_some_and(|it| it.index() == instruction.index());
            let def = OpKind::all().find(is_its_op).unwrap().def();
            let Shape::Tosa(shape) = def.shape else { panic!("{} is not of a shape of TOSA", def.name) };

            let slots: Vec<&str> = def.signature().slots.iter().map(|slot| slot.name).collect();
            let operands: Vec<&str> = instruction.operands().iter().map(|operand| operand.name).collect();
            assert_eq!(slots, [&operands[..], &[OUTPUT]].concat(), "{}", def.name);
            assert!(FIXED_CLASSES[shape as usize].iter().all(|(name, _)| slots.contains(name)), "{}", def.name);
        }
    }
}
