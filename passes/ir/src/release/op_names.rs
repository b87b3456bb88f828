//! Which ops each release has, and what it calls them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::spellings::{NEW_PREFIX, OLD_PREFIX};
use super::{Release, Releases};
use crate::OpKind;

/// The first release of each op of the SPIR-V dialect that release 10 lacks.
#[rustfmt::skip]
const ADDED: &[(u8, &str)] = &[
    (11, "CopyMemory GL.Acos GL.Asin GL.Atan GL.Cosh GL.Pow GL.Sinh GL.Tan GroupNonUniformElect GroupNonUniformFAdd \
     GroupNonUniformFMax GroupNonUniformFMin GroupNonUniformFMul GroupNonUniformIAdd GroupNonUniformIMul \
     GroupNonUniformSMax GroupNonUniformSMin GroupNonUniformUMax GroupNonUniformUMin MatrixTimesMatrix \
     MatrixTimesScalar SNegate Transpose"),
    (12, "CL.exp CL.fabs CL.s_abs GL.FClamp GL.Fma GL.Round GL.SClamp GL.UClamp GroupBroadcast \
     GroupNonUniformBroadcast INTEL.SubgroupBlockRead INTEL.SubgroupBlockWrite IsInf IsNan Ordered \
     SpecConstantComposite SpecConstantOperation Unordered VectorExtractDynamic VectorInsertDynamic mlir.yield"),
    (13, "GL.FMix GL.FrexpStruct GL.Ldexp Image ImageDrefGather ImageQuerySize VectorShuffle"),
    (14, "AtomicCompareExchange AtomicExchange CL.ceil CL.cos CL.erf CL.floor CL.log CL.pow CL.rsqrt CL.sin CL.sqrt \
     CL.tanh EXT.AtomicFAdd GL.UMax GL.UMin InBoundsPtrAccessChain PtrAccessChain"),
    (15, "CL.fma CL.round GL.FindUMsb ISubBorrow KHR.AssumeTrue VectorTimesScalar"),
    (16, "CL.fmax CL.fmin CL.rint CL.s_max CL.s_min CL.u_max CL.u_min GL.RoundEven GenericCastToPtr \
     GenericCastToPtrExplicit GroupFAdd GroupFMax GroupFMin GroupIAdd GroupNonUniformShuffle \
     GroupNonUniformShuffleDown GroupNonUniformShuffleUp GroupNonUniformShuffleXor GroupSMax GroupSMin GroupUMax \
     GroupUMin IAddCarry KHR.GroupFMul KHR.GroupIMul PtrCastToGeneric SDot SDotAccSat SMulExtended SUDot \
     SUDotAccSat UDot UDotAccSat UMulExtended"),
    (17, "CL.printf ConvertPtrToU ConvertUToPtr INTEL.ConvertBF16ToF INTEL.ConvertFToBF16 KHR.CooperativeMatrixLength \
     KHR.CooperativeMatrixLoad KHR.CooperativeMatrixStore"),
    (18, "CL.acos CL.acosh CL.asin CL.asinh CL.atan CL.atan2 CL.atanh CL.cosh CL.mix CL.sinh CL.tan Dot \
     GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor GroupNonUniformLogicalAnd \
     GroupNonUniformLogicalOr GroupNonUniformLogicalXor KHR.CooperativeMatrixMulAdd"),
    (20, "EmitVertex EndPrimitive GL.Cross GL.Distance GL.Normalize GL.Reflect GroupNonUniformBallotFindLSB \
     GroupNonUniformBallotFindMSB INTEL.ControlBarrierArrive INTEL.ControlBarrierWait MatrixTimesVector"),
    (21, "EXT.ConstantCompositeReplicate EXT.EmitMeshTasks EXT.SetMeshOutputs EXT.SpecConstantCompositeReplicate \
     GL.Acosh GL.Asinh GL.Atanh GL.Exp2 GL.FindILsb GL.FindSMsb GL.Fract GL.Length GL.Log2 GL.PackHalf2x16 \
     GL.UnpackHalf2x16 GroupNonUniformAll GroupNonUniformAllEqual GroupNonUniformAny \
     GroupNonUniformBallotBitCount GroupNonUniformRotateKHR ImageFetch ImageRead ImageSampleExplicitLod \
     ImageSampleImplicitLod ImageSampleProjDrefImplicitLod ImageWrite Kill VectorTimesMatrix"),
    (22, "ARM.Graph ARM.GraphConstant ARM.GraphEntryPoint ARM.GraphOutputs GL.PackSnorm4x8 GL.UnpackSnorm4x8 \
     GroupNonUniformQuadSwap INTEL.RoundFToTF32 IsFinite Switch"),
];

/// The newest name, an earlier one, and the last release with the earlier one. Of an op's rows the oldest
/// comes first. A name that ends in a dot stands for all that start with it.
const RENAMED: &[(&str, &str, u8)] = &[
    ("spirv.func", "func", 10),
    ("spirv.mlir.addressof", "spv._address_of", 11),
    ("spirv.mlir.referenceof", "spv._reference_of", 11),
    ("spirv.mlir.merge", "spv._merge", 11),
    ("spirv.mlir.loop", "spv.loop", 12),
    ("spirv.mlir.selection", "spv.selection", 12),
    ("spirv.Constant", "spv.constant", 12),
    ("spirv.GlobalVariable", "spv.globalVariable", 12),
    ("spirv.SpecConstant", "spv.specConstant", 12),
    ("spirv.SpecConstantComposite", "spv.specConstantComposite", 12),
    ("spirv.Undef", "spv.undef", 12),
    ("spirv.GL.", "spv.GLSL.", 14),
    ("spirv.CL.", "spv.OCL.", 14),
    ("spirv.EXT.AtomicFAdd", "spv.AtomicFAddEXT", 15),
    ("spirv.INTEL.SubgroupBlockRead", "spv.SubgroupBlockReadINTEL", 15),
    ("spirv.INTEL.SubgroupBlockWrite", "spv.SubgroupBlockWriteINTEL", 15),
    ("spirv.KHR.AssumeTrue", "spv.AssumeTrueKHR", 15),
    ("spirv.KHR.SubgroupBallot", "spv.SubgroupBallotKHR", 15),
    (NEW_PREFIX, OLD_PREFIX, 15),
    ("builtin.module", "module", 13),
    ("func.func", "func", 13),
    ("func.func", "builtin.func", 14),
    ("func.return", "std.return", 14),
    ("func.call", "std.call", 14),
    ("func.call_indirect", "std.call_indirect", 14),
    ("func.constant", "std.constant", 14),
];

/// The ops that left the `std` dialect with their form unchanged: their new dialect, and their last release in `std`.
const LEFT_STD: &[(&str, u8, &str)] = &[
    ("memref", 12, "alloc alloca dealloc load store"),
    ("arith", 13, "addf addi cmpf cmpi constant divf fptosi index_cast mulf muli negf remf sitofp subf subi"),
    ("arith", 14, "select"),
    ("cf", 14, "br cond_br"),
];

/// The terminators that a module's custom form left unwritten, until modules ceased to have one.
const MODULE_ENDS: &[(&str, Releases)] = &[
    ("spv._module_end", Releases::until(11)),
    ("spv.mlir.endmodule", Releases::between(12, 12)),
    ("module_terminator", Releases::until(12)),
];

/// One name of an op.
#[derive(Debug)]
pub(crate) struct OpName {
    pub(crate) text: String,
    pub(crate) releases: Releases,
    /// `Opaque` for an op with no row.
    pub(crate) kind: OpKind,
    /// The op's index in [`Table::ops`].
    op: usize,
}

struct Table {
    /// The names of each op, oldest first. An op with a row is at its kind's number.
    ops: Vec<Vec<OpName>>,
    /// Of two ops with one name, such as `func`, this holds the later.
    by_text: FxHashMap<String, (usize, usize)>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let listed = |(first, names): &(u8, &'static str)| names.split_whitespace().zip(std::iter::repeat(*first));
    let added: FxHashMap<&str, u8> = ADDED.iter().flat_map(listed).collect();
    let mut ops = vec![Vec::new()];
    for kind in OpKind::all() {
        let name = kind.def().name;
        let first = name.strip_prefix(NEW_PREFIX).and_then(|short| added.get(short));
        ops.push(names_of(name, first.map_or(Releases::ALL, |&first| Releases::since(first)), ops.len()));
    }
    for (dialect, _, names) in LEFT_STD {
        for name in
            names.split(' ').map(|name| format!("{dialect}.{name}")).filter(|name| OpKind::named(name).is_none())
        {
            ops.push(names_of(&name, Releases::ALL, ops.len()));
        }
    }
    let places = ops.iter().flat_map(|names| names.iter().enumerate());
    Table { by_text: places.map(|(n, name)| (name.text.clone(), (name.op, n))).collect(), ops }
});

fn names_of(newest: &str, mut releases: Releases, op: usize) -> Vec<OpName> {
    let renamed = RENAMED.iter().filter_map(|&(new, old, last)| {
        let rest = newest.strip_prefix(new).filter(|rest| rest.is_empty() || new.ends_with('.'))?;
        Some((format!("{old}{rest}"), last))
    });
    let in_std = LEFT_STD.iter().filter_map(|&(dialect, last, names)| {
        let short = newest.strip_prefix(dialect)?.strip_prefix('.')?;
        names.split(' ').any(|name| name == short).then(|| (format!("std.{short}"), last))
    });
    let kind = OpKind::named(newest).unwrap_or(OpKind::Opaque);
    let mut names = Vec::new();
    for (text, last) in renamed.chain(in_std).chain([(newest.to_owned(), Release::NEWEST.number())]) {
        let own = releases.and(Releases::until(last));
        releases = releases.without(own);
        names.extend((!own.is_empty()).then_some(OpName { text, releases: own, kind, op }));
    }
    names
}

impl OpName {
    /// The full name `text`, if any release has it.
    #[inline]
    pub(crate) fn find(text: &str) -> Option<&'static OpName> {
        TABLE.by_text.get(text).map(|&(op, n)| &TABLE.ops[op][n])
    }

    /// All names of an op, oldest first.
    pub(crate) fn of(kind: OpKind) -> &'static [OpName] {
        &TABLE.ops[kind as usize]
    }

    pub(crate) fn all() -> impl Iterator<Item = &'static OpName> {
        TABLE.ops.iter().flatten()
    }

    /// The same op's name in `release`, if that has the op.
    pub(crate) fn in_release(&self, release: Release) -> Option<&'static OpName> {
        TABLE.ops[self.op].iter().find(|name| name.releases.contains(release))
    }

    /// The releases that accept this name where it is written as `written`, which may lack the dialect.
    #[inline]
    pub(crate) fn releases_as(&self, written: &str, is_generic: bool) -> Releases {
        if is_generic || written.len() == self.text.len() && self.kind != OpKind::FuncFunc {
            return self.releases;
        }
        let names = TABLE.ops[self.op].iter().filter(|name| name.text == written || name.custom() == written);
        names.fold(Releases::NONE, |all, name| all.or(name.releases))
    }

    /// The releases that have the op, under any name.
    pub(crate) fn op_releases(&self) -> Releases {
        TABLE.ops[self.op].iter().fold(Releases::NONE, |all, name| all.or(name.releases))
    }

    /// The name as a custom form has it: `std` and the builtin `func` were written with no dialect.
    pub(crate) fn custom(&self) -> &str {
        let text = &self.text;
        text.strip_prefix("std.").or(text.strip_prefix("builtin.").filter(|&short| short == "func")).unwrap_or(text)
    }
}

/// The releases in which `name` ends a module, if it is such a name.
pub(crate) fn module_end(name: &str) -> Option<Releases> {
    MODULE_ENDS.iter().find(|(each, _)| *each == name).map(|&(_, releases)| releases)
}

impl OpKind {
    /// The releases that have this op.
    pub fn releases(self) -> Releases {
        OpName::of(self).first().map_or(Releases::ALL, OpName::op_releases)
    }

    /// The name with which `release` writes the op's custom form, if it has the op.
    pub fn name_in(self, release: Release) -> Option<&'static str> {
        OpName::of(self).first()?.in_release(release).map(OpName::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_op_exists() {
        for name in ADDED.iter().flat_map(|(_, names)| names.split_whitespace()) {
            assert!(OpKind::named(&format!("spirv.{name}")).is_some(), "{name}");
        }
        for (_, old, _) in RENAMED {
            assert!(OpName::all().any(|name| name.text.starts_with(old)), "{old}");
        }
    }

    #[test]
    fn renamings_add_up() {
        let names =
            |kind| -> Vec<_> { OpName::of(kind).iter().map(|n| format!("{} {}", n.text, n.releases)).collect() };
        assert_eq!(names(OpKind::GlUMax), ["spv.GLSL.UMax 14", "spv.GL.UMax 15", "spirv.GL.UMax 16 to 22"]);
        assert_eq!(names(OpKind::Kill), ["spirv.Kill 21 to 22"]);
    }
}
