//! The symbols that a type names: the specialization constants that size it, and the ids of its decorations.

use std::fmt;

use smol_str::SmolStr;

use super::{CoopMatrixType, Decorated, Type};
use crate::SymbolName;
use crate::enums::Decoration;
use crate::static_operand::StaticOperand;

/// An operand of a type that a binary gives as an id, so that a specialization constant may set it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Parameter<T> {
    Fixed(T),
    Symbol(SmolStr),
}

impl<T: Copy> Parameter<T> {
    pub fn fixed(&self) -> Option<T> {
        if let Parameter::Fixed(value) = self { Some(*value) } else { None }
    }

    pub fn symbol(&self) -> Option<&SmolStr> {
        if let Parameter::Symbol(name) = self { Some(name) } else { None }
    }

    /// Whether the two differ however the module is specialized.
    pub fn surely_differs(&self, other: &Parameter<T>) -> bool
    where
        T: PartialEq,
    {
        self.fixed().zip(other.fixed()).is_some_and(|(own, other)| own != other)
    }
}

impl<T: fmt::Display> fmt::Display for Parameter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Parameter::Fixed(value) => value.fmt(f),
            Parameter::Symbol(name) => SymbolName(name).fmt(f),
        }
    }
}

impl CoopMatrixType {
    pub(super) fn symbols(&self) -> impl Iterator<Item = &SmolStr> {
        [self.scope.symbol(), self.rows.symbol(), self.columns.symbol(), self.usage.symbol()].into_iter().flatten()
    }

    /// The rows and the columns, unless a specialization constant sets either.
    pub fn fixed_shape(&self) -> Option<[u32; 2]> {
        Some([self.rows.fixed()?, self.columns.fixed()?])
    }
}

impl Type {
    /// The decorations of the type itself, less an array's stride.
    pub fn decorations(&self) -> &[Decorated] {
        match self {
            Type::Array(array) => &array.decorations,
            Type::Pointer(pointer) => &pointer.decorations,
            Type::Struct(structure) => &structure.decorations,
            Type::Derived(derived) => &derived.decorations,
            _ => &[],
        }
    }

    /// Visits each symbol in this type and its parts, with the decoration that names it, if one does.
    pub fn each_symbol<'a>(&'a self, visit: &mut impl FnMut(&'a SmolStr, Option<Decoration>)) {
        match self {
            Type::Int(_) | Type::Float(_) => return,
            Type::Array(array) => {
                if let Some(Parameter::Symbol(name)) = &array.length {
                    visit(name, None);
                }
            }
            Type::CoopMatrix(matrix) => {
                for name in matrix.symbols() {
                    visit(name, None);
                }
            }
            Type::Derived(derived) => {
                for argument in &derived.arguments {
                    if let StaticOperand::Symbol(name) = argument {
                        visit(name, None);
                    }
                }
            }
            _ => {}
        }
        let members = self.as_struct().map_or(&[][..], |structure| &structure.members);
        for decorated in self.decorations().iter().chain(members.iter().flat_map(|member| &member.decorations)) {
            for name in decorated.symbols() {
                visit(name, Some(decorated.decoration));
            }
        }
        self.each_part(&mut |part| part.each_symbol(visit));
    }
}
