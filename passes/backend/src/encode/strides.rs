//! Gives a pointer that a shader steps through a buffer its `ArrayStride`, which the dialect cannot write.

use rspirv::spirv::Op as Opcode;
use spirl_ir::enums::{Decoration, Enum};
use spirl_ir::layout::{Layout, Rules};
use spirl_ir::{OpKind, Type, Value};

use super::Encoder;
use super::writer::Section;

impl Encoder<'_> {
    pub(super) fn give_stride(&mut self, pointer: Value<'_>) {
        let Some(ty) = pointer.ty().as_pointer() else { return };
        let Some(rules) = Rules::of(ty.class) else { return };
        let id = self.ty(pointer.ty());
        let (known, around) = (self.pointer_strides.get(&id).copied(), stride_around(pointer));
        match (known, around) {
            (Some(known), Some(own)) if known != own => {
                self.out.refuse(format!(
                    "this steps by {own} bytes, but another pointer of its type by {known}; index the array instead"
                ));
            }
            (Some(_), _) => {}
            (None, _) => {
                let Some(stride) = around.or_else(|| natural_stride(&ty.pointee, rules)) else { return };
                self.pointer_strides.insert(id, stride);
                self.out.emit(Section::Decorations, Opcode::Decorate, &[id, Decoration::ArrayStride.word(), stride]);
            }
        }
    }
}

/// The stride of the array into which an access chain has just led.
fn stride_around(pointer: Value<'_>) -> Option<u32> {
    let chain = pointer.defining_op().filter(|op| op.kind() == OpKind::AccessChain)?;
    let mut reached = chain.operand(0).ty().as_pointer()?.pointee.clone();
    for index in (1..chain.operands().len() - 1).map(|n| chain.operand(n)) {
        let member = if reached.as_struct().is_some() { index.constant()?.as_int()? } else { 0 };
        reached = reached.member(member.try_into().ok()?)?;
    }
    if let Type::Array(array) = reached { array.stride } else { None }
}

fn natural_stride(element: &Type, rules: Rules) -> Option<u32> {
    let layout = Layout::of(element, rules).ok()?;
    layout.size?.checked_next_multiple_of(layout.alignment)
}
