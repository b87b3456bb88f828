//! Integers and floats of 8 and 16 bits, which a device may be able to store without computing with them.
//!
//! With a storage capability alone, a scalar, vector or matrix of them can be loaded, stored and converted
//! to another width. All else takes the type's own capability, such as `Float16`.

use spirl_ir::enums::{Decoration, StorageClass};
use spirl_ir::types::{FloatType, IntType, PointerType};
use spirl_ir::{Attr, OpKind, Type, keys};

use super::{Origin, Scan, Subject};
use crate::vce::need::{Need, Options, any, need};

#[derive(Clone, Copy)]
enum Narrow {
    Int8,
    Int16,
    Float16,
}

impl Narrow {
    #[inline]
    fn of(ty: &Type) -> Option<Narrow> {
        match ty {
            Type::Int(IntType { width: 8, .. }) => Some(Narrow::Int8),
            Type::Int(IntType { width: 16, .. }) => Some(Narrow::Int16),
            Type::Float(FloatType::F16) => Some(Narrow::Float16),
            _ => None,
        }
    }

    fn computing(self) -> Need {
        match self {
            Narrow::Int8 => need!(Capability::Int8),
            Narrow::Int16 => need!(Capability::Int16),
            Narrow::Float16 => need!(Capability::Float16).tolerating_without_api(any!(Capability::Float16Buffer)),
        }
    }

    /// What it takes to have a value of the type at all. `Float16Buffer` is meant only for pointers to it.
    fn declaring(self) -> Need {
        match self {
            Narrow::Int8 => need!(
                Capability::Int8
                    | Capability::StorageBuffer8BitAccess
                    | Capability::StoragePushConstant8
                    | Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR
            ),
            Narrow::Int16 => need!(
                Capability::Int16
                    | Capability::StorageBuffer16BitAccess
                    | Capability::StoragePushConstant16
                    | Capability::StorageInputOutput16
                    | Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR
            ),
            Narrow::Float16 => need!(
                Capability::Float16
                    | Capability::StorageBuffer16BitAccess
                    | Capability::StoragePushConstant16
                    | Capability::StorageInputOutput16
                    | Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR
            )
            .tolerating(any!(Capability::Float16Buffer)),
        }
    }

    /// Vulkan asks for the storage capability of an interface even where the type's own is declared.
    fn storing(self, class: StorageClass) -> Need {
        use StorageClass::*;
        let is_byte = matches!(self, Narrow::Int8);
        let storage: Options = match class {
            StorageBuffer | PhysicalStorageBuffer if is_byte => any!(Capability::StorageBuffer8BitAccess),
            StorageBuffer | PhysicalStorageBuffer => any!(Capability::StorageBuffer16BitAccess),
            Uniform if is_byte => any!(Capability::UniformAndStorageBuffer8BitAccess),
            Uniform => any!(Capability::StorageUniform16),
            PushConstant if is_byte => any!(Capability::StoragePushConstant8),
            PushConstant => any!(Capability::StoragePushConstant16),
            Input | Output if !is_byte => any!(Capability::StorageInputOutput16),
            CrossWorkgroup | UniformConstant | Generic | Workgroup | Function => return self.storing_locally(class),
            _ => return self.computing(),
        };
        Need::new(storage).tolerating(self.computing().options)
    }

    fn storing_locally(self, class: StorageClass) -> Need {
        match (self, class == StorageClass::Workgroup) {
            (Narrow::Int8, true) => need!(Capability::Int8 | Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR),
            (Narrow::Int16, true) => need!(Capability::Int16 | Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR),
            (Narrow::Float16, true) => need!(
                Capability::Float16
                    | Capability::Float16Buffer
                    | Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR
            ),
            (Narrow::Float16, false) => need!(Capability::Float16 | Capability::Float16Buffer),
            _ => self.computing(),
        }
    }
}

impl<'a, F: FnMut(Need, Origin<'a>)> Scan<'a, F> {
    pub(super) fn narrow_type(&mut self, ty: &'a Type, class: Option<StorageClass>, origin: Origin<'a>) {
        let Some(narrow) = Narrow::of(ty) else { return };
        match class {
            // A pointer does not tell whether it leads into a `BufferBlock`. Its variable does.
            None | Some(StorageClass::Uniform) => self.note(narrow.declaring(), origin, Subject::Type(ty)),
            Some(class) => self.note(narrow.storing(class), origin, Subject::Stored(ty, class)),
        }
    }

    /// A `BufferBlock` is a storage buffer, as SPIR-V wrote them before it had their storage class.
    pub(super) fn narrow_uniform(&mut self, variable: &'a PointerType, origin: Origin<'a>) {
        let block = if let Type::Array(array) = &variable.pointee { &array.element } else { &variable.pointee };
        let decorations = block.as_struct().map_or(&[][..], |structure| &structure.decorations);
        let is_buffer = decorations.iter().any(|each| each.decoration == Decoration::BufferBlock);
        let class = if is_buffer { StorageClass::StorageBuffer } else { StorageClass::Uniform };
        each_narrow(&variable.pointee, &mut |ty, narrow| {
            self.note(narrow.storing(class), origin, Subject::Stored(ty, variable.class));
        });
    }

    #[inline]
    pub(super) fn narrow_uses(&mut self, origin: Origin<'a>) {
        let op = origin.op;
        let only_moves = match op.kind() {
            OpKind::FConvert | OpKind::SConvert | OpKind::UConvert => true,
            OpKind::OpFConvert | OpKind::OpSConvert | OpKind::OpUConvert | OpKind::OpCopyObject => true,
            OpKind::Load | OpKind::OpLoad => !op.results().any(|result| is_aggregate(result.ty())),
            OpKind::CopyMemory => return self.narrow_copy(origin),
            OpKind::SpecConstant => return self.narrow_default(origin),
            // An aggregate has had its needs where it was made.
            OpKind::Store | OpKind::OpStore => true,
            _ => false,
        };
        if only_moves {
            return;
        }
        let operands = op.uses().iter().map(|&id| op.body.value(id).ty()).filter(|ty| !is_aggregate(ty));
        for ty in op.results().map(|result| result.ty()).chain(operands) {
            self.computed(ty, origin);
        }
    }

    fn narrow_copy(&mut self, origin: Origin<'a>) {
        if let Some(pointer) = origin.op.operands().find_map(|operand| operand.ty().as_pointer()) {
            self.computed(&pointer.pointee, origin);
        }
    }

    fn narrow_default(&mut self, origin: Origin<'a>) {
        let ty: &Type = match origin.op.attr(keys::DEFAULT_VALUE) {
            Some(Attr::Int(_, ty)) => ty,
            Some(Attr::Float(_, FloatType::F16)) => const { &Type::Float(FloatType::F16) },
            Some(Attr::Float(_, FloatType::BF16)) => const { &Type::Float(FloatType::BF16) },
            Some(Attr::Float(_, FloatType::F8E4M3FN)) => const { &Type::Float(FloatType::F8E4M3FN) },
            Some(Attr::Float(_, FloatType::F8E5M2)) => const { &Type::Float(FloatType::F8E5M2) },
            Some(Attr::Float(_, FloatType::F64)) => const { &Type::Float(FloatType::F64) },
            _ => return,
        };
        self.computed(ty, origin);
        self.ty(ty, None, origin);
    }

    #[inline]
    fn computed(&mut self, ty: &'a Type, origin: Origin<'a>) {
        if !matches!(ty, Type::Pointer(_) | Type::Float(FloatType::F32) | Type::Int(IntType { width: 32, .. })) {
            each_narrow(ty, &mut |ty, narrow| self.note(narrow.computing(), origin, Subject::Computed(ty)));
        }
    }
}

fn is_aggregate(ty: &Type) -> bool {
    matches!(ty, Type::Array(_) | Type::Struct(_))
}

/// Visits the narrow scalars that a value of `ty` holds.
fn each_narrow<'a>(ty: &'a Type, visit: &mut impl FnMut(&'a Type, Narrow)) {
    match ty {
        Type::Vector(_) | Type::CoopMatrix(_) => each_narrow(ty.scalar(), visit),
        Type::Matrix(matrix) => each_narrow(&matrix.column, visit),
        Type::Array(array) => each_narrow(&array.element, visit),
        Type::Struct(structure) => {
            for member in &structure.members {
                each_narrow(&member.ty, visit);
            }
        }
        _ => {
            if let Some(narrow) = Narrow::of(ty) {
                visit(ty, narrow);
            }
        }
    }
}
