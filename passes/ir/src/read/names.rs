//! Which op a name means.

use smol_str::format_smolstr;
use spirl_spv::Instruction;
use spirl_syntax::{GreenNodeData, NodeOrToken, SyntaxKind, TextSize};

use super::codes::UNKNOWN_OP;
use super::cursor::Term;
use crate::ops::derived::Home;
use crate::release::op_names::{KERNEL_DIALECTS, OpName, is_kernel_dialect, module_end};
use crate::{Diagnostic, OWN_PREFIX, OpKind, Release, Releases, closest};

/// How the names of ops start in whose regions a name with no dialect can only be one of `std`.
const NEVER_DEFAULT: &[&str] = &["spv.", "func", "affine.", "gpu.", "linalg.", "loop.", "scf."];

#[derive(Clone, Copy)]
pub(super) enum Named {
    Known(OpKind),
    Opaque,
    /// No op of a dialect that the table has in full, or no name at all.
    Unknown,
    /// The terminator that modules had in these releases.
    ModuleEnd(Releases),
}

/// What a name means, and which of an op's names it is if that depends on the release.
pub(super) type Resolved = (Named, Option<&'static OpName>);

/// The dialect of a name that has none, which the nearest enclosing op in custom form decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DefaultDialect {
    Absent,
    Builtin,
    Func,
    /// That of an opaque op.
    Foreign,
    /// Directly in a `spirv.module`, where release 10 has a plain `func`.
    SpirvModule,
    /// Directly in a `func`, from the releases in which the default was `std` everywhere.
    StdFunc,
    /// In another op of those releases, or of a dialect that has never been a default itself.
    Std,
}

impl DefaultDialect {
    /// Inside an op whose name is written `name`.
    #[inline]
    pub(super) fn inside(op: OpKind, name: &str) -> DefaultDialect {
        match op {
            OpKind::BuiltinModule => DefaultDialect::Builtin,
            OpKind::Module => DefaultDialect::SpirvModule,
            OpKind::FuncFunc if name == "func.func" => DefaultDialect::Func,
            OpKind::FuncFunc => DefaultDialect::StdFunc,
            _ if name.starts_with("spirv.") => DefaultDialect::Absent,
            _ if NEVER_DEFAULT.iter().any(|prefix| name.starts_with(prefix)) => DefaultDialect::Std,
            OpKind::Opaque => DefaultDialect::Foreign,
            _ => DefaultDialect::Absent,
        }
    }

    /// What an op node names, and where in the node its text starts.
    #[inline]
    pub(super) fn name_of(self, op: &GreenNodeData) -> (Resolved, TextSize) {
        let mut start = TextSize::new(0);
        let mut is_leading = true;
        for token in op.children().map_while(NodeOrToken::into_token) {
            match SyntaxKind::from(token.kind()) {
                SyntaxKind::OpName => {
                    let has_symbol = token.text().ends_with("constant")
                        && op.children().any(|child| child.kind() == SyntaxKind::Symbol.into());
                    return (self.resolve(token.text(), has_symbol), start);
                }
                kind if is_leading && kind.is_trivia() => start += token.text_len(),
                _ => is_leading = false,
            }
        }
        ((Named::Unknown, None), start)
    }

    /// `has_symbol` tells the `constant` that names a function from the one for numbers.
    #[inline]
    pub(super) fn resolve(self, written: &str, has_symbol: bool) -> Resolved {
        let is_generic = written.starts_with('"');
        let name = if is_generic { written.trim_matches('"') } else { written };
        let found = match OpName::find(name) {
            _ if name == "module" && !is_generic => None,
            _ if name == "func" && self == DefaultDialect::SpirvModule => OpName::of(OpKind::Func).first(),
            _ if name == "func" && self == DefaultDialect::Foreign && !is_generic => None,
            _ if has_symbol && name == "std.constant" => OpName::of(OpKind::FuncConstant).first(),
            found => found,
        };
        match found {
            Some(found) if found.kind == OpKind::Opaque => (Named::Opaque, Some(found)),
            Some(found) => (Named::Known(found.kind), Some(found)),
            None => self.resolve_unlisted(name, is_generic, has_symbol),
        }
    }

    fn resolve_unlisted(self, name: &str, is_generic: bool, has_symbol: bool) -> Resolved {
        if let Some(releases) = module_end(name) {
            return (Named::ModuleEnd(releases), None);
        }
        let named = match name.split_once('.') {
            Some(("spirl", own)) => OpKind::derived_named(own).map_or(Named::Unknown, Named::Known),
            // MLIR lets the generic form name SPIR-V instructions that the dialect lacks.
            Some(("spirv" | "spv", _)) if is_generic => Named::Opaque,
            Some(("spirv" | "spv" | "func" | "builtin", _)) => Named::Unknown,
            Some((dialect, _)) if is_kernel_dialect(dialect) => Named::Unknown,
            Some((dialect, own)) if !is_generic && in_misspelt_dialect(dialect, own).is_some() => Named::Unknown,
            None if name.is_empty() => Named::Unknown,
            None if !is_generic => return self.resolve_bare(name, has_symbol),
            _ => Named::Opaque,
        };
        (named, None)
    }

    fn resolve_bare(self, name: &str, has_symbol: bool) -> Resolved {
        use DefaultDialect::*;
        let within = |dialect: &str| self.resolve(&format_smolstr!("{dialect}.{name}"), has_symbol);
        let by_default = match self {
            Builtin => within("builtin").0,
            Func | StdFunc if name != "constant" || has_symbol => within("func").0,
            Foreign | Std if name == "module" => Named::Known(OpKind::BuiltinModule),
            _ => Named::Unknown,
        };
        match (by_default, self) {
            (Named::Unknown, Absent | SpirvModule) => (Named::Unknown, None),
            (Named::Unknown, Foreign) => (Named::Opaque, None),
            (Named::Unknown, StdFunc | Std) => within("std"),
            (Named::Unknown, _) => {
                Some(within("std")).filter(|(_, name)| name.is_some()).unwrap_or((Named::Unknown, None))
            }
            (named, _) => (named, None),
        }
    }

    pub(super) fn unknown_op(self, name: Term<'_>, is_pinned: bool) -> Box<Diagnostic> {
        let written = name.text.trim_matches('"');
        let is_old = written.starts_with("spv.");
        let is_candidate = move |name: &&OpName| {
            if is_old { name.text.starts_with("spv.") } else { name.releases.newest() >= Some(Release::DEFAULT) }
        };
        let error = Diagnostic::error(UNKNOWN_OP, name.range, format!("there is no op `{written}`"));
        let names: Vec<&str> = OpName::all().filter(is_candidate).map(|name| name.text.as_str()).collect();
        let likely = match written.strip_prefix(OWN_PREFIX) {
            Some(own) => likely_derived(own),
            None if is_pinned => likely_op(written, &names),
            None => beyond_dialect(written).or_else(|| likely_op(written, &names)),
        };
        let likely = likely.or_else(|| likely_kernel_op(written, &names));
        Box::new(error.suggesting(crate::inside_quotes(name.range, written), likely))
    }
}

/// The op `own` of a kernel dialect that `dialect` spells with a letter left out, or with two swapped. Any other
/// difference is likelier to make a dialect of its own, as in `tpu.barrier`.
fn in_misspelt_dialect(dialect: &str, own: &str) -> Option<&'static OpName> {
    let is_slip_for = |meant: &str| {
        let same = dialect.bytes().zip(meant.bytes()).take_while(|(a, b)| a == b).count();
        match (&dialect.as_bytes()[same..], &meant.as_bytes()[same..]) {
            (rest, [_, meant @ ..]) if rest == meant => true,
            ([a, b, rest @ ..], [c, d, meant @ ..]) => (a, b) == (d, c) && rest == meant,
            _ => false,
        }
    };
    let mut meant = KERNEL_DIALECTS.iter().filter(|meant| meant.len() > 2 && is_slip_for(meant));
    meant.find_map(|meant| OpName::find(&format_smolstr!("{meant}.{own}")))
}

/// The op of a kernel that `written` misspells as a whole, or else puts in the wrong dialect.
fn likely_kernel_op<'a>(written: &str, names: &[&'a str]) -> Option<&'a str> {
    let (_, own) = written.split_once('.').filter(|(dialect, _)| !dialect.starts_with("sp"))?;
    let mut names = names.iter().copied().filter(|name| !name.starts_with("spirv."));
    let near = closest(written, names.clone()).filter(|near| strsim::osa_distance(written, near) == 1);
    near.or_else(|| names.find(|name| name.split_once('.').is_some_and(|(_, each)| each == own)))
}

/// The derived op for a `spirv.` name of an instruction that the dialect has no op for.
fn beyond_dialect(written: &str) -> Option<&'static str> {
    let instruction = crate::ops::instruction_named(written.strip_prefix("spirv.")?)?;
    let is_same = |kind: OpKind| kind.def().instruction().is_some_and(|each| each.index() == instruction.index());
    if OpKind::all().any(is_same) || matches!(Home::of(instruction), Home::Structure(_)) {
        return None;
    }
    Some(OpKind::derived_from(instruction).def().name)
}

/// `own` may have the `Op` of the specification, lack its extended set, or be misspelt.
fn likely_derived(own: &str) -> Option<&'static str> {
    let last = own.rsplit('.').next().unwrap_or(own);
    let is_namesake = |each: &&Instruction| each.name == last || Some(each.name) == last.strip_prefix("Op");
    let misspelt = || {
        let near = closest(last, Instruction::all().iter().map(|each| each.name))?;
        Instruction::all().iter().find(|each| each.name == near)
    };
    let instruction = Instruction::all().iter().find(is_namesake).or_else(misspelt)?;
    Some(OpKind::derived_from(instruction).def().name)
}

/// The op that `written` is short for or misspells. Its dialect is left out of the comparison, where it would
/// make all short names look alike.
fn likely_op<'a>(written: &str, names: &[&'a str]) -> Option<&'a str> {
    let (dialect, own) = written.split_once('.').unwrap_or(("", written));
    let siblings = || {
        let parts = names.iter().filter_map(|&name| Some((name, name.split_once('.')?)));
        parts.filter(|(_, (each, _))| dialect.is_empty() || *each == dialect).map(|(name, (_, own))| (name, own))
    };
    // In the specification every name starts with `Op`.
    let own = own.strip_prefix("Op").unwrap_or(own);
    let last_word = |name: &str| name.rsplit('.').next().map(str::to_lowercase);
    let namesakes = siblings().filter(|(_, each)| last_word(each) == last_word(own));
    let namesake =
        namesakes.min_by_key(|(name, each)| (!name.starts_with("sp"), !each.ends_with(own), each.contains('.')));
    let misspelt = || {
        let near = closest(own, siblings().map(|(_, own)| own))?;
        siblings().find(|&(_, own)| own == near)
    };
    namesake.or_else(misspelt).map(|(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn likely_ops() {
        let names: Vec<&str> = OpKind::all().map(|kind| kind.def().name).collect();
        for (written, meant) in [
            ("spirv.Sqrt", Some("spirv.GL.Sqrt")),
            ("spirv.addressof", Some("spirv.mlir.addressof")),
            ("spirv.OpIMul", Some("spirv.IMul")),
            ("spirv.GL.IMul", Some("spirv.IMul")),
            ("return", Some("spirv.Return")),
            ("func.retrun", Some("func.return")),
            ("spirv.goto", None),
        ] {
            assert_eq!(likely_op(written, &names), meant);
        }
    }
}
