// Written by tools/generate-grammar. Do not edit.
// KhronosGroup/SPIRV-Headers at 0d25db97cb9b8f725e4c95e4553001710e7fc39d, beside rspirv 0.13.0+sdk-1.4.341.0

use crate::grammar::instructions::{Instruction, instruction_sets, row};
use crate::grammar::availability::{NOT_CORE, since};
use crate::grammar::operands::{OperandKind as K, many, one, optional};
use super::enumerations::Enumeration as E;
use self::{Class as C, InstructionSet as S};

/// The chapter of the specification that has an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Annotation, Arithmetic, Atomic, Barrier, Bit, Composite, ConstantCreation, ControlFlow, Conversion, Debug,
    Derivative, DeviceSideEnqueue, Extended, Extension, Function, Graph, Group, Image, Memory, Miscellaneous,
    ModeSetting, NonUniform, Pipe, Primitive, RelationalAndLogical, Reserved, Tensor, TypeDeclaration,
}

instruction_sets! {
    Core "" "" 0..876;
    ArmExperimentalMl "Arm.ExperimentalMLOperations" "Arm.ExperimentalMLOperations.1" 876..877;
    ArmMotionEngine "Arm.MotionEngine.100" "Arm.MotionEngine.100" 877..880;
    DebugInfo "DebugInfo" "DebugInfo" 880..914;
    Glsl "GLSL.std.450" "GLSL.std.450" 914..995;
    ClspvReflection "NonSemantic.ClspvReflection" "NonSemantic.ClspvReflection.7" 995..1037;
    DebugBreak "NonSemantic.DebugBreak" "NonSemantic.DebugBreak" 1037..1038;
    DebugPrintf "NonSemantic.DebugPrintf" "NonSemantic.DebugPrintf" 1038..1039;
    GraphDebugInfo "NonSemantic.Graph.DebugInfo" "NonSemantic.Graph.DebugInfo.1" 1039..1042;
    ShaderDebugInfo100 "NonSemantic.Shader.DebugInfo.100" "NonSemantic.Shader.DebugInfo.100" 1042..1086;
    ShaderDebugInfo "NonSemantic.Shader.DebugInfo" "NonSemantic.Shader.DebugInfo.101" 1086..1132;
    VkspReflection "NonSemantic.VkspReflection" "NonSemantic.VkspReflection.4" 1132..1140;
    OpenClDebugInfo "OpenCL.DebugInfo.100" "OpenCL.DebugInfo.100" 1140..1177;
    OpenCl "OpenCL.std" "OpenCL.std" 1177..1339;
    AmdGcnShader "SPV_AMD_gcn_shader" "SPV_AMD_gcn_shader" 1339..1342;
    AmdShaderBallot "SPV_AMD_shader_ballot" "SPV_AMD_shader_ballot" 1342..1346;
    AmdExplicitVertex "SPV_AMD_shader_explicit_vertex_parameter" "SPV_AMD_shader_explicit_vertex_parameter" 1346..1347;
    AmdTrinaryMinMax "SPV_AMD_shader_trinary_minmax" "SPV_AMD_shader_trinary_minmax" 1347..1356;
    Tosa "TOSA.001000.1" "TOSA.001000.1" 1356..1422;
}

pub(in crate::grammar) static INSTRUCTIONS: &[Instruction] = &[
    row(S::Core, 0, "Nop", C::Miscellaneous, since(0)),
    row(S::Core, 1, "Undef", C::Miscellaneous, since(0)),
    row(S::Core, 2, "SourceContinued", C::Debug, since(0)).operand_names("Continued Source"),
    row(S::Core, 3, "Source", C::Debug, since(0)).operand_names(",Version,File,Source"),
    row(S::Core, 4, "SourceExtension", C::Debug, since(0)).operand_names("Extension"),
    row(S::Core, 5, "Name", C::Debug, since(0)).operand_names("Target,Name"),
    row(S::Core, 6, "MemberName", C::Debug, since(0)).operand_names("Type,Member,Name"),
    row(S::Core, 7, "String", C::Debug, since(0)).operand_names(",String"),
    row(S::Core, 8, "Line", C::Debug, since(0)).operand_names("File,Line,Column"),
    row(S::Core, 10, "Extension", C::Extension, since(0)).operand_names("Name"),
    row(S::Core, 11, "ExtInstImport", C::Extension, since(0)).operand_names(",Name"),
    row(S::Core, 12, "ExtInst", C::Extension, since(0)).operand_names(",,Set,Instruction,Operand 1"),
    row(S::Core, 14, "MemoryModel", C::ModeSetting, since(0)),
    row(S::Core, 15, "EntryPoint", C::ModeSetting, since(0)).operand_names(",Entry Point,Name,Interface"),
    row(S::Core, 16, "ExecutionMode", C::ModeSetting, since(0)).operand_names("Entry Point,Mode"),
    row(S::Core, 17, "Capability", C::ModeSetting, since(0)).operand_names("Capability"),
    row(S::Core, 19, "TypeVoid", C::TypeDeclaration, since(0)),
    row(S::Core, 20, "TypeBool", C::TypeDeclaration, since(0)),
    row(S::Core, 21, "TypeInt", C::TypeDeclaration, since(0)).operand_names(",Width,Signedness"),
    row(S::Core, 22, "TypeFloat", C::TypeDeclaration, since(0)).operand_names(",Width,Floating Point Encoding"),
    row(S::Core, 23, "TypeVector", C::TypeDeclaration, since(0)).operand_names(",Component Type,Component Count"),
    row(S::Core, 24, "TypeMatrix", C::TypeDeclaration, since(0)).operand_names(",Column Type,Column Count"),
    row(S::Core, 25, "TypeImage", C::TypeDeclaration, since(0)).operand_names(",Sampled Type,,Depth,Arrayed,MS,Sampled"),
    row(S::Core, 26, "TypeSampler", C::TypeDeclaration, since(0)),
    row(S::Core, 27, "TypeSampledImage", C::TypeDeclaration, since(0)).operand_names(",Image Type"),
    row(S::Core, 28, "TypeArray", C::TypeDeclaration, since(0)).operand_names(",Element Type,Length"),
    row(S::Core, 29, "TypeRuntimeArray", C::TypeDeclaration, since(0)).operand_names(",Element Type"),
    row(S::Core, 30, "TypeStruct", C::TypeDeclaration, since(0)).operand_names(",Member 0 type"),
    row(S::Core, 31, "TypeOpaque", C::TypeDeclaration, since(0)).operand_names(",The name of the opaque type"),
    row(S::Core, 32, "TypePointer", C::TypeDeclaration, since(0)).operand_names(",,Type"),
    row(S::Core, 33, "TypeFunction", C::TypeDeclaration, since(0)).operand_names(",Return Type,Parameter 0 Type"),
    row(S::Core, 34, "TypeEvent", C::TypeDeclaration, since(0)),
    row(S::Core, 35, "TypeDeviceEvent", C::TypeDeclaration, since(0)),
    row(S::Core, 36, "TypeReserveId", C::TypeDeclaration, since(0)),
    row(S::Core, 37, "TypeQueue", C::TypeDeclaration, since(0)),
    row(S::Core, 38, "TypePipe", C::TypeDeclaration, since(0)).operand_names(",Qualifier"),
    row(S::Core, 39, "TypeForwardPointer", C::TypeDeclaration, since(0)).operand_names("Pointer Type"),
    row(S::Core, 41, "ConstantTrue", C::ConstantCreation, since(0)),
    row(S::Core, 42, "ConstantFalse", C::ConstantCreation, since(0)),
    row(S::Core, 43, "Constant", C::ConstantCreation, since(0)).operand_names(",,Value"),
    row(S::Core, 44, "ConstantComposite", C::ConstantCreation, since(0)).operand_names(",,Constituents"),
    row(S::Core, 45, "ConstantSampler", C::ConstantCreation, since(0)).operand_names(",,,Param"),
    row(S::Core, 46, "ConstantNull", C::ConstantCreation, since(0)),
    row(S::Core, 48, "SpecConstantTrue", C::ConstantCreation, since(0)),
    row(S::Core, 49, "SpecConstantFalse", C::ConstantCreation, since(0)),
    row(S::Core, 50, "SpecConstant", C::ConstantCreation, since(0)).operand_names(",,Value"),
    row(S::Core, 51, "SpecConstantComposite", C::ConstantCreation, since(0)).operand_names(",,Constituents"),
    row(S::Core, 52, "SpecConstantOp", C::ConstantCreation, since(0)).operand_names(",,Opcode"),
    row(S::Core, 54, "Function", C::Function, since(0)).operand_names(",,,Function Type"),
    row(S::Core, 55, "FunctionParameter", C::Function, since(0)),
    row(S::Core, 56, "FunctionEnd", C::Function, since(0)),
    row(S::Core, 57, "FunctionCall", C::Function, since(0)).operand_names(",,Function,Argument 0"),
    row(S::Core, 59, "Variable", C::Memory, since(0)).operand_names(",,,Initializer"),
    row(S::Core, 60, "ImageTexelPointer", C::Memory, since(0)).operand_names(",,Image,Coordinate,Sample"),
    row(S::Core, 61, "Load", C::Memory, since(0)).operand_names(",,Pointer"),
    row(S::Core, 62, "Store", C::Memory, since(0)).operand_names("Pointer,Object"),
    row(S::Core, 63, "CopyMemory", C::Memory, since(0)).operand_names("Target,Source"),
    row(S::Core, 64, "CopyMemorySized", C::Memory, since(0)).operand_names("Target,Source,Size"),
    row(S::Core, 65, "AccessChain", C::Memory, since(0)).operand_names(",,Base,Indexes"),
    row(S::Core, 66, "InBoundsAccessChain", C::Memory, since(0)).operand_names(",,Base,Indexes"),
    row(S::Core, 67, "PtrAccessChain", C::Memory, since(0)).operand_names(",,Base,Element,Indexes"),
    row(S::Core, 68, "ArrayLength", C::Memory, since(0)).operand_names(",,Structure,Array member"),
    row(S::Core, 69, "GenericPtrMemSemantics", C::Memory, since(0)).operand_names(",,Pointer"),
    row(S::Core, 70, "InBoundsPtrAccessChain", C::Memory, since(0)).operand_names(",,Base,Element,Indexes"),
    row(S::Core, 71, "Decorate", C::Annotation, since(0)).operand_names("Target"),
    row(S::Core, 72, "MemberDecorate", C::Annotation, since(0)).operand_names("Structure Type,Member"),
    row(S::Core, 73, "DecorationGroup", C::Annotation, since(0)),
    row(S::Core, 74, "GroupDecorate", C::Annotation, since(0)).operand_names("Decoration Group,Targets"),
    row(S::Core, 75, "GroupMemberDecorate", C::Annotation, since(0)).operand_names("Decoration Group,Targets"),
    row(S::Core, 77, "VectorExtractDynamic", C::Composite, since(0)).operand_names(",,Vector,Index"),
    row(S::Core, 78, "VectorInsertDynamic", C::Composite, since(0)).operand_names(",,Vector,Component,Index"),
    row(S::Core, 79, "VectorShuffle", C::Composite, since(0)).operand_names(",,Vector 1,Vector 2,Components"),
    row(S::Core, 80, "CompositeConstruct", C::Composite, since(0)).operand_names(",,Constituents"),
    row(S::Core, 81, "CompositeExtract", C::Composite, since(0)).operand_names(",,Composite,Indexes"),
    row(S::Core, 82, "CompositeInsert", C::Composite, since(0)).operand_names(",,Object,Composite,Indexes"),
    row(S::Core, 83, "CopyObject", C::Composite, since(0)).operand_names(",,Operand"),
    row(S::Core, 84, "Transpose", C::Composite, since(0)).operand_names(",,Matrix"),
    row(S::Core, 86, "SampledImage", C::Image, since(0)).operand_names(",,Image,Sampler"),
    row(S::Core, 87, "ImageSampleImplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate"),
    row(S::Core, 88, "ImageSampleExplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate"),
    row(S::Core, 89, "ImageSampleDrefImplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 90, "ImageSampleDrefExplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 91, "ImageSampleProjImplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate"),
    row(S::Core, 92, "ImageSampleProjExplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate"),
    row(S::Core, 93, "ImageSampleProjDrefImplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 94, "ImageSampleProjDrefExplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 95, "ImageFetch", C::Image, since(0)).operand_names(",,Image,Coordinate"),
    row(S::Core, 96, "ImageGather", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Component"),
    row(S::Core, 97, "ImageDrefGather", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 98, "ImageRead", C::Image, since(0)).operand_names(",,Image,Coordinate"),
    row(S::Core, 99, "ImageWrite", C::Image, since(0)).operand_names("Image,Coordinate,Texel"),
    row(S::Core, 100, "Image", C::Image, since(0)).operand_names(",,Sampled Image"),
    row(S::Core, 101, "ImageQueryFormat", C::Image, since(0)).operand_names(",,Image"),
    row(S::Core, 102, "ImageQueryOrder", C::Image, since(0)).operand_names(",,Image"),
    row(S::Core, 103, "ImageQuerySizeLod", C::Image, since(0)).operand_names(",,Image,Level of Detail"),
    row(S::Core, 104, "ImageQuerySize", C::Image, since(0)).operand_names(",,Image"),
    row(S::Core, 105, "ImageQueryLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate"),
    row(S::Core, 106, "ImageQueryLevels", C::Image, since(0)).operand_names(",,Image"),
    row(S::Core, 107, "ImageQuerySamples", C::Image, since(0)).operand_names(",,Image"),
    row(S::Core, 109, "ConvertFToU", C::Conversion, since(0)).operand_names(",,Float Value"),
    row(S::Core, 110, "ConvertFToS", C::Conversion, since(0)).operand_names(",,Float Value"),
    row(S::Core, 111, "ConvertSToF", C::Conversion, since(0)).operand_names(",,Signed Value"),
    row(S::Core, 112, "ConvertUToF", C::Conversion, since(0)).operand_names(",,Unsigned Value"),
    row(S::Core, 113, "UConvert", C::Conversion, since(0)).operand_names(",,Unsigned Value"),
    row(S::Core, 114, "SConvert", C::Conversion, since(0)).operand_names(",,Signed Value"),
    row(S::Core, 115, "FConvert", C::Conversion, since(0)).operand_names(",,Float Value"),
    row(S::Core, 116, "QuantizeToF16", C::Conversion, since(0)).operand_names(",,Value"),
    row(S::Core, 117, "ConvertPtrToU", C::Conversion, since(0)).operand_names(",,Pointer"),
    row(S::Core, 118, "SatConvertSToU", C::Conversion, since(0)).operand_names(",,Signed Value"),
    row(S::Core, 119, "SatConvertUToS", C::Conversion, since(0)).operand_names(",,Unsigned Value"),
    row(S::Core, 120, "ConvertUToPtr", C::Conversion, since(0)).operand_names(",,Integer Value"),
    row(S::Core, 121, "PtrCastToGeneric", C::Conversion, since(0)).operand_names(",,Pointer"),
    row(S::Core, 122, "GenericCastToPtr", C::Conversion, since(0)).operand_names(",,Pointer"),
    row(S::Core, 123, "GenericCastToPtrExplicit", C::Conversion, since(0)).operand_names(",,Pointer,Storage"),
    row(S::Core, 124, "Bitcast", C::Conversion, since(0)).operand_names(",,Operand"),
    row(S::Core, 126, "SNegate", C::Arithmetic, since(0)).operand_names(",,Operand"),
    row(S::Core, 127, "FNegate", C::Arithmetic, since(0)).operand_names(",,Operand"),
    row(S::Core, 128, "IAdd", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 129, "FAdd", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 130, "ISub", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 131, "FSub", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 132, "IMul", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 133, "FMul", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 134, "UDiv", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 135, "SDiv", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 136, "FDiv", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 137, "UMod", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 138, "SRem", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 139, "SMod", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 140, "FRem", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 141, "FMod", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 142, "VectorTimesScalar", C::Arithmetic, since(0)).operand_names(",,Vector,Scalar"),
    row(S::Core, 143, "MatrixTimesScalar", C::Arithmetic, since(0)).operand_names(",,Matrix,Scalar"),
    row(S::Core, 144, "VectorTimesMatrix", C::Arithmetic, since(0)).operand_names(",,Vector,Matrix"),
    row(S::Core, 145, "MatrixTimesVector", C::Arithmetic, since(0)).operand_names(",,Matrix,Vector"),
    row(S::Core, 146, "MatrixTimesMatrix", C::Arithmetic, since(0)).operand_names(",,LeftMatrix,RightMatrix"),
    row(S::Core, 147, "OuterProduct", C::Arithmetic, since(0)).operand_names(",,Vector 1,Vector 2"),
    row(S::Core, 148, "Dot", C::Arithmetic, since(0)).operand_names(",,Vector 1,Vector 2"),
    row(S::Core, 149, "IAddCarry", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 150, "ISubBorrow", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 151, "UMulExtended", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 152, "SMulExtended", C::Arithmetic, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 154, "Any", C::RelationalAndLogical, since(0)).operand_names(",,Vector"),
    row(S::Core, 155, "All", C::RelationalAndLogical, since(0)).operand_names(",,Vector"),
    row(S::Core, 156, "IsNan", C::RelationalAndLogical, since(0)).operand_names(",,x"),
    row(S::Core, 157, "IsInf", C::RelationalAndLogical, since(0)).operand_names(",,x"),
    row(S::Core, 158, "IsFinite", C::RelationalAndLogical, since(0)).operand_names(",,x"),
    row(S::Core, 159, "IsNormal", C::RelationalAndLogical, since(0)).operand_names(",,x"),
    row(S::Core, 160, "SignBitSet", C::RelationalAndLogical, since(0)).operand_names(",,x"),
    row(S::Core, 161, "LessOrGreater", C::RelationalAndLogical, since(0).until(5)).operand_names(",,x,y"),
    row(S::Core, 162, "Ordered", C::RelationalAndLogical, since(0)).operand_names(",,x,y"),
    row(S::Core, 163, "Unordered", C::RelationalAndLogical, since(0)).operand_names(",,x,y"),
    row(S::Core, 164, "LogicalEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 165, "LogicalNotEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 166, "LogicalOr", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 167, "LogicalAnd", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 168, "LogicalNot", C::RelationalAndLogical, since(0)).operand_names(",,Operand"),
    row(S::Core, 169, "Select", C::RelationalAndLogical, since(0)).operand_names(",,Condition,Object 1,Object 2"),
    row(S::Core, 170, "IEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 171, "INotEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 172, "UGreaterThan", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 173, "SGreaterThan", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 174, "UGreaterThanEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 175, "SGreaterThanEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 176, "ULessThan", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 177, "SLessThan", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 178, "ULessThanEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 179, "SLessThanEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 180, "FOrdEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 181, "FUnordEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 182, "FOrdNotEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 183, "FUnordNotEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 184, "FOrdLessThan", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 185, "FUnordLessThan", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 186, "FOrdGreaterThan", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 187, "FUnordGreaterThan", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 188, "FOrdLessThanEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 189, "FUnordLessThanEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 190, "FOrdGreaterThanEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 191, "FUnordGreaterThanEqual", C::RelationalAndLogical, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 194, "ShiftRightLogical", C::Bit, since(0)).operand_names(",,Base,Shift"),
    row(S::Core, 195, "ShiftRightArithmetic", C::Bit, since(0)).operand_names(",,Base,Shift"),
    row(S::Core, 196, "ShiftLeftLogical", C::Bit, since(0)).operand_names(",,Base,Shift"),
    row(S::Core, 197, "BitwiseOr", C::Bit, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 198, "BitwiseXor", C::Bit, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 199, "BitwiseAnd", C::Bit, since(0)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 200, "Not", C::Bit, since(0)).operand_names(",,Operand"),
    row(S::Core, 201, "BitFieldInsert", C::Bit, since(0)).operand_names(",,Base,Insert,Offset,Count"),
    row(S::Core, 202, "BitFieldSExtract", C::Bit, since(0)).operand_names(",,Base,Offset,Count"),
    row(S::Core, 203, "BitFieldUExtract", C::Bit, since(0)).operand_names(",,Base,Offset,Count"),
    row(S::Core, 204, "BitReverse", C::Bit, since(0)).operand_names(",,Base"),
    row(S::Core, 205, "BitCount", C::Bit, since(0)).operand_names(",,Base"),
    row(S::Core, 207, "DPdx", C::Derivative, since(0)).operand_names(",,P"),
    row(S::Core, 208, "DPdy", C::Derivative, since(0)).operand_names(",,P"),
    row(S::Core, 209, "Fwidth", C::Derivative, since(0)).operand_names(",,P"),
    row(S::Core, 210, "DPdxFine", C::Derivative, since(0)).operand_names(",,P"),
    row(S::Core, 211, "DPdyFine", C::Derivative, since(0)).operand_names(",,P"),
    row(S::Core, 212, "FwidthFine", C::Derivative, since(0)).operand_names(",,P"),
    row(S::Core, 213, "DPdxCoarse", C::Derivative, since(0)).operand_names(",,P"),
    row(S::Core, 214, "DPdyCoarse", C::Derivative, since(0)).operand_names(",,P"),
    row(S::Core, 215, "FwidthCoarse", C::Derivative, since(0)).operand_names(",,P"),
    row(S::Core, 218, "EmitVertex", C::Primitive, since(0)),
    row(S::Core, 219, "EndPrimitive", C::Primitive, since(0)),
    row(S::Core, 220, "EmitStreamVertex", C::Primitive, since(0)).operand_names("Stream"),
    row(S::Core, 221, "EndStreamPrimitive", C::Primitive, since(0)).operand_names("Stream"),
    row(S::Core, 224, "ControlBarrier", C::Barrier, since(0)).operand_names("Execution,Memory,Semantics"),
    row(S::Core, 225, "MemoryBarrier", C::Barrier, since(0)).operand_names("Memory,Semantics"),
    row(S::Core, 227, "AtomicLoad", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics"),
    row(S::Core, 228, "AtomicStore", C::Atomic, since(0)).operand_names("Pointer,Memory,Semantics,Value"),
    row(S::Core, 229, "AtomicExchange", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 230, "AtomicCompareExchange", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Equal,Unequal,Value,Comparator"),
    row(S::Core, 231, "AtomicCompareExchangeWeak", C::Atomic, since(0).until(3)).operand_names(",,Pointer,Memory,Equal,Unequal,Value,Comparator"),
    row(S::Core, 232, "AtomicIIncrement", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics"),
    row(S::Core, 233, "AtomicIDecrement", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics"),
    row(S::Core, 234, "AtomicIAdd", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 235, "AtomicISub", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 236, "AtomicSMin", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 237, "AtomicUMin", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 238, "AtomicSMax", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 239, "AtomicUMax", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 240, "AtomicAnd", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 241, "AtomicOr", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 242, "AtomicXor", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 245, "Phi", C::ControlFlow, since(0)).operand_names(",,Variable"),
    row(S::Core, 246, "LoopMerge", C::ControlFlow, since(0)).operand_names("Merge Block,Continue Target"),
    row(S::Core, 247, "SelectionMerge", C::ControlFlow, since(0)).operand_names("Merge Block"),
    row(S::Core, 248, "Label", C::ControlFlow, since(0)),
    row(S::Core, 249, "Branch", C::ControlFlow, since(0)).operand_names("Target Label"),
    row(S::Core, 250, "BranchConditional", C::ControlFlow, since(0)).operand_names("Condition,True Label,False Label,Branch weights"),
    row(S::Core, 251, "Switch", C::ControlFlow, since(0)).operand_names("Selector,Default,Target"),
    row(S::Core, 252, "Kill", C::ControlFlow, since(0)),
    row(S::Core, 253, "Return", C::ControlFlow, since(0)),
    row(S::Core, 254, "ReturnValue", C::ControlFlow, since(0)).operand_names("Value"),
    row(S::Core, 255, "Unreachable", C::ControlFlow, since(0)),
    row(S::Core, 256, "LifetimeStart", C::ControlFlow, since(0)).operand_names("Pointer,Size"),
    row(S::Core, 257, "LifetimeStop", C::ControlFlow, since(0)).operand_names("Pointer,Size"),
    row(S::Core, 259, "GroupAsyncCopy", C::Group, since(0)).operand_names(",,Execution,Destination,Source,Num Elements,Stride,Event"),
    row(S::Core, 260, "GroupWaitEvents", C::Group, since(0)).operand_names("Execution,Num Events,Events List"),
    row(S::Core, 261, "GroupAll", C::Group, since(0)).operand_names(",,Execution,Predicate"),
    row(S::Core, 262, "GroupAny", C::Group, since(0)).operand_names(",,Execution,Predicate"),
    row(S::Core, 263, "GroupBroadcast", C::Group, since(0)).operand_names(",,Execution,Value,LocalId"),
    row(S::Core, 264, "GroupIAdd", C::Group, since(0)).operand_names(",,Execution,Operation,X"),
    row(S::Core, 265, "GroupFAdd", C::Group, since(0)).operand_names(",,Execution,Operation,X"),
    row(S::Core, 266, "GroupFMin", C::Group, since(0)).operand_names(",,Execution,Operation,X"),
    row(S::Core, 267, "GroupUMin", C::Group, since(0)).operand_names(",,Execution,Operation,X"),
    row(S::Core, 268, "GroupSMin", C::Group, since(0)).operand_names(",,Execution,Operation,X"),
    row(S::Core, 269, "GroupFMax", C::Group, since(0)).operand_names(",,Execution,Operation,X"),
    row(S::Core, 270, "GroupUMax", C::Group, since(0)).operand_names(",,Execution,Operation,X"),
    row(S::Core, 271, "GroupSMax", C::Group, since(0)).operand_names(",,Execution,Operation,X"),
    row(S::Core, 274, "ReadPipe", C::Pipe, since(0)).operand_names(",,Pipe,Pointer,Packet Size,Packet Alignment"),
    row(S::Core, 275, "WritePipe", C::Pipe, since(0)).operand_names(",,Pipe,Pointer,Packet Size,Packet Alignment"),
    row(S::Core, 276, "ReservedReadPipe", C::Pipe, since(0)).operand_names(",,Pipe,Reserve Id,Index,Pointer,Packet Size,Packet Alignment"),
    row(S::Core, 277, "ReservedWritePipe", C::Pipe, since(0)).operand_names(",,Pipe,Reserve Id,Index,Pointer,Packet Size,Packet Alignment"),
    row(S::Core, 278, "ReserveReadPipePackets", C::Pipe, since(0)).operand_names(",,Pipe,Num Packets,Packet Size,Packet Alignment"),
    row(S::Core, 279, "ReserveWritePipePackets", C::Pipe, since(0)).operand_names(",,Pipe,Num Packets,Packet Size,Packet Alignment"),
    row(S::Core, 280, "CommitReadPipe", C::Pipe, since(0)).operand_names("Pipe,Reserve Id,Packet Size,Packet Alignment"),
    row(S::Core, 281, "CommitWritePipe", C::Pipe, since(0)).operand_names("Pipe,Reserve Id,Packet Size,Packet Alignment"),
    row(S::Core, 282, "IsValidReserveId", C::Pipe, since(0)).operand_names(",,Reserve Id"),
    row(S::Core, 283, "GetNumPipePackets", C::Pipe, since(0)).operand_names(",,Pipe,Packet Size,Packet Alignment"),
    row(S::Core, 284, "GetMaxPipePackets", C::Pipe, since(0)).operand_names(",,Pipe,Packet Size,Packet Alignment"),
    row(S::Core, 285, "GroupReserveReadPipePackets", C::Pipe, since(0)).operand_names(",,Execution,Pipe,Num Packets,Packet Size,Packet Alignment"),
    row(S::Core, 286, "GroupReserveWritePipePackets", C::Pipe, since(0)).operand_names(",,Execution,Pipe,Num Packets,Packet Size,Packet Alignment"),
    row(S::Core, 287, "GroupCommitReadPipe", C::Pipe, since(0)).operand_names("Execution,Pipe,Reserve Id,Packet Size,Packet Alignment"),
    row(S::Core, 288, "GroupCommitWritePipe", C::Pipe, since(0)).operand_names("Execution,Pipe,Reserve Id,Packet Size,Packet Alignment"),
    row(S::Core, 291, "EnqueueMarker", C::DeviceSideEnqueue, since(0)).operand_names(",,Queue,Num Events,Wait Events,Ret Event"),
    row(S::Core, 292, "EnqueueKernel", C::DeviceSideEnqueue, since(0)).operand_names(",,Queue,Flags,ND Range,Num Events,Wait Events,Ret Event,Invoke,Param,Param Size,Param Align,Local Size"),
    row(S::Core, 293, "GetKernelNDrangeSubGroupCount", C::DeviceSideEnqueue, since(0)).operand_names(",,ND Range,Invoke,Param,Param Size,Param Align"),
    row(S::Core, 294, "GetKernelNDrangeMaxSubGroupSize", C::DeviceSideEnqueue, since(0)).operand_names(",,ND Range,Invoke,Param,Param Size,Param Align"),
    row(S::Core, 295, "GetKernelWorkGroupSize", C::DeviceSideEnqueue, since(0)).operand_names(",,Invoke,Param,Param Size,Param Align"),
    row(S::Core, 296, "GetKernelPreferredWorkGroupSizeMultiple", C::DeviceSideEnqueue, since(0)).operand_names(",,Invoke,Param,Param Size,Param Align"),
    row(S::Core, 297, "RetainEvent", C::DeviceSideEnqueue, since(0)).operand_names("Event"),
    row(S::Core, 298, "ReleaseEvent", C::DeviceSideEnqueue, since(0)).operand_names("Event"),
    row(S::Core, 299, "CreateUserEvent", C::DeviceSideEnqueue, since(0)),
    row(S::Core, 300, "IsValidEvent", C::DeviceSideEnqueue, since(0)).operand_names(",,Event"),
    row(S::Core, 301, "SetUserEventStatus", C::DeviceSideEnqueue, since(0)).operand_names("Event,Status"),
    row(S::Core, 302, "CaptureEventProfilingInfo", C::DeviceSideEnqueue, since(0)).operand_names("Event,Profiling Info,Value"),
    row(S::Core, 303, "GetDefaultQueue", C::DeviceSideEnqueue, since(0)),
    row(S::Core, 304, "BuildNDRange", C::DeviceSideEnqueue, since(0)).operand_names(",,GlobalWorkSize,LocalWorkSize,GlobalWorkOffset"),
    row(S::Core, 305, "ImageSparseSampleImplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate"),
    row(S::Core, 306, "ImageSparseSampleExplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate"),
    row(S::Core, 307, "ImageSparseSampleDrefImplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 308, "ImageSparseSampleDrefExplicitLod", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 309, "ImageSparseSampleProjImplicitLod", C::Image, NOT_CORE).operand_names(",,Sampled Image,Coordinate"),
    row(S::Core, 310, "ImageSparseSampleProjExplicitLod", C::Image, NOT_CORE).operand_names(",,Sampled Image,Coordinate"),
    row(S::Core, 311, "ImageSparseSampleProjDrefImplicitLod", C::Image, NOT_CORE).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 312, "ImageSparseSampleProjDrefExplicitLod", C::Image, NOT_CORE).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 313, "ImageSparseFetch", C::Image, since(0)).operand_names(",,Image,Coordinate"),
    row(S::Core, 314, "ImageSparseGather", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Component"),
    row(S::Core, 315, "ImageSparseDrefGather", C::Image, since(0)).operand_names(",,Sampled Image,Coordinate,Dref"),
    row(S::Core, 316, "ImageSparseTexelsResident", C::Image, since(0)).operand_names(",,Resident Code"),
    row(S::Core, 317, "NoLine", C::Debug, since(0)),
    row(S::Core, 318, "AtomicFlagTestAndSet", C::Atomic, since(0)).operand_names(",,Pointer,Memory,Semantics"),
    row(S::Core, 319, "AtomicFlagClear", C::Atomic, since(0)).operand_names("Pointer,Memory,Semantics"),
    row(S::Core, 320, "ImageSparseRead", C::Image, since(0)).operand_names(",,Image,Coordinate"),
    row(S::Core, 321, "SizeOf", C::Miscellaneous, since(1)).operand_names(",,Pointer"),
    row(S::Core, 322, "TypePipeStorage", C::TypeDeclaration, since(1)),
    row(S::Core, 323, "ConstantPipeStorage", C::Pipe, since(1)).operand_names(",,Packet Size,Packet Alignment,Capacity"),
    row(S::Core, 324, "CreatePipeFromPipeStorage", C::Pipe, since(1)).operand_names(",,Pipe Storage"),
    row(S::Core, 325, "GetKernelLocalSizeForSubgroupCount", C::DeviceSideEnqueue, since(1)).operand_names(",,Subgroup Count,Invoke,Param,Param Size,Param Align"),
    row(S::Core, 326, "GetKernelMaxNumSubgroups", C::DeviceSideEnqueue, since(1)).operand_names(",,Invoke,Param,Param Size,Param Align"),
    row(S::Core, 327, "TypeNamedBarrier", C::TypeDeclaration, since(1)),
    row(S::Core, 328, "NamedBarrierInitialize", C::Barrier, since(1)).operand_names(",,Subgroup Count"),
    row(S::Core, 329, "MemoryNamedBarrier", C::Barrier, since(1)).operand_names("Named Barrier,Memory,Semantics"),
    row(S::Core, 330, "ModuleProcessed", C::Debug, since(1)).operand_names("Process"),
    row(S::Core, 331, "ExecutionModeId", C::ModeSetting, since(2)).operand_names("Entry Point,Mode"),
    row(S::Core, 332, "DecorateId", C::Annotation, since(2)).operand_names("Target"),
    row(S::Core, 333, "GroupNonUniformElect", C::NonUniform, since(3)).operand_names(",,Execution"),
    row(S::Core, 334, "GroupNonUniformAll", C::NonUniform, since(3)).operand_names(",,Execution,Predicate"),
    row(S::Core, 335, "GroupNonUniformAny", C::NonUniform, since(3)).operand_names(",,Execution,Predicate"),
    row(S::Core, 336, "GroupNonUniformAllEqual", C::NonUniform, since(3)).operand_names(",,Execution,Value"),
    row(S::Core, 337, "GroupNonUniformBroadcast", C::NonUniform, since(3)).operand_names(",,Execution,Value,Invocation Id"),
    row(S::Core, 338, "GroupNonUniformBroadcastFirst", C::NonUniform, since(3)).operand_names(",,Execution,Value"),
    row(S::Core, 339, "GroupNonUniformBallot", C::NonUniform, since(3)).operand_names(",,Execution,Predicate"),
    row(S::Core, 340, "GroupNonUniformInverseBallot", C::NonUniform, since(3)).operand_names(",,Execution,Value"),
    row(S::Core, 341, "GroupNonUniformBallotBitExtract", C::NonUniform, since(3)).operand_names(",,Execution,Value,Index"),
    row(S::Core, 342, "GroupNonUniformBallotBitCount", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value"),
    row(S::Core, 343, "GroupNonUniformBallotFindLSB", C::NonUniform, since(3)).operand_names(",,Execution,Value"),
    row(S::Core, 344, "GroupNonUniformBallotFindMSB", C::NonUniform, since(3)).operand_names(",,Execution,Value"),
    row(S::Core, 345, "GroupNonUniformShuffle", C::NonUniform, since(3)).operand_names(",,Execution,Value,Invocation Id"),
    row(S::Core, 346, "GroupNonUniformShuffleXor", C::NonUniform, since(3)).operand_names(",,Execution,Value,Mask"),
    row(S::Core, 347, "GroupNonUniformShuffleUp", C::NonUniform, since(3)).operand_names(",,Execution,Value,Delta"),
    row(S::Core, 348, "GroupNonUniformShuffleDown", C::NonUniform, since(3)).operand_names(",,Execution,Value,Delta"),
    row(S::Core, 349, "GroupNonUniformIAdd", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 350, "GroupNonUniformFAdd", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 351, "GroupNonUniformIMul", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 352, "GroupNonUniformFMul", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 353, "GroupNonUniformSMin", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 354, "GroupNonUniformUMin", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 355, "GroupNonUniformFMin", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 356, "GroupNonUniformSMax", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 357, "GroupNonUniformUMax", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 358, "GroupNonUniformFMax", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 359, "GroupNonUniformBitwiseAnd", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 360, "GroupNonUniformBitwiseOr", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 361, "GroupNonUniformBitwiseXor", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 362, "GroupNonUniformLogicalAnd", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 363, "GroupNonUniformLogicalOr", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 364, "GroupNonUniformLogicalXor", C::NonUniform, since(3)).operand_names(",,Execution,Operation,Value,ClusterSize"),
    row(S::Core, 365, "GroupNonUniformQuadBroadcast", C::NonUniform, since(3)).operand_names(",,Execution,Value,Index"),
    row(S::Core, 366, "GroupNonUniformQuadSwap", C::NonUniform, since(3)).operand_names(",,Execution,Value,Direction"),
    row(S::Core, 400, "CopyLogical", C::Composite, since(4)).operand_names(",,Operand"),
    row(S::Core, 401, "PtrEqual", C::Memory, since(4)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 402, "PtrNotEqual", C::Memory, since(4)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 403, "PtrDiff", C::Memory, since(4)).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 4160, "ColorAttachmentReadEXT", C::Image, NOT_CORE).operand_names(",,Attachment,Sample"),
    row(S::Core, 4161, "DepthAttachmentReadEXT", C::Image, NOT_CORE).operand_names(",,Sample"),
    row(S::Core, 4162, "StencilAttachmentReadEXT", C::Image, NOT_CORE).operand_names(",,Sample"),
    row(S::Core, 4163, "TypeTensorARM", C::TypeDeclaration, NOT_CORE).operand_names(",Element Type,Rank,Shape"),
    row(S::Core, 4164, "TensorReadARM", C::Tensor, NOT_CORE).operand_names(",,Tensor,Coordinates"),
    row(S::Core, 4165, "TensorWriteARM", C::Tensor, NOT_CORE).operand_names("Tensor,Coordinates,Object"),
    row(S::Core, 4166, "TensorQuerySizeARM", C::Tensor, NOT_CORE).operand_names(",,Tensor,Dimension"),
    row(S::Core, 4181, "GraphConstantARM", C::Graph, NOT_CORE).operand_names(",,GraphConstantID"),
    row(S::Core, 4182, "GraphEntryPointARM", C::Graph, NOT_CORE).operand_names("Graph,Name,Interface"),
    row(S::Core, 4183, "GraphARM", C::Graph, NOT_CORE),
    row(S::Core, 4184, "GraphInputARM", C::Graph, NOT_CORE).operand_names(",,InputIndex,ElementIndex"),
    row(S::Core, 4185, "GraphSetOutputARM", C::Graph, NOT_CORE).operand_names("Value,OutputIndex,ElementIndex"),
    row(S::Core, 4186, "GraphEndARM", C::Graph, NOT_CORE),
    row(S::Core, 4190, "TypeGraphARM", C::TypeDeclaration, NOT_CORE).operand_names(",NumInputs,InOutTypes"),
    row(S::Core, 4195, "BitcastExtractEXT", C::Conversion, NOT_CORE.capabilities(&[4232])).operand_names(",,Base,Offset").beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id), one(K::Id)]),
    row(S::Core, 4416, "TerminateInvocation", C::ControlFlow, since(6)),
    row(S::Core, 4417, "TypeUntypedPointerKHR", C::TypeDeclaration, NOT_CORE),
    row(S::Core, 4418, "UntypedVariableKHR", C::Memory, NOT_CORE).operand_names(",,,Data Type,Initializer"),
    row(S::Core, 4419, "UntypedAccessChainKHR", C::Memory, NOT_CORE).operand_names(",,Base Type,Base,Indexes"),
    row(S::Core, 4420, "UntypedInBoundsAccessChainKHR", C::Memory, NOT_CORE).operand_names(",,Base Type,Base,Indexes"),
    row(S::Core, 4421, "SubgroupBallotKHR", C::Group, NOT_CORE).operand_names(",,Predicate"),
    row(S::Core, 4422, "SubgroupFirstInvocationKHR", C::Group, NOT_CORE).operand_names(",,Value"),
    row(S::Core, 4423, "UntypedPtrAccessChainKHR", C::Memory, NOT_CORE).operand_names(",,Base Type,Base,Element,Indexes"),
    row(S::Core, 4424, "UntypedInBoundsPtrAccessChainKHR", C::Memory, NOT_CORE).operand_names(",,Base Type,Base,Element,Indexes"),
    row(S::Core, 4425, "UntypedArrayLengthKHR", C::Memory, NOT_CORE).operand_names(",,Structure,Pointer,Array member"),
    row(S::Core, 4426, "UntypedPrefetchKHR", C::Memory, NOT_CORE).operand_names("Pointer Type,Num Bytes,RW,Locality,Cache Type"),
    row(S::Core, 4427, "FmaKHR", C::Arithmetic, NOT_CORE).operand_names(",,Operand 1,Operand 2,Operand 3"),
    row(S::Core, 4428, "SubgroupAllKHR", C::Group, NOT_CORE).operand_names(",,Predicate"),
    row(S::Core, 4429, "SubgroupAnyKHR", C::Group, NOT_CORE).operand_names(",,Predicate"),
    row(S::Core, 4430, "SubgroupAllEqualKHR", C::Group, NOT_CORE).operand_names(",,Predicate"),
    row(S::Core, 4431, "GroupNonUniformRotateKHR", C::Group, NOT_CORE).operand_names(",,Execution,Value,Delta,ClusterSize"),
    row(S::Core, 4432, "SubgroupReadInvocationKHR", C::Group, NOT_CORE).operand_names(",,Value,Index"),
    row(S::Core, 4433, "ExtInstWithForwardRefsKHR", C::Extension, NOT_CORE).operand_names(",,Set,Instruction,Operand 1"),
    row(S::Core, 4434, "UntypedGroupAsyncCopyKHR", C::Group, NOT_CORE).operand_names(",,Execution,Destination,Source,Element Num Bytes,Num Elements,Stride,Event,Destination Memory Operands,Source Memory Operands"),
    row(S::Core, 4445, "TraceRayKHR", C::Reserved, NOT_CORE).operand_names("Accel,Ray Flags,Cull Mask,SBT Offset,SBT Stride,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax,Payload"),
    row(S::Core, 4446, "ExecuteCallableKHR", C::Reserved, NOT_CORE).operand_names("SBT Index,Callable Data"),
    row(S::Core, 4447, "ConvertUToAccelerationStructureKHR", C::Reserved, NOT_CORE).operand_names(",,Accel"),
    row(S::Core, 4448, "IgnoreIntersectionKHR", C::Reserved, NOT_CORE),
    row(S::Core, 4449, "TerminateRayKHR", C::Reserved, NOT_CORE),
    row(S::Core, 4450, "SDot", C::Arithmetic, since(6)).operand_names(",,Vector 1,Vector 2,Packed Vector Format").aliases(&["SDotKHR"]),
    row(S::Core, 4451, "UDot", C::Arithmetic, since(6)).operand_names(",,Vector 1,Vector 2,Packed Vector Format").aliases(&["UDotKHR"]),
    row(S::Core, 4452, "SUDot", C::Arithmetic, since(6)).operand_names(",,Vector 1,Vector 2,Packed Vector Format").aliases(&["SUDotKHR"]),
    row(S::Core, 4453, "SDotAccSat", C::Arithmetic, since(6)).operand_names(",,Vector 1,Vector 2,Accumulator,Packed Vector Format").aliases(&["SDotAccSatKHR"]),
    row(S::Core, 4454, "UDotAccSat", C::Arithmetic, since(6)).operand_names(",,Vector 1,Vector 2,Accumulator,Packed Vector Format").aliases(&["UDotAccSatKHR"]),
    row(S::Core, 4455, "SUDotAccSat", C::Arithmetic, since(6)).operand_names(",,Vector 1,Vector 2,Accumulator,Packed Vector Format").aliases(&["SUDotAccSatKHR"]),
    row(S::Core, 4456, "TypeCooperativeMatrixKHR", C::TypeDeclaration, NOT_CORE).operand_names(",Component Type,Scope,Rows,Columns,Use"),
    row(S::Core, 4457, "CooperativeMatrixLoadKHR", C::Memory, NOT_CORE).operand_names(",,Pointer,MemoryLayout,Stride,Memory Operand"),
    row(S::Core, 4458, "CooperativeMatrixStoreKHR", C::Memory, NOT_CORE).operand_names("Pointer,Object,MemoryLayout,Stride,Memory Operand"),
    row(S::Core, 4459, "CooperativeMatrixMulAddKHR", C::Arithmetic, NOT_CORE).operand_names(",,A,B,C,Cooperative Matrix Operands"),
    row(S::Core, 4460, "CooperativeMatrixLengthKHR", C::Miscellaneous, NOT_CORE).operand_names(",,Type"),
    row(S::Core, 4461, "ConstantCompositeReplicateEXT", C::ConstantCreation, NOT_CORE).operand_names(",,Value"),
    row(S::Core, 4462, "SpecConstantCompositeReplicateEXT", C::ConstantCreation, NOT_CORE).operand_names(",,Value"),
    row(S::Core, 4463, "CompositeConstructReplicateEXT", C::Composite, NOT_CORE).operand_names(",,Value"),
    row(S::Core, 4472, "TypeRayQueryKHR", C::TypeDeclaration, NOT_CORE),
    row(S::Core, 4473, "RayQueryInitializeKHR", C::Reserved, NOT_CORE).operand_names("RayQuery,Accel,RayFlags,CullMask,RayOrigin,RayTMin,RayDirection,RayTMax"),
    row(S::Core, 4474, "RayQueryTerminateKHR", C::Reserved, NOT_CORE).operand_names("RayQuery"),
    row(S::Core, 4475, "RayQueryGenerateIntersectionKHR", C::Reserved, NOT_CORE).operand_names("RayQuery,HitT"),
    row(S::Core, 4476, "RayQueryConfirmIntersectionKHR", C::Reserved, NOT_CORE).operand_names("RayQuery"),
    row(S::Core, 4477, "RayQueryProceedKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery"),
    row(S::Core, 4479, "RayQueryGetIntersectionTypeKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 4480, "ImageSampleWeightedQCOM", C::Image, NOT_CORE).operand_names(",,Texture,Coordinates,Weights"),
    row(S::Core, 4481, "ImageBoxFilterQCOM", C::Image, NOT_CORE).operand_names(",,Texture,Coordinates,Box Size"),
    row(S::Core, 4482, "ImageBlockMatchSSDQCOM", C::Image, NOT_CORE).operand_names(",,Target,Target Coordinates,Reference,Reference Coordinates,Block Size"),
    row(S::Core, 4483, "ImageBlockMatchSADQCOM", C::Image, NOT_CORE).operand_names(",,Target,Target Coordinates,Reference,Reference Coordinates,Block Size"),
    row(S::Core, 4497, "BitCastArrayQCOM", C::Conversion, NOT_CORE).operand_names(",,Source Array"),
    row(S::Core, 4500, "ImageBlockMatchWindowSSDQCOM", C::Image, NOT_CORE).operand_names(",,Target Sampled Image,Target Coordinates,Reference Sampled Image,Reference Coordinates,Block Size"),
    row(S::Core, 4501, "ImageBlockMatchWindowSADQCOM", C::Image, NOT_CORE).operand_names(",,Target Sampled Image,Target Coordinates,Reference Sampled Image,Reference Coordinates,Block Size"),
    row(S::Core, 4502, "ImageBlockMatchGatherSSDQCOM", C::Image, NOT_CORE).operand_names(",,Target Sampled Image,Target Coordinates,Reference Sampled Image,Reference Coordinates,Block Size"),
    row(S::Core, 4503, "ImageBlockMatchGatherSADQCOM", C::Image, NOT_CORE).operand_names(",,Target Sampled Image,Target Coordinates,Reference Sampled Image,Reference Coordinates,Block Size"),
    row(S::Core, 4540, "CompositeConstructCoopMatQCOM", C::Composite, NOT_CORE).operand_names(",,Source Array"),
    row(S::Core, 4541, "CompositeExtractCoopMatQCOM", C::Composite, NOT_CORE).operand_names(",,Source Cooperative Matrix"),
    row(S::Core, 4542, "ExtractSubArrayQCOM", C::Composite, NOT_CORE).operand_names(",,Source Array,index"),
    row(S::Core, 4545, "ImageGatherQCOM", C::Image, NOT_CORE.capabilities(&[4543, 4544])).operand_names(",,Sampled Image,Coordinate,Component,Mode").beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Enum(E::ImageOperands))]),
    row(S::Core, 5000, "GroupIAddNonUniformAMD", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 5001, "GroupFAddNonUniformAMD", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 5002, "GroupFMinNonUniformAMD", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 5003, "GroupUMinNonUniformAMD", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 5004, "GroupSMinNonUniformAMD", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 5005, "GroupFMaxNonUniformAMD", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 5006, "GroupUMaxNonUniformAMD", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 5007, "GroupSMaxNonUniformAMD", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 5011, "FragmentMaskFetchAMD", C::Reserved, NOT_CORE).operand_names(",,Image,Coordinate"),
    row(S::Core, 5012, "FragmentFetchAMD", C::Reserved, NOT_CORE).operand_names(",,Image,Coordinate,Fragment Index"),
    row(S::Core, 5056, "ReadClockKHR", C::Reserved, NOT_CORE).operand_names(",,Scope"),
    row(S::Core, 5074, "AllocateNodePayloadsAMDX", C::Reserved, NOT_CORE).operand_names(",,Visibility,Payload Count,Node Index"),
    row(S::Core, 5075, "EnqueueNodePayloadsAMDX", C::Reserved, NOT_CORE).operand_names("Payload Array"),
    row(S::Core, 5076, "TypeNodePayloadArrayAMDX", C::Reserved, NOT_CORE).operand_names(",Payload Type"),
    row(S::Core, 5078, "FinishWritingNodePayloadAMDX", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5090, "NodePayloadArrayLengthAMDX", C::Reserved, NOT_CORE).operand_names(",,Payload Array"),
    row(S::Core, 5101, "IsNodePayloadValidAMDX", C::Reserved, NOT_CORE).operand_names(",,Payload Type,Node Index"),
    row(S::Core, 5103, "ConstantStringAMDX", C::Reserved, NOT_CORE).operand_names(",Literal String"),
    row(S::Core, 5104, "SpecConstantStringAMDX", C::Reserved, NOT_CORE).operand_names(",Literal String"),
    row(S::Core, 5110, "GroupNonUniformQuadAllKHR", C::NonUniform, NOT_CORE).operand_names(",,Predicate"),
    row(S::Core, 5111, "GroupNonUniformQuadAnyKHR", C::NonUniform, NOT_CORE).operand_names(",,Predicate"),
    row(S::Core, 5115, "TypeBufferEXT", C::TypeDeclaration, NOT_CORE),
    row(S::Core, 5119, "BufferPointerEXT", C::Memory, NOT_CORE).operand_names(",,Buffer"),
    row(S::Core, 5121, "AbortKHR", C::ControlFlow, NOT_CORE.capabilities(&[5120])).operand_names("Message Type,Message").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::Core, 5126, "UntypedImageTexelPointerEXT", C::Memory, NOT_CORE).operand_names(",,ImageType,Image,Coordinate,Sample"),
    row(S::Core, 5127, "MemberDecorateIdEXT", C::Annotation, NOT_CORE).operand_names("Structure Type,Member"),
    row(S::Core, 5129, "ConstantSizeOfEXT", C::ConstantCreation, NOT_CORE).operand_names(",,Type"),
    row(S::Core, 5147, "ConstantDataKHR", C::ConstantCreation, NOT_CORE.capabilities(&[5146])).operand_names(",,Data").beyond_rspirv(&[one(K::ResultType), one(K::Result), many(K::Integer)]),
    row(S::Core, 5148, "SpecConstantDataKHR", C::ConstantCreation, NOT_CORE.capabilities(&[5146])).operand_names(",,Data").beyond_rspirv(&[one(K::ResultType), one(K::Result), many(K::Integer)]),
    row(S::Core, 5158, "PoisonKHR", C::Miscellaneous, NOT_CORE.capabilities(&[5156])).beyond_rspirv(&[one(K::ResultType), one(K::Result)]),
    row(S::Core, 5159, "FreezeKHR", C::Miscellaneous, NOT_CORE.capabilities(&[5156])).operand_names(",,Value").beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id)]),
    row(S::Core, 5249, "HitObjectRecordHitMotionNV", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,InstanceId,PrimitiveId,GeometryIndex,Hit Kind,SBT Record Offset,SBT Record Stride,Origin,TMin,Direction,TMax,Current Time,HitObject Attributes"),
    row(S::Core, 5250, "HitObjectRecordHitWithIndexMotionNV", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,InstanceId,PrimitiveId,GeometryIndex,Hit Kind,SBT Record Index,Origin,TMin,Direction,TMax,Current Time,HitObject Attributes"),
    row(S::Core, 5251, "HitObjectRecordMissMotionNV", C::Reserved, NOT_CORE).operand_names("Hit Object,SBT Index,Origin,TMin,Direction,TMax,Current Time"),
    row(S::Core, 5252, "HitObjectGetWorldToObjectNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5253, "HitObjectGetObjectToWorldNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5254, "HitObjectGetObjectRayDirectionNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5255, "HitObjectGetObjectRayOriginNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5256, "HitObjectTraceRayMotionNV", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,RayFlags,Cullmask,SBT Record Offset,SBT Record Stride,Miss Index,Origin,TMin,Direction,TMax,Time,Payload"),
    row(S::Core, 5257, "HitObjectGetShaderRecordBufferHandleNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5258, "HitObjectGetShaderBindingTableRecordIndexNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5259, "HitObjectRecordEmptyNV", C::Reserved, NOT_CORE).operand_names("Hit Object"),
    row(S::Core, 5260, "HitObjectTraceRayNV", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,RayFlags,Cullmask,SBT Record Offset,SBT Record Stride,Miss Index,Origin,TMin,Direction,TMax,Payload"),
    row(S::Core, 5261, "HitObjectRecordHitNV", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,InstanceId,PrimitiveId,GeometryIndex,Hit Kind,SBT Record Offset,SBT Record Stride,Origin,TMin,Direction,TMax,HitObject Attributes"),
    row(S::Core, 5262, "HitObjectRecordHitWithIndexNV", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,InstanceId,PrimitiveId,GeometryIndex,Hit Kind,SBT Record Index,Origin,TMin,Direction,TMax,HitObject Attributes"),
    row(S::Core, 5263, "HitObjectRecordMissNV", C::Reserved, NOT_CORE).operand_names("Hit Object,SBT Index,Origin,TMin,Direction,TMax"),
    row(S::Core, 5264, "HitObjectExecuteShaderNV", C::Reserved, NOT_CORE).operand_names("Hit Object,Payload"),
    row(S::Core, 5265, "HitObjectGetCurrentTimeNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5266, "HitObjectGetAttributesNV", C::Reserved, NOT_CORE).operand_names("Hit Object,Hit Object Attribute"),
    row(S::Core, 5267, "HitObjectGetHitKindNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5268, "HitObjectGetPrimitiveIndexNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5269, "HitObjectGetGeometryIndexNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5270, "HitObjectGetInstanceIdNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5271, "HitObjectGetInstanceCustomIndexNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5272, "HitObjectGetWorldRayDirectionNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5273, "HitObjectGetWorldRayOriginNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5274, "HitObjectGetRayTMaxNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5275, "HitObjectGetRayTMinNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5276, "HitObjectIsEmptyNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5277, "HitObjectIsHitNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5278, "HitObjectIsMissNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5279, "ReorderThreadWithHitObjectNV", C::Reserved, NOT_CORE).operand_names("Hit Object,Hint,Bits"),
    row(S::Core, 5280, "ReorderThreadWithHintNV", C::Reserved, NOT_CORE).operand_names("Hint,Bits"),
    row(S::Core, 5281, "TypeHitObjectNV", C::TypeDeclaration, NOT_CORE),
    row(S::Core, 5283, "ImageSampleFootprintNV", C::Image, NOT_CORE).operand_names(",,Sampled Image,Coordinate,Granularity,Coarse"),
    row(S::Core, 5288, "TypeVectorIdEXT", C::TypeDeclaration, NOT_CORE).operand_names(",Component Type,Component Count").aliases(&["TypeCooperativeVectorNV"]),
    row(S::Core, 5289, "CooperativeVectorMatrixMulNV", C::Reserved, NOT_CORE).operand_names(",,Input,InputInterpretation,Matrix,MatrixOffset,MatrixInterpretation,M,K,MemoryLayout,Transpose,MatrixStride"),
    row(S::Core, 5290, "CooperativeVectorOuterProductAccumulateNV", C::Reserved, NOT_CORE).operand_names("Pointer,Offset,A,B,MemoryLayout,MatrixInterpretation,MatrixStride"),
    row(S::Core, 5291, "CooperativeVectorReduceSumAccumulateNV", C::Reserved, NOT_CORE).operand_names("Pointer,Offset,V"),
    row(S::Core, 5292, "CooperativeVectorMatrixMulAddNV", C::Reserved, NOT_CORE).operand_names(",,Input,InputInterpretation,Matrix,MatrixOffset,MatrixInterpretation,Bias,BiasOffset,BiasInterpretation,M,K,MemoryLayout,Transpose,MatrixStride"),
    row(S::Core, 5293, "CooperativeMatrixConvertUseEXT", C::Conversion, NOT_CORE.capabilities(&[5429, 5431])).operand_names(",,Matrix").aliases(&["CooperativeMatrixConvertNV"]).beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id)]),
    row(S::Core, 5294, "EmitMeshTasksEXT", C::Reserved, NOT_CORE).operand_names("Group Count X,Group Count Y,Group Count Z,Payload"),
    row(S::Core, 5295, "SetMeshOutputsEXT", C::Reserved, NOT_CORE).operand_names("Vertex Count,Primitive Count"),
    row(S::Core, 5296, "GroupNonUniformPartitionEXT", C::NonUniform, NOT_CORE).operand_names(",,Value").aliases(&["GroupNonUniformPartitionNV"]),
    row(S::Core, 5299, "WritePackedPrimitiveIndices4x8NV", C::Reserved, NOT_CORE).operand_names("Index Offset,Packed Indices"),
    row(S::Core, 5300, "FetchMicroTriangleVertexPositionNV", C::Reserved, NOT_CORE).operand_names(",,Accel,Instance Id,Geometry Index,Primitive Index,Barycentric"),
    row(S::Core, 5301, "FetchMicroTriangleVertexBarycentricNV", C::Reserved, NOT_CORE).operand_names(",,Accel,Instance Id,Geometry Index,Primitive Index,Barycentric"),
    row(S::Core, 5302, "CooperativeVectorLoadNV", C::Memory, NOT_CORE).operand_names(",,Pointer,Offset"),
    row(S::Core, 5303, "CooperativeVectorStoreNV", C::Memory, NOT_CORE).operand_names("Pointer,Offset,Object"),
    row(S::Core, 5304, "HitObjectRecordFromQueryEXT", C::Reserved, NOT_CORE.capabilities(&[5388])).operand_names("Hit Object,Ray Query,SBT Record Index,Hit Object Attributes,Hit Kind").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::Core, 5305, "HitObjectRecordMissEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Ray Flags,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax"),
    row(S::Core, 5306, "HitObjectRecordMissMotionEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Ray Flags,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax,Current Time"),
    row(S::Core, 5307, "HitObjectGetIntersectionTriangleVertexPositionsEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5308, "HitObjectGetRayFlagsEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5309, "HitObjectSetShaderBindingTableRecordIndexEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,SBT Record Index"),
    row(S::Core, 5310, "HitObjectReorderExecuteShaderEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Payload,Hint,Bits"),
    row(S::Core, 5311, "HitObjectTraceReorderExecuteEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,Ray Flags,Cull Mask,SBT Offset,SBT Stride,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax,Payload,Hint,Bits"),
    row(S::Core, 5312, "HitObjectTraceMotionReorderExecuteEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,Ray Flags,Cull Mask,SBT Offset,SBT Stride,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax,Current Time,Payload,Hint,Bits"),
    row(S::Core, 5313, "TypeHitObjectEXT", C::TypeDeclaration, NOT_CORE),
    row(S::Core, 5314, "ReorderThreadWithHintEXT", C::Reserved, NOT_CORE).operand_names("Hint,Bits"),
    row(S::Core, 5315, "ReorderThreadWithHitObjectEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Hint,Bits"),
    row(S::Core, 5316, "HitObjectTraceRayEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,Ray Flags,Cull Mask,SBT Offset,SBT Stride,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax,Payload"),
    row(S::Core, 5317, "HitObjectTraceRayMotionEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Acceleration Structure,Ray Flags,Cull Mask,SBT Offset,SBT Stride,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax,Current Time,Payload"),
    row(S::Core, 5318, "HitObjectRecordEmptyEXT", C::Reserved, NOT_CORE).operand_names("Hit Object"),
    row(S::Core, 5319, "HitObjectExecuteShaderEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Payload"),
    row(S::Core, 5320, "HitObjectGetCurrentTimeEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5321, "HitObjectGetAttributesEXT", C::Reserved, NOT_CORE).operand_names("Hit Object,Hit Object Attribute"),
    row(S::Core, 5322, "HitObjectGetHitKindEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5323, "HitObjectGetPrimitiveIndexEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5324, "HitObjectGetGeometryIndexEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5325, "HitObjectGetInstanceIdEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5326, "HitObjectGetInstanceCustomIndexEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5327, "HitObjectGetObjectRayOriginEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5328, "HitObjectGetObjectRayDirectionEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5329, "HitObjectGetWorldRayDirectionEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5330, "HitObjectGetWorldRayOriginEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5331, "HitObjectGetObjectToWorldEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5332, "HitObjectGetWorldToObjectEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5333, "HitObjectGetRayTMaxEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5334, "ReportIntersectionKHR", C::Reserved, NOT_CORE).operand_names(",,Hit,HitKind").aliases(&["ReportIntersectionNV"]),
    row(S::Core, 5335, "IgnoreIntersectionNV", C::Reserved, NOT_CORE),
    row(S::Core, 5336, "TerminateRayNV", C::Reserved, NOT_CORE),
    row(S::Core, 5337, "TraceNV", C::Reserved, NOT_CORE).operand_names("Accel,Ray Flags,Cull Mask,SBT Offset,SBT Stride,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax,PayloadId"),
    row(S::Core, 5338, "TraceMotionNV", C::Reserved, NOT_CORE).operand_names("Accel,Ray Flags,Cull Mask,SBT Offset,SBT Stride,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax,Time,PayloadId"),
    row(S::Core, 5339, "TraceRayMotionNV", C::Reserved, NOT_CORE).operand_names("Accel,Ray Flags,Cull Mask,SBT Offset,SBT Stride,Miss Index,Ray Origin,Ray Tmin,Ray Direction,Ray Tmax,Time,Payload"),
    row(S::Core, 5340, "RayQueryGetIntersectionTriangleVertexPositionsKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 5341, "TypeAccelerationStructureKHR", C::TypeDeclaration, NOT_CORE).aliases(&["TypeAccelerationStructureNV"]),
    row(S::Core, 5344, "ExecuteCallableNV", C::Reserved, NOT_CORE).operand_names("SBT Index,Callable DataId"),
    row(S::Core, 5345, "RayQueryGetIntersectionClusterIdNV", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection").aliases(&["RayQueryGetClusterIdNV"]),
    row(S::Core, 5346, "HitObjectGetClusterIdNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5347, "HitObjectGetRayTMinEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5348, "HitObjectGetShaderBindingTableRecordIndexEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5349, "HitObjectGetShaderRecordBufferHandleEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5350, "HitObjectIsEmptyEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5351, "HitObjectIsHitEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5352, "HitObjectIsMissEXT", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5358, "TypeCooperativeMatrixNV", C::TypeDeclaration, NOT_CORE).operand_names(",Component Type,Execution,Rows,Columns"),
    row(S::Core, 5359, "CooperativeMatrixLoadNV", C::Reserved, NOT_CORE).operand_names(",,Pointer,Stride,Column Major"),
    row(S::Core, 5360, "CooperativeMatrixStoreNV", C::Reserved, NOT_CORE).operand_names("Pointer,Object,Stride,Column Major"),
    row(S::Core, 5361, "CooperativeMatrixMulAddNV", C::Reserved, NOT_CORE).operand_names(",,A,B,C"),
    row(S::Core, 5362, "CooperativeMatrixLengthNV", C::Reserved, NOT_CORE).operand_names(",,Type"),
    row(S::Core, 5363, "CooperativeMatrixGetCoordinateEXT", C::Miscellaneous, NOT_CORE.capabilities(&[5438])).operand_names(",,Matrix,Index").beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id), one(K::Id)]),
    row(S::Core, 5364, "BeginInvocationInterlockEXT", C::Reserved, NOT_CORE),
    row(S::Core, 5365, "EndInvocationInterlockEXT", C::Reserved, NOT_CORE),
    row(S::Core, 5366, "CooperativeMatrixReduceEXT", C::Function, NOT_CORE.capabilities(&[5430])).operand_names(",,Matrix,Reduce,CombineFunc").aliases(&["CooperativeMatrixReduceNV"]).beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id), one(K::Enum(E::CooperativeMatrixReduce)), one(K::Id)]),
    row(S::Core, 5367, "CooperativeMatrixLoadTensorNV", C::Memory, NOT_CORE).operand_names(",,Pointer,Object,TensorLayout,Memory Operand,Tensor Addressing Operands"),
    row(S::Core, 5368, "CooperativeMatrixStoreTensorNV", C::Memory, NOT_CORE).operand_names("Pointer,Object,TensorLayout,Memory Operand,Tensor Addressing Operands"),
    row(S::Core, 5369, "CooperativeMatrixPerElementOpEXT", C::Function, NOT_CORE.capabilities(&[5432])).operand_names(",,Matrix,Func,Operands").aliases(&["CooperativeMatrixPerElementOpNV"]).beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::Core, 5370, "TypeTensorLayoutNV", C::TypeDeclaration, NOT_CORE).operand_names(",Dim,ClampMode"),
    row(S::Core, 5371, "TypeTensorViewNV", C::TypeDeclaration, NOT_CORE).operand_names(",Dim,HasDimensions,p"),
    row(S::Core, 5372, "CreateTensorLayoutNV", C::Reserved, NOT_CORE),
    row(S::Core, 5373, "TensorLayoutSetDimensionNV", C::Reserved, NOT_CORE).operand_names(",,TensorLayout,Dim"),
    row(S::Core, 5374, "TensorLayoutSetStrideNV", C::Reserved, NOT_CORE).operand_names(",,TensorLayout,Stride"),
    row(S::Core, 5375, "TensorLayoutSliceNV", C::Reserved, NOT_CORE).operand_names(",,TensorLayout,Operands"),
    row(S::Core, 5376, "TensorLayoutSetClampValueNV", C::Reserved, NOT_CORE).operand_names(",,TensorLayout,Value"),
    row(S::Core, 5377, "CreateTensorViewNV", C::Reserved, NOT_CORE),
    row(S::Core, 5378, "TensorViewSetDimensionNV", C::Reserved, NOT_CORE).operand_names(",,TensorView,Dim"),
    row(S::Core, 5379, "TensorViewSetStrideNV", C::Reserved, NOT_CORE).operand_names(",,TensorView,Stride"),
    row(S::Core, 5380, "DemoteToHelperInvocation", C::ControlFlow, since(6)).aliases(&["DemoteToHelperInvocationEXT"]),
    row(S::Core, 5381, "IsHelperInvocationEXT", C::Reserved, NOT_CORE),
    row(S::Core, 5382, "TensorViewSetClipNV", C::Reserved, NOT_CORE).operand_names(",,TensorView,ClipRowOffset,ClipRowSpan,ClipColOffset,ClipColSpan"),
    row(S::Core, 5384, "TensorLayoutSetBlockSizeNV", C::Reserved, NOT_CORE).operand_names(",,TensorLayout,BlockSize"),
    row(S::Core, 5390, "CooperativeMatrixTransposeNV", C::Conversion, NOT_CORE).operand_names(",,Matrix"),
    row(S::Core, 5391, "ConvertUToImageNV", C::Reserved, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 5392, "ConvertUToSamplerNV", C::Reserved, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 5393, "ConvertImageToUNV", C::Reserved, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 5394, "ConvertSamplerToUNV", C::Reserved, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 5395, "ConvertUToSampledImageNV", C::Reserved, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 5396, "ConvertSampledImageToUNV", C::Reserved, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 5397, "SamplerImageAddressingModeNV", C::Reserved, NOT_CORE).operand_names("Bit Width"),
    row(S::Core, 5398, "RawAccessChainNV", C::Memory, NOT_CORE).operand_names(",,Base,Byte stride,Element index,Byte offset"),
    row(S::Core, 5427, "RayQueryGetIntersectionSpherePositionNV", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 5428, "RayQueryGetIntersectionSphereRadiusNV", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 5429, "RayQueryGetIntersectionLSSPositionsNV", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 5430, "RayQueryGetIntersectionLSSRadiiNV", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 5431, "RayQueryGetIntersectionLSSHitValueNV", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 5432, "HitObjectGetSpherePositionNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5433, "HitObjectGetSphereRadiusNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5434, "HitObjectGetLSSPositionsNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5435, "HitObjectGetLSSRadiiNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5436, "HitObjectIsSphereHitNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5437, "HitObjectIsLSSHitNV", C::Reserved, NOT_CORE).operand_names(",,Hit Object"),
    row(S::Core, 5438, "RayQueryIsSphereHitNV", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 5439, "RayQueryIsLSSHitNV", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 5571, "SubgroupShuffleINTEL", C::Group, NOT_CORE).operand_names(",,Data,InvocationId"),
    row(S::Core, 5572, "SubgroupShuffleDownINTEL", C::Group, NOT_CORE).operand_names(",,Current,Next,Delta"),
    row(S::Core, 5573, "SubgroupShuffleUpINTEL", C::Group, NOT_CORE).operand_names(",,Previous,Current,Delta"),
    row(S::Core, 5574, "SubgroupShuffleXorINTEL", C::Group, NOT_CORE).operand_names(",,Data,Value"),
    row(S::Core, 5575, "SubgroupBlockReadINTEL", C::Group, NOT_CORE).operand_names(",,Ptr"),
    row(S::Core, 5576, "SubgroupBlockWriteINTEL", C::Group, NOT_CORE).operand_names("Ptr,Data"),
    row(S::Core, 5577, "SubgroupImageBlockReadINTEL", C::Group, NOT_CORE).operand_names(",,Image,Coordinate"),
    row(S::Core, 5578, "SubgroupImageBlockWriteINTEL", C::Group, NOT_CORE).operand_names("Image,Coordinate,Data"),
    row(S::Core, 5580, "SubgroupImageMediaBlockReadINTEL", C::Group, NOT_CORE).operand_names(",,Image,Coordinate,Width,Height"),
    row(S::Core, 5581, "SubgroupImageMediaBlockWriteINTEL", C::Group, NOT_CORE).operand_names("Image,Coordinate,Width,Height,Data"),
    row(S::Core, 5585, "UCountLeadingZerosINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 5586, "UCountTrailingZerosINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 5587, "AbsISubINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5588, "AbsUSubINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5589, "IAddSatINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5590, "UAddSatINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5591, "IAverageINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5592, "UAverageINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5593, "IAverageRoundedINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5594, "UAverageRoundedINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5595, "ISubSatINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5596, "USubSatINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5597, "IMul32x16INTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5598, "UMul32x16INTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1,Operand 2"),
    row(S::Core, 5600, "ConstantFunctionPointerINTEL", C::Reserved, NOT_CORE).operand_names(",,Function"),
    row(S::Core, 5601, "FunctionPointerCallINTEL", C::Reserved, NOT_CORE).operand_names(",,Operand 1"),
    row(S::Core, 5609, "AsmTargetINTEL", C::Reserved, NOT_CORE).operand_names(",Asm target"),
    row(S::Core, 5610, "AsmINTEL", C::Reserved, NOT_CORE).operand_names(",,Asm type,Target,Asm instructions,Constraints"),
    row(S::Core, 5611, "AsmCallINTEL", C::Reserved, NOT_CORE).operand_names(",,Asm,Argument"),
    row(S::Core, 5614, "AtomicFMinEXT", C::Atomic, NOT_CORE).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 5615, "AtomicFMaxEXT", C::Atomic, NOT_CORE).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 5630, "AssumeTrueKHR", C::Miscellaneous, NOT_CORE).operand_names("Condition"),
    row(S::Core, 5631, "ExpectKHR", C::Miscellaneous, NOT_CORE).operand_names(",,Value,ExpectedValue"),
    row(S::Core, 5632, "DecorateString", C::Annotation, since(4)).operand_names("Target").aliases(&["DecorateStringGOOGLE"]),
    row(S::Core, 5633, "MemberDecorateString", C::Annotation, since(4)).operand_names("Struct Type,Member").aliases(&["MemberDecorateStringGOOGLE"]),
    row(S::Core, 5699, "VmeImageINTEL", C::Reserved, NOT_CORE).operand_names(",,Image Type,Sampler"),
    row(S::Core, 5700, "TypeVmeImageINTEL", C::Reserved, NOT_CORE).operand_names(",Image Type"),
    row(S::Core, 5701, "TypeAvcImePayloadINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5702, "TypeAvcRefPayloadINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5703, "TypeAvcSicPayloadINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5704, "TypeAvcMcePayloadINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5705, "TypeAvcMceResultINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5706, "TypeAvcImeResultINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5707, "TypeAvcImeResultSingleReferenceStreamoutINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5708, "TypeAvcImeResultDualReferenceStreamoutINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5709, "TypeAvcImeSingleReferenceStreaminINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5710, "TypeAvcImeDualReferenceStreaminINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5711, "TypeAvcRefResultINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5712, "TypeAvcSicResultINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5713, "SubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL", C::Reserved, NOT_CORE).operand_names(",,Slice Type,Qp"),
    row(S::Core, 5714, "SubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL", C::Reserved, NOT_CORE).operand_names(",,Reference Base Penalty,Payload"),
    row(S::Core, 5715, "SubgroupAvcMceGetDefaultInterShapePenaltyINTEL", C::Reserved, NOT_CORE).operand_names(",,Slice Type,Qp"),
    row(S::Core, 5716, "SubgroupAvcMceSetInterShapePenaltyINTEL", C::Reserved, NOT_CORE).operand_names(",,Packed Shape Penalty,Payload"),
    row(S::Core, 5717, "SubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL", C::Reserved, NOT_CORE).operand_names(",,Slice Type,Qp"),
    row(S::Core, 5718, "SubgroupAvcMceSetInterDirectionPenaltyINTEL", C::Reserved, NOT_CORE).operand_names(",,Direction Cost,Payload"),
    row(S::Core, 5719, "SubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL", C::Reserved, NOT_CORE).operand_names(",,Slice Type,Qp"),
    row(S::Core, 5720, "SubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL", C::Reserved, NOT_CORE).operand_names(",,Slice Type,Qp"),
    row(S::Core, 5721, "SubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5722, "SubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5723, "SubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5724, "SubgroupAvcMceSetMotionVectorCostFunctionINTEL", C::Reserved, NOT_CORE).operand_names(",,Packed Cost Center Delta,Packed Cost Table,Cost Precision,Payload"),
    row(S::Core, 5725, "SubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL", C::Reserved, NOT_CORE).operand_names(",,Slice Type,Qp"),
    row(S::Core, 5726, "SubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5727, "SubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL", C::Reserved, NOT_CORE),
    row(S::Core, 5728, "SubgroupAvcMceSetAcOnlyHaarINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5729, "SubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL", C::Reserved, NOT_CORE).operand_names(",,Source Field Polarity,Payload"),
    row(S::Core, 5730, "SubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL", C::Reserved, NOT_CORE).operand_names(",,Reference Field Polarity,Payload"),
    row(S::Core, 5731, "SubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL", C::Reserved, NOT_CORE).operand_names(",,Forward Reference Field Polarity,Backward Reference Field Polarity,Payload"),
    row(S::Core, 5732, "SubgroupAvcMceConvertToImePayloadINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5733, "SubgroupAvcMceConvertToImeResultINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5734, "SubgroupAvcMceConvertToRefPayloadINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5735, "SubgroupAvcMceConvertToRefResultINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5736, "SubgroupAvcMceConvertToSicPayloadINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5737, "SubgroupAvcMceConvertToSicResultINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5738, "SubgroupAvcMceGetMotionVectorsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5739, "SubgroupAvcMceGetInterDistortionsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5740, "SubgroupAvcMceGetBestInterDistortionsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5741, "SubgroupAvcMceGetInterMajorShapeINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5742, "SubgroupAvcMceGetInterMinorShapeINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5743, "SubgroupAvcMceGetInterDirectionsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5744, "SubgroupAvcMceGetInterMotionVectorCountINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5745, "SubgroupAvcMceGetInterReferenceIdsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5746, "SubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL", C::Reserved, NOT_CORE).operand_names(",,Packed Reference Ids,Packed Reference Parameter Field Polarities,Payload"),
    row(S::Core, 5747, "SubgroupAvcImeInitializeINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Coord,Partition Mask,SAD Adjustment"),
    row(S::Core, 5748, "SubgroupAvcImeSetSingleReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Ref Offset,Search Window Config,Payload"),
    row(S::Core, 5749, "SubgroupAvcImeSetDualReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Fwd Ref Offset,Bwd Ref Offset,Search Window Config,Payload"),
    row(S::Core, 5750, "SubgroupAvcImeRefWindowSizeINTEL", C::Reserved, NOT_CORE).operand_names(",,Search Window Config,Dual Ref"),
    row(S::Core, 5751, "SubgroupAvcImeAdjustRefOffsetINTEL", C::Reserved, NOT_CORE).operand_names(",,Ref Offset,Src Coord,Ref Window Size,Image Size"),
    row(S::Core, 5752, "SubgroupAvcImeConvertToMcePayloadINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5753, "SubgroupAvcImeSetMaxMotionVectorCountINTEL", C::Reserved, NOT_CORE).operand_names(",,Max Motion Vector Count,Payload"),
    row(S::Core, 5754, "SubgroupAvcImeSetUnidirectionalMixDisableINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5755, "SubgroupAvcImeSetEarlySearchTerminationThresholdINTEL", C::Reserved, NOT_CORE).operand_names(",,Threshold,Payload"),
    row(S::Core, 5756, "SubgroupAvcImeSetWeightedSadINTEL", C::Reserved, NOT_CORE).operand_names(",,Packed Sad Weights,Payload"),
    row(S::Core, 5757, "SubgroupAvcImeEvaluateWithSingleReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Ref Image,Payload"),
    row(S::Core, 5758, "SubgroupAvcImeEvaluateWithDualReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Fwd Ref Image,Bwd Ref Image,Payload"),
    row(S::Core, 5759, "SubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Ref Image,Payload,Streamin Components"),
    row(S::Core, 5760, "SubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Fwd Ref Image,Bwd Ref Image,Payload,Streamin Components"),
    row(S::Core, 5761, "SubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Ref Image,Payload"),
    row(S::Core, 5762, "SubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Fwd Ref Image,Bwd Ref Image,Payload"),
    row(S::Core, 5763, "SubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Ref Image,Payload,Streamin Components"),
    row(S::Core, 5764, "SubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Fwd Ref Image,Bwd Ref Image,Payload,Streamin Components"),
    row(S::Core, 5765, "SubgroupAvcImeConvertToMceResultINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5766, "SubgroupAvcImeGetSingleReferenceStreaminINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5767, "SubgroupAvcImeGetDualReferenceStreaminINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5768, "SubgroupAvcImeStripSingleReferenceStreamoutINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5769, "SubgroupAvcImeStripDualReferenceStreamoutINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5770, "SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload,Major Shape"),
    row(S::Core, 5771, "SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload,Major Shape"),
    row(S::Core, 5772, "SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload,Major Shape"),
    row(S::Core, 5773, "SubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload,Major Shape,Direction"),
    row(S::Core, 5774, "SubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload,Major Shape,Direction"),
    row(S::Core, 5775, "SubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload,Major Shape,Direction"),
    row(S::Core, 5776, "SubgroupAvcImeGetBorderReachedINTEL", C::Reserved, NOT_CORE).operand_names(",,Image Select,Payload"),
    row(S::Core, 5777, "SubgroupAvcImeGetTruncatedSearchIndicationINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5778, "SubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5779, "SubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5780, "SubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5781, "SubgroupAvcFmeInitializeINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Coord,Motion Vectors,Major Shapes,Minor Shapes,Direction,Pixel Resolution,Sad Adjustment"),
    row(S::Core, 5782, "SubgroupAvcBmeInitializeINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Coord,Motion Vectors,Major Shapes,Minor Shapes,Direction,Pixel Resolution,Bidirectional Weight,Sad Adjustment"),
    row(S::Core, 5783, "SubgroupAvcRefConvertToMcePayloadINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5784, "SubgroupAvcRefSetBidirectionalMixDisableINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5785, "SubgroupAvcRefSetBilinearFilterEnableINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5786, "SubgroupAvcRefEvaluateWithSingleReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Ref Image,Payload"),
    row(S::Core, 5787, "SubgroupAvcRefEvaluateWithDualReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Fwd Ref Image,Bwd Ref Image,Payload"),
    row(S::Core, 5788, "SubgroupAvcRefEvaluateWithMultiReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Packed Reference Ids,Payload"),
    row(S::Core, 5789, "SubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Packed Reference Ids,Packed Reference Field Polarities,Payload"),
    row(S::Core, 5790, "SubgroupAvcRefConvertToMceResultINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5791, "SubgroupAvcSicInitializeINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Coord"),
    row(S::Core, 5792, "SubgroupAvcSicConfigureSkcINTEL", C::Reserved, NOT_CORE).operand_names(",,Skip Block Partition Type,Skip Motion Vector Mask,Motion Vectors,Bidirectional Weight,Sad Adjustment,Payload"),
    row(S::Core, 5793, "SubgroupAvcSicConfigureIpeLumaINTEL", C::Reserved, NOT_CORE).operand_names(",,Luma Intra Partition Mask,Intra Neighbour Availabilty,Left Edge Luma Pixels,Upper Left Corner Luma Pixel,Upper Edge Luma Pixels,Upper Right Edge Luma Pixels,Sad Adjustment,Payload"),
    row(S::Core, 5794, "SubgroupAvcSicConfigureIpeLumaChromaINTEL", C::Reserved, NOT_CORE).operand_names(",,Luma Intra Partition Mask,Intra Neighbour Availabilty,Left Edge Luma Pixels,Upper Left Corner Luma Pixel,Upper Edge Luma Pixels,Upper Right Edge Luma Pixels,Left Edge Chroma Pixels,Upper Left Corner Chroma Pixel,Upper Edge Chroma Pixels,Sad Adjustment,Payload"),
    row(S::Core, 5795, "SubgroupAvcSicGetMotionVectorMaskINTEL", C::Reserved, NOT_CORE).operand_names(",,Skip Block Partition Type,Direction"),
    row(S::Core, 5796, "SubgroupAvcSicConvertToMcePayloadINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5797, "SubgroupAvcSicSetIntraLumaShapePenaltyINTEL", C::Reserved, NOT_CORE).operand_names(",,Packed Shape Penalty,Payload"),
    row(S::Core, 5798, "SubgroupAvcSicSetIntraLumaModeCostFunctionINTEL", C::Reserved, NOT_CORE).operand_names(",,Luma Mode Penalty,Luma Packed Neighbor Modes,Luma Packed Non Dc Penalty,Payload"),
    row(S::Core, 5799, "SubgroupAvcSicSetIntraChromaModeCostFunctionINTEL", C::Reserved, NOT_CORE).operand_names(",,Chroma Mode Base Penalty,Payload"),
    row(S::Core, 5800, "SubgroupAvcSicSetBilinearFilterEnableINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5801, "SubgroupAvcSicSetSkcForwardTransformEnableINTEL", C::Reserved, NOT_CORE).operand_names(",,Packed Sad Coefficients,Payload"),
    row(S::Core, 5802, "SubgroupAvcSicSetBlockBasedRawSkipSadINTEL", C::Reserved, NOT_CORE).operand_names(",,Block Based Skip Type,Payload"),
    row(S::Core, 5803, "SubgroupAvcSicEvaluateIpeINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Payload"),
    row(S::Core, 5804, "SubgroupAvcSicEvaluateWithSingleReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Ref Image,Payload"),
    row(S::Core, 5805, "SubgroupAvcSicEvaluateWithDualReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Fwd Ref Image,Bwd Ref Image,Payload"),
    row(S::Core, 5806, "SubgroupAvcSicEvaluateWithMultiReferenceINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Packed Reference Ids,Payload"),
    row(S::Core, 5807, "SubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL", C::Reserved, NOT_CORE).operand_names(",,Src Image,Packed Reference Ids,Packed Reference Field Polarities,Payload"),
    row(S::Core, 5808, "SubgroupAvcSicConvertToMceResultINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5809, "SubgroupAvcSicGetIpeLumaShapeINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5810, "SubgroupAvcSicGetBestIpeLumaDistortionINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5811, "SubgroupAvcSicGetBestIpeChromaDistortionINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5812, "SubgroupAvcSicGetPackedIpeLumaModesINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5813, "SubgroupAvcSicGetIpeChromaModeINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5814, "SubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5815, "SubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5816, "SubgroupAvcSicGetInterRawSadsINTEL", C::Reserved, NOT_CORE).operand_names(",,Payload"),
    row(S::Core, 5818, "VariableLengthArrayINTEL", C::Memory, NOT_CORE).operand_names(",,Length"),
    row(S::Core, 5819, "SaveMemoryINTEL", C::Memory, NOT_CORE),
    row(S::Core, 5820, "RestoreMemoryINTEL", C::Memory, NOT_CORE).operand_names("Ptr"),
    row(S::Core, 5840, "ArbitraryFloatSinCosPiALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,MResult,Subnormal,Rounding,RoundingAccuracy").aliases(&["ArbitraryFloatSinCosPiINTEL"]),
    row(S::Core, 5841, "ArbitraryFloatCastALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatCastINTEL"]),
    row(S::Core, 5842, "ArbitraryFloatCastFromIntALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Mresult,FromSign,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatCastFromIntINTEL"]),
    row(S::Core, 5843, "ArbitraryFloatCastToIntALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,ToSign,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatCastToIntINTEL"]),
    row(S::Core, 5846, "ArbitraryFloatAddALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb,MResult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatAddINTEL"]),
    row(S::Core, 5847, "ArbitraryFloatSubALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb,Mresult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatSubINTEL"]),
    row(S::Core, 5848, "ArbitraryFloatMulALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb,Mresult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatMulINTEL"]),
    row(S::Core, 5849, "ArbitraryFloatDivALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb,Mresult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatDivINTEL"]),
    row(S::Core, 5850, "ArbitraryFloatGTALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb").aliases(&["ArbitraryFloatGTINTEL"]),
    row(S::Core, 5851, "ArbitraryFloatGEALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb").aliases(&["ArbitraryFloatGEINTEL"]),
    row(S::Core, 5852, "ArbitraryFloatLTALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb").aliases(&["ArbitraryFloatLTINTEL"]),
    row(S::Core, 5853, "ArbitraryFloatLEALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb").aliases(&["ArbitraryFloatLEINTEL"]),
    row(S::Core, 5854, "ArbitraryFloatEQALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb").aliases(&["ArbitraryFloatEQINTEL"]),
    row(S::Core, 5855, "ArbitraryFloatRecipALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatRecipINTEL"]),
    row(S::Core, 5856, "ArbitraryFloatRSqrtALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatRSqrtINTEL"]),
    row(S::Core, 5857, "ArbitraryFloatCbrtALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatCbrtINTEL"]),
    row(S::Core, 5858, "ArbitraryFloatHypotALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb,Mresult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatHypotINTEL"]),
    row(S::Core, 5859, "ArbitraryFloatSqrtALTERA", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy").aliases(&["ArbitraryFloatSqrtINTEL"]),
    row(S::Core, 5860, "ArbitraryFloatLogINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5861, "ArbitraryFloatLog2INTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5862, "ArbitraryFloatLog10INTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5863, "ArbitraryFloatLog1pINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5864, "ArbitraryFloatExpINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5865, "ArbitraryFloatExp2INTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5866, "ArbitraryFloatExp10INTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5867, "ArbitraryFloatExpm1INTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5868, "ArbitraryFloatSinINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5869, "ArbitraryFloatCosINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5870, "ArbitraryFloatSinCosINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5871, "ArbitraryFloatSinPiINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5872, "ArbitraryFloatCosPiINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5873, "ArbitraryFloatASinINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5874, "ArbitraryFloatASinPiINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5875, "ArbitraryFloatACosINTEL", C::Reserved, NOT_CORE).operand_names(",,A,M1,Mout,EnableSubnormals,RoundingMode,RoundingAccuracy"),
    row(S::Core, 5876, "ArbitraryFloatACosPiINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5877, "ArbitraryFloatATanINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5878, "ArbitraryFloatATanPiINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5879, "ArbitraryFloatATan2INTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5880, "ArbitraryFloatPowINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5881, "ArbitraryFloatPowRINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,Mb,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5882, "ArbitraryFloatPowNINTEL", C::Reserved, NOT_CORE).operand_names(",,A,Ma,B,SignOfB,Mresult,Subnormal,Rounding,Accuracy"),
    row(S::Core, 5887, "LoopControlINTEL", C::Reserved, NOT_CORE).operand_names("Loop Control Parameters"),
    row(S::Core, 5911, "AliasDomainDeclINTEL", C::Reserved, NOT_CORE).operand_names(",Name"),
    row(S::Core, 5912, "AliasScopeDeclINTEL", C::Reserved, NOT_CORE).operand_names(",Alias Domain,Name"),
    row(S::Core, 5913, "AliasScopeListDeclINTEL", C::Reserved, NOT_CORE).operand_names(",AliasScope 1"),
    row(S::Core, 5923, "FixedSqrtALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedSqrtINTEL"]),
    row(S::Core, 5924, "FixedRecipALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedRecipINTEL"]),
    row(S::Core, 5925, "FixedRsqrtALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedRsqrtINTEL"]),
    row(S::Core, 5926, "FixedSinALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedSinINTEL"]),
    row(S::Core, 5927, "FixedCosALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedCosINTEL"]),
    row(S::Core, 5928, "FixedSinCosALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedSinCosINTEL"]),
    row(S::Core, 5929, "FixedSinPiALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedSinPiINTEL"]),
    row(S::Core, 5930, "FixedCosPiALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedCosPiINTEL"]),
    row(S::Core, 5931, "FixedSinCosPiALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedSinCosPiINTEL"]),
    row(S::Core, 5932, "FixedLogALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedLogINTEL"]),
    row(S::Core, 5933, "FixedExpALTERA", C::Reserved, NOT_CORE).operand_names(",,Input,S,I,rI,Q,O").aliases(&["FixedExpINTEL"]),
    row(S::Core, 5934, "PtrCastToCrossWorkgroupALTERA", C::Reserved, NOT_CORE).operand_names(",,Pointer").aliases(&["PtrCastToCrossWorkgroupINTEL"]),
    row(S::Core, 5938, "CrossWorkgroupCastToPtrALTERA", C::Reserved, NOT_CORE).operand_names(",,Pointer").aliases(&["CrossWorkgroupCastToPtrINTEL"]),
    row(S::Core, 5946, "ReadPipeBlockingALTERA", C::Reserved, NOT_CORE.capabilities(&[5945])).operand_names("Pipe,Pointer,Packet Size,Packet Alignment").aliases(&["ReadPipeBlockingINTEL"]).beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::Core, 5947, "WritePipeBlockingALTERA", C::Reserved, NOT_CORE.capabilities(&[5945])).operand_names("Pipe,Pointer,Packet Size,Packet Alignment").aliases(&["WritePipeBlockingINTEL"]).beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::Core, 5949, "FPGARegALTERA", C::Reserved, NOT_CORE).operand_names(",,Input").aliases(&["FPGARegINTEL"]),
    row(S::Core, 6016, "RayQueryGetRayTMinKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery"),
    row(S::Core, 6017, "RayQueryGetRayFlagsKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery"),
    row(S::Core, 6018, "RayQueryGetIntersectionTKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6019, "RayQueryGetIntersectionInstanceCustomIndexKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6020, "RayQueryGetIntersectionInstanceIdKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6021, "RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6022, "RayQueryGetIntersectionGeometryIndexKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6023, "RayQueryGetIntersectionPrimitiveIndexKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6024, "RayQueryGetIntersectionBarycentricsKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6025, "RayQueryGetIntersectionFrontFaceKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6026, "RayQueryGetIntersectionCandidateAABBOpaqueKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery"),
    row(S::Core, 6027, "RayQueryGetIntersectionObjectRayDirectionKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6028, "RayQueryGetIntersectionObjectRayOriginKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6029, "RayQueryGetWorldRayDirectionKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery"),
    row(S::Core, 6030, "RayQueryGetWorldRayOriginKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery"),
    row(S::Core, 6031, "RayQueryGetIntersectionObjectToWorldKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6032, "RayQueryGetIntersectionWorldToObjectKHR", C::Reserved, NOT_CORE).operand_names(",,RayQuery,Intersection"),
    row(S::Core, 6035, "AtomicFAddEXT", C::Atomic, NOT_CORE).operand_names(",,Pointer,Memory,Semantics,Value"),
    row(S::Core, 6086, "TypeBufferSurfaceINTEL", C::TypeDeclaration, NOT_CORE).operand_names(",AccessQualifier"),
    row(S::Core, 6090, "TypeStructContinuedINTEL", C::TypeDeclaration, NOT_CORE).operand_names("Member 0 type"),
    row(S::Core, 6091, "ConstantCompositeContinuedINTEL", C::ConstantCreation, NOT_CORE).operand_names("Constituents"),
    row(S::Core, 6092, "SpecConstantCompositeContinuedINTEL", C::ConstantCreation, NOT_CORE).operand_names("Constituents"),
    row(S::Core, 6096, "CompositeConstructContinuedINTEL", C::Composite, NOT_CORE.capabilities(&[6089])).operand_names("Constituents").beyond_rspirv(&[many(K::Id)]),
    row(S::Core, 6116, "ConvertFToBF16INTEL", C::Conversion, NOT_CORE).operand_names(",,Float Value"),
    row(S::Core, 6117, "ConvertBF16ToFINTEL", C::Conversion, NOT_CORE).operand_names(",,BFloat16 Value"),
    row(S::Core, 6142, "ControlBarrierArriveEXT", C::Barrier, NOT_CORE.capabilities(&[6141])).operand_names("Execution,Memory,Semantics").aliases(&["ControlBarrierArriveINTEL"]).beyond_rspirv(&[one(K::ScopeId), one(K::ScopeId), one(K::SemanticsId)]),
    row(S::Core, 6143, "ControlBarrierWaitEXT", C::Barrier, NOT_CORE.capabilities(&[6141])).operand_names("Execution,Memory,Semantics").aliases(&["ControlBarrierWaitINTEL"]).beyond_rspirv(&[one(K::ScopeId), one(K::ScopeId), one(K::SemanticsId)]),
    row(S::Core, 6145, "ArithmeticFenceEXT", C::Miscellaneous, NOT_CORE).operand_names(",,Target"),
    row(S::Core, 6163, "TaskSequenceCreateALTERA", C::Reserved, NOT_CORE).operand_names(",,Function,Pipelined,UseStallEnableClusters,GetCapacity,AsyncCapacity").aliases(&["TaskSequenceCreateINTEL"]),
    row(S::Core, 6164, "TaskSequenceAsyncALTERA", C::Reserved, NOT_CORE).operand_names("Sequence,Arguments").aliases(&["TaskSequenceAsyncINTEL"]),
    row(S::Core, 6165, "TaskSequenceGetALTERA", C::Reserved, NOT_CORE).operand_names(",,Sequence").aliases(&["TaskSequenceGetINTEL"]),
    row(S::Core, 6166, "TaskSequenceReleaseALTERA", C::Reserved, NOT_CORE).operand_names("Sequence").aliases(&["TaskSequenceReleaseINTEL"]),
    row(S::Core, 6199, "TypeTaskSequenceALTERA", C::Reserved, NOT_CORE).aliases(&["TypeTaskSequenceINTEL"]),
    row(S::Core, 6221, "SubgroupBlockPrefetchINTEL", C::Group, NOT_CORE).operand_names("Ptr,NumBytes"),
    row(S::Core, 6231, "Subgroup2DBlockLoadINTEL", C::Group, NOT_CORE).operand_names("Element Size,Block Width,Block Height,Block Count,Src Base Pointer,Memory Width,Memory Height,Memory Pitch,Coordinate,Dst Pointer"),
    row(S::Core, 6232, "Subgroup2DBlockLoadTransformINTEL", C::Group, NOT_CORE).operand_names("Element Size,Block Width,Block Height,Block Count,Src Base Pointer,Memory Width,Memory Height,Memory Pitch,Coordinate,Dst Pointer"),
    row(S::Core, 6233, "Subgroup2DBlockLoadTransposeINTEL", C::Group, NOT_CORE).operand_names("Element Size,Block Width,Block Height,Block Count,Src Base Pointer,Memory Width,Memory Height,Memory Pitch,Coordinate,Dst Pointer"),
    row(S::Core, 6234, "Subgroup2DBlockPrefetchINTEL", C::Group, NOT_CORE).operand_names("Element Size,Block Width,Block Height,Block Count,Src Base Pointer,Memory Width,Memory Height,Memory Pitch,Coordinate"),
    row(S::Core, 6235, "Subgroup2DBlockStoreINTEL", C::Group, NOT_CORE).operand_names("Element Size,Block Width,Block Height,Block Count,Src Pointer,Dst Base Pointer,Memory Width,Memory Height,Memory Pitch,Coordinate"),
    row(S::Core, 6237, "SubgroupMatrixMultiplyAccumulateINTEL", C::Group, NOT_CORE).operand_names(",,K Dim,Matrix A,Matrix B,Matrix C"),
    row(S::Core, 6242, "BitwiseFunctionINTEL", C::Bit, NOT_CORE).operand_names(",,A,B,C,LUTIndex"),
    row(S::Core, 6244, "UntypedVariableLengthArrayINTEL", C::Memory, NOT_CORE).operand_names(",,Element Type,Length"),
    row(S::Core, 6248, "ConditionalExtensionINTEL", C::Extension, NOT_CORE).operand_names("Condition,Name"),
    row(S::Core, 6249, "ConditionalEntryPointINTEL", C::ModeSetting, NOT_CORE).operand_names("Condition,,Entry Point,Name,Interface"),
    row(S::Core, 6250, "ConditionalCapabilityINTEL", C::ModeSetting, NOT_CORE).operand_names("Condition,Capability"),
    row(S::Core, 6251, "SpecConstantTargetINTEL", C::ConstantCreation, NOT_CORE).operand_names(",,Target,Features"),
    row(S::Core, 6252, "SpecConstantArchitectureINTEL", C::ConstantCreation, NOT_CORE).operand_names(",,Category,Family,Opcode,Architecture"),
    row(S::Core, 6253, "SpecConstantCapabilitiesINTEL", C::ConstantCreation, NOT_CORE).operand_names(",,Capabilities"),
    row(S::Core, 6254, "ConditionalCopyObjectINTEL", C::Composite, NOT_CORE).operand_names(",,Condition 0"),
    row(S::Core, 6258, "PredicatedLoadINTEL", C::Memory, NOT_CORE.capabilities(&[6257])).operand_names(",,Pointer,Predicate,Default Value").beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id), one(K::Id), one(K::Id), optional(K::Enum(E::MemoryAccess))]),
    row(S::Core, 6259, "PredicatedStoreINTEL", C::Memory, NOT_CORE.capabilities(&[6257])).operand_names("Pointer,Object,Predicate").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), optional(K::Enum(E::MemoryAccess))]),
    row(S::Core, 6401, "GroupIMulKHR", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 6402, "GroupFMulKHR", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 6403, "GroupBitwiseAndKHR", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 6404, "GroupBitwiseOrKHR", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 6405, "GroupBitwiseXorKHR", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 6406, "GroupLogicalAndKHR", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 6407, "GroupLogicalOrKHR", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 6408, "GroupLogicalXorKHR", C::Group, NOT_CORE).operand_names(",,Execution,Operation,X"),
    row(S::Core, 6426, "RoundFToTF32INTEL", C::Conversion, NOT_CORE).operand_names(",,Float Value"),
    row(S::Core, 6428, "MaskedGatherINTEL", C::Memory, NOT_CORE).operand_names(",,PtrVector,Alignment,Mask,FillEmpty"),
    row(S::Core, 6429, "MaskedScatterINTEL", C::Memory, NOT_CORE).operand_names("InputVector,PtrVector,Alignment,Mask"),
    row(S::Core, 6529, "ConvertHandleToImageINTEL", C::Image, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 6530, "ConvertHandleToSamplerINTEL", C::Image, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 6531, "ConvertHandleToSampledImageINTEL", C::Image, NOT_CORE).operand_names(",,Operand"),
    row(S::Core, 6916, "FDot2MixAcc32VALVE", C::Reserved, NOT_CORE.capabilities(&[6912, 6914])).operand_names(",,Vector 1,Vector 2,Accumulator").beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::Core, 6917, "FDot2MixAcc16VALVE", C::Reserved, NOT_CORE.capabilities(&[6913, 6914])).operand_names(",,Vector 1,Vector 2,Accumulator").beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::Core, 6918, "FDot4MixAcc32VALVE", C::Reserved, NOT_CORE.capabilities(&[6915])).operand_names(",,Vector 1,Vector 2,Accumulator").beyond_rspirv(&[one(K::ResultType), one(K::Result), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ArmExperimentalMl, 0, "CALL", C::Extended, since(0)).operand_names("Opcode,Parameters").beyond_rspirv(&[one(K::Integer), many(K::Id)]),
    row(S::ArmMotionEngine, 0, "MIN_SAD", C::Extended, since(0)).operand_names("kernel_sizes,search_window_sizes,input_strides,window_strides,window_offsets,padding,search_pattern,input0,input1"),
    row(S::ArmMotionEngine, 1, "MIN_SAD_COST", C::Extended, since(0)).operand_names("kernel_sizes,search_window_sizes,input_strides,window_strides,window_offsets,padding,search_pattern,input0,input1"),
    row(S::ArmMotionEngine, 2, "RAW_SAD", C::Extended, since(0)).operand_names("kernel_sizes,search_window_sizes,input_strides,window_strides,window_offsets,padding,input0,input1"),
    row(S::DebugInfo, 0, "DebugInfoNone", C::Extended, since(0)),
    row(S::DebugInfo, 1, "DebugCompilationUnit", C::Extended, since(0)).operand_names("Source,Version,DWARF Version").beyond_rspirv(&[one(K::Id), one(K::Integer), one(K::Integer)]),
    row(S::DebugInfo, 2, "DebugTypeBasic", C::Extended, since(0)).operand_names("Name,Size,Encoding").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Enum(E::DebugInfoDebugBaseTypeAttributeEncoding))]),
    row(S::DebugInfo, 3, "DebugTypePointer", C::Extended, since(0)).operand_names("Base Type,Storage Class,Literal Flags").beyond_rspirv(&[one(K::Id), one(K::Enum(E::StorageClass)), one(K::Enum(E::DebugInfoDebugInfoFlags))]),
    row(S::DebugInfo, 4, "DebugTypeQualifier", C::Extended, since(0)).operand_names("Base Type,Type Qualifier").beyond_rspirv(&[one(K::Id), one(K::Enum(E::DebugInfoDebugTypeQualifier))]),
    row(S::DebugInfo, 5, "DebugTypeArray", C::Extended, since(0)).operand_names("Base Type,Component Counts").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::DebugInfo, 6, "DebugTypeVector", C::Extended, since(0)).operand_names("Base Type,Component Count").beyond_rspirv(&[one(K::Id), one(K::Integer)]),
    row(S::DebugInfo, 7, "DebugTypedef", C::Extended, since(0)).operand_names("Name,Base Type,Source,Line,Column,Parent").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id)]),
    row(S::DebugInfo, 8, "DebugTypeFunction", C::Extended, since(0)).operand_names("Return Type,Paramter Types").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::DebugInfo, 9, "DebugTypeEnum", C::Extended, since(0)).operand_names("Name,Underlying Type,Source,Line,Column,Parent,Size,Flags,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Enum(E::DebugInfoDebugInfoFlags)), many(K::IdAndId)]),
    row(S::DebugInfo, 10, "DebugTypeComposite", C::Extended, since(0)).operand_names("Name,Tag,Source,Line,Column,Parent,Size,Flags,Members").beyond_rspirv(&[one(K::Id), one(K::Enum(E::DebugInfoDebugCompositeType)), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Enum(E::DebugInfoDebugInfoFlags)), many(K::Id)]),
    row(S::DebugInfo, 11, "DebugTypeMember", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Offset,Size,Flags,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Id), one(K::Enum(E::DebugInfoDebugInfoFlags)), optional(K::Id)]),
    row(S::DebugInfo, 12, "DebugTypeInheritance", C::Extended, since(0)).operand_names("Child,Parent,Offset,Size,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Enum(E::DebugInfoDebugInfoFlags))]),
    row(S::DebugInfo, 13, "DebugTypePtrToMember", C::Extended, since(0)).operand_names("Member Type,Parent").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::DebugInfo, 14, "DebugTypeTemplate", C::Extended, since(0)).operand_names("Target,Parameters").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::DebugInfo, 15, "DebugTypeTemplateParameter", C::Extended, since(0)).operand_names("Name,Actual Type,Value,Source,Line,Column").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer)]),
    row(S::DebugInfo, 16, "DebugTypeTemplateTemplateParameter", C::Extended, since(0)).operand_names("Name,Template Name,Source,Line,Column").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer)]),
    row(S::DebugInfo, 17, "DebugTypeTemplateParameterPack", C::Extended, since(0)).operand_names("Name,Source,Line,Column,Template Parameters").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), many(K::Id)]),
    row(S::DebugInfo, 18, "DebugGlobalVariable", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Variable,Flags,Static Member Declaration").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Id), one(K::Enum(E::DebugInfoDebugInfoFlags)), optional(K::Id)]),
    row(S::DebugInfo, 19, "DebugFunctionDeclaration", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Enum(E::DebugInfoDebugInfoFlags))]),
    row(S::DebugInfo, 20, "DebugFunction", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Flags,Scope Line,Function,Declaration").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Enum(E::DebugInfoDebugInfoFlags)), one(K::Integer), one(K::Id), optional(K::Id)]),
    row(S::DebugInfo, 21, "DebugLexicalBlock", C::Extended, since(0)).operand_names("Source,Line,Column,Parent,Name").beyond_rspirv(&[one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), optional(K::Id)]),
    row(S::DebugInfo, 22, "DebugLexicalBlockDiscriminator", C::Extended, since(0)).operand_names("Scope,Discriminator,Parent").beyond_rspirv(&[one(K::Id), one(K::Integer), one(K::Id)]),
    row(S::DebugInfo, 23, "DebugScope", C::Extended, since(0)).operand_names("Scope,Inlined At").beyond_rspirv(&[one(K::Id), optional(K::Id)]),
    row(S::DebugInfo, 24, "DebugNoScope", C::Extended, since(0)),
    row(S::DebugInfo, 25, "DebugInlinedAt", C::Extended, since(0)).operand_names("Line,Scope,Inlined").beyond_rspirv(&[one(K::Integer), one(K::Id), optional(K::Id)]),
    row(S::DebugInfo, 26, "DebugLocalVariable", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Arg Number").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), optional(K::Integer)]),
    row(S::DebugInfo, 27, "DebugInlinedVariable", C::Extended, since(0)).operand_names("Variable,Inlined").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::DebugInfo, 28, "DebugDeclare", C::Extended, since(0)).operand_names("Local Variable,Variable,Expression").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::DebugInfo, 29, "DebugValue", C::Extended, since(0)).operand_names("Value,Expression,Indexes").beyond_rspirv(&[one(K::Id), one(K::Id), many(K::Id)]),
    row(S::DebugInfo, 30, "DebugOperation", C::Extended, since(0)).operand_names("OpCode,Operands ..").beyond_rspirv(&[one(K::Enum(E::DebugInfoDebugOperation)), many(K::Integer)]),
    row(S::DebugInfo, 31, "DebugExpression", C::Extended, since(0)).operand_names("Operands ..").beyond_rspirv(&[many(K::Id)]),
    row(S::DebugInfo, 32, "DebugMacroDef", C::Extended, since(0)).operand_names("Source,Line,Name,Value").beyond_rspirv(&[one(K::Id), one(K::Integer), one(K::Id), optional(K::Id)]),
    row(S::DebugInfo, 33, "DebugMacroUndef", C::Extended, since(0)).operand_names("Source,Line,Macro").beyond_rspirv(&[one(K::Id), one(K::Integer), one(K::Id)]),
    row(S::Glsl, 1, "Round", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 2, "RoundEven", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 3, "Trunc", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 4, "FAbs", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 5, "SAbs", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 6, "FSign", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 7, "SSign", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 8, "Floor", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 9, "Ceil", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 10, "Fract", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 11, "Radians", C::Extended, since(0)).operand_names("degrees"),
    row(S::Glsl, 12, "Degrees", C::Extended, since(0)).operand_names("radians"),
    row(S::Glsl, 13, "Sin", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 14, "Cos", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 15, "Tan", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 16, "Asin", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 17, "Acos", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 18, "Atan", C::Extended, since(0)).operand_names("y_over_x"),
    row(S::Glsl, 19, "Sinh", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 20, "Cosh", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 21, "Tanh", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 22, "Asinh", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 23, "Acosh", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 24, "Atanh", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 25, "Atan2", C::Extended, since(0)).operand_names("y,x"),
    row(S::Glsl, 26, "Pow", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 27, "Exp", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 28, "Log", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 29, "Exp2", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 30, "Log2", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 31, "Sqrt", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 32, "InverseSqrt", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 33, "Determinant", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 34, "MatrixInverse", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 35, "Modf", C::Extended, since(0)).operand_names("x,i"),
    row(S::Glsl, 36, "ModfStruct", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 37, "FMin", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 38, "UMin", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 39, "SMin", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 40, "FMax", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 41, "UMax", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 42, "SMax", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 43, "FClamp", C::Extended, since(0)).operand_names("x,minVal,maxVal"),
    row(S::Glsl, 44, "UClamp", C::Extended, since(0)).operand_names("x,minVal,maxVal"),
    row(S::Glsl, 45, "SClamp", C::Extended, since(0)).operand_names("x,minVal,maxVal"),
    row(S::Glsl, 46, "FMix", C::Extended, since(0)).operand_names("x,y,a"),
    row(S::Glsl, 47, "IMix", C::Extended, since(0)).operand_names("x,y,a"),
    row(S::Glsl, 48, "Step", C::Extended, since(0)).operand_names("edge,x"),
    row(S::Glsl, 49, "SmoothStep", C::Extended, since(0)).operand_names("edge0,edge1,x"),
    row(S::Glsl, 50, "Fma", C::Extended, since(0)).operand_names("a,b,c"),
    row(S::Glsl, 51, "Frexp", C::Extended, since(0)).operand_names("x,exp"),
    row(S::Glsl, 52, "FrexpStruct", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 53, "Ldexp", C::Extended, since(0)).operand_names("x,exp"),
    row(S::Glsl, 54, "PackSnorm4x8", C::Extended, since(0)).operand_names("v"),
    row(S::Glsl, 55, "PackUnorm4x8", C::Extended, since(0)).operand_names("v"),
    row(S::Glsl, 56, "PackSnorm2x16", C::Extended, since(0)).operand_names("v"),
    row(S::Glsl, 57, "PackUnorm2x16", C::Extended, since(0)).operand_names("v"),
    row(S::Glsl, 58, "PackHalf2x16", C::Extended, since(0)).operand_names("v"),
    row(S::Glsl, 59, "PackDouble2x32", C::Extended, since(0)).operand_names("v"),
    row(S::Glsl, 60, "UnpackSnorm2x16", C::Extended, since(0)).operand_names("p"),
    row(S::Glsl, 61, "UnpackUnorm2x16", C::Extended, since(0)).operand_names("p"),
    row(S::Glsl, 62, "UnpackHalf2x16", C::Extended, since(0)).operand_names("v"),
    row(S::Glsl, 63, "UnpackSnorm4x8", C::Extended, since(0)).operand_names("p"),
    row(S::Glsl, 64, "UnpackUnorm4x8", C::Extended, since(0)).operand_names("p"),
    row(S::Glsl, 65, "UnpackDouble2x32", C::Extended, since(0)).operand_names("v"),
    row(S::Glsl, 66, "Length", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 67, "Distance", C::Extended, since(0)).operand_names("p0,p1"),
    row(S::Glsl, 68, "Cross", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 69, "Normalize", C::Extended, since(0)).operand_names("x"),
    row(S::Glsl, 70, "FaceForward", C::Extended, since(0)).operand_names("N,I,Nref"),
    row(S::Glsl, 71, "Reflect", C::Extended, since(0)).operand_names("I,N"),
    row(S::Glsl, 72, "Refract", C::Extended, since(0)).operand_names("I,N,eta"),
    row(S::Glsl, 73, "FindILsb", C::Extended, since(0)).operand_names("Value"),
    row(S::Glsl, 74, "FindSMsb", C::Extended, since(0)).operand_names("Value"),
    row(S::Glsl, 75, "FindUMsb", C::Extended, since(0)).operand_names("Value"),
    row(S::Glsl, 76, "InterpolateAtCentroid", C::Extended, since(0)).operand_names("interpolant"),
    row(S::Glsl, 77, "InterpolateAtSample", C::Extended, since(0)).operand_names("interpolant,sample"),
    row(S::Glsl, 78, "InterpolateAtOffset", C::Extended, since(0)).operand_names("interpolant,offset"),
    row(S::Glsl, 79, "NMin", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 80, "NMax", C::Extended, since(0)).operand_names("x,y"),
    row(S::Glsl, 81, "NClamp", C::Extended, since(0)).operand_names("x,minVal,maxVal"),
    row(S::ClspvReflection, 1, "Kernel", C::Extended, since(0)).operand_names("Kernel,Name,NumArguments,Flags,Attributes").beyond_rspirv(&[one(K::Id), one(K::Id), optional(K::Id), optional(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 2, "ArgumentInfo", C::Extended, since(0)).operand_names("Name,Type Name,Address Qualifier,Access Qualifier,Type Qualifier").beyond_rspirv(&[one(K::Id), optional(K::Id), optional(K::Id), optional(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 3, "ArgumentStorageBuffer", C::Extended, since(0)).operand_names("Decl,Ordinal,DescriptorSet,Binding,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 4, "ArgumentUniform", C::Extended, since(0)).operand_names("Decl,Ordinal,DescriptorSet,Binding,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 5, "ArgumentPodStorageBuffer", C::Extended, since(0)).operand_names("Decl,Ordinal,DescriptorSet,Binding,Offset,Size,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 6, "ArgumentPodUniform", C::Extended, since(0)).operand_names("Decl,Ordinal,DescriptorSet,Binding,Offset,Size,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 7, "ArgumentPodPushConstant", C::Extended, since(0)).operand_names("Decl,Ordinal,Offset,Size,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 8, "ArgumentSampledImage", C::Extended, since(0)).operand_names("Decl,Ordinal,DescriptorSet,Binding,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 9, "ArgumentStorageImage", C::Extended, since(0)).operand_names("Decl,Ordinal,DescriptorSet,Binding,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 10, "ArgumentSampler", C::Extended, since(0)).operand_names("Decl,Ordinal,DescriptorSet,Binding,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 11, "ArgumentWorkgroup", C::Extended, since(0)).operand_names("Decl,Ordinal,SpecId,ElemSize,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 12, "SpecConstantWorkgroupSize", C::Extended, since(0)).operand_names("X,Y,Z").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 13, "SpecConstantGlobalOffset", C::Extended, since(0)).operand_names("X,Y,Z").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 14, "SpecConstantWorkDim", C::Extended, since(0)).operand_names("Dim").beyond_rspirv(&[one(K::Id)]),
    row(S::ClspvReflection, 15, "PushConstantGlobalOffset", C::Extended, since(0)).operand_names("Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 16, "PushConstantEnqueuedLocalSize", C::Extended, since(0)).operand_names("Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 17, "PushConstantGlobalSize", C::Extended, since(0)).operand_names("Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 18, "PushConstantRegionOffset", C::Extended, since(0)).operand_names("Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 19, "PushConstantNumWorkgroups", C::Extended, since(0)).operand_names("Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 20, "PushConstantRegionGroupOffset", C::Extended, since(0)).operand_names("Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 21, "ConstantDataStorageBuffer", C::Extended, since(0)).operand_names("DescriptorSet,Binding,Data").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 22, "ConstantDataUniform", C::Extended, since(0)).operand_names("DescriptorSet,Binding,Data").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 23, "LiteralSampler", C::Extended, since(0)).operand_names("DescriptorSet,Binding,Mask").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 24, "PropertyRequiredWorkgroupSize", C::Extended, since(0)).operand_names("Kernel,X,Y,Z").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 25, "SpecConstantSubgroupMaxSize", C::Extended, since(0)).operand_names("Size").beyond_rspirv(&[one(K::Id)]),
    row(S::ClspvReflection, 26, "ArgumentPointerPushConstant", C::Extended, since(0)).operand_names("Kernel,Ordinal,Offset,Size,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 27, "ArgumentPointerUniform", C::Extended, since(0)).operand_names("Kernel,Ordinal,DescriptorSet,Binding,Offset,Size,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 28, "ProgramScopeVariablesStorageBuffer", C::Extended, since(0)).operand_names("DescriptorSet,Binding,Data").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 29, "ProgramScopeVariablePointerRelocation", C::Extended, since(0)).operand_names("ObjectOffset,PointerOffset,PointerSize").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 30, "ImageArgumentInfoChannelOrderPushConstant", C::Extended, since(0)).operand_names("Kernel,Ordinal,Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 31, "ImageArgumentInfoChannelDataTypePushConstant", C::Extended, since(0)).operand_names("Kernel,Ordinal,Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 32, "ImageArgumentInfoChannelOrderUniform", C::Extended, since(0)).operand_names("Kernel,Ordinal,DescriptorSet,Binding,Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 33, "ImageArgumentInfoChannelDataTypeUniform", C::Extended, since(0)).operand_names("Kernel,Ordinal,DescriptorSet,Binding,Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 34, "ArgumentStorageTexelBuffer", C::Extended, since(0)).operand_names("Decl,Ordinal,DescriptorSet,Binding,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 35, "ArgumentUniformTexelBuffer", C::Extended, since(0)).operand_names("Decl,Ordinal,DescriptorSet,Binding,ArgInfo").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ClspvReflection, 36, "ConstantDataPointerPushConstant", C::Extended, since(0)).operand_names("Offset,Size,Data").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 37, "ProgramScopeVariablePointerPushConstant", C::Extended, since(0)).operand_names("Offset,Size,Data").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 38, "PrintfInfo", C::Extended, since(0)).operand_names("PrintfID,FormatString,ArgumentSizes").beyond_rspirv(&[one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ClspvReflection, 39, "PrintfBufferStorageBuffer", C::Extended, since(0)).operand_names("DescriptorSet,Binding,BufferSize").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 40, "PrintfBufferPointerPushConstant", C::Extended, since(0)).operand_names("Offset,Size,BufferSize").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 41, "NormalizedSamplerMaskPushConstant", C::Extended, since(0)).operand_names("Kernel,Ordinal,Offset,Size").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ClspvReflection, 42, "WorkgroupVariableSize", C::Extended, since(0)).operand_names("Variable,Size").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::DebugBreak, 1, "DebugBreak", C::Extended, since(0)),
    row(S::DebugPrintf, 1, "DebugPrintf", C::Extended, since(0)).operand_names("Format"),
    row(S::GraphDebugInfo, 1, "DebugGraph", C::Extended, since(0)).operand_names("Graph,Name").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::GraphDebugInfo, 2, "DebugOperation", C::Extended, since(0)).operand_names("DebugGraph,Name,Instructions").beyond_rspirv(&[one(K::Id), one(K::Id), many(K::Id)]),
    row(S::GraphDebugInfo, 3, "DebugTensor", C::Extended, since(0)).operand_names("Tensor,Name,Index").beyond_rspirv(&[one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 0, "DebugInfoNone", C::Extended, since(0)),
    row(S::ShaderDebugInfo100, 1, "DebugCompilationUnit", C::Extended, since(0)).operand_names("Version,DWARF Version,Source,Language").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 2, "DebugTypeBasic", C::Extended, since(0)).operand_names("Name,Size,Encoding,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 3, "DebugTypePointer", C::Extended, since(0)).operand_names("Base Type,Storage Class,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 4, "DebugTypeQualifier", C::Extended, since(0)).operand_names("Base Type,Type Qualifier").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 5, "DebugTypeArray", C::Extended, since(0)).operand_names("Base Type,Component Counts").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo100, 6, "DebugTypeVector", C::Extended, since(0)).operand_names("Base Type,Component Count").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 7, "DebugTypedef", C::Extended, since(0)).operand_names("Name,Base Type,Source,Line,Column,Parent").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 8, "DebugTypeFunction", C::Extended, since(0)).operand_names("Flags,Return Type,Parameter Types").beyond_rspirv(&[one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo100, 9, "DebugTypeEnum", C::Extended, since(0)).operand_names("Name,Underlying Type,Source,Line,Column,Parent,Size,Flags,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), many(K::IdAndId)]),
    row(S::ShaderDebugInfo100, 10, "DebugTypeComposite", C::Extended, since(0)).operand_names("Name,Tag,Source,Line,Column,Parent,Linkage Name,Size,Flags,Members").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo100, 11, "DebugTypeMember", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Offset,Size,Flags,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 12, "DebugTypeInheritance", C::Extended, since(0)).operand_names("Parent,Offset,Size,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 13, "DebugTypePtrToMember", C::Extended, since(0)).operand_names("Member Type,Parent").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 14, "DebugTypeTemplate", C::Extended, since(0)).operand_names("Target,Parameters").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo100, 15, "DebugTypeTemplateParameter", C::Extended, since(0)).operand_names("Name,Actual Type,Value,Source,Line,Column").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 16, "DebugTypeTemplateTemplateParameter", C::Extended, since(0)).operand_names("Name,Template Name,Source,Line,Column").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 17, "DebugTypeTemplateParameterPack", C::Extended, since(0)).operand_names("Name,Source,Line,Column,Template Parameters").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo100, 18, "DebugGlobalVariable", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Variable,Flags,Static Member Declaration").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 19, "DebugFunctionDeclaration", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 20, "DebugFunction", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Flags,Scope Line,Declaration").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 21, "DebugLexicalBlock", C::Extended, since(0)).operand_names("Source,Line,Column,Parent,Name").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 22, "DebugLexicalBlockDiscriminator", C::Extended, since(0)).operand_names("Source,Discriminator,Parent").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 23, "DebugScope", C::Extended, since(0)).operand_names("Scope,Inlined At").beyond_rspirv(&[one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 24, "DebugNoScope", C::Extended, since(0)),
    row(S::ShaderDebugInfo100, 25, "DebugInlinedAt", C::Extended, since(0)).operand_names("Line,Scope,Inlined").beyond_rspirv(&[one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 26, "DebugLocalVariable", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Flags,Arg Number").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 27, "DebugInlinedVariable", C::Extended, since(0)).operand_names("Variable,Inlined").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 28, "DebugDeclare", C::Extended, since(0)).operand_names("Local Variable,Variable,Expression,Indexes").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo100, 29, "DebugValue", C::Extended, since(0)).operand_names("Local Variable,Value,Expression,Indexes").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo100, 30, "DebugOperation", C::Extended, since(0)).operand_names("OpCode,Operands ..").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo100, 31, "DebugExpression", C::Extended, since(0)).operand_names("Operands ..").beyond_rspirv(&[many(K::Id)]),
    row(S::ShaderDebugInfo100, 32, "DebugMacroDef", C::Extended, since(0)).operand_names("Source,Line,Name,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 33, "DebugMacroUndef", C::Extended, since(0)).operand_names("Source,Line,Macro").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 34, "DebugImportedEntity", C::Extended, since(0)).operand_names("Name,Tag,Source,Entity,Line,Column,Parent").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 35, "DebugSource", C::Extended, since(0)).operand_names("File,Text").beyond_rspirv(&[one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo100, 101, "DebugFunctionDefinition", C::Extended, since(0)).operand_names("Function,Definition").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 102, "DebugSourceContinued", C::Extended, since(0)).operand_names("Text").beyond_rspirv(&[one(K::Id)]),
    row(S::ShaderDebugInfo100, 103, "DebugLine", C::Extended, since(0)).operand_names("Source,Line Start,Line End,Column Start,Column End").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 104, "DebugNoLine", C::Extended, since(0)),
    row(S::ShaderDebugInfo100, 105, "DebugBuildIdentifier", C::Extended, since(0)).operand_names("Identifier,Flags").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 106, "DebugStoragePath", C::Extended, since(0)).operand_names("Path").beyond_rspirv(&[one(K::Id)]),
    row(S::ShaderDebugInfo100, 107, "DebugEntryPoint", C::Extended, since(0)).operand_names("Entry Point,Compilation Unit,Compiler Signature,Command-line Arguments").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo100, 108, "DebugTypeMatrix", C::Extended, since(0)).operand_names("Vector Type,Vector Count,Column Major").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 0, "DebugInfoNone", C::Extended, since(0)).beyond_rspirv(&[]),
    row(S::ShaderDebugInfo, 1, "DebugCompilationUnit", C::Extended, since(0)).operand_names("Version,DWARF Version,Source,Language").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 2, "DebugTypeBasic", C::Extended, since(0)).operand_names("Name,Size,Encoding,Flags,FPEncoding").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 3, "DebugTypePointer", C::Extended, since(0)).operand_names("Base Type,Storage Class,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 4, "DebugTypeQualifier", C::Extended, since(0)).operand_names("Base Type,Type Qualifier").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 5, "DebugTypeArray", C::Extended, since(0)).operand_names("Base Type,Component Counts").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo, 6, "DebugTypeVector", C::Extended, since(0)).operand_names("Base Type,Component Count").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 7, "DebugTypedef", C::Extended, since(0)).operand_names("Name,Base Type,Source,Line,Column,Parent").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 8, "DebugTypeFunction", C::Extended, since(0)).operand_names("Flags,Return Type,Parameter Types").beyond_rspirv(&[one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo, 9, "DebugTypeEnum", C::Extended, since(0)).operand_names("Name,Underlying Type,Source,Line,Column,Parent,Size,Flags,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), many(K::IdAndId)]),
    row(S::ShaderDebugInfo, 10, "DebugTypeComposite", C::Extended, since(0)).operand_names("Name,Tag,Source,Line,Column,Parent,Linkage Name,Size,Flags,Members").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo, 11, "DebugTypeMember", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Offset,Size,Flags,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 12, "DebugTypeInheritance", C::Extended, since(0)).operand_names("Parent,Offset,Size,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 13, "DebugTypePtrToMember", C::Extended, since(0)).operand_names("Member Type,Parent").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 14, "DebugTypeTemplate", C::Extended, since(0)).operand_names("Target,Parameters").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo, 15, "DebugTypeTemplateParameter", C::Extended, since(0)).operand_names("Name,Actual Type,Value,Source,Line,Column").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 16, "DebugTypeTemplateTemplateParameter", C::Extended, since(0)).operand_names("Name,Template Name,Source,Line,Column").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 17, "DebugTypeTemplateParameterPack", C::Extended, since(0)).operand_names("Name,Source,Line,Column,Template Parameters").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo, 18, "DebugGlobalVariable", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Variable,Flags,Static Member Declaration").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 19, "DebugFunctionDeclaration", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 20, "DebugFunction", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Flags,Scope Line,Declaration").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 21, "DebugLexicalBlock", C::Extended, since(0)).operand_names("Source,Line,Column,Parent,Name").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 22, "DebugLexicalBlockDiscriminator", C::Extended, since(0)).operand_names("Source,Discriminator,Parent").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 23, "DebugScope", C::Extended, since(0)).operand_names("Scope,Inlined At").beyond_rspirv(&[one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 24, "DebugNoScope", C::Extended, since(0)).beyond_rspirv(&[]),
    row(S::ShaderDebugInfo, 25, "DebugInlinedAt", C::Extended, since(0)).operand_names("Line,Scope,Inlined").beyond_rspirv(&[one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 26, "DebugLocalVariable", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Flags,Arg Number").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 27, "DebugInlinedVariable", C::Extended, since(0)).operand_names("Variable,Inlined").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 28, "DebugDeclare", C::Extended, since(0)).operand_names("Local Variable,Variable,Expression,Indexes").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo, 29, "DebugValue", C::Extended, since(0)).operand_names("Local Variable,Value,Expression,Indexes").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo, 30, "DebugOperation", C::Extended, since(0)).operand_names("OpCode,Operands ..").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::ShaderDebugInfo, 31, "DebugExpression", C::Extended, since(0)).operand_names("Operands ..").beyond_rspirv(&[many(K::Id)]),
    row(S::ShaderDebugInfo, 32, "DebugMacroDef", C::Extended, since(0)).operand_names("Source,Line,Name,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 33, "DebugMacroUndef", C::Extended, since(0)).operand_names("Source,Line,Macro").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 34, "DebugImportedEntity", C::Extended, since(0)).operand_names("Name,Tag,Source,Entity,Line,Column,Parent").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 35, "DebugSource", C::Extended, since(0)).operand_names("File,Text").beyond_rspirv(&[one(K::Id), optional(K::Id)]),
    row(S::ShaderDebugInfo, 101, "DebugFunctionDefinition", C::Extended, since(0)).operand_names("Function,Definition").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 102, "DebugSourceContinued", C::Extended, since(0)).operand_names("Text").beyond_rspirv(&[one(K::Id)]),
    row(S::ShaderDebugInfo, 103, "DebugLine", C::Extended, since(0)).operand_names("Source,Line Start,Line End,Column Start,Column End").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 104, "DebugNoLine", C::Extended, since(0)).beyond_rspirv(&[]),
    row(S::ShaderDebugInfo, 105, "DebugBuildIdentifier", C::Extended, since(0)).operand_names("Identifier,Flags").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 106, "DebugStoragePath", C::Extended, since(0)).operand_names("Path").beyond_rspirv(&[one(K::Id)]),
    row(S::ShaderDebugInfo, 107, "DebugEntryPoint", C::Extended, since(0)).operand_names("Entry Point,Compilation Unit,Compiler Signature,Command-line Arguments").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 108, "DebugTypeMatrix", C::Extended, since(0)).operand_names("Vector Type,Vector Count,Column Major").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 109, "DebugTypeVectorIdEXT", C::Extended, since(0)).operand_names("Component Type,Component Count").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::ShaderDebugInfo, 110, "DebugTypeCooperativeMatrixKHR", C::Extended, since(0)).operand_names("Component Type,Scope,Rows,Columns,Use").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Id)]),
    row(S::VkspReflection, 1, "Configuration", C::Extended, since(0)).operand_names("enabledExtensionNames,specializationInfoDataSize,specializationInfoData,shaderName,EntryPoint,groupCountX,groupCountY,groupCountZ,dispatchId"),
    row(S::VkspReflection, 2, "StartCounter", C::Extended, since(0)).operand_names("name"),
    row(S::VkspReflection, 3, "StopCounter", C::Extended, since(0)).operand_names("counter"),
    row(S::VkspReflection, 4, "PushConstants", C::Extended, since(0)).operand_names("offset,size,pValues,stageFlags"),
    row(S::VkspReflection, 5, "SpecializationMapEntry", C::Extended, since(0)).operand_names("constantID,offset,size"),
    row(S::VkspReflection, 6, "DescriptorSetBuffer", C::Extended, since(0)).operand_names("ds,binding,type,flags,queueFamilyIndexCount,sharingMode,size,usage,range,offset,memorySize,memoryType,bindOffset,viewFlags,viewFormat"),
    row(S::VkspReflection, 7, "DescriptorSetImage", C::Extended, since(0)).operand_names("ds,binding,type,imageLayout,imageFlags,imageType,imageformat,width,height,depth,mipLevels,arrayLayers,samples,tiling,usage,sharingMode,queueFamilyIndexCount,initialLayout,aspectMask,baseMipLevel,levelCount,baseArrayLayer,layerCount,viewFlags,viewType,viewFormat,component_a,component_b,component_g,component_r,memorySize,memoryType,bindOffset"),
    row(S::VkspReflection, 8, "DescriptorSetSampler", C::Extended, since(0)).operand_names("ds,binding,type,flags,magFilter,minFilter,mipmapMode,addressModeU,addressModeV,addressModeW,mipLodBias,anisotropyEnable,maxAnisotropy,compareEnable,compareOp,minLod,maxLod,borderColor,unnormalizedCoordinates"),
    row(S::OpenClDebugInfo, 0, "DebugInfoNone", C::Extended, since(0)),
    row(S::OpenClDebugInfo, 1, "DebugCompilationUnit", C::Extended, since(0)).operand_names("Version,DWARF Version,Source,Language").beyond_rspirv(&[one(K::Integer), one(K::Integer), one(K::Id), one(K::Enum(E::SourceLanguage))]),
    row(S::OpenClDebugInfo, 2, "DebugTypeBasic", C::Extended, since(0)).operand_names("Name,Size,Encoding").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugBaseTypeAttributeEncoding))]),
    row(S::OpenClDebugInfo, 3, "DebugTypePointer", C::Extended, since(0)).operand_names("Base Type,Storage Class,Flags").beyond_rspirv(&[one(K::Id), one(K::Enum(E::StorageClass)), one(K::Enum(E::OpenClDebugInfoDebugInfoFlags))]),
    row(S::OpenClDebugInfo, 4, "DebugTypeQualifier", C::Extended, since(0)).operand_names("Base Type,Type Qualifier").beyond_rspirv(&[one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugTypeQualifier))]),
    row(S::OpenClDebugInfo, 5, "DebugTypeArray", C::Extended, since(0)).operand_names("Base Type,Component Counts").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::OpenClDebugInfo, 6, "DebugTypeVector", C::Extended, since(0)).operand_names("Base Type,Component Count").beyond_rspirv(&[one(K::Id), one(K::Integer)]),
    row(S::OpenClDebugInfo, 7, "DebugTypedef", C::Extended, since(0)).operand_names("Name,Base Type,Source,Line,Column,Parent").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id)]),
    row(S::OpenClDebugInfo, 8, "DebugTypeFunction", C::Extended, since(0)).operand_names("Flags,Return Type,Parameter Types").beyond_rspirv(&[one(K::Enum(E::OpenClDebugInfoDebugInfoFlags)), one(K::Id), many(K::Id)]),
    row(S::OpenClDebugInfo, 9, "DebugTypeEnum", C::Extended, since(0)).operand_names("Name,Underlying Type,Source,Line,Column,Parent,Size,Flags,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugInfoFlags)), many(K::IdAndId)]),
    row(S::OpenClDebugInfo, 10, "DebugTypeComposite", C::Extended, since(0)).operand_names("Name,Tag,Source,Line,Column,Parent,Linkage Name,Size,Flags,Members").beyond_rspirv(&[one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugCompositeType)), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugInfoFlags)), many(K::Id)]),
    row(S::OpenClDebugInfo, 11, "DebugTypeMember", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Offset,Size,Flags,Value").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugInfoFlags)), optional(K::Id)]),
    row(S::OpenClDebugInfo, 12, "DebugTypeInheritance", C::Extended, since(0)).operand_names("Child,Parent,Offset,Size,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugInfoFlags))]),
    row(S::OpenClDebugInfo, 13, "DebugTypePtrToMember", C::Extended, since(0)).operand_names("Member Type,Parent").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::OpenClDebugInfo, 14, "DebugTypeTemplate", C::Extended, since(0)).operand_names("Target,Parameters").beyond_rspirv(&[one(K::Id), many(K::Id)]),
    row(S::OpenClDebugInfo, 15, "DebugTypeTemplateParameter", C::Extended, since(0)).operand_names("Name,Actual Type,Value,Source,Line,Column").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer)]),
    row(S::OpenClDebugInfo, 16, "DebugTypeTemplateTemplateParameter", C::Extended, since(0)).operand_names("Name,Template Name,Source,Line,Column").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer)]),
    row(S::OpenClDebugInfo, 17, "DebugTypeTemplateParameterPack", C::Extended, since(0)).operand_names("Name,Source,Line,Column,Template Parameters").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), many(K::Id)]),
    row(S::OpenClDebugInfo, 18, "DebugGlobalVariable", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Variable,Flags,Static Member Declaration").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugInfoFlags)), optional(K::Id)]),
    row(S::OpenClDebugInfo, 19, "DebugFunctionDeclaration", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Flags").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugInfoFlags))]),
    row(S::OpenClDebugInfo, 20, "DebugFunction", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Linkage Name,Flags,Scope Line,Function,Declaration").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugInfoFlags)), one(K::Integer), one(K::Id), optional(K::Id)]),
    row(S::OpenClDebugInfo, 21, "DebugLexicalBlock", C::Extended, since(0)).operand_names("Source,Line,Column,Parent,Name").beyond_rspirv(&[one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), optional(K::Id)]),
    row(S::OpenClDebugInfo, 22, "DebugLexicalBlockDiscriminator", C::Extended, since(0)).operand_names("Source,Discriminator,Parent").beyond_rspirv(&[one(K::Id), one(K::Integer), one(K::Id)]),
    row(S::OpenClDebugInfo, 23, "DebugScope", C::Extended, since(0)).operand_names("Scope,Inlined At").beyond_rspirv(&[one(K::Id), optional(K::Id)]),
    row(S::OpenClDebugInfo, 24, "DebugNoScope", C::Extended, since(0)),
    row(S::OpenClDebugInfo, 25, "DebugInlinedAt", C::Extended, since(0)).operand_names("Line,Scope,Inlined").beyond_rspirv(&[one(K::Integer), one(K::Id), optional(K::Id)]),
    row(S::OpenClDebugInfo, 26, "DebugLocalVariable", C::Extended, since(0)).operand_names("Name,Type,Source,Line,Column,Parent,Flags,Arg Number").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugInfoFlags)), optional(K::Integer)]),
    row(S::OpenClDebugInfo, 27, "DebugInlinedVariable", C::Extended, since(0)).operand_names("Variable,Inlined").beyond_rspirv(&[one(K::Id), one(K::Id)]),
    row(S::OpenClDebugInfo, 28, "DebugDeclare", C::Extended, since(0)).operand_names("Local Variable,Variable,Expression").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id)]),
    row(S::OpenClDebugInfo, 29, "DebugValue", C::Extended, since(0)).operand_names("Local Variable,Value,Expression,Indexes").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), many(K::Id)]),
    row(S::OpenClDebugInfo, 30, "DebugOperation", C::Extended, since(0)).operand_names("OpCode,Operands ..").beyond_rspirv(&[one(K::Enum(E::OpenClDebugInfoDebugOperation)), many(K::Integer)]),
    row(S::OpenClDebugInfo, 31, "DebugExpression", C::Extended, since(0)).operand_names("Operands ..").beyond_rspirv(&[many(K::Id)]),
    row(S::OpenClDebugInfo, 32, "DebugMacroDef", C::Extended, since(0)).operand_names("Source,Line,Name,Value").beyond_rspirv(&[one(K::Id), one(K::Integer), one(K::Id), optional(K::Id)]),
    row(S::OpenClDebugInfo, 33, "DebugMacroUndef", C::Extended, since(0)).operand_names("Source,Line,Macro").beyond_rspirv(&[one(K::Id), one(K::Integer), one(K::Id)]),
    row(S::OpenClDebugInfo, 34, "DebugImportedEntity", C::Extended, since(0)).operand_names("Name,Tag,Source,Entity,Line,Column,Parent").beyond_rspirv(&[one(K::Id), one(K::Enum(E::OpenClDebugInfoDebugImportedEntity)), one(K::Id), one(K::Id), one(K::Integer), one(K::Integer), one(K::Id)]),
    row(S::OpenClDebugInfo, 35, "DebugSource", C::Extended, since(0)).operand_names("File,Text").beyond_rspirv(&[one(K::Id), optional(K::Id)]),
    row(S::OpenClDebugInfo, 36, "DebugModuleINTEL", C::Extended, since(0).capabilities(&[6114])).operand_names("Name,Source,Parent,Line,ConfigurationMacros,IncludePath,APINotesFile,IsDeclaration").beyond_rspirv(&[one(K::Id), one(K::Id), one(K::Id), one(K::Integer), one(K::Id), one(K::Id), one(K::Id), one(K::Integer)]),
    row(S::OpenCl, 0, "acos", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 1, "acosh", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 2, "acospi", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 3, "asin", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 4, "asinh", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 5, "asinpi", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 6, "atan", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 7, "atan2", C::Extended, since(0)).operand_names("y,x"),
    row(S::OpenCl, 8, "atanh", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 9, "atanpi", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 10, "atan2pi", C::Extended, since(0)).operand_names("y,x"),
    row(S::OpenCl, 11, "cbrt", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 12, "ceil", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 13, "copysign", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 14, "cos", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 15, "cosh", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 16, "cospi", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 17, "erfc", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 18, "erf", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 19, "exp", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 20, "exp2", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 21, "exp10", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 22, "expm1", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 23, "fabs", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 24, "fdim", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 25, "floor", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 26, "fma", C::Extended, since(0)).operand_names("a,b,c"),
    row(S::OpenCl, 27, "fmax", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 28, "fmin", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 29, "fmod", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 30, "fract", C::Extended, since(0)).operand_names("x,ptr"),
    row(S::OpenCl, 31, "frexp", C::Extended, since(0)).operand_names("x,exp"),
    row(S::OpenCl, 32, "hypot", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 33, "ilogb", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 34, "ldexp", C::Extended, since(0)).operand_names("x,k"),
    row(S::OpenCl, 35, "lgamma", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 36, "lgamma_r", C::Extended, since(0)).operand_names("x,signp"),
    row(S::OpenCl, 37, "log", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 38, "log2", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 39, "log10", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 40, "log1p", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 41, "logb", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 42, "mad", C::Extended, since(0)).operand_names("a,b,c"),
    row(S::OpenCl, 43, "maxmag", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 44, "minmag", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 45, "modf", C::Extended, since(0)).operand_names("x,iptr"),
    row(S::OpenCl, 46, "nan", C::Extended, since(0)).operand_names("nancode"),
    row(S::OpenCl, 47, "nextafter", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 48, "pow", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 49, "pown", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 50, "powr", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 51, "remainder", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 52, "remquo", C::Extended, since(0)).operand_names("x,y,quo"),
    row(S::OpenCl, 53, "rint", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 54, "rootn", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 55, "round", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 56, "rsqrt", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 57, "sin", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 58, "sincos", C::Extended, since(0)).operand_names("x,cosval"),
    row(S::OpenCl, 59, "sinh", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 60, "sinpi", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 61, "sqrt", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 62, "tan", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 63, "tanh", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 64, "tanpi", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 65, "tgamma", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 66, "trunc", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 67, "half_cos", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 68, "half_divide", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 69, "half_exp", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 70, "half_exp2", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 71, "half_exp10", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 72, "half_log", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 73, "half_log2", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 74, "half_log10", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 75, "half_powr", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 76, "half_recip", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 77, "half_rsqrt", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 78, "half_sin", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 79, "half_sqrt", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 80, "half_tan", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 81, "native_cos", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 82, "native_divide", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 83, "native_exp", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 84, "native_exp2", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 85, "native_exp10", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 86, "native_log", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 87, "native_log2", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 88, "native_log10", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 89, "native_powr", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 90, "native_recip", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 91, "native_rsqrt", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 92, "native_sin", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 93, "native_sqrt", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 94, "native_tan", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 95, "fclamp", C::Extended, since(0)).operand_names("x,minval,maxval"),
    row(S::OpenCl, 96, "degrees", C::Extended, since(0)).operand_names("radians"),
    row(S::OpenCl, 97, "fmax_common", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 98, "fmin_common", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 99, "mix", C::Extended, since(0)).operand_names("x,y,a"),
    row(S::OpenCl, 100, "radians", C::Extended, since(0)).operand_names("degrees"),
    row(S::OpenCl, 101, "step", C::Extended, since(0)).operand_names("edge,x"),
    row(S::OpenCl, 102, "smoothstep", C::Extended, since(0)).operand_names("edge0,edge1,x"),
    row(S::OpenCl, 103, "sign", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 104, "cross", C::Extended, since(0)).operand_names("p0,p1"),
    row(S::OpenCl, 105, "distance", C::Extended, since(0)).operand_names("p0,p1"),
    row(S::OpenCl, 106, "length", C::Extended, since(0)).operand_names("p"),
    row(S::OpenCl, 107, "normalize", C::Extended, since(0)).operand_names("p"),
    row(S::OpenCl, 108, "fast_distance", C::Extended, since(0)).operand_names("p0,p1"),
    row(S::OpenCl, 109, "fast_length", C::Extended, since(0)).operand_names("p"),
    row(S::OpenCl, 110, "fast_normalize", C::Extended, since(0)).operand_names("p"),
    row(S::OpenCl, 141, "s_abs", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 142, "s_abs_diff", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 143, "s_add_sat", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 144, "u_add_sat", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 145, "s_hadd", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 146, "u_hadd", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 147, "s_rhadd", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 148, "u_rhadd", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 149, "s_clamp", C::Extended, since(0)).operand_names("x,minval,maxval"),
    row(S::OpenCl, 150, "u_clamp", C::Extended, since(0)).operand_names("x,minval,maxval"),
    row(S::OpenCl, 151, "clz", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 152, "ctz", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 153, "s_mad_hi", C::Extended, since(0)).operand_names("a,b,c"),
    row(S::OpenCl, 154, "u_mad_sat", C::Extended, since(0)).operand_names("x,y,z"),
    row(S::OpenCl, 155, "s_mad_sat", C::Extended, since(0)).operand_names("x,y,z"),
    row(S::OpenCl, 156, "s_max", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 157, "u_max", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 158, "s_min", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 159, "u_min", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 160, "s_mul_hi", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 161, "rotate", C::Extended, since(0)).operand_names("v,i"),
    row(S::OpenCl, 162, "s_sub_sat", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 163, "u_sub_sat", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 164, "u_upsample", C::Extended, since(0)).operand_names("hi,lo"),
    row(S::OpenCl, 165, "s_upsample", C::Extended, since(0)).operand_names("hi,lo"),
    row(S::OpenCl, 166, "popcount", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 167, "s_mad24", C::Extended, since(0)).operand_names("x,y,z"),
    row(S::OpenCl, 168, "u_mad24", C::Extended, since(0)).operand_names("x,y,z"),
    row(S::OpenCl, 169, "s_mul24", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 170, "u_mul24", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 171, "vloadn", C::Extended, since(0)).operand_names("offset,p,n"),
    row(S::OpenCl, 172, "vstoren", C::Extended, since(0)).operand_names("data,offset,p"),
    row(S::OpenCl, 173, "vload_half", C::Extended, since(0)).operand_names("offset,p"),
    row(S::OpenCl, 174, "vload_halfn", C::Extended, since(0)).operand_names("offset,p,n"),
    row(S::OpenCl, 175, "vstore_half", C::Extended, since(0)).operand_names("data,offset,p"),
    row(S::OpenCl, 176, "vstore_half_r", C::Extended, since(0)).operand_names("data,offset,p,mode"),
    row(S::OpenCl, 177, "vstore_halfn", C::Extended, since(0)).operand_names("data,offset,p"),
    row(S::OpenCl, 178, "vstore_halfn_r", C::Extended, since(0)).operand_names("data,offset,p,mode"),
    row(S::OpenCl, 179, "vloada_halfn", C::Extended, since(0)).operand_names("offset,p,n"),
    row(S::OpenCl, 180, "vstorea_halfn", C::Extended, since(0)).operand_names("data,offset,p"),
    row(S::OpenCl, 181, "vstorea_halfn_r", C::Extended, since(0)).operand_names("data,offset,p,mode"),
    row(S::OpenCl, 182, "shuffle", C::Extended, since(0)).operand_names("x,shuffle mask"),
    row(S::OpenCl, 183, "shuffle2", C::Extended, since(0)).operand_names("x,y,shuffle mask"),
    row(S::OpenCl, 184, "printf", C::Extended, since(0)).operand_names("format,additional arguments"),
    row(S::OpenCl, 185, "prefetch", C::Extended, since(0)).operand_names("ptr,num elements"),
    row(S::OpenCl, 186, "bitselect", C::Extended, since(0)).operand_names("a,b,c"),
    row(S::OpenCl, 187, "select", C::Extended, since(0)).operand_names("a,b,c"),
    row(S::OpenCl, 201, "u_abs", C::Extended, since(0)).operand_names("x"),
    row(S::OpenCl, 202, "u_abs_diff", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 203, "u_mul_hi", C::Extended, since(0)).operand_names("x,y"),
    row(S::OpenCl, 204, "u_mad_hi", C::Extended, since(0)).operand_names("a,b,c"),
    row(S::AmdGcnShader, 1, "CubeFaceIndexAMD", C::Extended, NOT_CORE).operand_names("P"),
    row(S::AmdGcnShader, 2, "CubeFaceCoordAMD", C::Extended, NOT_CORE).operand_names("P"),
    row(S::AmdGcnShader, 3, "TimeAMD", C::Extended, NOT_CORE),
    row(S::AmdShaderBallot, 1, "SwizzleInvocationsAMD", C::Extended, NOT_CORE).operand_names("data,offset"),
    row(S::AmdShaderBallot, 2, "SwizzleInvocationsMaskedAMD", C::Extended, NOT_CORE).operand_names("data,mask"),
    row(S::AmdShaderBallot, 3, "WriteInvocationAMD", C::Extended, NOT_CORE).operand_names("inputValue,writeValue,invocationIndex"),
    row(S::AmdShaderBallot, 4, "MbcntAMD", C::Extended, NOT_CORE).operand_names("mask"),
    row(S::AmdExplicitVertex, 1, "InterpolateAtVertexAMD", C::Extended, NOT_CORE).operand_names("interpolant,vertexIdx"),
    row(S::AmdTrinaryMinMax, 1, "FMin3AMD", C::Extended, NOT_CORE).operand_names("x,y,z"),
    row(S::AmdTrinaryMinMax, 2, "UMin3AMD", C::Extended, NOT_CORE).operand_names("x,y,z"),
    row(S::AmdTrinaryMinMax, 3, "SMin3AMD", C::Extended, NOT_CORE).operand_names("x,y,z"),
    row(S::AmdTrinaryMinMax, 4, "FMax3AMD", C::Extended, NOT_CORE).operand_names("x,y,z"),
    row(S::AmdTrinaryMinMax, 5, "UMax3AMD", C::Extended, NOT_CORE).operand_names("x,y,z"),
    row(S::AmdTrinaryMinMax, 6, "SMax3AMD", C::Extended, NOT_CORE).operand_names("x,y,z"),
    row(S::AmdTrinaryMinMax, 7, "FMid3AMD", C::Extended, NOT_CORE).operand_names("x,y,z"),
    row(S::AmdTrinaryMinMax, 8, "UMid3AMD", C::Extended, NOT_CORE).operand_names("x,y,z"),
    row(S::AmdTrinaryMinMax, 9, "SMid3AMD", C::Extended, NOT_CORE).operand_names("x,y,z"),
    row(S::Tosa, 0, "ARGMAX", C::Extended, since(0)).operand_names("axis,nan_mode,input"),
    row(S::Tosa, 1, "AVG_POOL2D", C::Extended, since(0)).operand_names("kernel,stride,pad,acc_type,input,input_zp,output_zp"),
    row(S::Tosa, 2, "CONV2D", C::Extended, since(0)).operand_names("pad,stride,dilation,acc_type,local_bound,input,weight,bias,input_zp,weight_zp"),
    row(S::Tosa, 3, "CONV3D", C::Extended, since(0)).operand_names("pad,stride,dilation,acc_type,local_bound,input,weight,bias,input_zp,weight_zp"),
    row(S::Tosa, 4, "DEPTHWISE_CONV2D", C::Extended, since(0)).operand_names("pad,stride,dilation,acc_type,local_bound,input,weight,bias,input_zp,weight_zp"),
    row(S::Tosa, 5, "FFT2D", C::Extended, since(0)).operand_names("inverse,local_bound,input_real,input_imag"),
    row(S::Tosa, 6, "MATMUL", C::Extended, since(0)).operand_names("A,B,A_zp,B_zp"),
    row(S::Tosa, 7, "MAX_POOL2D", C::Extended, since(0)).operand_names("kernel,stride,pad,nan_mode,input"),
    row(S::Tosa, 8, "RFFT2D", C::Extended, since(0)).operand_names("local_bound,input_real"),
    row(S::Tosa, 9, "TRANSPOSE_CONV2D", C::Extended, since(0)).operand_names("out_pad,stride,acc_type,local_bound,input,weight,bias,input_zp,weight_zp"),
    row(S::Tosa, 10, "CLAMP", C::Extended, since(0)).operand_names("min_val,max_val,nan_mode,input"),
    row(S::Tosa, 11, "ERF", C::Extended, since(0)).operand_names("input"),
    row(S::Tosa, 12, "SIGMOID", C::Extended, since(0)).operand_names("input"),
    row(S::Tosa, 13, "TANH", C::Extended, since(0)).operand_names("input"),
    row(S::Tosa, 14, "ADD", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 15, "ARITHMETIC_RIGHT_SHIFT", C::Extended, since(0)).operand_names("round,input1,input2"),
    row(S::Tosa, 16, "BITWISE_AND", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 17, "BITWISE_OR", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 18, "BITWISE_XOR", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 19, "INTDIV", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 20, "LOGICAL_AND", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 21, "LOGICAL_LEFT_SHIFT", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 22, "LOGICAL_RIGHT_SHIFT", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 23, "LOGICAL_OR", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 24, "LOGICAL_XOR", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 25, "MAXIMUM", C::Extended, since(0)).operand_names("nan_mode,input1,input2"),
    row(S::Tosa, 26, "MINIMUM", C::Extended, since(0)).operand_names("nan_mode,input1,input2"),
    row(S::Tosa, 27, "MUL", C::Extended, since(0)).operand_names("input1,input2,shift"),
    row(S::Tosa, 28, "POW", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 29, "SUB", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 30, "TABLE", C::Extended, since(0)).operand_names("input1,table"),
    row(S::Tosa, 31, "ABS", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 32, "BITWISE_NOT", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 33, "CEIL", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 34, "CLZ", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 35, "COS", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 36, "EXP", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 37, "FLOOR", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 38, "LOG", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 39, "LOGICAL_NOT", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 40, "NEGATE", C::Extended, since(0)).operand_names("input1,input1_zp,output_zp"),
    row(S::Tosa, 41, "RECIPROCAL", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 42, "RSQRT", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 43, "SIN", C::Extended, since(0)).operand_names("input1"),
    row(S::Tosa, 44, "SELECT", C::Extended, since(0)).operand_names("input1,input2,input3"),
    row(S::Tosa, 45, "EQUAL", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 46, "GREATER", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 47, "GREATER_EQUAL", C::Extended, since(0)).operand_names("input1,input2"),
    row(S::Tosa, 48, "REDUCE_ALL", C::Extended, since(0)).operand_names("axis,input"),
    row(S::Tosa, 49, "REDUCE_ANY", C::Extended, since(0)).operand_names("axis,input"),
    row(S::Tosa, 50, "REDUCE_MAX", C::Extended, since(0)).operand_names("axis,nan_mode,input"),
    row(S::Tosa, 51, "REDUCE_MIN", C::Extended, since(0)).operand_names("axis,nan_mode,input"),
    row(S::Tosa, 52, "REDUCE_PRODUCT", C::Extended, since(0)).operand_names("axis,input"),
    row(S::Tosa, 53, "REDUCE_SUM", C::Extended, since(0)).operand_names("axis,input"),
    row(S::Tosa, 54, "CONCAT", C::Extended, since(0)).operand_names("axis,input1"),
    row(S::Tosa, 55, "PAD", C::Extended, since(0)).operand_names("input1,padding,pad_const"),
    row(S::Tosa, 56, "RESHAPE", C::Extended, since(0)).operand_names("input1,shape"),
    row(S::Tosa, 57, "REVERSE", C::Extended, since(0)).operand_names("axis,input1"),
    row(S::Tosa, 58, "SLICE", C::Extended, since(0)).operand_names("input1,start,size"),
    row(S::Tosa, 59, "TILE", C::Extended, since(0)).operand_names("input1,multiples"),
    row(S::Tosa, 60, "TRANSPOSE", C::Extended, since(0)).operand_names("perms,input1"),
    row(S::Tosa, 61, "GATHER", C::Extended, since(0)).operand_names("values,indices"),
    row(S::Tosa, 62, "SCATTER", C::Extended, since(0)).operand_names("values_in,indices,input"),
    row(S::Tosa, 63, "RESIZE", C::Extended, since(0)).operand_names("mode,input,scale,offset,border"),
    row(S::Tosa, 64, "CAST", C::Extended, since(0)).operand_names("input"),
    row(S::Tosa, 65, "RESCALE", C::Extended, since(0)).operand_names("scale32,rounding_mode,per_channel,input_unsigned,output_unsigned,input,multiplier,shift,input_zp,output_zp"),
];

/// Calls a macro with the given tokens, and then with an identifier for each of [`Instruction::all`].
#[macro_export]
macro_rules! with_instruction_names {
    ($callback:ident $given:tt) => { $callback! { $given
        OpNop OpUndef OpSourceContinued OpSource OpSourceExtension OpName OpMemberName OpString OpLine OpExtension
        OpExtInstImport OpExtInst OpMemoryModel OpEntryPoint OpExecutionMode OpCapability OpTypeVoid OpTypeBool
        OpTypeInt OpTypeFloat OpTypeVector OpTypeMatrix OpTypeImage OpTypeSampler OpTypeSampledImage OpTypeArray
        OpTypeRuntimeArray OpTypeStruct OpTypeOpaque OpTypePointer OpTypeFunction OpTypeEvent OpTypeDeviceEvent
        OpTypeReserveId OpTypeQueue OpTypePipe OpTypeForwardPointer OpConstantTrue OpConstantFalse OpConstant
        OpConstantComposite OpConstantSampler OpConstantNull OpSpecConstantTrue OpSpecConstantFalse OpSpecConstant
        OpSpecConstantComposite OpSpecConstantOp OpFunction OpFunctionParameter OpFunctionEnd OpFunctionCall OpVariable
        OpImageTexelPointer OpLoad OpStore OpCopyMemory OpCopyMemorySized OpAccessChain OpInBoundsAccessChain
        OpPtrAccessChain OpArrayLength OpGenericPtrMemSemantics OpInBoundsPtrAccessChain OpDecorate OpMemberDecorate
        OpDecorationGroup OpGroupDecorate OpGroupMemberDecorate OpVectorExtractDynamic OpVectorInsertDynamic
        OpVectorShuffle OpCompositeConstruct OpCompositeExtract OpCompositeInsert OpCopyObject OpTranspose
        OpSampledImage OpImageSampleImplicitLod OpImageSampleExplicitLod OpImageSampleDrefImplicitLod
        OpImageSampleDrefExplicitLod OpImageSampleProjImplicitLod OpImageSampleProjExplicitLod
        OpImageSampleProjDrefImplicitLod OpImageSampleProjDrefExplicitLod OpImageFetch OpImageGather OpImageDrefGather
        OpImageRead OpImageWrite OpImage OpImageQueryFormat OpImageQueryOrder OpImageQuerySizeLod OpImageQuerySize
        OpImageQueryLod OpImageQueryLevels OpImageQuerySamples OpConvertFToU OpConvertFToS OpConvertSToF OpConvertUToF
        OpUConvert OpSConvert OpFConvert OpQuantizeToF16 OpConvertPtrToU OpSatConvertSToU OpSatConvertUToS
        OpConvertUToPtr OpPtrCastToGeneric OpGenericCastToPtr OpGenericCastToPtrExplicit OpBitcast OpSNegate OpFNegate
        OpIAdd OpFAdd OpISub OpFSub OpIMul OpFMul OpUDiv OpSDiv OpFDiv OpUMod OpSRem OpSMod OpFRem OpFMod
        OpVectorTimesScalar OpMatrixTimesScalar OpVectorTimesMatrix OpMatrixTimesVector OpMatrixTimesMatrix
        OpOuterProduct OpDot OpIAddCarry OpISubBorrow OpUMulExtended OpSMulExtended OpAny OpAll OpIsNan OpIsInf
        OpIsFinite OpIsNormal OpSignBitSet OpLessOrGreater OpOrdered OpUnordered OpLogicalEqual OpLogicalNotEqual
        OpLogicalOr OpLogicalAnd OpLogicalNot OpSelect OpIEqual OpINotEqual OpUGreaterThan OpSGreaterThan
        OpUGreaterThanEqual OpSGreaterThanEqual OpULessThan OpSLessThan OpULessThanEqual OpSLessThanEqual OpFOrdEqual
        OpFUnordEqual OpFOrdNotEqual OpFUnordNotEqual OpFOrdLessThan OpFUnordLessThan OpFOrdGreaterThan
        OpFUnordGreaterThan OpFOrdLessThanEqual OpFUnordLessThanEqual OpFOrdGreaterThanEqual OpFUnordGreaterThanEqual
        OpShiftRightLogical OpShiftRightArithmetic OpShiftLeftLogical OpBitwiseOr OpBitwiseXor OpBitwiseAnd OpNot
        OpBitFieldInsert OpBitFieldSExtract OpBitFieldUExtract OpBitReverse OpBitCount OpDPdx OpDPdy OpFwidth OpDPdxFine
        OpDPdyFine OpFwidthFine OpDPdxCoarse OpDPdyCoarse OpFwidthCoarse OpEmitVertex OpEndPrimitive OpEmitStreamVertex
        OpEndStreamPrimitive OpControlBarrier OpMemoryBarrier OpAtomicLoad OpAtomicStore OpAtomicExchange
        OpAtomicCompareExchange OpAtomicCompareExchangeWeak OpAtomicIIncrement OpAtomicIDecrement OpAtomicIAdd
        OpAtomicISub OpAtomicSMin OpAtomicUMin OpAtomicSMax OpAtomicUMax OpAtomicAnd OpAtomicOr OpAtomicXor OpPhi
        OpLoopMerge OpSelectionMerge OpLabel OpBranch OpBranchConditional OpSwitch OpKill OpReturn OpReturnValue
        OpUnreachable OpLifetimeStart OpLifetimeStop OpGroupAsyncCopy OpGroupWaitEvents OpGroupAll OpGroupAny
        OpGroupBroadcast OpGroupIAdd OpGroupFAdd OpGroupFMin OpGroupUMin OpGroupSMin OpGroupFMax OpGroupUMax OpGroupSMax
        OpReadPipe OpWritePipe OpReservedReadPipe OpReservedWritePipe OpReserveReadPipePackets OpReserveWritePipePackets
        OpCommitReadPipe OpCommitWritePipe OpIsValidReserveId OpGetNumPipePackets OpGetMaxPipePackets
        OpGroupReserveReadPipePackets OpGroupReserveWritePipePackets OpGroupCommitReadPipe OpGroupCommitWritePipe
        OpEnqueueMarker OpEnqueueKernel OpGetKernelNDrangeSubGroupCount OpGetKernelNDrangeMaxSubGroupSize
        OpGetKernelWorkGroupSize OpGetKernelPreferredWorkGroupSizeMultiple OpRetainEvent OpReleaseEvent
        OpCreateUserEvent OpIsValidEvent OpSetUserEventStatus OpCaptureEventProfilingInfo OpGetDefaultQueue
        OpBuildNDRange OpImageSparseSampleImplicitLod OpImageSparseSampleExplicitLod OpImageSparseSampleDrefImplicitLod
        OpImageSparseSampleDrefExplicitLod OpImageSparseSampleProjImplicitLod OpImageSparseSampleProjExplicitLod
        OpImageSparseSampleProjDrefImplicitLod OpImageSparseSampleProjDrefExplicitLod OpImageSparseFetch
        OpImageSparseGather OpImageSparseDrefGather OpImageSparseTexelsResident OpNoLine OpAtomicFlagTestAndSet
        OpAtomicFlagClear OpImageSparseRead OpSizeOf OpTypePipeStorage OpConstantPipeStorage OpCreatePipeFromPipeStorage
        OpGetKernelLocalSizeForSubgroupCount OpGetKernelMaxNumSubgroups OpTypeNamedBarrier OpNamedBarrierInitialize
        OpMemoryNamedBarrier OpModuleProcessed OpExecutionModeId OpDecorateId OpGroupNonUniformElect
        OpGroupNonUniformAll OpGroupNonUniformAny OpGroupNonUniformAllEqual OpGroupNonUniformBroadcast
        OpGroupNonUniformBroadcastFirst OpGroupNonUniformBallot OpGroupNonUniformInverseBallot
        OpGroupNonUniformBallotBitExtract OpGroupNonUniformBallotBitCount OpGroupNonUniformBallotFindLSB
        OpGroupNonUniformBallotFindMSB OpGroupNonUniformShuffle OpGroupNonUniformShuffleXor OpGroupNonUniformShuffleUp
        OpGroupNonUniformShuffleDown OpGroupNonUniformIAdd OpGroupNonUniformFAdd OpGroupNonUniformIMul
        OpGroupNonUniformFMul OpGroupNonUniformSMin OpGroupNonUniformUMin OpGroupNonUniformFMin OpGroupNonUniformSMax
        OpGroupNonUniformUMax OpGroupNonUniformFMax OpGroupNonUniformBitwiseAnd OpGroupNonUniformBitwiseOr
        OpGroupNonUniformBitwiseXor OpGroupNonUniformLogicalAnd OpGroupNonUniformLogicalOr OpGroupNonUniformLogicalXor
        OpGroupNonUniformQuadBroadcast OpGroupNonUniformQuadSwap OpCopyLogical OpPtrEqual OpPtrNotEqual OpPtrDiff
        OpColorAttachmentReadEXT OpDepthAttachmentReadEXT OpStencilAttachmentReadEXT OpTypeTensorARM OpTensorReadARM
        OpTensorWriteARM OpTensorQuerySizeARM OpGraphConstantARM OpGraphEntryPointARM OpGraphARM OpGraphInputARM
        OpGraphSetOutputARM OpGraphEndARM OpTypeGraphARM OpBitcastExtractEXT OpTerminateInvocation
        OpTypeUntypedPointerKHR OpUntypedVariableKHR OpUntypedAccessChainKHR OpUntypedInBoundsAccessChainKHR
        OpSubgroupBallotKHR OpSubgroupFirstInvocationKHR OpUntypedPtrAccessChainKHR OpUntypedInBoundsPtrAccessChainKHR
        OpUntypedArrayLengthKHR OpUntypedPrefetchKHR OpFmaKHR OpSubgroupAllKHR OpSubgroupAnyKHR OpSubgroupAllEqualKHR
        OpGroupNonUniformRotateKHR OpSubgroupReadInvocationKHR OpExtInstWithForwardRefsKHR OpUntypedGroupAsyncCopyKHR
        OpTraceRayKHR OpExecuteCallableKHR OpConvertUToAccelerationStructureKHR OpIgnoreIntersectionKHR
        OpTerminateRayKHR OpSDot OpUDot OpSUDot OpSDotAccSat OpUDotAccSat OpSUDotAccSat OpTypeCooperativeMatrixKHR
        OpCooperativeMatrixLoadKHR OpCooperativeMatrixStoreKHR OpCooperativeMatrixMulAddKHR OpCooperativeMatrixLengthKHR
        OpConstantCompositeReplicateEXT OpSpecConstantCompositeReplicateEXT OpCompositeConstructReplicateEXT
        OpTypeRayQueryKHR OpRayQueryInitializeKHR OpRayQueryTerminateKHR OpRayQueryGenerateIntersectionKHR
        OpRayQueryConfirmIntersectionKHR OpRayQueryProceedKHR OpRayQueryGetIntersectionTypeKHR OpImageSampleWeightedQCOM
        OpImageBoxFilterQCOM OpImageBlockMatchSSDQCOM OpImageBlockMatchSADQCOM OpBitCastArrayQCOM
        OpImageBlockMatchWindowSSDQCOM OpImageBlockMatchWindowSADQCOM OpImageBlockMatchGatherSSDQCOM
        OpImageBlockMatchGatherSADQCOM OpCompositeConstructCoopMatQCOM OpCompositeExtractCoopMatQCOM
        OpExtractSubArrayQCOM OpImageGatherQCOM OpGroupIAddNonUniformAMD OpGroupFAddNonUniformAMD
        OpGroupFMinNonUniformAMD OpGroupUMinNonUniformAMD OpGroupSMinNonUniformAMD OpGroupFMaxNonUniformAMD
        OpGroupUMaxNonUniformAMD OpGroupSMaxNonUniformAMD OpFragmentMaskFetchAMD OpFragmentFetchAMD OpReadClockKHR
        OpAllocateNodePayloadsAMDX OpEnqueueNodePayloadsAMDX OpTypeNodePayloadArrayAMDX OpFinishWritingNodePayloadAMDX
        OpNodePayloadArrayLengthAMDX OpIsNodePayloadValidAMDX OpConstantStringAMDX OpSpecConstantStringAMDX
        OpGroupNonUniformQuadAllKHR OpGroupNonUniformQuadAnyKHR OpTypeBufferEXT OpBufferPointerEXT OpAbortKHR
        OpUntypedImageTexelPointerEXT OpMemberDecorateIdEXT OpConstantSizeOfEXT OpConstantDataKHR OpSpecConstantDataKHR
        OpPoisonKHR OpFreezeKHR OpHitObjectRecordHitMotionNV OpHitObjectRecordHitWithIndexMotionNV
        OpHitObjectRecordMissMotionNV OpHitObjectGetWorldToObjectNV OpHitObjectGetObjectToWorldNV
        OpHitObjectGetObjectRayDirectionNV OpHitObjectGetObjectRayOriginNV OpHitObjectTraceRayMotionNV
        OpHitObjectGetShaderRecordBufferHandleNV OpHitObjectGetShaderBindingTableRecordIndexNV OpHitObjectRecordEmptyNV
        OpHitObjectTraceRayNV OpHitObjectRecordHitNV OpHitObjectRecordHitWithIndexNV OpHitObjectRecordMissNV
        OpHitObjectExecuteShaderNV OpHitObjectGetCurrentTimeNV OpHitObjectGetAttributesNV OpHitObjectGetHitKindNV
        OpHitObjectGetPrimitiveIndexNV OpHitObjectGetGeometryIndexNV OpHitObjectGetInstanceIdNV
        OpHitObjectGetInstanceCustomIndexNV OpHitObjectGetWorldRayDirectionNV OpHitObjectGetWorldRayOriginNV
        OpHitObjectGetRayTMaxNV OpHitObjectGetRayTMinNV OpHitObjectIsEmptyNV OpHitObjectIsHitNV OpHitObjectIsMissNV
        OpReorderThreadWithHitObjectNV OpReorderThreadWithHintNV OpTypeHitObjectNV OpImageSampleFootprintNV
        OpTypeVectorIdEXT OpCooperativeVectorMatrixMulNV OpCooperativeVectorOuterProductAccumulateNV
        OpCooperativeVectorReduceSumAccumulateNV OpCooperativeVectorMatrixMulAddNV OpCooperativeMatrixConvertUseEXT
        OpEmitMeshTasksEXT OpSetMeshOutputsEXT OpGroupNonUniformPartitionEXT OpWritePackedPrimitiveIndices4x8NV
        OpFetchMicroTriangleVertexPositionNV OpFetchMicroTriangleVertexBarycentricNV OpCooperativeVectorLoadNV
        OpCooperativeVectorStoreNV OpHitObjectRecordFromQueryEXT OpHitObjectRecordMissEXT OpHitObjectRecordMissMotionEXT
        OpHitObjectGetIntersectionTriangleVertexPositionsEXT OpHitObjectGetRayFlagsEXT
        OpHitObjectSetShaderBindingTableRecordIndexEXT OpHitObjectReorderExecuteShaderEXT
        OpHitObjectTraceReorderExecuteEXT OpHitObjectTraceMotionReorderExecuteEXT OpTypeHitObjectEXT
        OpReorderThreadWithHintEXT OpReorderThreadWithHitObjectEXT OpHitObjectTraceRayEXT OpHitObjectTraceRayMotionEXT
        OpHitObjectRecordEmptyEXT OpHitObjectExecuteShaderEXT OpHitObjectGetCurrentTimeEXT OpHitObjectGetAttributesEXT
        OpHitObjectGetHitKindEXT OpHitObjectGetPrimitiveIndexEXT OpHitObjectGetGeometryIndexEXT
        OpHitObjectGetInstanceIdEXT OpHitObjectGetInstanceCustomIndexEXT OpHitObjectGetObjectRayOriginEXT
        OpHitObjectGetObjectRayDirectionEXT OpHitObjectGetWorldRayDirectionEXT OpHitObjectGetWorldRayOriginEXT
        OpHitObjectGetObjectToWorldEXT OpHitObjectGetWorldToObjectEXT OpHitObjectGetRayTMaxEXT OpReportIntersectionKHR
        OpIgnoreIntersectionNV OpTerminateRayNV OpTraceNV OpTraceMotionNV OpTraceRayMotionNV
        OpRayQueryGetIntersectionTriangleVertexPositionsKHR OpTypeAccelerationStructureKHR OpExecuteCallableNV
        OpRayQueryGetIntersectionClusterIdNV OpHitObjectGetClusterIdNV OpHitObjectGetRayTMinEXT
        OpHitObjectGetShaderBindingTableRecordIndexEXT OpHitObjectGetShaderRecordBufferHandleEXT OpHitObjectIsEmptyEXT
        OpHitObjectIsHitEXT OpHitObjectIsMissEXT OpTypeCooperativeMatrixNV OpCooperativeMatrixLoadNV
        OpCooperativeMatrixStoreNV OpCooperativeMatrixMulAddNV OpCooperativeMatrixLengthNV
        OpCooperativeMatrixGetCoordinateEXT OpBeginInvocationInterlockEXT OpEndInvocationInterlockEXT
        OpCooperativeMatrixReduceEXT OpCooperativeMatrixLoadTensorNV OpCooperativeMatrixStoreTensorNV
        OpCooperativeMatrixPerElementOpEXT OpTypeTensorLayoutNV OpTypeTensorViewNV OpCreateTensorLayoutNV
        OpTensorLayoutSetDimensionNV OpTensorLayoutSetStrideNV OpTensorLayoutSliceNV OpTensorLayoutSetClampValueNV
        OpCreateTensorViewNV OpTensorViewSetDimensionNV OpTensorViewSetStrideNV OpDemoteToHelperInvocation
        OpIsHelperInvocationEXT OpTensorViewSetClipNV OpTensorLayoutSetBlockSizeNV OpCooperativeMatrixTransposeNV
        OpConvertUToImageNV OpConvertUToSamplerNV OpConvertImageToUNV OpConvertSamplerToUNV OpConvertUToSampledImageNV
        OpConvertSampledImageToUNV OpSamplerImageAddressingModeNV OpRawAccessChainNV
        OpRayQueryGetIntersectionSpherePositionNV OpRayQueryGetIntersectionSphereRadiusNV
        OpRayQueryGetIntersectionLSSPositionsNV OpRayQueryGetIntersectionLSSRadiiNV
        OpRayQueryGetIntersectionLSSHitValueNV OpHitObjectGetSpherePositionNV OpHitObjectGetSphereRadiusNV
        OpHitObjectGetLSSPositionsNV OpHitObjectGetLSSRadiiNV OpHitObjectIsSphereHitNV OpHitObjectIsLSSHitNV
        OpRayQueryIsSphereHitNV OpRayQueryIsLSSHitNV OpSubgroupShuffleINTEL OpSubgroupShuffleDownINTEL
        OpSubgroupShuffleUpINTEL OpSubgroupShuffleXorINTEL OpSubgroupBlockReadINTEL OpSubgroupBlockWriteINTEL
        OpSubgroupImageBlockReadINTEL OpSubgroupImageBlockWriteINTEL OpSubgroupImageMediaBlockReadINTEL
        OpSubgroupImageMediaBlockWriteINTEL OpUCountLeadingZerosINTEL OpUCountTrailingZerosINTEL OpAbsISubINTEL
        OpAbsUSubINTEL OpIAddSatINTEL OpUAddSatINTEL OpIAverageINTEL OpUAverageINTEL OpIAverageRoundedINTEL
        OpUAverageRoundedINTEL OpISubSatINTEL OpUSubSatINTEL OpIMul32x16INTEL OpUMul32x16INTEL
        OpConstantFunctionPointerINTEL OpFunctionPointerCallINTEL OpAsmTargetINTEL OpAsmINTEL OpAsmCallINTEL
        OpAtomicFMinEXT OpAtomicFMaxEXT OpAssumeTrueKHR OpExpectKHR OpDecorateString OpMemberDecorateString
        OpVmeImageINTEL OpTypeVmeImageINTEL OpTypeAvcImePayloadINTEL OpTypeAvcRefPayloadINTEL OpTypeAvcSicPayloadINTEL
        OpTypeAvcMcePayloadINTEL OpTypeAvcMceResultINTEL OpTypeAvcImeResultINTEL
        OpTypeAvcImeResultSingleReferenceStreamoutINTEL OpTypeAvcImeResultDualReferenceStreamoutINTEL
        OpTypeAvcImeSingleReferenceStreaminINTEL OpTypeAvcImeDualReferenceStreaminINTEL OpTypeAvcRefResultINTEL
        OpTypeAvcSicResultINTEL OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL
        OpSubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL OpSubgroupAvcMceGetDefaultInterShapePenaltyINTEL
        OpSubgroupAvcMceSetInterShapePenaltyINTEL OpSubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL
        OpSubgroupAvcMceSetInterDirectionPenaltyINTEL OpSubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL
        OpSubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL OpSubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL
        OpSubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL OpSubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL
        OpSubgroupAvcMceSetMotionVectorCostFunctionINTEL OpSubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL
        OpSubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL OpSubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL
        OpSubgroupAvcMceSetAcOnlyHaarINTEL OpSubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL
        OpSubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL
        OpSubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL OpSubgroupAvcMceConvertToImePayloadINTEL
        OpSubgroupAvcMceConvertToImeResultINTEL OpSubgroupAvcMceConvertToRefPayloadINTEL
        OpSubgroupAvcMceConvertToRefResultINTEL OpSubgroupAvcMceConvertToSicPayloadINTEL
        OpSubgroupAvcMceConvertToSicResultINTEL OpSubgroupAvcMceGetMotionVectorsINTEL
        OpSubgroupAvcMceGetInterDistortionsINTEL OpSubgroupAvcMceGetBestInterDistortionsINTEL
        OpSubgroupAvcMceGetInterMajorShapeINTEL OpSubgroupAvcMceGetInterMinorShapeINTEL
        OpSubgroupAvcMceGetInterDirectionsINTEL OpSubgroupAvcMceGetInterMotionVectorCountINTEL
        OpSubgroupAvcMceGetInterReferenceIdsINTEL OpSubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL
        OpSubgroupAvcImeInitializeINTEL OpSubgroupAvcImeSetSingleReferenceINTEL OpSubgroupAvcImeSetDualReferenceINTEL
        OpSubgroupAvcImeRefWindowSizeINTEL OpSubgroupAvcImeAdjustRefOffsetINTEL OpSubgroupAvcImeConvertToMcePayloadINTEL
        OpSubgroupAvcImeSetMaxMotionVectorCountINTEL OpSubgroupAvcImeSetUnidirectionalMixDisableINTEL
        OpSubgroupAvcImeSetEarlySearchTerminationThresholdINTEL OpSubgroupAvcImeSetWeightedSadINTEL
        OpSubgroupAvcImeEvaluateWithSingleReferenceINTEL OpSubgroupAvcImeEvaluateWithDualReferenceINTEL
        OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL OpSubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL
        OpSubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL
        OpSubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL
        OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL
        OpSubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL OpSubgroupAvcImeConvertToMceResultINTEL
        OpSubgroupAvcImeGetSingleReferenceStreaminINTEL OpSubgroupAvcImeGetDualReferenceStreaminINTEL
        OpSubgroupAvcImeStripSingleReferenceStreamoutINTEL OpSubgroupAvcImeStripDualReferenceStreamoutINTEL
        OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL
        OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL
        OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL
        OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL
        OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL
        OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL OpSubgroupAvcImeGetBorderReachedINTEL
        OpSubgroupAvcImeGetTruncatedSearchIndicationINTEL OpSubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL
        OpSubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL
        OpSubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL OpSubgroupAvcFmeInitializeINTEL
        OpSubgroupAvcBmeInitializeINTEL OpSubgroupAvcRefConvertToMcePayloadINTEL
        OpSubgroupAvcRefSetBidirectionalMixDisableINTEL OpSubgroupAvcRefSetBilinearFilterEnableINTEL
        OpSubgroupAvcRefEvaluateWithSingleReferenceINTEL OpSubgroupAvcRefEvaluateWithDualReferenceINTEL
        OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL
        OpSubgroupAvcRefConvertToMceResultINTEL OpSubgroupAvcSicInitializeINTEL OpSubgroupAvcSicConfigureSkcINTEL
        OpSubgroupAvcSicConfigureIpeLumaINTEL OpSubgroupAvcSicConfigureIpeLumaChromaINTEL
        OpSubgroupAvcSicGetMotionVectorMaskINTEL OpSubgroupAvcSicConvertToMcePayloadINTEL
        OpSubgroupAvcSicSetIntraLumaShapePenaltyINTEL OpSubgroupAvcSicSetIntraLumaModeCostFunctionINTEL
        OpSubgroupAvcSicSetIntraChromaModeCostFunctionINTEL OpSubgroupAvcSicSetBilinearFilterEnableINTEL
        OpSubgroupAvcSicSetSkcForwardTransformEnableINTEL OpSubgroupAvcSicSetBlockBasedRawSkipSadINTEL
        OpSubgroupAvcSicEvaluateIpeINTEL OpSubgroupAvcSicEvaluateWithSingleReferenceINTEL
        OpSubgroupAvcSicEvaluateWithDualReferenceINTEL OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL
        OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL OpSubgroupAvcSicConvertToMceResultINTEL
        OpSubgroupAvcSicGetIpeLumaShapeINTEL OpSubgroupAvcSicGetBestIpeLumaDistortionINTEL
        OpSubgroupAvcSicGetBestIpeChromaDistortionINTEL OpSubgroupAvcSicGetPackedIpeLumaModesINTEL
        OpSubgroupAvcSicGetIpeChromaModeINTEL OpSubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL
        OpSubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL OpSubgroupAvcSicGetInterRawSadsINTEL
        OpVariableLengthArrayINTEL OpSaveMemoryINTEL OpRestoreMemoryINTEL OpArbitraryFloatSinCosPiALTERA
        OpArbitraryFloatCastALTERA OpArbitraryFloatCastFromIntALTERA OpArbitraryFloatCastToIntALTERA
        OpArbitraryFloatAddALTERA OpArbitraryFloatSubALTERA OpArbitraryFloatMulALTERA OpArbitraryFloatDivALTERA
        OpArbitraryFloatGTALTERA OpArbitraryFloatGEALTERA OpArbitraryFloatLTALTERA OpArbitraryFloatLEALTERA
        OpArbitraryFloatEQALTERA OpArbitraryFloatRecipALTERA OpArbitraryFloatRSqrtALTERA OpArbitraryFloatCbrtALTERA
        OpArbitraryFloatHypotALTERA OpArbitraryFloatSqrtALTERA OpArbitraryFloatLogINTEL OpArbitraryFloatLog2INTEL
        OpArbitraryFloatLog10INTEL OpArbitraryFloatLog1pINTEL OpArbitraryFloatExpINTEL OpArbitraryFloatExp2INTEL
        OpArbitraryFloatExp10INTEL OpArbitraryFloatExpm1INTEL OpArbitraryFloatSinINTEL OpArbitraryFloatCosINTEL
        OpArbitraryFloatSinCosINTEL OpArbitraryFloatSinPiINTEL OpArbitraryFloatCosPiINTEL OpArbitraryFloatASinINTEL
        OpArbitraryFloatASinPiINTEL OpArbitraryFloatACosINTEL OpArbitraryFloatACosPiINTEL OpArbitraryFloatATanINTEL
        OpArbitraryFloatATanPiINTEL OpArbitraryFloatATan2INTEL OpArbitraryFloatPowINTEL OpArbitraryFloatPowRINTEL
        OpArbitraryFloatPowNINTEL OpLoopControlINTEL OpAliasDomainDeclINTEL OpAliasScopeDeclINTEL
        OpAliasScopeListDeclINTEL OpFixedSqrtALTERA OpFixedRecipALTERA OpFixedRsqrtALTERA OpFixedSinALTERA
        OpFixedCosALTERA OpFixedSinCosALTERA OpFixedSinPiALTERA OpFixedCosPiALTERA OpFixedSinCosPiALTERA
        OpFixedLogALTERA OpFixedExpALTERA OpPtrCastToCrossWorkgroupALTERA OpCrossWorkgroupCastToPtrALTERA
        OpReadPipeBlockingALTERA OpWritePipeBlockingALTERA OpFPGARegALTERA OpRayQueryGetRayTMinKHR
        OpRayQueryGetRayFlagsKHR OpRayQueryGetIntersectionTKHR OpRayQueryGetIntersectionInstanceCustomIndexKHR
        OpRayQueryGetIntersectionInstanceIdKHR OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
        OpRayQueryGetIntersectionGeometryIndexKHR OpRayQueryGetIntersectionPrimitiveIndexKHR
        OpRayQueryGetIntersectionBarycentricsKHR OpRayQueryGetIntersectionFrontFaceKHR
        OpRayQueryGetIntersectionCandidateAABBOpaqueKHR OpRayQueryGetIntersectionObjectRayDirectionKHR
        OpRayQueryGetIntersectionObjectRayOriginKHR OpRayQueryGetWorldRayDirectionKHR OpRayQueryGetWorldRayOriginKHR
        OpRayQueryGetIntersectionObjectToWorldKHR OpRayQueryGetIntersectionWorldToObjectKHR OpAtomicFAddEXT
        OpTypeBufferSurfaceINTEL OpTypeStructContinuedINTEL OpConstantCompositeContinuedINTEL
        OpSpecConstantCompositeContinuedINTEL OpCompositeConstructContinuedINTEL OpConvertFToBF16INTEL
        OpConvertBF16ToFINTEL OpControlBarrierArriveEXT OpControlBarrierWaitEXT OpArithmeticFenceEXT
        OpTaskSequenceCreateALTERA OpTaskSequenceAsyncALTERA OpTaskSequenceGetALTERA OpTaskSequenceReleaseALTERA
        OpTypeTaskSequenceALTERA OpSubgroupBlockPrefetchINTEL OpSubgroup2DBlockLoadINTEL
        OpSubgroup2DBlockLoadTransformINTEL OpSubgroup2DBlockLoadTransposeINTEL OpSubgroup2DBlockPrefetchINTEL
        OpSubgroup2DBlockStoreINTEL OpSubgroupMatrixMultiplyAccumulateINTEL OpBitwiseFunctionINTEL
        OpUntypedVariableLengthArrayINTEL OpConditionalExtensionINTEL OpConditionalEntryPointINTEL
        OpConditionalCapabilityINTEL OpSpecConstantTargetINTEL OpSpecConstantArchitectureINTEL
        OpSpecConstantCapabilitiesINTEL OpConditionalCopyObjectINTEL OpPredicatedLoadINTEL OpPredicatedStoreINTEL
        OpGroupIMulKHR OpGroupFMulKHR OpGroupBitwiseAndKHR OpGroupBitwiseOrKHR OpGroupBitwiseXorKHR OpGroupLogicalAndKHR
        OpGroupLogicalOrKHR OpGroupLogicalXorKHR OpRoundFToTF32INTEL OpMaskedGatherINTEL OpMaskedScatterINTEL
        OpConvertHandleToImageINTEL OpConvertHandleToSamplerINTEL OpConvertHandleToSampledImageINTEL
        OpFDot2MixAcc32VALVE OpFDot2MixAcc16VALVE OpFDot4MixAcc32VALVE ArmExperimentalMl_CALL ArmMotionEngine_MIN_SAD
        ArmMotionEngine_MIN_SAD_COST ArmMotionEngine_RAW_SAD DebugInfo_DebugInfoNone DebugInfo_DebugCompilationUnit
        DebugInfo_DebugTypeBasic DebugInfo_DebugTypePointer DebugInfo_DebugTypeQualifier DebugInfo_DebugTypeArray
        DebugInfo_DebugTypeVector DebugInfo_DebugTypedef DebugInfo_DebugTypeFunction DebugInfo_DebugTypeEnum
        DebugInfo_DebugTypeComposite DebugInfo_DebugTypeMember DebugInfo_DebugTypeInheritance
        DebugInfo_DebugTypePtrToMember DebugInfo_DebugTypeTemplate DebugInfo_DebugTypeTemplateParameter
        DebugInfo_DebugTypeTemplateTemplateParameter DebugInfo_DebugTypeTemplateParameterPack
        DebugInfo_DebugGlobalVariable DebugInfo_DebugFunctionDeclaration DebugInfo_DebugFunction
        DebugInfo_DebugLexicalBlock DebugInfo_DebugLexicalBlockDiscriminator DebugInfo_DebugScope DebugInfo_DebugNoScope
        DebugInfo_DebugInlinedAt DebugInfo_DebugLocalVariable DebugInfo_DebugInlinedVariable DebugInfo_DebugDeclare
        DebugInfo_DebugValue DebugInfo_DebugOperation DebugInfo_DebugExpression DebugInfo_DebugMacroDef
        DebugInfo_DebugMacroUndef Glsl_Round Glsl_RoundEven Glsl_Trunc Glsl_FAbs Glsl_SAbs Glsl_FSign Glsl_SSign
        Glsl_Floor Glsl_Ceil Glsl_Fract Glsl_Radians Glsl_Degrees Glsl_Sin Glsl_Cos Glsl_Tan Glsl_Asin Glsl_Acos
        Glsl_Atan Glsl_Sinh Glsl_Cosh Glsl_Tanh Glsl_Asinh Glsl_Acosh Glsl_Atanh Glsl_Atan2 Glsl_Pow Glsl_Exp Glsl_Log
        Glsl_Exp2 Glsl_Log2 Glsl_Sqrt Glsl_InverseSqrt Glsl_Determinant Glsl_MatrixInverse Glsl_Modf Glsl_ModfStruct
        Glsl_FMin Glsl_UMin Glsl_SMin Glsl_FMax Glsl_UMax Glsl_SMax Glsl_FClamp Glsl_UClamp Glsl_SClamp Glsl_FMix
        Glsl_IMix Glsl_Step Glsl_SmoothStep Glsl_Fma Glsl_Frexp Glsl_FrexpStruct Glsl_Ldexp Glsl_PackSnorm4x8
        Glsl_PackUnorm4x8 Glsl_PackSnorm2x16 Glsl_PackUnorm2x16 Glsl_PackHalf2x16 Glsl_PackDouble2x32
        Glsl_UnpackSnorm2x16 Glsl_UnpackUnorm2x16 Glsl_UnpackHalf2x16 Glsl_UnpackSnorm4x8 Glsl_UnpackUnorm4x8
        Glsl_UnpackDouble2x32 Glsl_Length Glsl_Distance Glsl_Cross Glsl_Normalize Glsl_FaceForward Glsl_Reflect
        Glsl_Refract Glsl_FindILsb Glsl_FindSMsb Glsl_FindUMsb Glsl_InterpolateAtCentroid Glsl_InterpolateAtSample
        Glsl_InterpolateAtOffset Glsl_NMin Glsl_NMax Glsl_NClamp ClspvReflection_Kernel ClspvReflection_ArgumentInfo
        ClspvReflection_ArgumentStorageBuffer ClspvReflection_ArgumentUniform ClspvReflection_ArgumentPodStorageBuffer
        ClspvReflection_ArgumentPodUniform ClspvReflection_ArgumentPodPushConstant ClspvReflection_ArgumentSampledImage
        ClspvReflection_ArgumentStorageImage ClspvReflection_ArgumentSampler ClspvReflection_ArgumentWorkgroup
        ClspvReflection_SpecConstantWorkgroupSize ClspvReflection_SpecConstantGlobalOffset
        ClspvReflection_SpecConstantWorkDim ClspvReflection_PushConstantGlobalOffset
        ClspvReflection_PushConstantEnqueuedLocalSize ClspvReflection_PushConstantGlobalSize
        ClspvReflection_PushConstantRegionOffset ClspvReflection_PushConstantNumWorkgroups
        ClspvReflection_PushConstantRegionGroupOffset ClspvReflection_ConstantDataStorageBuffer
        ClspvReflection_ConstantDataUniform ClspvReflection_LiteralSampler ClspvReflection_PropertyRequiredWorkgroupSize
        ClspvReflection_SpecConstantSubgroupMaxSize ClspvReflection_ArgumentPointerPushConstant
        ClspvReflection_ArgumentPointerUniform ClspvReflection_ProgramScopeVariablesStorageBuffer
        ClspvReflection_ProgramScopeVariablePointerRelocation ClspvReflection_ImageArgumentInfoChannelOrderPushConstant
        ClspvReflection_ImageArgumentInfoChannelDataTypePushConstant
        ClspvReflection_ImageArgumentInfoChannelOrderUniform ClspvReflection_ImageArgumentInfoChannelDataTypeUniform
        ClspvReflection_ArgumentStorageTexelBuffer ClspvReflection_ArgumentUniformTexelBuffer
        ClspvReflection_ConstantDataPointerPushConstant ClspvReflection_ProgramScopeVariablePointerPushConstant
        ClspvReflection_PrintfInfo ClspvReflection_PrintfBufferStorageBuffer
        ClspvReflection_PrintfBufferPointerPushConstant ClspvReflection_NormalizedSamplerMaskPushConstant
        ClspvReflection_WorkgroupVariableSize DebugBreak_DebugBreak DebugPrintf_DebugPrintf GraphDebugInfo_DebugGraph
        GraphDebugInfo_DebugOperation GraphDebugInfo_DebugTensor ShaderDebugInfo100_DebugInfoNone
        ShaderDebugInfo100_DebugCompilationUnit ShaderDebugInfo100_DebugTypeBasic ShaderDebugInfo100_DebugTypePointer
        ShaderDebugInfo100_DebugTypeQualifier ShaderDebugInfo100_DebugTypeArray ShaderDebugInfo100_DebugTypeVector
        ShaderDebugInfo100_DebugTypedef ShaderDebugInfo100_DebugTypeFunction ShaderDebugInfo100_DebugTypeEnum
        ShaderDebugInfo100_DebugTypeComposite ShaderDebugInfo100_DebugTypeMember ShaderDebugInfo100_DebugTypeInheritance
        ShaderDebugInfo100_DebugTypePtrToMember ShaderDebugInfo100_DebugTypeTemplate
        ShaderDebugInfo100_DebugTypeTemplateParameter ShaderDebugInfo100_DebugTypeTemplateTemplateParameter
        ShaderDebugInfo100_DebugTypeTemplateParameterPack ShaderDebugInfo100_DebugGlobalVariable
        ShaderDebugInfo100_DebugFunctionDeclaration ShaderDebugInfo100_DebugFunction
        ShaderDebugInfo100_DebugLexicalBlock ShaderDebugInfo100_DebugLexicalBlockDiscriminator
        ShaderDebugInfo100_DebugScope ShaderDebugInfo100_DebugNoScope ShaderDebugInfo100_DebugInlinedAt
        ShaderDebugInfo100_DebugLocalVariable ShaderDebugInfo100_DebugInlinedVariable ShaderDebugInfo100_DebugDeclare
        ShaderDebugInfo100_DebugValue ShaderDebugInfo100_DebugOperation ShaderDebugInfo100_DebugExpression
        ShaderDebugInfo100_DebugMacroDef ShaderDebugInfo100_DebugMacroUndef ShaderDebugInfo100_DebugImportedEntity
        ShaderDebugInfo100_DebugSource ShaderDebugInfo100_DebugFunctionDefinition
        ShaderDebugInfo100_DebugSourceContinued ShaderDebugInfo100_DebugLine ShaderDebugInfo100_DebugNoLine
        ShaderDebugInfo100_DebugBuildIdentifier ShaderDebugInfo100_DebugStoragePath ShaderDebugInfo100_DebugEntryPoint
        ShaderDebugInfo100_DebugTypeMatrix ShaderDebugInfo_DebugInfoNone ShaderDebugInfo_DebugCompilationUnit
        ShaderDebugInfo_DebugTypeBasic ShaderDebugInfo_DebugTypePointer ShaderDebugInfo_DebugTypeQualifier
        ShaderDebugInfo_DebugTypeArray ShaderDebugInfo_DebugTypeVector ShaderDebugInfo_DebugTypedef
        ShaderDebugInfo_DebugTypeFunction ShaderDebugInfo_DebugTypeEnum ShaderDebugInfo_DebugTypeComposite
        ShaderDebugInfo_DebugTypeMember ShaderDebugInfo_DebugTypeInheritance ShaderDebugInfo_DebugTypePtrToMember
        ShaderDebugInfo_DebugTypeTemplate ShaderDebugInfo_DebugTypeTemplateParameter
        ShaderDebugInfo_DebugTypeTemplateTemplateParameter ShaderDebugInfo_DebugTypeTemplateParameterPack
        ShaderDebugInfo_DebugGlobalVariable ShaderDebugInfo_DebugFunctionDeclaration ShaderDebugInfo_DebugFunction
        ShaderDebugInfo_DebugLexicalBlock ShaderDebugInfo_DebugLexicalBlockDiscriminator ShaderDebugInfo_DebugScope
        ShaderDebugInfo_DebugNoScope ShaderDebugInfo_DebugInlinedAt ShaderDebugInfo_DebugLocalVariable
        ShaderDebugInfo_DebugInlinedVariable ShaderDebugInfo_DebugDeclare ShaderDebugInfo_DebugValue
        ShaderDebugInfo_DebugOperation ShaderDebugInfo_DebugExpression ShaderDebugInfo_DebugMacroDef
        ShaderDebugInfo_DebugMacroUndef ShaderDebugInfo_DebugImportedEntity ShaderDebugInfo_DebugSource
        ShaderDebugInfo_DebugFunctionDefinition ShaderDebugInfo_DebugSourceContinued ShaderDebugInfo_DebugLine
        ShaderDebugInfo_DebugNoLine ShaderDebugInfo_DebugBuildIdentifier ShaderDebugInfo_DebugStoragePath
        ShaderDebugInfo_DebugEntryPoint ShaderDebugInfo_DebugTypeMatrix ShaderDebugInfo_DebugTypeVectorIdEXT
        ShaderDebugInfo_DebugTypeCooperativeMatrixKHR VkspReflection_Configuration VkspReflection_StartCounter
        VkspReflection_StopCounter VkspReflection_PushConstants VkspReflection_SpecializationMapEntry
        VkspReflection_DescriptorSetBuffer VkspReflection_DescriptorSetImage VkspReflection_DescriptorSetSampler
        OpenClDebugInfo_DebugInfoNone OpenClDebugInfo_DebugCompilationUnit OpenClDebugInfo_DebugTypeBasic
        OpenClDebugInfo_DebugTypePointer OpenClDebugInfo_DebugTypeQualifier OpenClDebugInfo_DebugTypeArray
        OpenClDebugInfo_DebugTypeVector OpenClDebugInfo_DebugTypedef OpenClDebugInfo_DebugTypeFunction
        OpenClDebugInfo_DebugTypeEnum OpenClDebugInfo_DebugTypeComposite OpenClDebugInfo_DebugTypeMember
        OpenClDebugInfo_DebugTypeInheritance OpenClDebugInfo_DebugTypePtrToMember OpenClDebugInfo_DebugTypeTemplate
        OpenClDebugInfo_DebugTypeTemplateParameter OpenClDebugInfo_DebugTypeTemplateTemplateParameter
        OpenClDebugInfo_DebugTypeTemplateParameterPack OpenClDebugInfo_DebugGlobalVariable
        OpenClDebugInfo_DebugFunctionDeclaration OpenClDebugInfo_DebugFunction OpenClDebugInfo_DebugLexicalBlock
        OpenClDebugInfo_DebugLexicalBlockDiscriminator OpenClDebugInfo_DebugScope OpenClDebugInfo_DebugNoScope
        OpenClDebugInfo_DebugInlinedAt OpenClDebugInfo_DebugLocalVariable OpenClDebugInfo_DebugInlinedVariable
        OpenClDebugInfo_DebugDeclare OpenClDebugInfo_DebugValue OpenClDebugInfo_DebugOperation
        OpenClDebugInfo_DebugExpression OpenClDebugInfo_DebugMacroDef OpenClDebugInfo_DebugMacroUndef
        OpenClDebugInfo_DebugImportedEntity OpenClDebugInfo_DebugSource OpenClDebugInfo_DebugModuleINTEL OpenCl_acos
        OpenCl_acosh OpenCl_acospi OpenCl_asin OpenCl_asinh OpenCl_asinpi OpenCl_atan OpenCl_atan2 OpenCl_atanh
        OpenCl_atanpi OpenCl_atan2pi OpenCl_cbrt OpenCl_ceil OpenCl_copysign OpenCl_cos OpenCl_cosh OpenCl_cospi
        OpenCl_erfc OpenCl_erf OpenCl_exp OpenCl_exp2 OpenCl_exp10 OpenCl_expm1 OpenCl_fabs OpenCl_fdim OpenCl_floor
        OpenCl_fma OpenCl_fmax OpenCl_fmin OpenCl_fmod OpenCl_fract OpenCl_frexp OpenCl_hypot OpenCl_ilogb OpenCl_ldexp
        OpenCl_lgamma OpenCl_lgamma_r OpenCl_log OpenCl_log2 OpenCl_log10 OpenCl_log1p OpenCl_logb OpenCl_mad
        OpenCl_maxmag OpenCl_minmag OpenCl_modf OpenCl_nan OpenCl_nextafter OpenCl_pow OpenCl_pown OpenCl_powr
        OpenCl_remainder OpenCl_remquo OpenCl_rint OpenCl_rootn OpenCl_round OpenCl_rsqrt OpenCl_sin OpenCl_sincos
        OpenCl_sinh OpenCl_sinpi OpenCl_sqrt OpenCl_tan OpenCl_tanh OpenCl_tanpi OpenCl_tgamma OpenCl_trunc
        OpenCl_half_cos OpenCl_half_divide OpenCl_half_exp OpenCl_half_exp2 OpenCl_half_exp10 OpenCl_half_log
        OpenCl_half_log2 OpenCl_half_log10 OpenCl_half_powr OpenCl_half_recip OpenCl_half_rsqrt OpenCl_half_sin
        OpenCl_half_sqrt OpenCl_half_tan OpenCl_native_cos OpenCl_native_divide OpenCl_native_exp OpenCl_native_exp2
        OpenCl_native_exp10 OpenCl_native_log OpenCl_native_log2 OpenCl_native_log10 OpenCl_native_powr
        OpenCl_native_recip OpenCl_native_rsqrt OpenCl_native_sin OpenCl_native_sqrt OpenCl_native_tan OpenCl_fclamp
        OpenCl_degrees OpenCl_fmax_common OpenCl_fmin_common OpenCl_mix OpenCl_radians OpenCl_step OpenCl_smoothstep
        OpenCl_sign OpenCl_cross OpenCl_distance OpenCl_length OpenCl_normalize OpenCl_fast_distance OpenCl_fast_length
        OpenCl_fast_normalize OpenCl_s_abs OpenCl_s_abs_diff OpenCl_s_add_sat OpenCl_u_add_sat OpenCl_s_hadd
        OpenCl_u_hadd OpenCl_s_rhadd OpenCl_u_rhadd OpenCl_s_clamp OpenCl_u_clamp OpenCl_clz OpenCl_ctz OpenCl_s_mad_hi
        OpenCl_u_mad_sat OpenCl_s_mad_sat OpenCl_s_max OpenCl_u_max OpenCl_s_min OpenCl_u_min OpenCl_s_mul_hi
        OpenCl_rotate OpenCl_s_sub_sat OpenCl_u_sub_sat OpenCl_u_upsample OpenCl_s_upsample OpenCl_popcount
        OpenCl_s_mad24 OpenCl_u_mad24 OpenCl_s_mul24 OpenCl_u_mul24 OpenCl_vloadn OpenCl_vstoren OpenCl_vload_half
        OpenCl_vload_halfn OpenCl_vstore_half OpenCl_vstore_half_r OpenCl_vstore_halfn OpenCl_vstore_halfn_r
        OpenCl_vloada_halfn OpenCl_vstorea_halfn OpenCl_vstorea_halfn_r OpenCl_shuffle OpenCl_shuffle2 OpenCl_printf
        OpenCl_prefetch OpenCl_bitselect OpenCl_select OpenCl_u_abs OpenCl_u_abs_diff OpenCl_u_mul_hi OpenCl_u_mad_hi
        AmdGcnShader_CubeFaceIndexAMD AmdGcnShader_CubeFaceCoordAMD AmdGcnShader_TimeAMD
        AmdShaderBallot_SwizzleInvocationsAMD AmdShaderBallot_SwizzleInvocationsMaskedAMD
        AmdShaderBallot_WriteInvocationAMD AmdShaderBallot_MbcntAMD AmdExplicitVertex_InterpolateAtVertexAMD
        AmdTrinaryMinMax_FMin3AMD AmdTrinaryMinMax_UMin3AMD AmdTrinaryMinMax_SMin3AMD AmdTrinaryMinMax_FMax3AMD
        AmdTrinaryMinMax_UMax3AMD AmdTrinaryMinMax_SMax3AMD AmdTrinaryMinMax_FMid3AMD AmdTrinaryMinMax_UMid3AMD
        AmdTrinaryMinMax_SMid3AMD Tosa_ARGMAX Tosa_AVG_POOL2D Tosa_CONV2D Tosa_CONV3D Tosa_DEPTHWISE_CONV2D Tosa_FFT2D
        Tosa_MATMUL Tosa_MAX_POOL2D Tosa_RFFT2D Tosa_TRANSPOSE_CONV2D Tosa_CLAMP Tosa_ERF Tosa_SIGMOID Tosa_TANH
        Tosa_ADD Tosa_ARITHMETIC_RIGHT_SHIFT Tosa_BITWISE_AND Tosa_BITWISE_OR Tosa_BITWISE_XOR Tosa_INTDIV
        Tosa_LOGICAL_AND Tosa_LOGICAL_LEFT_SHIFT Tosa_LOGICAL_RIGHT_SHIFT Tosa_LOGICAL_OR Tosa_LOGICAL_XOR Tosa_MAXIMUM
        Tosa_MINIMUM Tosa_MUL Tosa_POW Tosa_SUB Tosa_TABLE Tosa_ABS Tosa_BITWISE_NOT Tosa_CEIL Tosa_CLZ Tosa_COS
        Tosa_EXP Tosa_FLOOR Tosa_LOG Tosa_LOGICAL_NOT Tosa_NEGATE Tosa_RECIPROCAL Tosa_RSQRT Tosa_SIN Tosa_SELECT
        Tosa_EQUAL Tosa_GREATER Tosa_GREATER_EQUAL Tosa_REDUCE_ALL Tosa_REDUCE_ANY Tosa_REDUCE_MAX Tosa_REDUCE_MIN
        Tosa_REDUCE_PRODUCT Tosa_REDUCE_SUM Tosa_CONCAT Tosa_PAD Tosa_RESHAPE Tosa_REVERSE Tosa_SLICE Tosa_TILE
        Tosa_TRANSPOSE Tosa_GATHER Tosa_SCATTER Tosa_RESIZE Tosa_CAST Tosa_RESCALE
    } };
}
