//! The `spirv` dialect. A row ends with the op's first release, if release 10 lacks it.

mod shapes;

pub(in crate::ops) use self::shapes::{SHAPES, add_shapes};

rows! {
    [Arithmetic]
    /// Adds floats.
    FAdd "spirv.FAdd" Binary(FLOATS_OR_COOP) PURE COMMUTATIVE;
    /// Subtracts the second float from the first.
    FSub "spirv.FSub" Binary(FLOATS_OR_COOP) PURE;
    /// Multiplies floats.
    FMul "spirv.FMul" Binary(FLOATS_OR_COOP) PURE COMMUTATIVE;
    /// Divides the first float by the second.
    FDiv "spirv.FDiv" Binary(FLOATS_OR_COOP) PURE;
    /// Gives the remainder of a float division, with the sign of the divisor.
    FMod "spirv.FMod" Binary(FLOATS) PURE;
    /// Gives the remainder of a float division, with the sign of the dividend.
    FRem "spirv.FRem" Binary(FLOATS) PURE;
    /// Flips the sign of a float.
    FNegate "spirv.FNegate" Negate(FLOATS_OR_COOP) PURE;
    /// Adds integers, wrapping on overflow.
    IAdd "spirv.IAdd" Binary(INTS_OR_COOP) PURE COMMUTATIVE SPECIALIZABLE;
    /// Subtracts the second integer from the first, wrapping on overflow.
    ISub "spirv.ISub" Binary(INTS_OR_COOP) PURE SPECIALIZABLE;
    /// Multiplies integers, keeping the low bits.
    IMul "spirv.IMul" Binary(INTS_OR_COOP) PURE COMMUTATIVE SPECIALIZABLE;
    /// Divides signed integers, rounding towards zero.
    SDiv "spirv.SDiv" Binary(INTS_OR_COOP) PURE SPECIALIZABLE;
    /// Divides unsigned integers, rounding down.
    UDiv "spirv.UDiv" Binary(INTS_OR_COOP) PURE SPECIALIZABLE;
    /// Gives the remainder of a signed division, with the sign of the divisor.
    SMod "spirv.SMod" Binary(INTS) PURE SPECIALIZABLE;
    /// Gives the remainder of a signed division, with the sign of the dividend.
    SRem "spirv.SRem" Binary(INTS) PURE SPECIALIZABLE;
    /// Gives the remainder of an unsigned division.
    UMod "spirv.UMod" Binary(INTS) PURE SPECIALIZABLE;
    /// Subtracts an integer from zero.
    SNegate "spirv.SNegate" Negate(INTS_OR_COOP) PURE SPECIALIZABLE, since 11;
    /// Adds unsigned integers, and gives the sum with its carry.
    IAddCarry "spirv.IAddCarry" Extended(INTS) PURE COMMUTATIVE, since 16;
    /// Subtracts unsigned integers, and gives the difference with its borrow.
    ISubBorrow "spirv.ISubBorrow" Extended(INTS) PURE, since 15;
    /// Multiplies signed integers, and gives the low and the high half of the product.
    SMulExtended "spirv.SMulExtended" Extended(INTS) PURE COMMUTATIVE, since 16;
    /// Multiplies unsigned integers, and gives the low and the high half of the product.
    UMulExtended "spirv.UMulExtended" Extended(INTS) PURE COMMUTATIVE, since 16;
    /// Sums the products of two float vectors' elements.
    Dot "spirv.Dot" Dot(DOT_FACTOR) PURE, since 18;
    /// Multiplies each element of a float vector by one scalar.
    VectorTimesScalar "spirv.VectorTimesScalar" VectorTimesScalar(SHORT_FLOAT_VECTOR) PURE, since 15;

    [IntegerDot]
    /// Sums the products of two signed vectors' elements.
    SDot "spirv.SDot" IntegerDot(INTS) PURE COMMUTATIVE, since 16;
    /// Sums the products of a signed and an unsigned vector's elements.
    SUDot "spirv.SUDot" IntegerDot(INTS) PURE, since 16;
    /// Sums the products of two unsigned vectors' elements.
    UDot "spirv.UDot" IntegerDot(INTS) PURE COMMUTATIVE, since 16;
    /// Adds the dot product of two signed vectors to an accumulator, saturating.
    SDotAccSat "spirv.SDotAccSat" IntegerDotAccumulate(INTS) PURE, since 16;
    /// Adds the dot product of a signed and an unsigned vector to an accumulator, saturating.
    SUDotAccSat "spirv.SUDotAccSat" IntegerDotAccumulate(INTS) PURE, since 16;
    /// Adds the dot product of two unsigned vectors to an accumulator, saturating.
    UDotAccSat "spirv.UDotAccSat" IntegerDotAccumulate(INTS) PURE, since 16;

    // Bits.
    [Arithmetic]
    /// Counts the bits that are set.
    BitCount "spirv.BitCount" Unary(INTS) PURE;
    /// Puts the bits in the opposite order.
    BitReverse "spirv.BitReverse" Unary(INTS) PURE;
    /// Flips every bit.
    Not "spirv.Not" Unary(INTS) PURE SPECIALIZABLE;
    /// Keeps the bits set in both operands.
    BitwiseAnd "spirv.BitwiseAnd" Binary(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    /// Keeps the bits set in either operand.
    BitwiseOr "spirv.BitwiseOr" Binary(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    /// Keeps the bits set in exactly one operand.
    BitwiseXor "spirv.BitwiseXor" Binary(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    /// Shifts bits left, filling with zeros.
    ShiftLeftLogical "spirv.ShiftLeftLogical" Shift(INTS) PURE SPECIALIZABLE ELEMENTWISE;
    /// Shifts bits right, filling with the sign bit.
    ShiftRightArithmetic "spirv.ShiftRightArithmetic" Shift(INTS) PURE SPECIALIZABLE ELEMENTWISE;
    /// Shifts bits right, filling with zeros.
    ShiftRightLogical "spirv.ShiftRightLogical" Shift(INTS) PURE SPECIALIZABLE ELEMENTWISE;
    /// Overwrites a run of bits with the low bits of another value.
    BitFieldInsert "spirv.BitFieldInsert" BitFieldInsert(INTS) PURE;
    /// Takes a run of bits, and extends its sign.
    BitFieldSExtract "spirv.BitFieldSExtract" BitFieldExtract(INTS) PURE;
    /// Takes a run of bits, and fills the rest with zeros.
    BitFieldUExtract "spirv.BitFieldUExtract" BitFieldExtract(INTS) PURE;

    [Comparison]
    /// Tests that the first float equals the second; false with a NaN.
    FOrdEqual "spirv.FOrdEqual" Compare(FLOATS) PURE COMMUTATIVE;
    /// Tests that the first float differs from the second; false with a NaN.
    FOrdNotEqual "spirv.FOrdNotEqual" Compare(FLOATS) PURE COMMUTATIVE;
    /// Tests that the first float is greater than the second; false with a NaN.
    FOrdGreaterThan "spirv.FOrdGreaterThan" Compare(FLOATS) PURE;
    /// Tests that the first float is at least the second; false with a NaN.
    FOrdGreaterThanEqual "spirv.FOrdGreaterThanEqual" Compare(FLOATS) PURE;
    /// Tests that the first float is less than the second; false with a NaN.
    FOrdLessThan "spirv.FOrdLessThan" Compare(FLOATS) PURE;
    /// Tests that the first float is at most the second; false with a NaN.
    FOrdLessThanEqual "spirv.FOrdLessThanEqual" Compare(FLOATS) PURE;
    /// Tests that the first float equals the second; true with a NaN.
    FUnordEqual "spirv.FUnordEqual" Compare(FLOATS) PURE COMMUTATIVE;
    /// Tests that the first float differs from the second; true with a NaN.
    FUnordNotEqual "spirv.FUnordNotEqual" Compare(FLOATS) PURE COMMUTATIVE;
    /// Tests that the first float is greater than the second; true with a NaN.
    FUnordGreaterThan "spirv.FUnordGreaterThan" Compare(FLOATS) PURE;
    /// Tests that the first float is at least the second; true with a NaN.
    FUnordGreaterThanEqual "spirv.FUnordGreaterThanEqual" Compare(FLOATS) PURE;
    /// Tests that the first float is less than the second; true with a NaN.
    FUnordLessThan "spirv.FUnordLessThan" Compare(FLOATS) PURE;
    /// Tests that the first float is at most the second; true with a NaN.
    FUnordLessThanEqual "spirv.FUnordLessThanEqual" Compare(FLOATS) PURE;
    /// Tests that neither float is NaN.
    Ordered "spirv.Ordered" Compare(FLOATS) PURE COMMUTATIVE, since 12;
    /// Tests whether either float is NaN.
    Unordered "spirv.Unordered" Compare(FLOATS) PURE COMMUTATIVE, since 12;
    /// Tests whether integers are equal.
    IEqual "spirv.IEqual" Compare(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    /// Tests whether integers differ.
    INotEqual "spirv.INotEqual" Compare(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    /// Tests that the first signed integer is greater than the second.
    SGreaterThan "spirv.SGreaterThan" Compare(INTS) PURE SPECIALIZABLE;
    /// Tests that the first signed integer is at least the second.
    SGreaterThanEqual "spirv.SGreaterThanEqual" Compare(INTS) PURE SPECIALIZABLE;
    /// Tests that the first signed integer is less than the second.
    SLessThan "spirv.SLessThan" Compare(INTS) PURE SPECIALIZABLE;
    /// Tests that the first signed integer is at most the second.
    SLessThanEqual "spirv.SLessThanEqual" Compare(INTS) PURE SPECIALIZABLE;
    /// Tests that the first unsigned integer is greater than the second.
    UGreaterThan "spirv.UGreaterThan" Compare(INTS) PURE SPECIALIZABLE;
    /// Tests that the first unsigned integer is at least the second.
    UGreaterThanEqual "spirv.UGreaterThanEqual" Compare(INTS) PURE SPECIALIZABLE;
    /// Tests that the first unsigned integer is less than the second.
    ULessThan "spirv.ULessThan" Compare(INTS) PURE SPECIALIZABLE;
    /// Tests that the first unsigned integer is at most the second.
    ULessThanEqual "spirv.ULessThanEqual" Compare(INTS) PURE SPECIALIZABLE;
    /// Tests that a float is neither infinite nor NaN.
    IsFinite "spirv.IsFinite" Test(FLOATS) PURE, since 22;
    /// Tests whether a float is infinite.
    IsInf "spirv.IsInf" Test(FLOATS) PURE, since 12;
    /// Tests whether a float is NaN.
    IsNan "spirv.IsNan" Test(FLOATS) PURE, since 12;
    /// Whether a float is neither zero, subnormal, infinite nor a NaN.
    IsNormal "spirv.IsNormal" Test(FLOATS) PURE, since 23;
    /// Tests that both booleans are true.
    LogicalAnd "spirv.LogicalAnd" Compare(BOOLS) PURE COMMUTATIVE SPECIALIZABLE;
    /// Tests that either boolean is true.
    LogicalOr "spirv.LogicalOr" Compare(BOOLS) PURE COMMUTATIVE SPECIALIZABLE;
    /// Tests whether booleans are equal.
    LogicalEqual "spirv.LogicalEqual" Compare(BOOLS) PURE COMMUTATIVE SPECIALIZABLE;
    /// Tests whether booleans differ.
    LogicalNotEqual "spirv.LogicalNotEqual" Compare(BOOLS) PURE COMMUTATIVE SPECIALIZABLE;
    /// Gives the opposite boolean.
    LogicalNot "spirv.LogicalNot" Test(BOOLS) PURE SPECIALIZABLE;

    [Arithmetic]
    /// Whether every component of a vector is true.
    All "spirv.All" Reduce(BOOL_VECTOR) PURE, since 23;
    /// Whether some component of a vector is true.
    Any "spirv.Any" Reduce(BOOL_VECTOR) PURE, since 23;
    /// Picks one of two values by a condition, without branching.
    Select "spirv.Select" Select(SELECTABLE) PURE SPECIALIZABLE;

    [Cast]
    /// Reads the same bits as another type.
    Bitcast "spirv.Bitcast" Bitcast(BIT_PATTERN) PURE;
    /// Converts a signed integer to the nearest value of an unsigned type.
    SatConvertSToU "spirv.SatConvertSToU" Saturate(INTS) PURE ELEMENTWISE, since 24;
    /// Converts an unsigned integer to the nearest value of a signed type.
    SatConvertUToS "spirv.SatConvertUToS" Saturate(INTS) PURE ELEMENTWISE, since 24;
    /// Gives the address in a physical pointer.
    ConvertPtrToU "spirv.ConvertPtrToU" FromPointer(INT), since 17;
    /// Makes a physical pointer from an address.
    ConvertUToPtr "spirv.ConvertUToPtr" FromAddress(POINTER), since 17;
    /// Forgets which storage a pointer points into.
    PtrCastToGeneric "spirv.PtrCastToGeneric" FromPointer(POINTER) PURE, since 16;
    /// Asserts which storage a generic pointer points into.
    GenericCastToPtr "spirv.GenericCastToPtr" FromPointer(POINTER) PURE, since 16;
    /// Tries a generic pointer as one into given storage, and gives null if it is not.
    GenericCastToPtrExplicit "spirv.GenericCastToPtrExplicit" FromPointer(POINTER) PURE, since 16;
    /// Rounds an `f32` to the bits of a `bf16`.
    ConvertFToBF16 "spirv.INTEL.ConvertFToBF16" FromF32(I16S) ELEMENTWISE, since 17;
    /// Widens the bits of a `bf16` to an `f32`.
    ConvertBF16ToF "spirv.INTEL.ConvertBF16ToF" FromI16(F32S) ELEMENTWISE, since 17;
    /// Rounds an `f32` to the precision of a tensor float.
    RoundFToTF32 "spirv.INTEL.RoundFToTF32" FromF32(F32S) ELEMENTWISE, since 22;

    [NumericCast]
    /// Turns a float into a signed integer, rounding towards zero.
    ConvertFToS "spirv.ConvertFToS" FromFloat(INTS_OR_COOP) PURE ELEMENTWISE;
    /// Turns a float into an unsigned integer, rounding towards zero.
    ConvertFToU "spirv.ConvertFToU" FromFloat(INTS_OR_COOP) PURE ELEMENTWISE;
    /// Changes the width of a float.
    FConvert "spirv.FConvert" FromFloat(ANY_FLOATS_OR_COOP) PURE SPECIALIZABLE ELEMENTWISE;
    /// Turns a signed integer into a float.
    ConvertSToF "spirv.ConvertSToF" FromInt(ANY_FLOATS_OR_COOP) PURE ELEMENTWISE;
    /// Turns an unsigned integer into a float.
    ConvertUToF "spirv.ConvertUToF" FromInt(ANY_FLOATS_OR_COOP) PURE ELEMENTWISE;
    /// Truncates an integer, or extends its sign.
    SConvert "spirv.SConvert" FromInt(INTS_OR_COOP) PURE SPECIALIZABLE ELEMENTWISE;
    /// Truncates an integer, or extends it with zeros.
    UConvert "spirv.UConvert" FromInt(INTS_OR_COOP) PURE SPECIALIZABLE ELEMENTWISE;

    [Composite]
    /// Builds a vector, array, struct or matrix from its parts.
    CompositeConstruct "spirv.CompositeConstruct" CompositeConstruct(COMPOSITE) PURE;
    /// Takes the part of a composite that constant indices lead to.
    CompositeExtract "spirv.CompositeExtract" CompositeExtract(COMPOSITE) PURE SPECIALIZABLE;
    /// Copies a composite with one part replaced.
    CompositeInsert "spirv.CompositeInsert" CompositeInsert(COMPOSITE) PURE SPECIALIZABLE;
    /// Takes a vector's element at an index computed at run time.
    VectorExtractDynamic "spirv.VectorExtractDynamic" VectorExtract(VECTOR) PURE, since 12;
    /// Copies a vector, replacing the element at an index computed at run time.
    VectorInsertDynamic "spirv.VectorInsertDynamic" VectorInsert(VECTOR) PURE, since 12;
    /// Builds a vector from chosen elements of two others.
    VectorShuffle "spirv.VectorShuffle" VectorShuffle(VECTOR) PURE, since 13;

    [Matrix]
    /// Swaps a matrix's rows and columns.
    Transpose "spirv.Transpose" Transpose(MATRIX) PURE, since 11;
    /// Multiplies two matrices.
    MatrixTimesMatrix "spirv.MatrixTimesMatrix" MatrixTimesMatrix(MATRIX) PURE, since 11;
    /// Multiplies each element of a matrix by one scalar.
    MatrixTimesScalar "spirv.MatrixTimesScalar" MatrixTimesScalar(MATRIX_OR_COOP) PURE, since 11;
    /// Multiplies a matrix by a column vector.
    MatrixTimesVector "spirv.MatrixTimesVector" MatrixTimesVector(FLOAT_VECTOR) PURE, since 20;
    /// Multiplies a row vector by a matrix.
    VectorTimesMatrix "spirv.VectorTimesMatrix" VectorTimesMatrix(FLOAT_VECTOR) PURE, since 21;
    /// Multiplies a column by a row, which gives a matrix.
    OuterProduct "spirv.OuterProduct" OuterProduct(FLOAT_VECTOR) PURE, since 23;

    [CooperativeMatrix]
    /// Counts the elements of a cooperative matrix that one invocation holds.
    CooperativeMatrixLength "spirv.KHR.CooperativeMatrixLength" CoopLength(I32) PURE, since 17;
    /// Reads a matrix that a group of invocations holds together.
    CooperativeMatrixLoad "spirv.KHR.CooperativeMatrixLoad" CoopLoad(COOP), since 17;
    /// Writes a matrix that a group of invocations holds together.
    CooperativeMatrixStore "spirv.KHR.CooperativeMatrixStore" CoopStore(COOP), since 17;
    /// Computes `a * b + c` on cooperative matrices.
    CooperativeMatrixMulAdd "spirv.KHR.CooperativeMatrixMulAdd" CoopMulAdd(COOP) PURE, since 18;

    [Memory]
    /// Reserves memory for one call of the function, and gives a pointer to it.
    Variable "spirv.Variable" Variable(POINTER);
    /// Reads the value that a pointer points to.
    Load "spirv.Load" Load(SPIRV);
    /// Writes a value where a pointer points.
    Store "spirv.Store" Store(SPIRV);
    /// Copies what the second pointer points to over what the first does.
    CopyMemory "spirv.CopyMemory" CopyMemory(POINTER), since 11;
    /// Reads one block of memory, spread over a subgroup.
    SubgroupBlockRead "spirv.INTEL.SubgroupBlockRead" BlockRead(SPIRV), since 12;
    /// Writes a subgroup's values as one block of memory.
    SubgroupBlockWrite "spirv.INTEL.SubgroupBlockWrite" BlockWrite(SPIRV), since 12;
    /// Loads through each pointer of a vector where a mask is true, and takes a given value elsewhere.
    MaskedGather "spirv.INTEL.MaskedGather" Gather(NUMBER_VECTOR), since 23;
    /// Stores through each pointer of a vector where a mask is true.
    MaskedScatter "spirv.INTEL.MaskedScatter" Scatter(NUMBER_VECTOR), since 23;
    /// Says that a variable held nothing of use before this point.
    LifetimeStart "spirv.LifetimeStart" Lifetime(ANY), since 24;
    /// Says that a variable holds nothing of use after this point.
    LifetimeStop "spirv.LifetimeStop" Lifetime(ANY), since 24;

    [AccessChain]
    /// Gives a pointer to a part of the composite that a pointer points to.
    AccessChain "spirv.AccessChain" AccessChain(POINTER) PURE;
    /// Points to a part of a composite, and promises that every index is in bounds.
    InBoundsAccessChain "spirv.InBoundsAccessChain" AccessChain(POINTER) PURE, since 24;
    /// Steps a pointer over whole elements, and then into a part of one.
    PtrAccessChain "spirv.PtrAccessChain" PtrAccessChain(POINTER) PURE, since 14;
    /// Steps a pointer over whole elements and into one, promising to stay in its object.
    InBoundsPtrAccessChain "spirv.InBoundsPtrAccessChain" PtrAccessChain(POINTER) PURE, since 14;

    [Atomic]
    /// Atomically adds one, and gives the old value.
    AtomicIIncrement "spirv.AtomicIIncrement" AtomicStep(INT);
    /// Atomically subtracts one, and gives the old value.
    AtomicIDecrement "spirv.AtomicIDecrement" AtomicStep(INT);
    /// Atomically adds an integer, and gives the old value.
    AtomicIAdd "spirv.AtomicIAdd" AtomicUpdate(INT);
    /// Atomically subtracts an integer, and gives the old value.
    AtomicISub "spirv.AtomicISub" AtomicUpdate(INT);
    /// Atomically keeps only the given bits, and gives the old value.
    AtomicAnd "spirv.AtomicAnd" AtomicUpdate(INT);
    /// Atomically sets bits, and gives the old value.
    AtomicOr "spirv.AtomicOr" AtomicUpdate(INT);
    /// Atomically flips bits, and gives the old value.
    AtomicXor "spirv.AtomicXor" AtomicUpdate(INT);
    /// Atomically keeps the greater signed integer, and gives the old value.
    AtomicSMax "spirv.AtomicSMax" AtomicUpdate(INT);
    /// Atomically keeps the lesser signed integer, and gives the old value.
    AtomicSMin "spirv.AtomicSMin" AtomicUpdate(INT);
    /// Atomically keeps the greater unsigned integer, and gives the old value.
    AtomicUMax "spirv.AtomicUMax" AtomicUpdate(INT);
    /// Atomically keeps the lesser unsigned integer, and gives the old value.
    AtomicUMin "spirv.AtomicUMin" AtomicUpdate(INT);
    /// Atomically stores a value, and gives the old one.
    AtomicExchange "spirv.AtomicExchange" AtomicUpdate(ANY_NUMBER), since 14;
    /// Atomically adds a float, and gives the old value.
    AtomicFAdd "spirv.EXT.AtomicFAdd" AtomicUpdate(FLOAT), since 14;
    /// Atomically stores a value if the old one equals the comparator, and gives the old one.
    AtomicCompareExchange "spirv.AtomicCompareExchange" AtomicCompare(INT), since 14;
    /// Does what `spirv.AtomicCompareExchange` does; SPIR-V dropped it in 1.4.
    AtomicCompareExchangeWeak "spirv.AtomicCompareExchangeWeak" AtomicCompare(INT);
    /// Atomically reads a number.
    AtomicLoad "spirv.AtomicLoad" AtomicStep(NUMBER), since 23;
    /// Atomically writes a number.
    AtomicStore "spirv.AtomicStore" AtomicStore(NUMBER), since 23;

    [Barrier]
    /// Orders memory accesses, without making invocations wait for each other.
    MemoryBarrier "spirv.MemoryBarrier" MemoryBarrier(ANY);
    /// Waits until every invocation in a scope gets here, and can order memory accesses.
    ControlBarrier "spirv.ControlBarrier" ControlBarrier(ANY);
    /// Signals arrival at a split barrier, without waiting.
    ControlBarrierArrive "spirv.INTEL.ControlBarrierArrive" SplitBarrier(ANY), since 20;
    /// Waits until every invocation in a scope has arrived at a split barrier.
    ControlBarrierWait "spirv.INTEL.ControlBarrierWait" SplitBarrier(ANY), since 20;
    /// Waits for the other subgroups of a named barrier, and orders memory accesses.
    MemoryNamedBarrier "spirv.MemoryNamedBarrier" NamedBarrier(NAMED_BARRIER), since 23;

    [Miscellaneous]
    /// Makes a barrier at which this many subgroups meet.
    NamedBarrierInitialize "spirv.NamedBarrierInitialize" NewBarrier(NAMED_BARRIER), since 23;

    [Group]
    /// Gives the sum of floats over a whole group, or a scan of it.
    GroupFAdd "spirv.GroupFAdd" GroupReduce(FLOATS) PURE, since 16;
    /// Gives the greatest float over a whole group, or a scan of it.
    GroupFMax "spirv.GroupFMax" GroupReduce(FLOATS) PURE, since 16;
    /// Gives the least float over a whole group, or a scan of it.
    GroupFMin "spirv.GroupFMin" GroupReduce(FLOATS) PURE, since 16;
    /// Gives the product of floats over a whole group, or a scan of it.
    GroupFMul "spirv.KHR.GroupFMul" GroupReduce(FLOATS) PURE, since 16;
    /// Gives the sum of integers over a whole group, or a scan of it.
    GroupIAdd "spirv.GroupIAdd" GroupReduce(INTS) PURE, since 16;
    /// Gives the greatest signed integer over a whole group, or a scan of it.
    GroupSMax "spirv.GroupSMax" GroupReduce(INTS) PURE, since 16;
    /// Gives the least signed integer over a whole group, or a scan of it.
    GroupSMin "spirv.GroupSMin" GroupReduce(INTS) PURE, since 16;
    /// Gives the greatest unsigned integer over a whole group, or a scan of it.
    GroupUMax "spirv.GroupUMax" GroupReduce(INTS) PURE, since 16;
    /// Gives the least unsigned integer over a whole group, or a scan of it.
    GroupUMin "spirv.GroupUMin" GroupReduce(INTS) PURE, since 16;
    /// Gives the product of integers over a whole group, or a scan of it.
    GroupIMul "spirv.KHR.GroupIMul" GroupReduce(INTS) PURE, since 16;
    /// Gives the whole group the value of one invocation.
    GroupBroadcast "spirv.GroupBroadcast" GroupBroadcast(SPIRV) PURE, since 12;
    /// Gives one bit for each invocation of the subgroup whose predicate is true.
    SubgroupBallot "spirv.KHR.SubgroupBallot" SubgroupBallot(INT32_X4);

    [NonUniform]
    /// Is true in the first active invocation alone.
    GroupNonUniformElect "spirv.GroupNonUniformElect" GroupElect(BOOL), since 11;
    /// Tests that a predicate holds in every active invocation.
    GroupNonUniformAll "spirv.GroupNonUniformAll" GroupVote(BOOL), since 21;
    /// Tests whether a predicate holds in any active invocation.
    GroupNonUniformAny "spirv.GroupNonUniformAny" GroupVote(BOOL), since 21;
    /// Tests that every active invocation has the same value.
    GroupNonUniformAllEqual "spirv.GroupNonUniformAllEqual" GroupAllEqual(GROUP_VALUE), since 21;
    /// Gives one bit for each active invocation whose predicate is true.
    GroupNonUniformBallot "spirv.GroupNonUniformBallot" GroupVote(UINT_X4);
    /// Finds the first invocation whose bit is set in a ballot.
    GroupNonUniformBallotFindLSB "spirv.GroupNonUniformBallotFindLSB" GroupFindBit(UINT_X4), since 20;
    /// Finds the last invocation whose bit is set in a ballot.
    GroupNonUniformBallotFindMSB "spirv.GroupNonUniformBallotFindMSB" GroupFindBit(UINT_X4), since 20;
    /// Counts the invocations whose bits are set in a ballot.
    GroupNonUniformBallotBitCount "spirv.GroupNonUniformBallotBitCount" GroupCountBits(U32_X4), since 21;
    /// Gives every active invocation the value of one of them.
    GroupNonUniformBroadcast "spirv.GroupNonUniformBroadcast" GroupShuffle(SPIRV) PURE, since 12;
    /// Gives every active invocation the value of the one with the lowest id.
    GroupNonUniformBroadcastFirst "spirv.GroupNonUniformBroadcastFirst" GroupFirst(GROUP_VALUE), since 23;
    /// Reads the value of the invocation with a given id.
    GroupNonUniformShuffle "spirv.GroupNonUniformShuffle" GroupShuffle(SCALARS) PURE, since 16;
    /// Reads the value of the invocation whose id is higher by a given amount.
    GroupNonUniformShuffleDown "spirv.GroupNonUniformShuffleDown" GroupShuffle(SCALARS) PURE, since 16;
    /// Reads the value of the invocation whose id is lower by a given amount.
    GroupNonUniformShuffleUp "spirv.GroupNonUniformShuffleUp" GroupShuffle(SCALARS) PURE, since 16;
    /// Reads the value of the invocation whose id differs in the given bits.
    GroupNonUniformShuffleXor "spirv.GroupNonUniformShuffleXor" GroupShuffle(SCALARS) PURE, since 16;
    /// Reads the value of an invocation further on, wrapping round the group or cluster.
    GroupNonUniformRotateKHR "spirv.GroupNonUniformRotateKHR" GroupRotate(GROUP_VALUE) PURE, since 21;
    /// Trades values with a neighbour in a quad of invocations.
    GroupNonUniformQuadSwap "spirv.GroupNonUniformQuadSwap" GroupQuadSwap(GROUP_VALUE), since 22;

    [NonUniformArithmetic]
    /// Gives the sum of floats over the active invocations, or a scan of it.
    GroupNonUniformFAdd "spirv.GroupNonUniformFAdd" GroupClusterReduce(FLOATS), since 11;
    /// Gives the product of floats over the active invocations, or a scan of it.
    GroupNonUniformFMul "spirv.GroupNonUniformFMul" GroupClusterReduce(FLOATS), since 11;
    /// Gives the greatest float over the active invocations, or a scan of it.
    GroupNonUniformFMax "spirv.GroupNonUniformFMax" GroupClusterReduce(FLOATS), since 11;
    /// Gives the least float over the active invocations, or a scan of it.
    GroupNonUniformFMin "spirv.GroupNonUniformFMin" GroupClusterReduce(FLOATS), since 11;
    /// Gives the sum of integers over the active invocations, or a scan of it.
    GroupNonUniformIAdd "spirv.GroupNonUniformIAdd" GroupClusterReduce(INTS), since 11;
    /// Gives the product of integers over the active invocations, or a scan of it.
    GroupNonUniformIMul "spirv.GroupNonUniformIMul" GroupClusterReduce(INTS), since 11;
    /// Gives the greatest signed integer over the active invocations, or a scan of it.
    GroupNonUniformSMax "spirv.GroupNonUniformSMax" GroupClusterReduce(INTS), since 11;
    /// Gives the least signed integer over the active invocations, or a scan of it.
    GroupNonUniformSMin "spirv.GroupNonUniformSMin" GroupClusterReduce(INTS), since 11;
    /// Gives the greatest unsigned integer over the active invocations, or a scan of it.
    GroupNonUniformUMax "spirv.GroupNonUniformUMax" GroupClusterReduce(INTS), since 11;
    /// Gives the least unsigned integer over the active invocations, or a scan of it.
    GroupNonUniformUMin "spirv.GroupNonUniformUMin" GroupClusterReduce(INTS), since 11;
    /// Gives the bitwise and over the active invocations, or a scan of it.
    GroupNonUniformBitwiseAnd "spirv.GroupNonUniformBitwiseAnd" GroupClusterReduce(INTS), since 18;
    /// Gives the bitwise or over the active invocations, or a scan of it.
    GroupNonUniformBitwiseOr "spirv.GroupNonUniformBitwiseOr" GroupClusterReduce(INTS), since 18;
    /// Gives the bitwise exclusive or over the active invocations, or a scan of it.
    GroupNonUniformBitwiseXor "spirv.GroupNonUniformBitwiseXor" GroupClusterReduce(INTS), since 18;
    /// Gives the logical and over the active invocations, or a scan of it.
    GroupNonUniformLogicalAnd "spirv.GroupNonUniformLogicalAnd" GroupClusterReduce(BOOLS), since 18;
    /// Gives the logical or over the active invocations, or a scan of it.
    GroupNonUniformLogicalOr "spirv.GroupNonUniformLogicalOr" GroupClusterReduce(BOOLS), since 18;
    /// Gives the logical exclusive or over the active invocations, or a scan of it.
    GroupNonUniformLogicalXor "spirv.GroupNonUniformLogicalXor" GroupClusterReduce(BOOLS), since 18;

    [Image]
    /// Takes the image out of a sampled image.
    Image "spirv.Image" ImageOf(ANY) PURE, since 13;
    /// Joins an image and a sampler.
    SampledImage "spirv.SampledImage" WithSampler(ANY) PURE, since 23;
    /// Gives an image's dimensions.
    ImageQuerySize "spirv.ImageQuerySize" ImageQuery(ANY) PURE, since 13;

    [ImageAccess]
    /// Reads one texel of a storage image.
    ImageRead "spirv.ImageRead" ImageRead(NUMBERS), since 21;
    /// Reads one texel of a sampled image, without filtering.
    ImageFetch "spirv.ImageFetch" ImageFetch(INTS), since 21;
    /// Writes one texel of a storage image.
    ImageWrite "spirv.ImageWrite" ImageWrite(NUMBERS), since 21;
    /// Samples an image at a given level of detail.
    ImageSampleExplicitLod "spirv.ImageSampleExplicitLod" ImageSample(NUMBERS), since 21;
    /// Samples an image at the level of detail that derivatives imply.
    ImageSampleImplicitLod "spirv.ImageSampleImplicitLod" ImageSample(FLOATS), since 21;
    /// Samples a depth image at a projected coordinate, and compares with a reference.
    ImageSampleProjDrefImplicitLod "spirv.ImageSampleProjDrefImplicitLod" ImageSampleDref(NUMBERS), since 21;
    /// Compares the four texels around a coordinate with a reference depth.
    ImageDrefGather "spirv.ImageDrefGather" ImageGatherDref(FLOATS) PURE, since 13;

    [Miscellaneous]
    /// Adds the current outputs to the primitive as a vertex.
    EmitVertex "spirv.EmitVertex" Nothing(ANY), since 20;
    /// Finishes the current primitive, and starts another.
    EndPrimitive "spirv.EndPrimitive" Nothing(ANY), since 20;
    /// Launches a grid of mesh workgroups, and ends the task shader.
    EmitMeshTasks "spirv.EXT.EmitMeshTasks" EmitMeshTasks(U32) TERMINATOR, since 21;
    /// Says how many vertices and primitives the workgroup will write.
    SetMeshOutputs "spirv.EXT.SetMeshOutputs" SetMeshOutputs(U32), since 21;
    /// Promises the optimizer that a condition holds.
    AssumeTrue "spirv.KHR.AssumeTrue" Assume(BOOL), since 15;
    /// Gives its first operand, and tells the optimizer that it most likely equals the second.
    Expect "spirv.KHR.Expect" Binary(INTS_OR_BOOLS) PURE, since 23;

    // The GLSL.std.450 instructions.
    [Arithmetic]
    /// Gives a float's magnitude.
    GlFAbs "spirv.GL.FAbs" Unary(FLOATS) PURE;
    /// Gives -1.0, 0.0 or 1.0, by a float's sign.
    GlFSign "spirv.GL.FSign" Unary(FLOATS) PURE;
    /// Rounds up to a whole number.
    GlCeil "spirv.GL.Ceil" Unary(FLOATS) PURE;
    /// Rounds down to a whole number.
    GlFloor "spirv.GL.Floor" Unary(FLOATS) PURE;
    /// Gives `x - floor(x)`.
    GlFract "spirv.GL.Fract" Unary(FLOATS) PURE, since 21;
    /// Rounds to the nearest whole number; the device decides about halves.
    GlRound "spirv.GL.Round" Unary(FLOATS) PURE, since 12;
    /// Rounds to the nearest whole number, and halves to the even one.
    GlRoundEven "spirv.GL.RoundEven" Unary(FLOATS) PURE, since 16;
    /// Rounds towards zero.
    GlTrunc "spirv.GL.Trunc" Unary(FLOATS) PURE, since 23;
    /// Gives the square root.
    GlSqrt "spirv.GL.Sqrt" Unary(FLOATS) PURE;
    /// Gives one over the square root.
    GlInverseSqrt "spirv.GL.InverseSqrt" Unary(FLOATS) PURE;
    /// Scales a vector to length one.
    GlNormalize "spirv.GL.Normalize" Unary(FLOATS) PURE, since 20;
    /// Converts radians to degrees.
    GlDegrees "spirv.GL.Degrees" Unary(NARROW_FLOATS) PURE, since 23;
    /// Converts degrees to radians.
    GlRadians "spirv.GL.Radians" Unary(NARROW_FLOATS) PURE, since 23;
    /// Gives the sine of an angle in radians.
    GlSin "spirv.GL.Sin" Unary(NARROW_FLOATS) PURE;
    /// Gives the cosine of an angle in radians.
    GlCos "spirv.GL.Cos" Unary(NARROW_FLOATS) PURE;
    /// Gives the tangent of an angle in radians.
    GlTan "spirv.GL.Tan" Unary(NARROW_FLOATS) PURE, since 11;
    /// Gives the angle in radians that has this sine.
    GlAsin "spirv.GL.Asin" Unary(NARROW_FLOATS) PURE, since 11;
    /// Gives the angle in radians that has this cosine.
    GlAcos "spirv.GL.Acos" Unary(NARROW_FLOATS) PURE, since 11;
    /// Gives the angle in radians that has this tangent.
    GlAtan "spirv.GL.Atan" Unary(NARROW_FLOATS) PURE, since 11;
    /// Gives the hyperbolic sine.
    GlSinh "spirv.GL.Sinh" Unary(NARROW_FLOATS) PURE, since 11;
    /// Gives the hyperbolic cosine.
    GlCosh "spirv.GL.Cosh" Unary(NARROW_FLOATS) PURE, since 11;
    /// Gives the hyperbolic tangent.
    GlTanh "spirv.GL.Tanh" Unary(NARROW_FLOATS) PURE;
    /// Gives the inverse hyperbolic sine.
    GlAsinh "spirv.GL.Asinh" Unary(NARROW_FLOATS) PURE, since 21;
    /// Gives the inverse hyperbolic cosine.
    GlAcosh "spirv.GL.Acosh" Unary(NARROW_FLOATS) PURE, since 21;
    /// Gives the inverse hyperbolic tangent.
    GlAtanh "spirv.GL.Atanh" Unary(NARROW_FLOATS) PURE, since 21;
    /// Raises e to a power.
    GlExp "spirv.GL.Exp" Unary(NARROW_FLOATS) PURE;
    /// Raises two to a power.
    GlExp2 "spirv.GL.Exp2" Unary(NARROW_FLOATS) PURE, since 21;
    /// Gives the natural logarithm.
    GlLog "spirv.GL.Log" Unary(NARROW_FLOATS) PURE;
    /// Gives the logarithm to base two.
    GlLog2 "spirv.GL.Log2" Unary(NARROW_FLOATS) PURE, since 21;
    /// Gives a signed integer's magnitude.
    GlSAbs "spirv.GL.SAbs" Unary(INTS) PURE;
    /// Gives -1, 0 or 1, by an integer's sign.
    GlSSign "spirv.GL.SSign" Unary(INTS) PURE;
    /// Finds the lowest bit that is set, or gives -1.
    GlFindILsb "spirv.GL.FindILsb" Unary(INTS) PURE, since 21;
    /// Finds the highest bit that differs from the sign, or gives -1.
    GlFindSMsb "spirv.GL.FindSMsb" Unary(I32S) PURE, since 21;
    /// Finds the highest bit that is set, or gives -1.
    GlFindUMsb "spirv.GL.FindUMsb" Unary(I32S) PURE, since 15;
    /// Gives the greater float; with a NaN, either.
    GlFMax "spirv.GL.FMax" Binary(FLOATS) PURE;
    /// Gives the lesser float; with a NaN, either.
    GlFMin "spirv.GL.FMin" Binary(FLOATS) PURE;
    /// The greater of two floats. If just one is a NaN, the other.
    GlNMax "spirv.GL.NMax" Binary(FLOATS) PURE, since 23;
    /// The lesser of two floats. If just one is a NaN, the other.
    GlNMin "spirv.GL.NMin" Binary(FLOATS) PURE, since 23;
    /// 0 if the second operand is below the first, the edge, and else 1.
    GlStep "spirv.GL.Step" Binary(FLOATS) PURE, since 23;
    /// Gives the cross product of two vectors of three floats.
    GlCross "spirv.GL.Cross" Binary(FLOATS) PURE, since 20;
    /// Mirrors a direction in a surface with the given normal.
    GlReflect "spirv.GL.Reflect" Binary(FLOATS) PURE, since 20;
    /// Raises a float that is not negative to a power.
    GlPow "spirv.GL.Pow" Binary(NARROW_FLOATS) PURE, since 11;
    /// The angle of the point whose y is the first operand and whose x is the second.
    GlAtan2 "spirv.GL.Atan2" Binary(NARROW_FLOATS) PURE, since 23;
    /// Gives the greater signed integer.
    GlSMax "spirv.GL.SMax" Binary(INTS) PURE;
    /// Gives the lesser signed integer.
    GlSMin "spirv.GL.SMin" Binary(INTS) PURE;
    /// Gives the greater unsigned integer.
    GlUMax "spirv.GL.UMax" Binary(INTS) PURE, since 14;
    /// Gives the lesser unsigned integer.
    GlUMin "spirv.GL.UMin" Binary(INTS) PURE, since 14;
    /// Keeps a float between a least and a greatest value.
    GlFClamp "spirv.GL.FClamp" LooseTernary(FLOATS) PURE, since 12;
    /// Keeps a float between a least and a greatest value. A NaN becomes the least.
    GlNClamp "spirv.GL.NClamp" LooseTernary(FLOATS) PURE, since 23;
    /// Rises smoothly from 0 to 1 as the third operand goes from the first to the second.
    GlSmoothStep "spirv.GL.SmoothStep" LooseTernary(FLOATS) PURE, since 23;
    /// Computes `x * y + z`.
    GlFma "spirv.GL.Fma" LooseTernary(FLOATS) PURE, since 12;
    /// Keeps a signed integer between a least and a greatest value.
    GlSClamp "spirv.GL.SClamp" LooseTernary(INTS) PURE, since 12;
    /// Keeps an unsigned integer between a least and a greatest value.
    GlUClamp "spirv.GL.UClamp" LooseTernary(INTS) PURE, since 12;
    /// Blends linearly from the first operand to the second, by the third.
    GlFMix "spirv.GL.FMix" Mix(FLOATS) PURE, since 13;
    /// Splits a float into a significand and a power of two.
    GlFrexpStruct "spirv.GL.FrexpStruct" Frexp(FLOATS) PURE, since 13;
    /// Multiplies a float by a power of two.
    GlLdexp "spirv.GL.Ldexp" Ldexp(FLOATS) PURE, since 13;
    /// Gives a vector's length.
    GlLength "spirv.GL.Length" Length(FLOATS) PURE, since 21;
    /// Gives the distance between two points.
    GlDistance "spirv.GL.Distance" Distance(FLOATS) PURE, since 20;
    /// Packs two floats into one word, as `f16`s.
    GlPackHalf2x16 "spirv.GL.PackHalf2x16" Pack(F32_X2) PURE, since 21;
    /// Packs four floats between -1 and 1 into one word, as signed bytes.
    GlPackSnorm4x8 "spirv.GL.PackSnorm4x8" Pack(F32_X4) PURE, since 22;
    /// Unpacks a word of two `f16`s.
    GlUnpackHalf2x16 "spirv.GL.UnpackHalf2x16" Unpack(F32_X2) PURE, since 21;
    /// Unpacks a word of signed bytes into four floats between -1 and 1.
    GlUnpackSnorm4x8 "spirv.GL.UnpackSnorm4x8" Unpack(F32_X4) PURE, since 22;

    // The OpenCL.std instructions.
    [Arithmetic]
    /// Gives a float's magnitude.
    ClFabs "spirv.CL.fabs" Unary(FLOATS) PURE, since 12;
    /// Rounds up to a whole number.
    ClCeil "spirv.CL.ceil" Unary(FLOATS) PURE, since 14;
    /// Rounds down to a whole number.
    ClFloor "spirv.CL.floor" Unary(FLOATS) PURE, since 14;
    /// Rounds to the nearest whole number, and halves to the even one.
    ClRint "spirv.CL.rint" Unary(FLOATS) PURE, since 16;
    /// Rounds to the nearest whole number, and halves away from zero.
    ClRound "spirv.CL.round" Unary(FLOATS) PURE, since 15;
    /// Rounds towards zero.
    ClTrunc "spirv.CL.trunc" Unary(FLOATS) PURE, since 23;
    /// Gives the square root.
    ClSqrt "spirv.CL.sqrt" Unary(FLOATS) PURE, since 14;
    /// Gives one over the square root.
    ClRsqrt "spirv.CL.rsqrt" Unary(FLOATS) PURE, since 14;
    /// The cube root.
    ClCbrt "spirv.CL.cbrt" Unary(FLOATS) PURE, since 23;
    /// Raises e to a power.
    ClExp "spirv.CL.exp" Unary(FLOATS) PURE, since 12;
    /// 2 to the power of a float.
    ClExp2 "spirv.CL.exp2" Unary(FLOATS) PURE, since 23;
    /// 10 to the power of a float.
    ClExp10 "spirv.CL.exp10" Unary(FLOATS) PURE, since 23;
    /// e to the power of a float, less 1, with no loss near zero.
    ClExpm1 "spirv.CL.expm1" Unary(FLOATS) PURE, since 23;
    /// Gives the natural logarithm.
    ClLog "spirv.CL.log" Unary(FLOATS) PURE, since 14;
    /// The logarithm to base 2.
    ClLog2 "spirv.CL.log2" Unary(FLOATS) PURE, since 23;
    /// The logarithm to base 10.
    ClLog10 "spirv.CL.log10" Unary(FLOATS) PURE, since 23;
    /// The natural logarithm of 1 plus a float, with no loss near zero.
    ClLog1p "spirv.CL.log1p" Unary(FLOATS) PURE, since 23;
    /// Gives the Gauss error function.
    ClErf "spirv.CL.erf" Unary(FLOATS) PURE, since 14;
    /// 1 less the error function, with no loss for large operands.
    ClErfc "spirv.CL.erfc" Unary(FLOATS) PURE, since 23;
    /// Gives the sine of an angle in radians.
    ClSin "spirv.CL.sin" Unary(FLOATS) PURE, since 14;
    /// Gives the cosine of an angle in radians.
    ClCos "spirv.CL.cos" Unary(FLOATS) PURE, since 14;
    /// Gives the tangent of an angle in radians.
    ClTan "spirv.CL.tan" Unary(FLOATS) PURE, since 18;
    /// Gives the angle in radians that has this sine.
    ClAsin "spirv.CL.asin" Unary(FLOATS) PURE, since 18;
    /// Gives the angle in radians that has this cosine.
    ClAcos "spirv.CL.acos" Unary(FLOATS) PURE, since 18;
    /// Gives the angle in radians that has this tangent.
    ClAtan "spirv.CL.atan" Unary(FLOATS) PURE, since 18;
    /// Gives the hyperbolic sine.
    ClSinh "spirv.CL.sinh" Unary(FLOATS) PURE, since 18;
    /// Gives the hyperbolic cosine.
    ClCosh "spirv.CL.cosh" Unary(FLOATS) PURE, since 18;
    /// Gives the hyperbolic tangent.
    ClTanh "spirv.CL.tanh" Unary(FLOATS) PURE, since 14;
    /// Gives the inverse hyperbolic sine.
    ClAsinh "spirv.CL.asinh" Unary(FLOATS) PURE, since 18;
    /// Gives the inverse hyperbolic cosine.
    ClAcosh "spirv.CL.acosh" Unary(FLOATS) PURE, since 18;
    /// Gives the inverse hyperbolic tangent.
    ClAtanh "spirv.CL.atanh" Unary(FLOATS) PURE, since 18;
    /// Gives a signed integer's magnitude.
    ClSAbs "spirv.CL.s_abs" Unary(INTS) PURE, since 12;
    /// Counts the zeros above an integer's highest set bit.
    ClClz "spirv.CL.clz" Unary(INTS) PURE, since 23;
    /// Counts the zeros below an integer's lowest set bit.
    ClCtz "spirv.CL.ctz" Unary(INTS) PURE, since 24;
    /// Gives the angle of the point whose y and x are the operands.
    ClAtan2 "spirv.CL.atan2" Binary(FLOATS) PURE, since 18;
    /// Gives the greater float, passing over a NaN.
    ClFmax "spirv.CL.fmax" Binary(FLOATS) PURE, since 16;
    /// Gives the lesser float, passing over a NaN.
    ClFmin "spirv.CL.fmin" Binary(FLOATS) PURE, since 16;
    /// Raises a float to a power.
    ClPow "spirv.CL.pow" Binary(FLOATS) PURE, since 14;
    /// The magnitude of the first float with the sign of the second.
    ClCopysign "spirv.CL.copysign" Binary(FLOATS) PURE, since 23;
    /// The difference of two floats if it is positive, and else zero.
    ClFdim "spirv.CL.fdim" Binary(FLOATS) PURE, since 23;
    /// The remainder of dividing floats, with the sign of the dividend.
    ClFmod "spirv.CL.fmod" Binary(FLOATS) PURE, since 23;
    /// The root of the sum of two squares, with no overflow on the way.
    ClHypot "spirv.CL.hypot" Binary(FLOATS) PURE, since 23;
    /// Gives the greater signed integer.
    ClSMax "spirv.CL.s_max" Binary(INTS) PURE, since 16;
    /// Gives the lesser signed integer.
    ClSMin "spirv.CL.s_min" Binary(INTS) PURE, since 16;
    /// Gives the greater unsigned integer.
    ClUMax "spirv.CL.u_max" Binary(INTS) PURE, since 16;
    /// Gives the lesser unsigned integer.
    ClUMin "spirv.CL.u_min" Binary(INTS) PURE, since 16;
    /// Computes `x * y + z`, rounding once.
    ClFma "spirv.CL.fma" Ternary(FLOATS) PURE, since 15;
    /// Blends linearly from the first operand to the second, by the third.
    ClMix "spirv.CL.mix" Ternary(FLOATS) PURE, since 18;
    /// Keeps a float between a least and a greatest value.
    ClFclamp "spirv.CL.fclamp" Ternary(FLOATS) PURE, since 24;
    /// Keeps a signed integer between a least and a greatest value.
    ClSClamp "spirv.CL.s_clamp" Ternary(INTS) PURE, since 24;
    /// Keeps an unsigned integer between a least and a greatest value.
    ClUClamp "spirv.CL.u_clamp" Ternary(INTS) PURE, since 24;
    /// Multiplies a float by 2 to the power of an integer.
    ClLdexp "spirv.CL.ldexp" WithInteger(FLOATS) PURE, since 23;
    /// A float to the power of an integer.
    ClPown "spirv.CL.pown" WithInteger(FLOATS) PURE, since 23;
    /// The root of a float, of a degree that is an integer.
    ClRootn "spirv.CL.rootn" WithInteger(FLOATS) PURE, since 23;
    /// The exponent of a float, as an integer.
    ClIlogb "spirv.CL.ilogb" Exponent(FLOATS) PURE ELEMENTWISE, since 24;
    /// Gives the sine of an angle, and stores its cosine through a pointer.
    ClSincos "spirv.CL.sincos" SinCos(FLOATS), since 24;
    /// Writes formatted text to the host's output.
    ClPrintf "spirv.CL.printf" Printf(INT), since 17;

    // The row of a branch gives the class of its arguments.
    [ControlFlow]
    /// Goes on at another block.
    Branch "spirv.Branch" Branch(SPIRV) PURE TERMINATOR IN_FUNCTION;
    /// Goes on at one of two blocks, by a condition.
    BranchConditional "spirv.BranchConditional" BranchConditional(SPIRV) PURE TERMINATOR IN_FUNCTION;
    /// Goes on at the block listed for an integer's value, or else at the default.
    Switch "spirv.Switch" Switch(INT) PURE TERMINATOR IN_FUNCTION, since 22;
    /// Holds an `if` or a `switch`: a header block, its arms, and the block where they merge.
    Selection "spirv.mlir.selection" Selection(ANY) IN_FUNCTION;
    /// Holds a loop: its entry, header, body, continue and merge blocks.
    Loop "spirv.mlir.loop" Loop(ANY) IN_FUNCTION;
    /// Leaves a selection or a loop, with the values that become its results.
    Merge "spirv.mlir.merge" Values(ANY) PURE TERMINATOR;
    /// Leaves a function that returns nothing.
    Return "spirv.Return" Nothing(ANY) PURE TERMINATOR IN_FUNCTION;
    /// Discards the fragment, and ends its invocation.
    Kill "spirv.Kill" Nothing(ANY) TERMINATOR, since 21;
    /// Ends a block that never runs.
    Unreachable "spirv.Unreachable" Nothing(ANY) TERMINATOR IN_FUNCTION;
    /// Leaves a function with its result.
    ReturnValue "spirv.ReturnValue" ReturnValue(SPIRV) PURE TERMINATOR IN_FUNCTION;
    /// Calls a function of the same module.
    FunctionCall "spirv.FunctionCall" FunctionCall(SPIRV) IN_FUNCTION;

    [Constant]
    /// Gives a value that may be anything.
    Undef "spirv.Undef" Undef(SPIRV) PURE;
    /// Gives a value that is written out.
    Constant "spirv.Constant" Constant(SPIRV) PURE CONSTANT;
    /// Gives a composite whose parts all have one value.
    ConstantCompositeReplicate "spirv.EXT.ConstantCompositeReplicate" ConstantReplicate(COMPOSITE) PURE, since 21;
    /// Computes one op on constants when the pipeline is built.
    SpecConstantOperation "spirv.SpecConstantOperation" SpecConstantOperation(ANY) PURE IN_FUNCTION, since 12;
    /// Gives the result of a `spirv.SpecConstantOperation`.
    Yield "spirv.mlir.yield" Yield(ANY) PURE TERMINATOR, since 12;
    /// Gives a pointer to a global variable.
    AddressOf "spirv.mlir.addressof" AddressOf(POINTER) PURE IN_FUNCTION;
    /// Gives the value of a specialization constant.
    ReferenceOf "spirv.mlir.referenceof" ReferenceOf(SPIRV) PURE;

    [Declaration]
    /// Holds all that becomes one SPIR-V binary.
    Module "spirv.module" Module(ANY) SYMBOL MODULE;
    /// Defines a function, or declares one that is imported.
    Func "spirv.func" Function(ANY) IN_MODULE SYMBOL FUNCTION;
    /// Declares memory that outlives a call, such as a buffer, an input or a built-in.
    GlobalVariable "spirv.GlobalVariable" GlobalVariable(ANY) IN_MODULE SYMBOL;
    /// Declares a scalar that the host may set when it builds the pipeline.
    SpecConstant "spirv.SpecConstant" SpecConstant(ANY) IN_MODULE SYMBOL;
    /// Declares a composite of specialization constants.
    SpecConstantComposite "spirv.SpecConstantComposite" SpecComposite(ANY) IN_MODULE SYMBOL, since 12;
    /// Declares a composite whose parts are all one specialization constant.
    SpecConstantCompositeReplicate "spirv.EXT.SpecConstantCompositeReplicate" SpecReplicate(ANY) IN_MODULE SYMBOL, since 21;
    /// Lets the host run a function as a shader or kernel, with the variables that it uses.
    EntryPoint "spirv.EntryPoint" EntryPoint(ANY) IN_MODULE;
    /// Sets how an entry point runs, such as the size of its workgroup.
    ExecutionMode "spirv.ExecutionMode" ExecutionMode(ANY) IN_MODULE;
    /// Sets a property of an entry point, such as its workgroup's size, from specialization constants.
    ExecutionModeId "spirv.ExecutionModeId" ExecutionModeId(ANY), since 23;

    [Graph]
    /// Defines a data-flow graph over tensors.
    Graph "spirv.ARM.Graph" Graph(ANY) IN_MODULE SYMBOL FUNCTION, since 22;
    /// Lets the host run a graph, with the variables for its inputs and outputs.
    GraphEntryPoint "spirv.ARM.GraphEntryPoint" GraphEntryPoint(ANY) IN_MODULE, since 22;
    /// Gives a tensor that the host supplies under an id.
    GraphConstant "spirv.ARM.GraphConstant" GraphConstant(TENSOR) PURE CONSTANT IN_GRAPH, since 22;
    /// Ends a graph with its results.
    GraphOutputs "spirv.ARM.GraphOutputs" GraphOutputs(TENSOR) PURE TERMINATOR IN_GRAPH, since 22;
    /// Calls the operation that a driver knows by this number.
    ExperimentalCall "spirv.ExperimentalML.Call" NumberedCall(ANY), since 23;

    [Tosa]
    /// Gives the index of the first greatest element along an axis.
    TosaArgMax "spirv.Tosa.ArgMax" Tosa::ArgMax(ACTIVATION_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the mean of each window of an image, without its padding.
    TosaAvgPool2D "spirv.Tosa.AvgPool2D" Tosa::AvgPool(ACTIVATION_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the greatest element of each window of an image.
    TosaMaxPool2D "spirv.Tosa.MaxPool2D" Tosa::MaxPool(ACTIVATION_TENSOR) PURE IN_GRAPH, since 23;
    /// Convolves images with a filter for each output channel, and adds a bias.
    TosaConv2D "spirv.Tosa.Conv2D" Tosa::Conv2D(ACTIVATION_TENSOR) PURE IN_GRAPH, since 23;
    /// Convolves volumes with a filter for each output channel, and adds a bias.
    TosaConv3D "spirv.Tosa.Conv3D" Tosa::Conv3D(ACTIVATION_TENSOR) PURE IN_GRAPH, since 23;
    /// Convolves each channel of an image with filters of its own, and adds a bias.
    TosaDepthwiseConv2D "spirv.Tosa.DepthwiseConv2D" Tosa::DepthwiseConv(ACTIVATION_TENSOR) PURE IN_GRAPH, since 23;
    /// Spreads each pixel over a window of a larger image by a filter, and adds a bias.
    TosaTransposeConv2D "spirv.Tosa.TransposeConv2D" Tosa::TransposeConv(ACTIVATION_TENSOR) PURE IN_GRAPH, since 23;
    /// Multiplies two batches of matrices, less their zero points.
    TosaMatMul "spirv.Tosa.MatMul" Tosa::MatMul(ACTIVATION_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the Fourier transform of complex images, or its inverse, as a real and an imaginary part.
    TosaFFT2D "spirv.Tosa.FFT2D" Tosa::Fourier(F32_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives one half of the symmetric Fourier transform of real images, as a real and an imaginary part.
    TosaRFFT2D "spirv.Tosa.RFFT2D" Tosa::RealFourier(F32_TENSOR) PURE IN_GRAPH, since 23;
    /// Keeps each element between two bounds.
    TosaClamp "spirv.Tosa.Clamp" Tosa::Clamp(SHORT_NUMBER_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the error function of each element.
    TosaErf "spirv.Tosa.Erf" Tosa::Activation(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives `1 / (1 + exp(-x))` of each element.
    TosaSigmoid "spirv.Tosa.Sigmoid" Tosa::Activation(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the hyperbolic tangent of each element.
    TosaTanh "spirv.Tosa.Tanh" Tosa::Activation(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the magnitude of each element.
    TosaAbs "spirv.Tosa.Abs" Tosa::Unary(I32_OR_FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Flips every bit of each element.
    TosaBitwiseNot "spirv.Tosa.BitwiseNot" Tosa::Unary(INT_TENSOR) PURE IN_GRAPH, since 23;
    /// Rounds each element up.
    TosaCeil "spirv.Tosa.Ceil" Tosa::Unary(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Counts the zeros above the highest set bit of each element.
    TosaClz "spirv.Tosa.Clz" Tosa::Unary(I32_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the cosine of each element, in radians.
    TosaCos "spirv.Tosa.Cos" Tosa::Unary(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Raises e to each element.
    TosaExp "spirv.Tosa.Exp" Tosa::Unary(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Rounds each element down.
    TosaFloor "spirv.Tosa.Floor" Tosa::Unary(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the natural logarithm of each element.
    TosaLog "spirv.Tosa.Log" Tosa::Unary(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Inverts each truth value.
    TosaLogicalNot "spirv.Tosa.LogicalNot" Tosa::Unary(BOOL_TENSOR) PURE IN_GRAPH, since 23;
    /// Divides one by each element.
    TosaReciprocal "spirv.Tosa.Reciprocal" Tosa::Unary(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Divides one by the square root of each element.
    TosaRsqrt "spirv.Tosa.Rsqrt" Tosa::Unary(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the sine of each element, in radians.
    TosaSin "spirv.Tosa.Sin" Tosa::Unary(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Flips the sign of each element, about the zero points of the input and of the output.
    TosaNegate "spirv.Tosa.Negate" Tosa::Negate(NUMBER_TENSOR) PURE IN_GRAPH, since 23;
    /// Looks each element up in a table, and interpolates for 16-bit ones.
    TosaTable "spirv.Tosa.Table" Tosa::Table(SHORT_INT_TENSOR) PURE IN_GRAPH, since 23;
    /// Adds tensors, repeating any dimension of size 1.
    TosaAdd "spirv.Tosa.Add" Tosa::Binary(I32_OR_FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Subtracts the second tensor from the first.
    TosaSub "spirv.Tosa.Sub" Tosa::Binary(I32_OR_FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Divides the first tensor by the second, rounding towards zero.
    TosaIntDiv "spirv.Tosa.IntDiv" Tosa::Binary(I32_TENSOR) PURE IN_GRAPH, since 23;
    /// Raises the first tensor to the powers in the second.
    TosaPow "spirv.Tosa.Pow" Tosa::Binary(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Keeps the bits set in both tensors.
    TosaBitwiseAnd "spirv.Tosa.BitwiseAnd" Tosa::Binary(INT_TENSOR) PURE IN_GRAPH, since 23;
    /// Keeps the bits set in either tensor.
    TosaBitwiseOr "spirv.Tosa.BitwiseOr" Tosa::Binary(INT_TENSOR) PURE IN_GRAPH, since 23;
    /// Keeps the bits set in exactly one tensor.
    TosaBitwiseXor "spirv.Tosa.BitwiseXor" Tosa::Binary(INT_TENSOR) PURE IN_GRAPH, since 23;
    /// Tests where both tensors are true.
    TosaLogicalAnd "spirv.Tosa.LogicalAnd" Tosa::Binary(BOOL_TENSOR) PURE IN_GRAPH, since 23;
    /// Tests where either tensor is true.
    TosaLogicalOr "spirv.Tosa.LogicalOr" Tosa::Binary(BOOL_TENSOR) PURE IN_GRAPH, since 23;
    /// Tests where exactly one tensor is true.
    TosaLogicalXor "spirv.Tosa.LogicalXor" Tosa::Binary(BOOL_TENSOR) PURE IN_GRAPH, since 23;
    /// Shifts the bits of each element left, filling with zeros.
    TosaLogicalLeftShift "spirv.Tosa.LogicalLeftShift" Tosa::Binary(INT_TENSOR) PURE IN_GRAPH, since 23;
    /// Shifts the bits of each element right, filling with zeros.
    TosaLogicalRightShift "spirv.Tosa.LogicalRightShift" Tosa::Binary(INT_TENSOR) PURE IN_GRAPH, since 23;
    /// Shifts the bits of each element right, filling with the sign bit, and may round.
    TosaArithmeticRightShift "spirv.Tosa.ArithmeticRightShift" Tosa::RoundedShift(INT_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the greater of each pair of elements.
    TosaMaximum "spirv.Tosa.Maximum" Tosa::Extremum(I32_OR_FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the lesser of each pair of elements.
    TosaMinimum "spirv.Tosa.Minimum" Tosa::Extremum(I32_OR_FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Multiplies tensors element by element, and shifts a product of `i32` right.
    TosaMul "spirv.Tosa.Mul" Tosa::Mul(NUMBER_TENSOR) PURE IN_GRAPH, since 23;
    /// Tests where tensors are equal.
    TosaEqual "spirv.Tosa.Equal" Tosa::Compare(I32_OR_FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Tests where the first tensor is greater than the second.
    TosaGreater "spirv.Tosa.Greater" Tosa::Compare(I32_OR_FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Tests where the first tensor is at least the second.
    TosaGreaterEqual "spirv.Tosa.GreaterEqual" Tosa::Compare(I32_OR_FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Takes each element from the second tensor where the first is true, and else from the third.
    TosaSelect "spirv.Tosa.Select" Tosa::Select(SELECTABLE_TENSOR) PURE IN_GRAPH, since 23;
    /// Tests whether all elements along an axis are true.
    TosaReduceAll "spirv.Tosa.ReduceAll" Tosa::Reduce(BOOL_TENSOR) PURE IN_GRAPH, since 23;
    /// Tests whether any element along an axis is true.
    TosaReduceAny "spirv.Tosa.ReduceAny" Tosa::Reduce(BOOL_TENSOR) PURE IN_GRAPH, since 23;
    /// Multiplies the elements along an axis.
    TosaReduceProduct "spirv.Tosa.ReduceProduct" Tosa::Reduce(FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Adds the elements along an axis.
    TosaReduceSum "spirv.Tosa.ReduceSum" Tosa::Reduce(I32_OR_FLOAT_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the greatest element along an axis.
    TosaReduceMax "spirv.Tosa.ReduceMax" Tosa::ReduceExtremum(NUMBER_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the least element along an axis.
    TosaReduceMin "spirv.Tosa.ReduceMin" Tosa::ReduceExtremum(NUMBER_TENSOR) PURE IN_GRAPH, since 23;
    /// Joins tensors along an axis.
    TosaConcat "spirv.Tosa.Concat" Tosa::Concat(DATA_TENSOR) PURE IN_GRAPH, since 23;
    /// Surrounds a tensor with one value, by an amount before and after each dimension.
    TosaPad "spirv.Tosa.Pad" Tosa::Pad(DATA_TENSOR) PURE IN_GRAPH, since 23;
    /// Gives the same elements, in the same order, another shape.
    TosaReshape "spirv.Tosa.Reshape" Tosa::Reshape(DATA_TENSOR) PURE IN_GRAPH, since 23;
    /// Puts the elements along an axis in the opposite order.
    TosaReverse "spirv.Tosa.Reverse" Tosa::Reverse(DATA_TENSOR) PURE IN_GRAPH, since 23;
    /// Cuts a box out of a tensor, by its first corner and its size.
    TosaSlice "spirv.Tosa.Slice" Tosa::Slice(DATA_TENSOR) PURE IN_GRAPH, since 23;
    /// Repeats a tensor some times along each dimension.
    TosaTile "spirv.Tosa.Tile" Tosa::Tile(DATA_TENSOR) PURE IN_GRAPH, since 23;
    /// Reorders a tensor's dimensions.
    TosaTranspose "spirv.Tosa.Transpose" Tosa::Transpose(DATA_TENSOR) PURE IN_GRAPH, since 23;
    /// Picks rows of each batch by their indices.
    TosaGather "spirv.Tosa.Gather" Tosa::Gather(ANY_NUMBER_TENSOR) PURE IN_GRAPH, since 23;
    /// Overwrites rows of each batch at their indices.
    TosaScatter "spirv.Tosa.Scatter" Tosa::Scatter(ANY_NUMBER_TENSOR) PURE IN_GRAPH, since 23;
    /// Scales images, by the nearest pixel or by interpolating four.
    TosaResize "spirv.Tosa.Resize" Tosa::Resize(SHORT_NUMBER_TENSOR) PURE IN_GRAPH, since 23;
    /// Converts each element to another type.
    TosaCast "spirv.Tosa.Cast" Tosa::Cast(DATA_TENSOR) PURE IN_GRAPH, since 23;
    /// Requantizes integers by a multiplier, a shift and two zero points.
    TosaRescale "spirv.Tosa.Rescale" Tosa::Rescale(ANY_INT_TENSOR) PURE IN_GRAPH, since 23;
}
