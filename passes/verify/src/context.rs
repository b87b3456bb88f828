//! What a check may know beyond the op that it is given.
//!
//! All that comes from outside the op's body goes through here, as [`Surroundings`] or as a recorded
//! symbol lookup. That is what lets a body's findings be reused.

use std::cell::RefCell;
use std::fmt::Display;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_ir::enums::{AddressingModel, Version};
use spirl_ir::{Attr, Code, Detail, Diagnostic, Op, OpKind, Releases, keys};
use spirl_syntax::TextRange;

use crate::khronos::Environment;
use crate::mlir::symbols::{Scope, Symbol};
use crate::{Features, TargetEnv};

/// An op's first mistake of some kind, if it has one.
pub(crate) type Check = Result<(), Box<Diagnostic>>;

#[cold]
pub(crate) fn fail(code: Code, range: TextRange, message: impl Into<String>) -> Check {
    Err(Box::new(Diagnostic::error(code, range, message)))
}

/// For `map_err`: gives a mistake the data for its fix.
pub(crate) fn detailed(detail: Detail) -> impl FnOnce(Box<Diagnostic>) -> Box<Diagnostic> {
    |error| Box::new(error.with_detail(detail))
}

/// "no arguments", "1 argument" or "2 arguments".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

/// "`a`", "`a` and `b`" or "`a`, `b` and `c`", with any conjunction.
pub(crate) fn listed(items: &[impl Display], conjunction: &str) -> String {
    let quoted: Vec<String> = items.iter().map(|item| format!("`{item}`")).collect();
    match quoted.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}

pub(crate) fn either(choices: &[impl Display]) -> String {
    listed(choices, "or")
}

/// Where a body stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Surroundings {
    /// `None` for a part.
    pub(crate) parent: Option<OpKind>,
    pub(crate) module: ModuleFacts,
    /// Whether the body may have taken a `}` that was not meant for it, so that its shape proves nothing.
    pub(crate) is_misnested: bool,
    pub(crate) target_env: Option<TargetEnv>,
    pub(crate) features: Features,
    pub(crate) releases: Releases,
    /// Of the `spirv.module` that the body is directly in.
    pub(crate) environment: Option<Environment>,
}

/// What the enclosing module says that checks depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ModuleFacts {
    pub(crate) addressing_model: Option<AddressingModel>,
    /// The version in its `spirv.target_env`.
    pub(crate) target_version: Option<Version>,
    /// Whether the nearest builtin module is, or may be, a `gpu.container_module`.
    pub(crate) holds_kernels: bool,
    /// Whether the module is left out of the text, as in a log of passes.
    pub(crate) is_unseen: bool,
}

impl ModuleFacts {
    /// The facts that hold inside `root`.
    pub(crate) fn inside(self, root: Op<'_>) -> ModuleFacts {
        let is_module = root.is(spirl_ir::ops::Traits::MODULE);
        let target_version = match root.attr(keys::TARGET_ENV) {
            Some(Attr::TargetEnv(target)) if is_module => Some(target.vce.version),
            _ => self.target_version,
        };
        let is_spirv = root.kind() == OpKind::Module;
        let addressing_model = if is_spirv { root.enum_attr(keys::ADDRESSING_MODEL) } else { self.addressing_model };
        let is_unseen = if is_module { root.body.is_snapshot() } else { self.is_unseen };
        let holds_kernels = match root.kind() {
            OpKind::BuiltinModule => is_unseen || root.is_broken() || root.attr(keys::GPU_CONTAINER_MODULE).is_some(),
            _ => self.holds_kernels,
        };
        ModuleFacts { addressing_model, target_version, holds_kernels, is_unseen }
    }
}

/// The names looked up outside a body, and the answers.
pub(crate) type Lookups = FxHashMap<SmolStr, Option<Symbol>>;

pub(crate) struct Context<'a> {
    pub(crate) module: ModuleFacts,
    pub(crate) surroundings: Surroundings,
    pub(crate) scope: Scope<'a>,
    pub(crate) lookups: &'a RefCell<Lookups>,
    /// The symbol whose definition explains the mistake just found.
    pub(crate) cited: &'a RefCell<Option<SmolStr>>,
}

impl Context<'_> {
    pub(crate) fn symbol(&self, name: &SmolStr) -> Option<Symbol> {
        let symbol = self.scope.get(name);
        self.lookups.borrow_mut().entry(name.clone()).or_insert_with(|| symbol.cloned());
        symbol.cloned()
    }

    /// Runs the check of a rule that only the releases `rule` have.
    #[inline]
    pub(crate) fn enforce(&self, rule: Releases, check: impl FnOnce() -> Check) -> Check {
        crate::mlir::newer_rules::enforce(rule, self.surroundings.releases, check)
    }

    /// Fails with a link to the definition of a symbol. The definition lies in another body and moves
    /// with every edit, so the link is made when diagnostics are collected.
    pub(crate) fn fail_citing(&self, symbol: &SmolStr, code: Code, range: TextRange, message: String) -> Check {
        self.cited.replace(Some(symbol.clone()));
        fail(code, range, message)
    }
}
