//! `!gpu.mma_matrix`: a matrix whose elements are spread over the lanes of a subgroup.

use super::Type;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MmaMatrixType {
    pub rows: u64,
    pub columns: u64,
    pub element: Type,
    pub operand: MmaOperand,
}

/// A matrix's place in `A × B + C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MmaOperand {
    A,
    B,
    C,
}

impl MmaOperand {
    pub const ALL: [MmaOperand; 3] = [MmaOperand::A, MmaOperand::B, MmaOperand::C];

    pub fn name(self) -> &'static str {
        match self {
            MmaOperand::A => "AOp",
            MmaOperand::B => "BOp",
            MmaOperand::C => "COp",
        }
    }
}

impl Type {
    pub fn as_mma_matrix(&self) -> Option<&MmaMatrixType> {
        if let Type::MmaMatrix(matrix) = self { Some(matrix) } else { None }
    }
}
