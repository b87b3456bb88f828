//! The launches of a module, and the names that MLIR gives their kernels and the modules around those.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};
use spirl_ir::ops::Traits;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, Place, keys};
use spirl_syntax::{TextRange, TextSize};

use super::launches;

/// A kernel that still stands in its `gpu.launch`. Ranges and ids are those of the module around the host function.
#[derive(Clone, Debug)]
pub struct InlineKernel {
    pub range: TextRange,
    /// Of the word `gpu.launch`.
    pub keyword: TextRange,
    pub module: SmolStr,
    pub kernel: SmolStr,
    /// The written `gpu.module` that the launch names as its own.
    pub joins: Option<OpId>,
    /// Whether the launch stands in another, so that no host runs it.
    pub is_nested: bool,
    pub(crate) function: OpId,
    /// Where the body with the launch starts.
    pub(crate) offset: TextSize,
    /// In that body.
    pub(crate) launch: OpId,
}

impl InlineKernel {
    /// Those in the functions of a module, each after those inside it. The module may have errors.
    pub fn all(host: &Body) -> Vec<InlineKernel> {
        InlineKernel::chosen(host, &|_| true)
    }

    /// Names are given as if only the launches whose ranges are wanted were there.
    pub(crate) fn chosen(host: &Body, is_wanted: &dyn Fn(TextRange) -> bool) -> Vec<InlineKernel> {
        let mut found = Vec::new();
        if host.root().kind() != OpKind::BuiltinModule {
            return found;
        }
        let mut namer = None;
        let has_own = host.may_hold_launch();
        for function in host.root().children().filter(|op| !op.is(Traits::MODULE)) {
            let may_hold = function.inner().map_or(has_own, |inner| inner.body.may_hold_launch());
            let Some(name) = function.symbol_name().filter(|_| may_hold) else { continue };
            let offset = function.inner().map_or(0.into(), |inner| inner.offset);
            for launch in launches(function.resolved()).into_iter().filter(|it| is_wanted(it.range() + offset)) {
                let namer = namer.get_or_insert_with(|| KernelNamer::of(host));
                let (module, kernel) = namer.names(launch, name);
                let mut around = std::iter::successors(launch.parent(), |op| op.parent());
                found.push(InlineKernel {
                    range: launch.range() + offset,
                    keyword: launch.range_of(Place::Name) + offset,
                    joins: namer.written.get(&module).map(|module| module.id),
                    is_nested: around.any(|op| op.kind() == OpKind::GpuLaunch),
                    module,
                    kernel,
                    function: function.id,
                    offset,
                    launch: launch.id,
                });
            }
        }
        found
    }

    pub(crate) fn launch<'a>(&self, host: &'a Body) -> Op<'a> {
        host.op(self.function).resolved().body.op(self.launch)
    }
}

/// The names that are taken in one module.
#[derive(Default)]
struct TakenSymbols(FxHashSet<SmolStr>);

impl TakenSymbols {
    fn of(module: Op<'_>) -> TakenSymbols {
        TakenSymbols(module.children().filter_map(Op::symbol_name).cloned().collect())
    }

    /// `name`, or else the first free `name_N` from the number `next` on.
    fn take(&mut self, name: &SmolStr, next: &mut u32) -> SmolStr {
        let mut free = name.clone();
        while !self.0.insert(free.clone()) {
            free = format_smolstr!("{name}_{next}");
            *next += 1;
        }
        free
    }
}

struct KernelNamer<'a> {
    taken: TakenSymbols,
    /// All modules share one count, whatever their names.
    next: u32,
    written: FxHashMap<SmolStr, Op<'a>>,
    /// For each `gpu.module` that has got a kernel, its names, and a count for each that was asked for.
    members: FxHashMap<SmolStr, (TakenSymbols, FxHashMap<SmolStr, u32>)>,
}

impl<'a> KernelNamer<'a> {
    fn of(host: &'a Body) -> KernelNamer<'a> {
        let modules = host.root().children().filter(|op| op.kind() == OpKind::GpuModule);
        let written = modules.filter_map(|module| Some((module.symbol_name()?.clone(), module))).collect();
        KernelNamer { taken: TakenSymbols::of(host.root()), next: 0, written, members: FxHashMap::default() }
    }

    /// Those of the module and of the kernel.
    fn names(&mut self, launch: Op<'_>, function: &str) -> (SmolStr, SmolStr) {
        let asked = |key: &str| launch.attr(key).and_then(Attr::as_symbol);
        let kernel = asked(keys::FUNCTION).cloned().unwrap_or_else(|| format_smolstr!("{function}_kernel"));
        let module = match asked(keys::MODULE) {
            Some(name) if self.written.contains_key(name) || self.members.contains_key(name) => name.clone(),
            name => self.taken.take(name.unwrap_or(&kernel), &mut self.next),
        };
        let (taken, counts) = self.members.entry(module.clone()).or_insert_with(|| {
            let taken = self.written.get(&module).map(|written| TakenSymbols::of(written.resolved()));
            (taken.unwrap_or_default(), FxHashMap::default())
        });
        let kernel = taken.take(&kernel, counts.entry(kernel.clone()).or_default());
        (module, kernel)
    }
}
