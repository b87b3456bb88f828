//! What each decoration may be put on, and beside which others.

use spirl_ir::enums::Decoration::{self, *};
use spirl_ir::enums::{
    BuiltIn as BuiltInName, Enum, FPRoundingMode as Rounding, ImageSamplerUseInfo, MemoryModel, Scope, StorageClass,
};
use spirl_ir::types::PointerType;
use spirl_ir::{Attr, Op, OpKind, Type, keys};

use crate::context::either;
use crate::khronos::Environment;
use crate::khronos::built_ins::built_in_of;
use crate::khronos::support::{element, is_spec_constant, pointer_of};

#[derive(Clone, Copy)]
pub(super) enum Bearer<'a> {
    Struct,
    Member(&'a Type),
    Parameter(&'a Type),
    /// A variable, a function, a specialization constant, or the result of any other op.
    Op(Op<'a>),
}

const EXCLUSIVE: &[[Decoration; 2]] = &[
    [Block, BufferBlock],
    [RowMajor, ColMajor],
    [Restrict, Aliased],
    [RestrictPointer, AliasedPointer],
    [FPFastMathMode, NoContraction],
];

/// The decorations of one target so far.
#[derive(Default)]
pub(super) struct Seen(Vec<Decoration>);

impl Seen {
    /// Adds a decoration, or says why it cannot join the others.
    pub(super) fn add(&mut self, decoration: Decoration) -> Option<String> {
        if decoration.is_repeatable() {
            return None;
        }
        if self.0.contains(&decoration) {
            return Some("is given twice".to_owned());
        }
        let pair = EXCLUSIVE.iter().find(|pair| pair.contains(&decoration));
        if let Some(rival) = pair.and_then(|pair| pair.iter().find(|rival| self.0.contains(rival))) {
            return Some(format!("contradicts `{rival}`; remove one"));
        }
        self.0.push(decoration);
        None
    }
}

impl<'a> Bearer<'a> {
    fn is_op(self, kinds: &[OpKind]) -> bool {
        matches!(self, Bearer::Op(op) if kinds.contains(&op.kind()))
    }

    fn is_variable(self) -> bool {
        self.is_op(&[OpKind::Variable, OpKind::GlobalVariable])
    }

    /// The type of a variable, or of a parameter that is a pointer.
    fn memory(self) -> Option<&'a PointerType> {
        match self {
            Bearer::Parameter(ty) => ty.as_pointer(),
            Bearer::Op(op) if op.kind() == OpKind::Variable => op.result().ty().as_pointer(),
            Bearer::Op(op) if op.kind() == OpKind::GlobalVariable => pointer_of(op),
            _ => None,
        }
    }

    /// Why the decoration cannot stand here, as the rest of a sentence that starts with its name.
    pub(super) fn refusal(self, decoration: Decoration, value: &Attr, environment: Environment) -> Option<String> {
        if let Some(reason) = absence(decoration, environment).or_else(|| self.wrong_kind(decoration, environment)) {
            return Some(reason.to_owned());
        }
        if let Some(reason) = self.wrong_class(decoration, environment) {
            return Some(reason);
        }
        match decoration {
            AliasScopeINTEL | NoAliasINTEL if value.as_symbol().is_none() => {
                Some("needs the `@symbol` of a list of scopes".to_owned())
            }
            CounterBuffer if value.as_symbol().is_none() => Some("needs the `@symbol` of a global variable".to_owned()),
            UniformId => self.unfit_uniformity(value.as_int()?, environment).map(str::to_owned),
            _ if !environment.is_vulkan() => None,
            FPRoundingMode if matches!(value.as_enum(), Some(Rounding::RTP | Rounding::RTN)) => {
                Some("is `RTE` or `RTZ` under Vulkan".to_owned())
            }
            Location | Component if matches!(self, Bearer::Op(op) if op.attr(keys::BUILT_IN).is_some()) => {
                Some("is not for built-ins under Vulkan".to_owned())
            }
            Component => {
                let held = if let Bearer::Member(ty) = self { ty } else { &self.memory()?.pointee };
                unfit_component(held, value.as_int()?)
            }
            _ => None,
        }
    }

    fn wrong_kind(self, decoration: Decoration, environment: Environment) -> Option<&'static str> {
        use OpKind::*;
        let is_member = matches!(self, Bearer::Member(_));
        let is_struct = matches!(self, Bearer::Struct);
        let (fits, reason) = match decoration {
            Block | BufferBlock | GLSLShared | GLSLPacked | CPacked => (is_struct, "is only for a struct's type"),
            RowMajor | ColMajor | MatrixStride => (is_member, "is only for a struct's members"),
            ArrayStride => (false, "is written in an array's type, as `stride=N`"),
            SpecId => (self.is_op(&[SpecConstant]), "is only for a `spirv.SpecConstant`"),
            BuiltIn => (
                self.is_variable() || is_member || self.is_workgroup_size(environment),
                "is only for variables, members, and a shader's constant `WorkgroupSize`",
            ),
            NoPerspective | Flat | Patch | Centroid | Sample | Component | PerPrimitiveEXT | Stream | XfbBuffer
            | XfbStride | Restrict | Volatile | Coherent | NonWritable | NonReadable => (
                self.memory().is_some() || is_member,
                "is only for variables, members and parameters that are pointers",
            ),
            Aliased | RestrictPointer | AliasedPointer => {
                (self.memory().is_some(), "is only for variables and parameters that are pointers")
            }
            Invariant | Location => (self.is_variable() || is_member, "is only for variables and members"),
            PerVertexKHR if environment.is_vulkan() => (self.is_variable() || is_member, "is only for inputs"),
            Decoration::Constant | Index | Binding | DescriptorSet | InputAttachmentIndex => {
                (self.is_variable(), "is only for variables")
            }
            NoSignedWrap | NoUnsignedWrap => (
                self.is_op(&[IAdd, ISub, IMul, ShiftLeftLogical, SNegate]) || self.is_extended_instruction(),
                "is only for integer addition, subtraction, multiplication, negation and left shifts",
            ),
            FPRoundingMode if environment.is_shader => {
                (self.is_op(&[FConvert]), "is only for `spirv.FConvert` in a shader")
            }
            FPRoundingMode => (
                self.is_op(&[FConvert, ConvertFToS, ConvertFToU, ConvertSToF, ConvertUToF]),
                "is only for conversions to or from floats",
            ),
            SaturatedConversion if environment.is_opencl() => {
                (self.is_op(&[ConvertFToS, ConvertFToU, SConvert, UConvert]), "is only for conversions to integers")
            }
            LinkageAttributes if self.is_imported_definition() => {
                (false, "imports the function, so it cannot have a body")
            }
            Uniform | UniformId => (!is_member && !is_struct && !self.is_void_function(), "is only for values"),
            RelaxedPrecision => (!is_struct, "is not for a whole struct; put it on the members"),
            SaturatedConversion | FuncParamAttr | FPFastMathMode | NoContraction | LinkageAttributes | Alignment
            | AlignmentId | MaxByteOffset | MaxByteOffsetId | NonUniform | CounterBuffer => {
                (!is_member, "is not for a struct's members")
            }
            _ => return None,
        };
        (!fits).then_some(reason)
    }

    fn unfit_uniformity(self, scope: i64, environment: Environment) -> Option<&'static str> {
        let is_global = matches!(self, Bearer::Op(op) if op.results().len() == 0);
        match u32::try_from(scope).ok().and_then(Scope::from_word) {
            None => Some("takes the number of a scope, such as 3 for `Subgroup`"),
            _ if !environment.is_vulkan() => None,
            // The validator crashes on this, as it looks for the function around it.
            Some(Scope::Workgroup) if is_global => Some("with `Workgroup` is for values in functions under Vulkan"),
            Some(Scope::Workgroup | Scope::Subgroup) => None,
            Some(_) => Some("is 2 for `Workgroup` or 3 for `Subgroup` under Vulkan"),
        }
    }

    fn is_workgroup_size(self, environment: Environment) -> bool {
        let Bearer::Op(op) = self else { return false };
        !environment.is_kernel && is_spec_constant(op) && built_in_of(op) == Some(BuiltInName::WorkgroupSize)
    }

    fn is_extended_instruction(self) -> bool {
        matches!(self, Bearer::Op(op) if op.name().starts_with("spirv.GL.") || op.name().starts_with("spirv.CL."))
    }

    fn is_imported_definition(self) -> bool {
        let Bearer::Op(op) = self else { return false };
        op.is_imported() && op.regions().any(|region| region.entry().is_some())
    }

    fn is_void_function(self) -> bool {
        matches!(self, Bearer::Op(op) if op.function_type().is_some_and(|ty| ty.results.is_empty()))
    }

    /// The storage class of a variable or a pointer decides which decorations it takes.
    fn wrong_class(self, decoration: Decoration, environment: Environment) -> Option<String> {
        use StorageClass::{Function, Input, Output, Private, PushConstant, StorageBuffer, UniformConstant, Workgroup};
        const RESOURCES: &[StorageClass] = &[StorageBuffer, StorageClass::Uniform, UniformConstant];
        let PointerType { class, pointee, .. } = self.memory()?;
        let is_unlocated = RESOURCES.contains(class) || matches!(class, PushConstant | Private | Function | Workgroup);
        let classes: &[StorageClass] = match decoration {
            NonWritable if self.is_variable() && matches!(class, Function | Private) => return None,
            NonWritable | NonReadable => {
                let is_resource = match element(pointee) {
                    Type::Image(image) => image.sampler_use == ImageSamplerUseInfo::NoSampler,
                    Type::ArmTensor(_) | Type::Derived(_) | Type::Unknown => true,
                    _ => matches!(class, StorageBuffer | StorageClass::Uniform | StorageClass::PhysicalStorageBuffer),
                };
                return (!is_resource).then(|| "is only for buffers, tensors and `NoSampler` images".to_owned());
            }
            Component if self.is_variable() => &[Input, Output],
            _ if !environment.is_vulkan() => return None,
            Binding | DescriptorSet => RESOURCES,
            Location if is_unlocated => &[Input, Output],
            Flat | NoPerspective | Centroid | Sample | Invariant => &[Input, Output],
            PerVertexKHR => &[Input],
            Index => &[Output],
            InputAttachmentIndex => &[UniformConstant],
            _ => return None,
        };
        (!classes.contains(class)).then(|| format!("is for {} variables, not for one in `{class}`", either(classes)))
    }
}

/// Why nothing in the module can have a decoration, if that is so.
fn absence(decoration: Decoration, environment: Environment) -> Option<&'static str> {
    match decoration {
        Coherent | Volatile if environment.memory_model == MemoryModel::Vulkan => {
            Some("does not exist in the `Vulkan` memory model")
        }
        GLSLShared | GLSLPacked if environment.is_vulkan() => Some("does not exist under Vulkan"),
        BindlessSamplerNV | BindlessImageNV | BoundSamplerNV | BoundImageNV => {
            Some("needs `OpSamplerImageAddressingModeNV`, which the dialect has no way to give")
        }
        _ => None,
    }
}

/// A location has four components of 32 bits.
fn unfit_component(mut ty: &Type, first: i64) -> Option<String> {
    while let Type::Array(array) = ty {
        ty = &array.element;
    }
    let (length, scalar) = ty.as_vector().unwrap_or((1, ty));
    let each = match scalar.width() {
        _ if scalar.is_unknown() => return None,
        None | Some(1) => return Some(format!("is for numbers, vectors and arrays of them, not for `{ty}`")),
        Some(64) => 2,
        Some(_) => 1,
    };
    if first < 0 || first.saturating_add(each * i64::from(length)) > 4 {
        return Some(format!("puts `{ty}` past the end of its location, which has components 0 to 3"));
    }
    (first % each != 0).then(|| "is 0 or 2 for numbers of 64 bits".to_owned())
}
