//! Which ops each release has, and what it calls them.

mod generated;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use self::generated::KERNEL_OPS;
use super::spellings::{NEW_PREFIX, OLD_PREFIX};
use super::{Release, Releases};
use crate::OpKind;

/// The ops that were gone by the first release that [`KERNEL_OPS`] has asked, and that no op of today stands for.
#[rustfmt::skip]
const EARLY_OPS: &[(&str, u8, u8, &str)] = &[
    ("affine", 10, 11, "terminator"),
    ("std", 10, 12, "addcf assume_alignment create_complex dim dma_start dma_wait dynamic_tensor_from_elements expm1 \
     extract_element get_global_memref global_memref im memref_reinterpret_cast memref_reshape prefetch re subcf \
     subtensor subtensor_insert subview tensor_cast tensor_from_elements tensor_load tensor_store tensor_to_memref \
     transpose view yield"),
    ("vector", 10, 12, "extract_slices insert_slices strided_slice tuple tuple_get"),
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
    /// Of two ops with one name, this holds the usual one: `func` is
    /// `func.func`, and `std.constant` is `arith.constant`.
    by_text: FxHashMap<String, (usize, usize)>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut added = kernel_ops();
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
    let places = places.filter(|(_, name)| {
        !matches!((name.kind, &*name.text), (OpKind::Func, "func") | (OpKind::FuncConstant, "std.constant"))
    });
    Table { by_text: places.map(|(n, name)| (name.text.clone(), (name.op, n))).collect(), ops }
});

/// The releases that have each op of a kernel dialect, by its newest name.
fn kernel_ops() -> BTreeMap<String, Releases> {
    let mut ops = BTreeMap::new();
    for &(dialect, first, last, names) in KERNEL_OPS.iter().chain(EARLY_OPS) {
        ops.extend(names.split_whitespace().map(|name| ([dialect, name].join("."), Releases::between(first, last))));
    }
    for &(new, old, _) in RENAMED {
        if let (Some(earlier), Some(releases)) = (ops.remove(old), ops.get_mut(new)) {
            *releases = releases.or(earlier);
        }
    }
    for &(dialect, _, names) in LEFT_STD {
        for (new, old) in left_std(names) {
            ops.remove(&["std", old].join("."));
            ops.insert([dialect, new].join("."), Releases::ALL);
        }
    }
    ops
}

/// The dialects other than `spirv`, `func` and `builtin` of which every op's name is known.
pub(crate) const KERNEL_DIALECTS: &[&str] =
    &["affine", "arith", "cf", "complex", "gpu", "index", "math", "memref", "scf", "std", "ub", "vector"];

pub(crate) fn is_kernel_dialect(dialect: &str) -> bool {
    KERNEL_DIALECTS.contains(&dialect)
}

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
    fn every_row_of_a_kernel_dialect_is_an_op_of_some_release() {
        let known = kernel_ops();
        for name in OpKind::all().map(|kind| kind.def().name) {
            assert_eq!(known.contains_key(name), is_kernel_dialect(name.split('.').next().unwrap()), "{name}");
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
