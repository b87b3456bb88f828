//! The types that a type is directly made of, or points to.

use super::{
    ArrayType, CoopMatrixType, ImageType, Interned, MatrixType, Member, PointerType, ShapedType, StructType, Type,
};

impl Type {
    /// A memref has none, as it is no type of SPIR-V.
    pub fn each_part<'a>(&'a self, visit: &mut impl FnMut(&'a Type)) {
        match self {
            Type::Vector(shaped) | Type::Tensor(shaped) | Type::ArmTensor(shaped) => visit(&shaped.element),
            Type::Function(function) => function.inputs.iter().chain(&function.results).for_each(visit),
            Type::Pointer(pointer) => visit(&pointer.pointee),
            Type::Array(array) => visit(&array.element),
            Type::Struct(structure) => {
                for member in &structure.members {
                    visit(&member.ty);
                }
            }
            Type::Matrix(matrix) => visit(&matrix.column),
            Type::CoopMatrix(matrix) => visit(&matrix.element),
            Type::Image(image) | Type::SampledImage(image) => visit(&image.element),
            Type::Derived(derived) => derived.parts().for_each(visit),
            _ => {}
        }
    }

    /// This type with other [parts](Self::each_part). A struct keeps its name.
    pub fn map_parts(&self, change: &mut impl FnMut(&Type) -> Type) -> Type {
        let mut shaped = |old: &ShapedType| Interned::new(ShapedType { element: change(&old.element), ..old.clone() });
        match self {
            Type::Vector(old) => Type::Vector(shaped(old)),
            Type::Tensor(old) => Type::Tensor(shaped(old)),
            Type::ArmTensor(old) => Type::ArmTensor(shaped(old)),
            Type::Function(old) => {
                let inputs = old.inputs.iter().map(&mut *change).collect();
                Type::function(inputs, old.results.iter().map(change).collect())
            }
            Type::Pointer(old) => old.with_pointee(change(&old.pointee)),
            Type::Array(old) => old.with_element(change(&old.element)),
            Type::Struct(old) => {
                let members = old.members.iter().map(|member| Member { ty: change(&member.ty), ..member.clone() });
                let (name, decorations) = (old.name.clone(), old.decorations.clone());
                Type::Struct(Interned::new(StructType { name, members: members.collect(), decorations }))
            }
            Type::Matrix(old) => Type::Matrix(Interned::new(MatrixType { column: change(&old.column), ..**old })),
            Type::CoopMatrix(old) => {
                Type::CoopMatrix(Interned::new(CoopMatrixType { element: change(&old.element), ..(**old).clone() }))
            }
            Type::Image(old) => Type::Image(Interned::new(ImageType { element: change(&old.element), ..**old })),
            Type::SampledImage(old) => {
                Type::SampledImage(Interned::new(ImageType { element: change(&old.element), ..**old }))
            }
            Type::Derived(old) => old.map_parts(change),
            _ => self.clone(),
        }
    }
}

impl PointerType {
    pub fn with_pointee(&self, pointee: Type) -> Type {
        Type::Pointer(Interned::new(PointerType { pointee, ..self.clone() }))
    }
}

impl ArrayType {
    pub fn with_element(&self, element: Type) -> Type {
        Type::Array(Interned::new(ArrayType { element, ..self.clone() }))
    }
}
