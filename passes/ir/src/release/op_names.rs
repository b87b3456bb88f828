//! Which ops each release has, and what it calls them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::spellings::{NEW_PREFIX, OLD_PREFIX};
use super::{Release, Releases};
use crate::OpKind;

/// The first release of each op of a kernel that release 10 lacks, whether or not it has a row. One that cannot be dated has the first release that may have it.
#[rustfmt::skip]
const ADDED_TO_KERNELS: &[(&str, u8, &str)] = &[
    ("arith", 14, "bitcast ceildivui maximumf maxsi maxui minimumf minsi minui"),
    ("arith", 16, "addui_extended index_castui mulsi_extended mului_extended"),
    ("arith", 18, "maxnumf minnumf"),
    ("arith", 23, "convertf flush_denormals maximumnumf minimumnumf subui_extended"),
    ("math", 14, "ctlz ctpop cttz erf"),
    ("math", 15, "round tan"),
    ("math", 16, "absi cbrt fpowi ipowi roundeven trunc"),
    ("math", 17, "acos acosh asin asinh atanh cosh sinh"),
    ("math", 20, "clampf erfc isfinite isinf isnan isnormal sincos"),
    ("memref", 16, "extract_aligned_pointer_as_index extract_strided_metadata realloc"),
    ("memref", 17, "memory_space_cast"),
    ("gpu", 14, "memset printf"),
    ("gpu", 15, "global_id lane_id"),
    ("gpu", 16, "subgroup_reduce"),
    ("gpu", 23, "ballot initialize_named_barrier"),
    ("scf", 15, "forall forall.in_parallel"),
    ("scf", 16, "index_switch"),
    ("index", 16, "add and bool.constant casts castu ceildivs ceildivu cmp constant divs divu floordivs maxs maxu mins \
     minu mul or rems remu shl shrs shru sizeof sub xor"),
];

/// The terminator of a `gpu.module`, which only the generic form shows, and its releases.
pub const GPU_MODULE_END: (&str, Releases) = ("gpu.module_end", Releases::until(19));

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
    ("scf.for", "loop.for", 10),
    ("scf.if", "loop.if", 10),
    ("math.absf", "math.abs", 15),
    ("scf.forall", "scf.foreach_thread", 16),
    ("scf.forall.in_parallel", "scf.foreach_thread.perform_concurrently", 16),
    ("arith.maximumf", "arith.maxf", 17),
    ("arith.minimumf", "arith.minf", 17),
];

/// The ops that left the `std` dialect with their form unchanged: their new dialect, and their last release in `std`.
/// An op that took another name then is listed as `new=old`.
#[rustfmt::skip]
const LEFT_STD: &[(&str, u8, &str)] = &[
    ("memref", 12, "alloc alloca cast=memref_cast dealloc load store"),
    ("math", 12, "atan atan2 cos exp exp2 log log10 log1p log2 powf rsqrt sin sqrt tanh"),
    ("arith", 13, "addf addi andi=and ceildivsi=ceildivi_signed cmpf cmpi constant divf divsi=divi_signed \
     divui=divi_unsigned extf=fpext extsi=sexti extui=zexti floordivsi=floordivi_signed fptosi fptoui index_cast mulf \
     muli negf ori=or remf remsi=remi_signed remui=remi_unsigned shli=shift_left shrsi=shift_right_signed \
     shrui=shift_right_unsigned sitofp subf subi truncf=fptrunc trunci uitofp xori=xor"),
    ("math", 13, "absf ceil=ceilf copysign floor=floorf fma=fmaf"),
    ("memref", 13, "atomic_rmw rank"),
    ("arith", 14, "select"),
    ("cf", 14, "assert br cond_br switch"),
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
    let mut added: BTreeMap<String, Releases> = BTreeMap::new();
    for &(dialect, _, names) in LEFT_STD {
        added.extend(left_std(names).map(|(name, _)| (format!("{dialect}.{name}"), Releases::ALL)));
    }
    for &(dialect, first, names) in ADDED_TO_KERNELS {
        added.extend(names.split_whitespace().map(|name| (format!("{dialect}.{name}"), Releases::since(first))));
    }
    added.insert(GPU_MODULE_END.0.to_owned(), GPU_MODULE_END.1);
    let mut ops = vec![Vec::new()];
    for kind in OpKind::all() {
        let name = kind.def().name;
        ops.push(names_of(name, added.remove(name).unwrap_or(kind.def().releases), ops.len()));
    }
    // What is left has no row.
    for (name, releases) in added {
        ops.push(names_of(&name, releases, ops.len()));
    }
    let places = ops.iter().flat_map(|names| names.iter().enumerate());
    Table { by_text: places.map(|(n, name)| (name.text.clone(), (name.op, n))).collect(), ops }
});

/// The new and the old name of each op in a row of [`LEFT_STD`].
fn left_std(names: &str) -> impl Iterator<Item = (&str, &str)> {
    names.split_whitespace().map(|name| name.split_once('=').unwrap_or((name, name)))
}

fn names_of(newest: &str, mut releases: Releases, op: usize) -> Vec<OpName> {
    let renamed = RENAMED.iter().filter_map(|&(new, old, last)| {
        let rest = newest.strip_prefix(new).filter(|rest| rest.is_empty() || new.ends_with('.'))?;
        Some((format!("{old}{rest}"), last))
    });
    let in_std = LEFT_STD.iter().filter_map(|&(dialect, last, names)| {
        let short = newest.strip_prefix(dialect)?.strip_prefix('.')?;
        left_std(names).find(|&(new, _)| new == short).map(|(_, old)| (format!("std.{old}"), last))
    });
    let kind = OpKind::named(newest).unwrap_or(OpKind::Opaque);
    let mut names = Vec::new();
    for (text, last) in in_std.chain(renamed).chain([(newest.to_owned(), Release::NEWEST.number())]) {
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
        if kind.is_derived() { &[] } else { &TABLE.ops[kind as usize] }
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
        OpName::of(self).first().map_or(self.def().releases, OpName::op_releases)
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
        for (_, old, _) in RENAMED {
            assert!(OpName::all().any(|name| name.text.starts_with(old)), "{old}");
        }
    }

    #[test]
    fn renamings_add_up() {
        let names =
            |kind| -> Vec<_> { OpName::of(kind).iter().map(|n| format!("{} {}", n.text, n.releases)).collect() };
        assert_eq!(names(OpKind::GlUMax), ["spv.GLSL.UMax 14", "spv.GL.UMax 15", "spirv.GL.UMax 16 to 24"]);
        assert_eq!(names(OpKind::Kill), ["spirv.Kill 21 to 24"]);
        let abs = OpKind::named("math.absf").unwrap();
        assert_eq!(names(abs), ["std.absf 10 to 13", "math.abs 14 to 15", "math.absf 16 to 24"]);
    }
}
