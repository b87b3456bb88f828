//! One row for each op: its kind, its name, its shape with the class of its types, and its traits.

use super::{Class, OpDef, Shape, Traits};

macro_rules! table {
    ($($kind:ident $name:literal $shape:ident($class:ident) $($trait:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum OpKind { $($kind,)* }

        pub(super) static ROWS: &[OpDef] = &[$(OpDef {
            kind: OpKind::$kind,
            name: $name,
            shape: Shape::$shape,
            class: Class::$class,
            traits: Traits::NONE$(.and(Traits::$trait))*,
        },)*];
    };
}

table! {
    // Every op that has no row of its own.
    Opaque "" Nothing(ANY);

    // Arithmetic.
    FAdd "spirv.FAdd" Binary(FLOATS_OR_COOP) PURE COMMUTATIVE;
    FSub "spirv.FSub" Binary(FLOATS_OR_COOP) PURE;
    FMul "spirv.FMul" Binary(FLOATS_OR_COOP) PURE COMMUTATIVE;
    FDiv "spirv.FDiv" Binary(FLOATS_OR_COOP) PURE;
    FMod "spirv.FMod" Binary(FLOATS) PURE;
    FRem "spirv.FRem" Binary(FLOATS) PURE;
    FNegate "spirv.FNegate" Negate(FLOATS_OR_COOP) PURE;
    IAdd "spirv.IAdd" Binary(INTS_OR_COOP) PURE COMMUTATIVE SPECIALIZABLE;
    ISub "spirv.ISub" Binary(INTS_OR_COOP) PURE SPECIALIZABLE;
    IMul "spirv.IMul" Binary(INTS_OR_COOP) PURE COMMUTATIVE SPECIALIZABLE;
    SDiv "spirv.SDiv" Binary(INTS_OR_COOP) PURE SPECIALIZABLE;
    UDiv "spirv.UDiv" Binary(INTS_OR_COOP) PURE SPECIALIZABLE UNSIGNED;
    SMod "spirv.SMod" Binary(INTS) PURE SPECIALIZABLE;
    SRem "spirv.SRem" Binary(INTS) PURE SPECIALIZABLE;
    UMod "spirv.UMod" Binary(INTS) PURE SPECIALIZABLE UNSIGNED;
    SNegate "spirv.SNegate" Negate(INTS_OR_COOP) PURE SPECIALIZABLE;
    IAddCarry "spirv.IAddCarry" Extended(INTS) PURE COMMUTATIVE;
    ISubBorrow "spirv.ISubBorrow" Extended(INTS) PURE;
    SMulExtended "spirv.SMulExtended" Extended(INTS) PURE COMMUTATIVE;
    UMulExtended "spirv.UMulExtended" Extended(INTS) PURE COMMUTATIVE;
    Dot "spirv.Dot" Dot(ANY_FLOAT_VECTOR) PURE;
    VectorTimesScalar "spirv.VectorTimesScalar" VectorTimesScalar(SHORT_FLOAT_VECTOR) PURE;
    SDot "spirv.SDot" IntegerDot(INTS) PURE COMMUTATIVE;
    SUDot "spirv.SUDot" IntegerDot(INTS) PURE UNSIGNED;
    UDot "spirv.UDot" IntegerDot(INTS) PURE COMMUTATIVE UNSIGNED;
    SDotAccSat "spirv.SDotAccSat" IntegerDotAccumulate(INTS) PURE;
    SUDotAccSat "spirv.SUDotAccSat" IntegerDotAccumulate(INTS) PURE UNSIGNED;
    UDotAccSat "spirv.UDotAccSat" IntegerDotAccumulate(INTS) PURE UNSIGNED;

    // Bits.
    BitCount "spirv.BitCount" Unary(INTS) PURE;
    BitReverse "spirv.BitReverse" Unary(INTS) PURE;
    Not "spirv.Not" Unary(INTS) PURE SPECIALIZABLE;
    BitwiseAnd "spirv.BitwiseAnd" Binary(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    BitwiseOr "spirv.BitwiseOr" Binary(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    BitwiseXor "spirv.BitwiseXor" Binary(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    ShiftLeftLogical "spirv.ShiftLeftLogical" Shift(INTS) PURE SPECIALIZABLE ELEMENTWISE;
    ShiftRightArithmetic "spirv.ShiftRightArithmetic" Shift(INTS) PURE SPECIALIZABLE ELEMENTWISE;
    ShiftRightLogical "spirv.ShiftRightLogical" Shift(INTS) PURE SPECIALIZABLE ELEMENTWISE;
    BitFieldInsert "spirv.BitFieldInsert" BitFieldInsert(INTS) PURE;
    BitFieldSExtract "spirv.BitFieldSExtract" BitFieldExtract(INTS) PURE;
    BitFieldUExtract "spirv.BitFieldUExtract" BitFieldExtract(INTS) PURE UNSIGNED;

    // Comparisons and logic.
    FOrdEqual "spirv.FOrdEqual" Compare(FLOATS) PURE COMMUTATIVE;
    FOrdNotEqual "spirv.FOrdNotEqual" Compare(FLOATS) PURE COMMUTATIVE;
    FOrdGreaterThan "spirv.FOrdGreaterThan" Compare(FLOATS) PURE;
    FOrdGreaterThanEqual "spirv.FOrdGreaterThanEqual" Compare(FLOATS) PURE;
    FOrdLessThan "spirv.FOrdLessThan" Compare(FLOATS) PURE;
    FOrdLessThanEqual "spirv.FOrdLessThanEqual" Compare(FLOATS) PURE;
    FUnordEqual "spirv.FUnordEqual" Compare(FLOATS) PURE COMMUTATIVE;
    FUnordNotEqual "spirv.FUnordNotEqual" Compare(FLOATS) PURE COMMUTATIVE;
    FUnordGreaterThan "spirv.FUnordGreaterThan" Compare(FLOATS) PURE;
    FUnordGreaterThanEqual "spirv.FUnordGreaterThanEqual" Compare(FLOATS) PURE;
    FUnordLessThan "spirv.FUnordLessThan" Compare(FLOATS) PURE;
    FUnordLessThanEqual "spirv.FUnordLessThanEqual" Compare(FLOATS) PURE;
    Ordered "spirv.Ordered" Compare(FLOATS) PURE COMMUTATIVE;
    Unordered "spirv.Unordered" Compare(FLOATS) PURE COMMUTATIVE;
    IEqual "spirv.IEqual" Compare(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    INotEqual "spirv.INotEqual" Compare(INTS) PURE COMMUTATIVE SPECIALIZABLE;
    SGreaterThan "spirv.SGreaterThan" Compare(INTS) PURE SPECIALIZABLE;
    SGreaterThanEqual "spirv.SGreaterThanEqual" Compare(INTS) PURE SPECIALIZABLE;
    SLessThan "spirv.SLessThan" Compare(INTS) PURE SPECIALIZABLE;
    SLessThanEqual "spirv.SLessThanEqual" Compare(INTS) PURE SPECIALIZABLE;
    UGreaterThan "spirv.UGreaterThan" Compare(INTS) PURE SPECIALIZABLE UNSIGNED;
    UGreaterThanEqual "spirv.UGreaterThanEqual" Compare(INTS) PURE SPECIALIZABLE UNSIGNED;
    ULessThan "spirv.ULessThan" Compare(INTS) PURE SPECIALIZABLE UNSIGNED;
    ULessThanEqual "spirv.ULessThanEqual" Compare(INTS) PURE SPECIALIZABLE UNSIGNED;
    IsFinite "spirv.IsFinite" Test(FLOATS) PURE;
    IsInf "spirv.IsInf" Test(FLOATS) PURE;
    IsNan "spirv.IsNan" Test(FLOATS) PURE;
    LogicalAnd "spirv.LogicalAnd" Compare(BOOLS) PURE COMMUTATIVE SPECIALIZABLE;
    LogicalOr "spirv.LogicalOr" Compare(BOOLS) PURE COMMUTATIVE SPECIALIZABLE;
    LogicalEqual "spirv.LogicalEqual" Compare(BOOLS) PURE COMMUTATIVE SPECIALIZABLE;
    LogicalNotEqual "spirv.LogicalNotEqual" Compare(BOOLS) PURE COMMUTATIVE SPECIALIZABLE;
    LogicalNot "spirv.LogicalNot" Test(BOOLS) PURE SPECIALIZABLE;
    Select "spirv.Select" Select(SCALARS_OR_POINTER) PURE SPECIALIZABLE;

    // Casts.
    Bitcast "spirv.Bitcast" Bitcast(SCALARS_OR_POINTER) PURE;
    ConvertFToS "spirv.ConvertFToS" FromFloat(INTS_OR_COOP) PURE ELEMENTWISE;
    ConvertFToU "spirv.ConvertFToU" FromFloat(INTS_OR_COOP) PURE ELEMENTWISE;
    FConvert "spirv.FConvert" FromFloat(ANY_FLOATS_OR_COOP) PURE SPECIALIZABLE ELEMENTWISE;
    ConvertSToF "spirv.ConvertSToF" FromInt(ANY_FLOATS_OR_COOP) PURE ELEMENTWISE;
    ConvertUToF "spirv.ConvertUToF" FromInt(ANY_FLOATS_OR_COOP) PURE ELEMENTWISE UNSIGNED;
    SConvert "spirv.SConvert" FromInt(INTS_OR_COOP) PURE SPECIALIZABLE ELEMENTWISE;
    UConvert "spirv.UConvert" FromInt(INTS_OR_COOP) PURE SPECIALIZABLE ELEMENTWISE UNSIGNED;
    ConvertPtrToU "spirv.ConvertPtrToU" FromPointer(INT);
    ConvertUToPtr "spirv.ConvertUToPtr" FromAddress(POINTER) UNSIGNED;
    PtrCastToGeneric "spirv.PtrCastToGeneric" FromPointer(POINTER) PURE;
    GenericCastToPtr "spirv.GenericCastToPtr" FromPointer(POINTER) PURE;
    GenericCastToPtrExplicit "spirv.GenericCastToPtrExplicit" FromPointer(POINTER) PURE;
    ConvertFToBF16 "spirv.INTEL.ConvertFToBF16" FromF32(I16S) ELEMENTWISE;
    ConvertBF16ToF "spirv.INTEL.ConvertBF16ToF" FromI16(F32S) ELEMENTWISE;
    RoundFToTF32 "spirv.INTEL.RoundFToTF32" FromF32(F32S) ELEMENTWISE;

    // Composites and matrices.
    CompositeConstruct "spirv.CompositeConstruct" CompositeConstruct(COMPOSITE) PURE;
    CompositeExtract "spirv.CompositeExtract" CompositeExtract(COMPOSITE) PURE SPECIALIZABLE;
    CompositeInsert "spirv.CompositeInsert" CompositeInsert(COMPOSITE) PURE SPECIALIZABLE;
    VectorExtractDynamic "spirv.VectorExtractDynamic" VectorExtract(VECTOR) PURE;
    VectorInsertDynamic "spirv.VectorInsertDynamic" VectorInsert(VECTOR) PURE;
    VectorShuffle "spirv.VectorShuffle" VectorShuffle(VECTOR) PURE;
    Transpose "spirv.Transpose" Transpose(MATRIX) PURE;
    MatrixTimesMatrix "spirv.MatrixTimesMatrix" MatrixTimesMatrix(MATRIX) PURE;
    MatrixTimesScalar "spirv.MatrixTimesScalar" MatrixTimesScalar(MATRIX_OR_COOP) PURE;
    MatrixTimesVector "spirv.MatrixTimesVector" MatrixTimesVector(FLOAT_VECTOR) PURE;
    VectorTimesMatrix "spirv.VectorTimesMatrix" VectorTimesMatrix(FLOAT_VECTOR) PURE;
    CooperativeMatrixLength "spirv.KHR.CooperativeMatrixLength" CoopLength(I32) PURE;
    CooperativeMatrixLoad "spirv.KHR.CooperativeMatrixLoad" CoopLoad(COOP);
    CooperativeMatrixStore "spirv.KHR.CooperativeMatrixStore" CoopStore(COOP);
    CooperativeMatrixMulAdd "spirv.KHR.CooperativeMatrixMulAdd" CoopMulAdd(COOP) PURE;

    // Memory.
    Variable "spirv.Variable" Variable(POINTER);
    Load "spirv.Load" Load(SPIRV);
    Store "spirv.Store" Store(SPIRV);
    CopyMemory "spirv.CopyMemory" CopyMemory(POINTER);
    AccessChain "spirv.AccessChain" AccessChain(POINTER) PURE;
    PtrAccessChain "spirv.PtrAccessChain" PtrAccessChain(POINTER) PURE;
    InBoundsPtrAccessChain "spirv.InBoundsPtrAccessChain" PtrAccessChain(POINTER) PURE;
    SubgroupBlockRead "spirv.INTEL.SubgroupBlockRead" BlockRead(SPIRV);
    SubgroupBlockWrite "spirv.INTEL.SubgroupBlockWrite" BlockWrite(SPIRV);

    // Atomics and barriers.
    AtomicIIncrement "spirv.AtomicIIncrement" AtomicStep(INT);
    AtomicIDecrement "spirv.AtomicIDecrement" AtomicStep(INT);
    AtomicIAdd "spirv.AtomicIAdd" AtomicUpdate(INT);
    AtomicISub "spirv.AtomicISub" AtomicUpdate(INT);
    AtomicAnd "spirv.AtomicAnd" AtomicUpdate(INT);
    AtomicOr "spirv.AtomicOr" AtomicUpdate(INT);
    AtomicXor "spirv.AtomicXor" AtomicUpdate(INT);
    AtomicSMax "spirv.AtomicSMax" AtomicUpdate(INT);
    AtomicSMin "spirv.AtomicSMin" AtomicUpdate(INT);
    AtomicUMax "spirv.AtomicUMax" AtomicUpdate(INT) UNSIGNED;
    AtomicUMin "spirv.AtomicUMin" AtomicUpdate(INT) UNSIGNED;
    AtomicExchange "spirv.AtomicExchange" AtomicUpdate(ANY_NUMBER);
    AtomicFAdd "spirv.EXT.AtomicFAdd" AtomicUpdate(FLOAT);
    AtomicCompareExchange "spirv.AtomicCompareExchange" AtomicCompare(INT);
    AtomicCompareExchangeWeak "spirv.AtomicCompareExchangeWeak" AtomicCompare(INT);
    MemoryBarrier "spirv.MemoryBarrier" MemoryBarrier(ANY);
    ControlBarrier "spirv.ControlBarrier" ControlBarrier(ANY);
    ControlBarrierArrive "spirv.INTEL.ControlBarrierArrive" SplitBarrier(ANY);
    ControlBarrierWait "spirv.INTEL.ControlBarrierWait" SplitBarrier(ANY);

    // Groups.
    GroupFAdd "spirv.GroupFAdd" GroupReduce(FLOATS) PURE;
    GroupFMax "spirv.GroupFMax" GroupReduce(FLOATS) PURE;
    GroupFMin "spirv.GroupFMin" GroupReduce(FLOATS) PURE;
    GroupFMul "spirv.KHR.GroupFMul" GroupReduce(FLOATS) PURE;
    GroupIAdd "spirv.GroupIAdd" GroupReduce(INTS) PURE;
    GroupSMax "spirv.GroupSMax" GroupReduce(INTS) PURE;
    GroupSMin "spirv.GroupSMin" GroupReduce(INTS) PURE;
    GroupUMax "spirv.GroupUMax" GroupReduce(INTS) PURE;
    GroupUMin "spirv.GroupUMin" GroupReduce(INTS) PURE;
    GroupIMul "spirv.KHR.GroupIMul" GroupReduce(INTS) PURE;
    GroupBroadcast "spirv.GroupBroadcast" GroupBroadcast(SPIRV) PURE;
    SubgroupBallot "spirv.KHR.SubgroupBallot" SubgroupBallot(INT32_X4);
    GroupNonUniformElect "spirv.GroupNonUniformElect" GroupElect(BOOL);
    GroupNonUniformAll "spirv.GroupNonUniformAll" GroupVote(BOOL);
    GroupNonUniformAny "spirv.GroupNonUniformAny" GroupVote(BOOL);
    GroupNonUniformAllEqual "spirv.GroupNonUniformAllEqual" GroupAllEqual(NUMBERS_OR_BOOLS);
    GroupNonUniformBallot "spirv.GroupNonUniformBallot" GroupVote(UINT_X4);
    GroupNonUniformBallotFindLSB "spirv.GroupNonUniformBallotFindLSB" GroupFindBit(UINT_X4);
    GroupNonUniformBallotFindMSB "spirv.GroupNonUniformBallotFindMSB" GroupFindBit(UINT_X4);
    GroupNonUniformBallotBitCount "spirv.GroupNonUniformBallotBitCount" GroupCountBits(U32_X4);
    GroupNonUniformBroadcast "spirv.GroupNonUniformBroadcast" GroupShuffle(SPIRV) PURE;
    GroupNonUniformShuffle "spirv.GroupNonUniformShuffle" GroupShuffle(SCALARS) PURE;
    GroupNonUniformShuffleDown "spirv.GroupNonUniformShuffleDown" GroupShuffle(SCALARS) PURE;
    GroupNonUniformShuffleUp "spirv.GroupNonUniformShuffleUp" GroupShuffle(SCALARS) PURE;
    GroupNonUniformShuffleXor "spirv.GroupNonUniformShuffleXor" GroupShuffle(SCALARS) PURE;
    GroupNonUniformFAdd "spirv.GroupNonUniformFAdd" GroupClusterReduce(FLOATS);
    GroupNonUniformFMul "spirv.GroupNonUniformFMul" GroupClusterReduce(FLOATS);
    GroupNonUniformFMax "spirv.GroupNonUniformFMax" GroupClusterReduce(FLOATS);
    GroupNonUniformFMin "spirv.GroupNonUniformFMin" GroupClusterReduce(FLOATS);
    GroupNonUniformIAdd "spirv.GroupNonUniformIAdd" GroupClusterReduce(INTS);
    GroupNonUniformIMul "spirv.GroupNonUniformIMul" GroupClusterReduce(INTS);
    GroupNonUniformSMax "spirv.GroupNonUniformSMax" GroupClusterReduce(INTS);
    GroupNonUniformSMin "spirv.GroupNonUniformSMin" GroupClusterReduce(INTS);
    GroupNonUniformUMax "spirv.GroupNonUniformUMax" GroupClusterReduce(INTS) UNSIGNED;
    GroupNonUniformUMin "spirv.GroupNonUniformUMin" GroupClusterReduce(INTS) UNSIGNED;
    GroupNonUniformBitwiseAnd "spirv.GroupNonUniformBitwiseAnd" GroupClusterReduce(INTS);
    GroupNonUniformBitwiseOr "spirv.GroupNonUniformBitwiseOr" GroupClusterReduce(INTS);
    GroupNonUniformBitwiseXor "spirv.GroupNonUniformBitwiseXor" GroupClusterReduce(INTS);
    GroupNonUniformLogicalAnd "spirv.GroupNonUniformLogicalAnd" GroupClusterReduce(BOOLS);
    GroupNonUniformLogicalOr "spirv.GroupNonUniformLogicalOr" GroupClusterReduce(BOOLS);
    GroupNonUniformLogicalXor "spirv.GroupNonUniformLogicalXor" GroupClusterReduce(BOOLS);
    GroupNonUniformRotateKHR "spirv.GroupNonUniformRotateKHR" GroupRotate(NUMBERS_OR_BOOLS) PURE;
    GroupNonUniformQuadSwap "spirv.GroupNonUniformQuadSwap" GroupQuadSwap(NUMBERS_OR_BOOLS);

    // Images.
    Image "spirv.Image" ImageOf(ANY) PURE;
    ImageQuerySize "spirv.ImageQuerySize" ImageQuery(ANY) PURE;
    ImageRead "spirv.ImageRead" ImageRead(NUMBERS);
    ImageFetch "spirv.ImageFetch" ImageFetch(INTS);
    ImageWrite "spirv.ImageWrite" ImageWrite(NUMBERS);
    ImageSampleExplicitLod "spirv.ImageSampleExplicitLod" ImageSample(NUMBERS);
    ImageSampleImplicitLod "spirv.ImageSampleImplicitLod" ImageSample(FLOATS);
    ImageSampleProjDrefImplicitLod "spirv.ImageSampleProjDrefImplicitLod" ImageSampleDref(NUMBERS);
    ImageDrefGather "spirv.ImageDrefGather" ImageGatherDref(FLOATS) PURE;

    // Primitives, meshes and assumptions.
    EmitVertex "spirv.EmitVertex" Nothing(ANY);
    EndPrimitive "spirv.EndPrimitive" Nothing(ANY);
    EmitMeshTasks "spirv.EXT.EmitMeshTasks" EmitMeshTasks(U32) TERMINATOR;
    SetMeshOutputs "spirv.EXT.SetMeshOutputs" SetMeshOutputs(U32);
    AssumeTrue "spirv.KHR.AssumeTrue" Assume(BOOL);

    // The GLSL.std.450 instructions.
    GlFAbs "spirv.GL.FAbs" Unary(FLOATS) PURE;
    GlFSign "spirv.GL.FSign" Unary(FLOATS) PURE;
    GlCeil "spirv.GL.Ceil" Unary(FLOATS) PURE;
    GlFloor "spirv.GL.Floor" Unary(FLOATS) PURE;
    GlFract "spirv.GL.Fract" Unary(FLOATS) PURE;
    GlRound "spirv.GL.Round" Unary(FLOATS) PURE;
    GlRoundEven "spirv.GL.RoundEven" Unary(FLOATS) PURE;
    GlSqrt "spirv.GL.Sqrt" Unary(FLOATS) PURE;
    GlInverseSqrt "spirv.GL.InverseSqrt" Unary(FLOATS) PURE;
    GlNormalize "spirv.GL.Normalize" Unary(FLOATS) PURE;
    GlSin "spirv.GL.Sin" Unary(NARROW_FLOATS) PURE;
    GlCos "spirv.GL.Cos" Unary(NARROW_FLOATS) PURE;
    GlTan "spirv.GL.Tan" Unary(NARROW_FLOATS) PURE;
    GlAsin "spirv.GL.Asin" Unary(NARROW_FLOATS) PURE;
    GlAcos "spirv.GL.Acos" Unary(NARROW_FLOATS) PURE;
    GlAtan "spirv.GL.Atan" Unary(NARROW_FLOATS) PURE;
    GlSinh "spirv.GL.Sinh" Unary(NARROW_FLOATS) PURE;
    GlCosh "spirv.GL.Cosh" Unary(NARROW_FLOATS) PURE;
    GlTanh "spirv.GL.Tanh" Unary(NARROW_FLOATS) PURE;
    GlAsinh "spirv.GL.Asinh" Unary(NARROW_FLOATS) PURE;
    GlAcosh "spirv.GL.Acosh" Unary(NARROW_FLOATS) PURE;
    GlAtanh "spirv.GL.Atanh" Unary(NARROW_FLOATS) PURE;
    GlExp "spirv.GL.Exp" Unary(NARROW_FLOATS) PURE;
    GlExp2 "spirv.GL.Exp2" Unary(NARROW_FLOATS) PURE;
    GlLog "spirv.GL.Log" Unary(NARROW_FLOATS) PURE;
    GlLog2 "spirv.GL.Log2" Unary(NARROW_FLOATS) PURE;
    GlSAbs "spirv.GL.SAbs" Unary(INTS) PURE;
    GlSSign "spirv.GL.SSign" Unary(INTS) PURE;
    GlFindILsb "spirv.GL.FindILsb" Unary(INTS) PURE;
    GlFindSMsb "spirv.GL.FindSMsb" Unary(I32S) PURE;
    GlFindUMsb "spirv.GL.FindUMsb" Unary(I32S) PURE;
    GlFMax "spirv.GL.FMax" Binary(FLOATS) PURE;
    GlFMin "spirv.GL.FMin" Binary(FLOATS) PURE;
    GlCross "spirv.GL.Cross" Binary(FLOATS) PURE;
    GlReflect "spirv.GL.Reflect" Binary(FLOATS) PURE;
    GlPow "spirv.GL.Pow" Binary(NARROW_FLOATS) PURE;
    GlSMax "spirv.GL.SMax" Binary(INTS) PURE;
    GlSMin "spirv.GL.SMin" Binary(INTS) PURE;
    GlUMax "spirv.GL.UMax" Binary(INTS) PURE;
    GlUMin "spirv.GL.UMin" Binary(INTS) PURE;
    GlFClamp "spirv.GL.FClamp" LooseTernary(FLOATS) PURE;
    GlFma "spirv.GL.Fma" LooseTernary(FLOATS) PURE;
    GlSClamp "spirv.GL.SClamp" LooseTernary(INTS) PURE;
    GlUClamp "spirv.GL.UClamp" LooseTernary(INTS) PURE;
    GlFMix "spirv.GL.FMix" Mix(FLOATS) PURE;
    GlFrexpStruct "spirv.GL.FrexpStruct" Frexp(FLOATS) PURE;
    GlLdexp "spirv.GL.Ldexp" Ldexp(FLOATS) PURE;
    GlLength "spirv.GL.Length" Length(FLOATS) PURE;
    GlDistance "spirv.GL.Distance" Distance(FLOATS) PURE;
    GlPackHalf2x16 "spirv.GL.PackHalf2x16" Pack(F32_X2) PURE;
    GlPackSnorm4x8 "spirv.GL.PackSnorm4x8" Pack(F32_X4) PURE;
    GlUnpackHalf2x16 "spirv.GL.UnpackHalf2x16" Unpack(F32_X2) PURE;
    GlUnpackSnorm4x8 "spirv.GL.UnpackSnorm4x8" Unpack(F32_X4) PURE;

    // The OpenCL.std instructions.
    ClFabs "spirv.CL.fabs" Unary(FLOATS) PURE;
    ClCeil "spirv.CL.ceil" Unary(FLOATS) PURE;
    ClFloor "spirv.CL.floor" Unary(FLOATS) PURE;
    ClRint "spirv.CL.rint" Unary(FLOATS) PURE;
    ClRound "spirv.CL.round" Unary(FLOATS) PURE;
    ClSqrt "spirv.CL.sqrt" Unary(FLOATS) PURE;
    ClRsqrt "spirv.CL.rsqrt" Unary(FLOATS) PURE;
    ClExp "spirv.CL.exp" Unary(FLOATS) PURE;
    ClLog "spirv.CL.log" Unary(FLOATS) PURE;
    ClErf "spirv.CL.erf" Unary(FLOATS) PURE;
    ClSin "spirv.CL.sin" Unary(FLOATS) PURE;
    ClCos "spirv.CL.cos" Unary(FLOATS) PURE;
    ClTan "spirv.CL.tan" Unary(FLOATS) PURE;
    ClAsin "spirv.CL.asin" Unary(FLOATS) PURE;
    ClAcos "spirv.CL.acos" Unary(FLOATS) PURE;
    ClAtan "spirv.CL.atan" Unary(FLOATS) PURE;
    ClSinh "spirv.CL.sinh" Unary(FLOATS) PURE;
    ClCosh "spirv.CL.cosh" Unary(FLOATS) PURE;
    ClTanh "spirv.CL.tanh" Unary(FLOATS) PURE;
    ClAsinh "spirv.CL.asinh" Unary(FLOATS) PURE;
    ClAcosh "spirv.CL.acosh" Unary(FLOATS) PURE;
    ClAtanh "spirv.CL.atanh" Unary(FLOATS) PURE;
    ClSAbs "spirv.CL.s_abs" Unary(INTS) PURE;
    ClAtan2 "spirv.CL.atan2" Binary(FLOATS) PURE;
    ClFmax "spirv.CL.fmax" Binary(FLOATS) PURE;
    ClFmin "spirv.CL.fmin" Binary(FLOATS) PURE;
    ClPow "spirv.CL.pow" Binary(FLOATS) PURE;
    ClSMax "spirv.CL.s_max" Binary(INTS) PURE;
    ClSMin "spirv.CL.s_min" Binary(INTS) PURE;
    ClUMax "spirv.CL.u_max" Binary(INTS) PURE;
    ClUMin "spirv.CL.u_min" Binary(INTS) PURE;
    ClFma "spirv.CL.fma" Ternary(FLOATS) PURE;
    ClMix "spirv.CL.mix" Ternary(FLOATS) PURE;
    ClPrintf "spirv.CL.printf" Printf(INT);

    // Control flow. The row of a branch gives the class of its arguments.
    Branch "spirv.Branch" Branch(SPIRV) PURE TERMINATOR IN_FUNCTION;
    BranchConditional "spirv.BranchConditional" BranchConditional(SPIRV) PURE TERMINATOR IN_FUNCTION;
    Switch "spirv.Switch" Switch(INT) PURE TERMINATOR IN_FUNCTION;
    Selection "spirv.mlir.selection" Selection(ANY) IN_FUNCTION;
    Loop "spirv.mlir.loop" Loop(ANY) IN_FUNCTION;
    Merge "spirv.mlir.merge" Values(ANY) PURE TERMINATOR;
    Return "spirv.Return" Nothing(ANY) PURE TERMINATOR IN_FUNCTION;
    Kill "spirv.Kill" Nothing(ANY) TERMINATOR;
    Unreachable "spirv.Unreachable" Nothing(ANY) TERMINATOR IN_FUNCTION;
    ReturnValue "spirv.ReturnValue" ReturnValue(SPIRV) PURE TERMINATOR IN_FUNCTION;
    FunctionCall "spirv.FunctionCall" FunctionCall(SPIRV) IN_FUNCTION;

    // Constants and references.
    Undef "spirv.Undef" Undef(SPIRV) PURE;
    Constant "spirv.Constant" Constant(SPIRV) PURE CONSTANT;
    ConstantCompositeReplicate "spirv.EXT.ConstantCompositeReplicate" ConstantReplicate(COMPOSITE) PURE;
    SpecConstantOperation "spirv.SpecConstantOperation" SpecConstantOperation(ANY) PURE IN_FUNCTION;
    Yield "spirv.mlir.yield" Yield(ANY) PURE TERMINATOR;
    AddressOf "spirv.mlir.addressof" AddressOf(POINTER) PURE IN_FUNCTION;
    ReferenceOf "spirv.mlir.referenceof" ReferenceOf(SPIRV) PURE;

    // Modules and what stands in them.
    Module "spirv.module" Module(ANY) SYMBOL MODULE;
    Func "spirv.func" Function(ANY) IN_MODULE SYMBOL FUNCTION;
    GlobalVariable "spirv.GlobalVariable" GlobalVariable(ANY) IN_MODULE SYMBOL;
    SpecConstant "spirv.SpecConstant" SpecConstant(ANY) IN_MODULE SYMBOL;
    SpecConstantComposite "spirv.SpecConstantComposite" SpecComposite(ANY) IN_MODULE SYMBOL;
    SpecConstantCompositeReplicate "spirv.EXT.SpecConstantCompositeReplicate" SpecReplicate(ANY) IN_MODULE SYMBOL;
    EntryPoint "spirv.EntryPoint" EntryPoint(ANY) IN_MODULE;
    ExecutionMode "spirv.ExecutionMode" ExecutionMode(ANY) IN_MODULE;

    // Graphs.
    Graph "spirv.ARM.Graph" Graph(ANY) IN_MODULE SYMBOL FUNCTION;
    GraphEntryPoint "spirv.ARM.GraphEntryPoint" GraphEntryPoint(ANY) IN_MODULE;
    GraphConstant "spirv.ARM.GraphConstant" GraphConstant(TENSOR) PURE CONSTANT IN_GRAPH;
    GraphOutputs "spirv.ARM.GraphOutputs" GraphOutputs(TENSOR) PURE TERMINATOR IN_GRAPH;

    // The builtin and func dialects.
    BuiltinModule "builtin.module" BuiltinModule(ANY) SYMBOL MODULE;
    FuncFunc "func.func" FuncFunc(ANY) SYMBOL FUNCTION;
    FuncReturn "func.return" Values(ANY) PURE TERMINATOR;
    FuncCall "func.call" Call(ANY);
    FuncCallIndirect "func.call_indirect" CallIndirect(ANY);
    FuncConstant "func.constant" FunctionReference(ANY) PURE CONSTANT;
}
