//! What an op does, apart from how it is written.

/// Checks and passes choose by an op's family, and within one by its [`OpKind`](super::OpKind). Those that must
/// consider every op match with no wildcard, so that a new family cannot slip past them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// An op with no row.
    Opaque,
    /// An instruction that no release of MLIR has. Only the grammar's operand kinds are checked.
    Derived,
    /// Computes numbers or bits from others, with a core or an extended instruction.
    Arithmetic,
    /// A dot product of integers, which may be packed.
    IntegerDot,
    /// Gives a boolean for each component.
    Comparison,
    /// Gives the same number in another type.
    NumericCast,
    /// Any other cast: of bits, of pointers, saturating, or to a vendor's format.
    Cast,
    /// Builds a composite, or reads or replaces a part of one.
    Composite,
    Matrix,
    CooperativeMatrix,
    /// Declares, reads or writes memory, not atomically.
    Memory,
    /// Points into what its first operand points to.
    AccessChain,
    /// Its first operand is the pointer.
    Atomic,
    Barrier,
    /// Every invocation of the group must reach it.
    Group,
    /// Exchanges values among the active invocations of a subgroup.
    NonUniform,
    /// Reduces or scans over the active invocations of a subgroup.
    NonUniformArithmetic,
    /// Takes an image apart, puts one together or asks about one.
    Image,
    /// Reads, samples or writes texels.
    ImageAccess,
    Miscellaneous,
    ControlFlow,
    /// Stands in a function for something that the binary declares once.
    Constant,
    /// A module, or what stands directly in one.
    Declaration,
    /// A graph of tensors, or a part of one.
    Graph,
    /// An operator on the tensors of a graph.
    Tosa,
    /// The `builtin` and `func` dialects.
    Func,
    MemRef,
    /// A constant of a kernel, or a choice between two values.
    NumberValue,
    /// Computes integers or indices in a kernel.
    IntegerMath,
    IntegerTest,
    /// Computes floats from floats in a kernel.
    FloatMath,
    FloatTest,
    /// A cast between the numbers of a kernel.
    NumberCast,
    Scf,
    Cf,
    Gpu,
    /// An op of the `gpu` dialect that invocations run together.
    GpuCollective,
    Vector,
    Affine,
    Complex,
    /// The `tensor` and `ub` dialects.
    Tensor,
}

impl Family {
    /// Whether an op's result depends on which invocations run it together.
    pub fn is_collective(self) -> bool {
        matches!(self, Family::Group | Family::NonUniform | Family::NonUniformArithmetic)
    }
}
