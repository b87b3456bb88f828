//! Every `gpu.launch_func` of a part, wherever it stands, by the kernel that it names.

use rustc_hash::FxHashMap;
use spirl_ir::ops::Traits;
use spirl_ir::{Attr, Body, OpKind, Place, keys};
use spirl_syntax::{TextRange, TextSize};

use super::constants::Constants;
use super::sources::NestedOp;

#[derive(Clone, Copy)]
pub(super) struct Launch<'a> {
    pub(super) placed: NestedOp<'a>,
    pub(super) kernel: &'a str,
    /// Each number that is a constant.
    pub(super) threads: [Option<i64>; 3],
    /// The position of the first of them among the operands.
    first_thread: usize,
}

impl<'a> Launch<'a> {
    /// `constants` are those of the launch's body. `None` for a launch that is opaque.
    pub(super) fn new(placed: NestedOp<'a>, kernel: &'a str, constants: &mut Constants) -> Option<Launch<'a>> {
        let operands = placed.op.launch_operands()?;
        let threads = operands.threads.map(|size| constants.value_of(placed.op.body.value(size)));
        Some(Launch { placed, kernel, threads, first_thread: operands.dependencies.len() + operands.blocks.len() })
    }

    pub(super) fn threads_range(&self, axis: usize) -> TextRange {
        self.placed.range_of(Place::Operand((self.first_thread + axis) as u32))
    }
}

#[derive(Default)]
pub(super) struct Launches<'a> {
    /// By the start of the `gpu.module`, in the order of the text.
    by_module: FxHashMap<TextSize, Vec<Launch<'a>>>,
    /// One that is opaque, and so may name any kernel and give any size.
    pub(super) unread: Option<NestedOp<'a>>,
}

impl<'a> Launches<'a> {
    pub(super) fn of(top: &'a Body) -> Launches<'a> {
        let mut walk = LaunchSearch::default();
        walk.visit(NestedOp { op: top.root(), base: 0.into() }, None);
        let mut launches = Launches { unread: walk.unread, ..Launches::default() };
        walk.found.sort_by_key(|found| found.launch.placed.range().start());
        for found in &walk.found {
            for module in walk.resolve(found) {
                launches.by_module.entry(module).or_default().push(found.launch);
            }
        }
        launches
    }

    pub(super) fn only(module: NestedOp<'_>, launch: Launch<'a>) -> Launches<'a> {
        Launches { by_module: FxHashMap::from_iter([(module.range().start(), vec![launch])]), unread: None }
    }

    pub(super) fn of_module(&self, module: NestedOp<'_>) -> &[Launch<'a>] {
        self.by_module.get(&module.range().start()).map_or(&[], Vec::as_slice)
    }
}

#[derive(Default)]
struct LaunchSearch<'a> {
    scopes: Vec<ModuleScope<'a>>,
    found: Vec<Found<'a>>,
    unread: Option<NestedOp<'a>>,
}

/// A module of any kind.
struct ModuleScope<'a> {
    module: NestedOp<'a>,
    outer: Option<usize>,
    /// A name may come twice, in the regions of two ops of another dialect.
    inner: FxHashMap<&'a str, Vec<usize>>,
}

struct Found<'a> {
    launch: Launch<'a>,
    scope: Option<usize>,
    /// The names before the kernel's.
    modules: Vec<&'a str>,
}

impl<'a> LaunchSearch<'a> {
    fn visit(&mut self, root: NestedOp<'a>, mut scope: Option<usize>) {
        if root.op.is(Traits::MODULE) {
            let index = self.scopes.len();
            if let Some(outer) = scope {
                self.scopes[outer].inner.entry(root.name()).or_default().push(index);
            }
            self.scopes.push(ModuleScope { module: root, outer: scope, inner: FxHashMap::default() });
            scope = Some(index);
        }
        let mut constants = Constants::default();
        root.op.walk(&mut |op| {
            let is_launch = |name: &str| name == OpKind::GpuLaunchFunc.def().name;
            if op.kind() == OpKind::GpuLaunchFunc || op.opaque().is_some_and(|opaque| is_launch(&opaque.name)) {
                let placed = NestedOp { op, ..root };
                match read(placed, scope, &mut constants) {
                    Some(found) => self.found.push(found),
                    None => self.unread = self.unread.or(Some(placed)),
                }
            }
        });
        for stub in root.op.body.stubs() {
            self.visit(root.behind(stub), scope);
        }
    }

    /// Where each `gpu.module` starts that a launch names, as seen from the nearest module that knows one.
    fn resolve(&self, found: &Found<'a>) -> Vec<TextSize> {
        let mut start = found.scope;
        while let Some(scope) = start {
            let mut reached = vec![scope];
            for name in &found.modules {
                reached =
                    reached.iter().filter_map(|&each| self.scopes[each].inner.get(name)).flatten().copied().collect();
            }
            reached.retain(|&each| self.scopes[each].module.op.kind() == OpKind::GpuModule);
            if !reached.is_empty() {
                return reached.iter().map(|&each| self.scopes[each].module.range().start()).collect();
            }
            start = self.scopes[scope].outer;
        }
        Vec::new()
    }
}

fn read<'a>(placed: NestedOp<'a>, scope: Option<usize>, constants: &mut Constants) -> Option<Found<'a>> {
    let mut modules: Vec<&str> = match placed.op.attr(keys::KERNEL)? {
        Attr::SymbolPath(path) => path.iter().map(|name| name.as_str()).collect(),
        other => vec![other.as_symbol()?.as_str()],
    };
    Some(Found { launch: Launch::new(placed, modules.pop()?, constants)?, scope, modules })
}
