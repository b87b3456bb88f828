//! Types. Those that encode to the same words and decorations, such as `i32` and `ui32`, share an id.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;
use smol_str::SmolStr;
use spirl_ir::Type;
use spirl_ir::enums::Decoration;
use spirl_ir::enums::Enum;
use spirl_ir::types::{
    ArrayType, Decorated, DerivedType, IntType, Interned, PointerType, ShapedType, Signedness, StructType,
};
use spirl_spv::{Opcode, Word};

use super::decorations::Encoded;
use super::writer::Section;
use super::{Encoder, Id, Words, shared_key};

#[derive(Default)]
pub(super) struct Types {
    ids: FxHashMap<Type, Id>,
    /// A struct with a name is known by that alone: how it is spelled depends on what it is inside of.
    named: FxHashMap<SmolStr, Id>,
    /// Those that have the decoration which legalization supplied. Several spellings may bring the same one.
    supplied: FxHashSet<Id>,
    /// The named structs whose members are being encoded.
    open: FxHashSet<SmolStr>,
    /// Pointers that are declared, and can be defined once no struct is open.
    forward: Vec<(Id, Interned<PointerType>)>,
}

impl Types {
    /// Whether `ty` is an open struct, or holds one other than through a pointer.
    fn waits_for_open_struct(&self, ty: &Type) -> bool {
        match ty {
            _ if self.ids.contains_key(ty) => false,
            Type::Recursion(name) => !self.named.contains_key(name.as_str()),
            Type::Array(array) => self.waits_for_open_struct(&array.element),
            Type::Struct(structure) => structure.members.iter().any(|member| self.waits_for_open_struct(&member.ty)),
            _ => false,
        }
    }
}

impl Encoder<'_> {
    pub(super) fn ty(&mut self, ty: &Type) -> Id {
        if let Some(&id) = self.types.ids.get(ty) {
            return id;
        }
        let id = self.new_type(ty);
        self.types.ids.insert(ty.clone(), id);
        self.out.describe(id, || ty.to_string());
        if let Some(supplied) = self.legal.supplied.get(ty)
            && self.types.supplied.insert(id)
        {
            let encoded = self.decorations(std::slice::from_ref(supplied));
            self.apply(id, &encoded);
        }
        id
    }

    /// [`ty`](Self::ty) for an operand of another type, which may also be `void` or a function.
    pub(super) fn part(&mut self, ty: &Type) -> Id {
        match ty {
            Type::None => self.result_type(None),
            Type::Function(function) => {
                let mut operands: Words = smallvec![self.result_type(&function.results)];
                operands.extend(function.inputs.iter().map(|input| self.ty(input)));
                self.share(Opcode::TypeFunction, None, &operands)
            }
            _ => self.ty(ty),
        }
    }

    /// The type of the first of `types`, or `void`.
    pub(super) fn result_type<'t>(&mut self, types: impl IntoIterator<Item = &'t Type>) -> Id {
        if let Some(ty) = types.into_iter().next() {
            return self.ty(ty);
        }
        let void = self.share(Opcode::TypeVoid, None, &[]);
        self.out.describe(void, || "()".to_owned());
        void
    }

    fn new_type(&mut self, ty: &Type) -> Id {
        let (opcode, operands): (Opcode, Words) = match ty {
            Type::Int(IntType { width: 1, .. }) => (Opcode::TypeBool, smallvec![]),
            Type::Int(int) if ty.is_scalar() => {
                (Opcode::TypeInt, smallvec![int.width, (int.sign == Signedness::Signed).into()])
            }
            Type::Float(float) if float.is_in_spirv() => match float.encoding() {
                Some(encoding) => (Opcode::TypeFloat, smallvec![float.width(), encoding.word()]),
                None => (Opcode::TypeFloat, smallvec![float.width()]),
            },
            Type::Vector(_) if let Some((length @ 2.., element)) = ty.as_vector() => {
                (Opcode::TypeVector, smallvec![self.ty(element), length])
            }
            Type::Matrix(matrix) => (Opcode::TypeMatrix, smallvec![self.ty(&matrix.column), matrix.columns]),
            Type::CoopMatrix(matrix) => (Opcode::TypeCooperativeMatrixKHR, self.arguments(&matrix.arguments())),
            Type::Image(image) => (Opcode::TypeImage, self.arguments(&image.arguments())),
            Type::SampledImage(image) => (Opcode::TypeSampledImage, smallvec![self.ty(&Type::Image(image.clone()))]),
            Type::Sampler => (Opcode::TypeSampler, smallvec![]),
            Type::NamedBarrier => (Opcode::TypeNamedBarrier, smallvec![]),
            Type::ArmTensor(tensor) => (Opcode::TypeTensorARM, self.tensor_operands(tensor)),
            Type::Pointer(pointer) => return self.pointer(pointer),
            Type::Array(array) => return self.array(array),
            Type::Struct(structure) => return self.structure(structure),
            Type::Derived(derived) => return self.derived(derived),
            Type::Recursion(name) => return self.named_struct(name),
            _ => return self.out.refuse(format!("SPIR-V has no type `{ty}`")),
        };
        self.share(opcode, None, &operands)
    }

    /// The element, then the rank if it is known, then the extents if they are.
    fn tensor_operands(&mut self, tensor: &ShapedType) -> Words {
        let mut operands: Words = smallvec![self.ty(&tensor.element)];
        let Some(rank) = tensor.shape.as_ref().map(|shape| shape.len() as Word) else { return operands };
        operands.push(self.u32_constant(rank));
        if let Some(shape) = tensor.fixed_shape() {
            let array = self.ty(&Type::array(Type::I32, Some(rank), None));
            let extent = |extent: u64| match extent.try_into() {
                Ok(extent) => self.u32_constant(extent),
                Err(_) => self.out.refuse(format!("a tensor's extent of {extent} does not fit in 32 bits")),
            };
            let extents: Words = shape.into_iter().map(extent).collect();
            operands.push(self.share(Opcode::ConstantComposite, Some(array), &extents));
        }
        operands
    }

    fn array(&mut self, array: &ArrayType) -> Id {
        let operands = self.arguments(&array.arguments());
        let opcode = if array.length.is_some() { Opcode::TypeArray } else { Opcode::TypeRuntimeArray };
        let decorations = self.decorations(&array.all_decorations());
        self.share_decorated(opcode, None, &operands, &decorations)
    }

    fn derived(&mut self, derived: &DerivedType) -> Id {
        let operands = self.arguments(&derived.arguments);
        let decorations = self.decorations(&derived.decorations);
        self.share_decorated(derived.declaration().instruction().number, None, &operands, &decorations)
    }

    fn pointer(&mut self, pointer: &Interned<PointerType>) -> Id {
        if !self.types.open.is_empty() && self.types.waits_for_open_struct(&pointer.pointee) {
            let id = self.out.fresh_id();
            self.out.emit(Section::Globals, Opcode::TypeForwardPointer, &[id, pointer.class.word()]);
            self.types.forward.push((id, pointer.clone()));
            return id;
        }
        let operands = self.pointer_operands(pointer);
        let decorations = self.decorations(&pointer.decorations);
        self.share_decorated(Opcode::TypePointer, None, &operands, &decorations)
    }

    fn pointer_operands(&mut self, pointer: &PointerType) -> [Word; 2] {
        [pointer.class.word(), self.part(&pointer.pointee)]
    }

    fn structure(&mut self, structure: &StructType) -> Id {
        let Some(name) = &structure.name else { return self.anonymous_struct(structure) };
        if let Some(&id) = self.types.named.get(name) {
            return id;
        }
        self.types.open.insert(name.clone());
        let (members, decorations) = self.struct_parts(structure);
        self.types.open.remove(name);

        let id = self.out.fresh_id();
        self.out.define(Section::Globals, Opcode::TypeStruct, None, id, &members);
        self.out.name(id, name);
        self.apply(id, &decorations);
        self.types.named.insert(name.clone(), id);
        if self.types.open.is_empty() {
            self.define_forward_pointers();
        }
        id
    }

    fn anonymous_struct(&mut self, structure: &StructType) -> Id {
        let (members, decorations) = self.struct_parts(structure);
        self.share_decorated(Opcode::TypeStruct, None, &members, &decorations)
    }

    fn named_struct(&mut self, name: &str) -> Id {
        let found = self.types.named.get(name).copied();
        found.unwrap_or_else(|| self.out.refuse(format!("the struct `{name}` holds itself, and not through a pointer")))
    }

    fn struct_parts(&mut self, structure: &StructType) -> (Words, Vec<Encoded>) {
        let mut members = Words::new();
        let mut decorations = self.decorations(&structure.decorations);
        for (index, member) in (0..).zip(&structure.members) {
            members.push(self.ty(&member.ty));
            let offset = member.offset.map(|offset| Decorated::number(Decoration::Offset, offset));
            for list in [offset.as_slice(), &member.decorations] {
                decorations.extend(self.decorations(list).into_iter().map(|decoration| decoration.on_member(index)));
            }
        }
        (members, decorations)
    }

    fn define_forward_pointers(&mut self) {
        for (id, pointer) in std::mem::take(&mut self.types.forward) {
            let operands = self.pointer_operands(&pointer);
            self.out.define(Section::Globals, Opcode::TypePointer, None, id, &operands);
            let decorations = self.decorations(&pointer.decorations);
            self.apply(id, &decorations);
            let key = shared_key(Opcode::TypePointer.into(), None, &operands, &decorations);
            self.shared.insert(key.into_boxed_slice(), id);
        }
    }
}
