//! Makes a kernel of a `gpu.launch`, for the passes that do so and for `compile`.
//!
//! The copies keep the ranges of their originals, so what is found in them later stands at the user's lines. For that
//! a kernel's offsets count from the start of its host function, and a new `gpu.module`'s from that of the module
//! around both: the functions that it takes along may stand anywhere there.

mod captures;
mod kernel;
mod plan;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::ops::Traits;
use spirl_ir::{Attr, BlockId, Body, Copies, NewOp, Op, OpId, OpKind, Place, SymbolName, keys};
use spirl_syntax::TextSize;

pub(crate) use self::captures::{launches, sinkable};
pub(crate) use self::kernel::OutlinedKernel;
pub use self::plan::InlineKernel;
use crate::Goal;
use crate::context::fail;
use crate::pass::Attempt;
use crate::symbols::each_reference;

/// Outlines the launches of one module. The ranges of its failures count as that module's do.
pub(crate) struct Outliner {
    symbols: FxHashMap<SmolStr, OpId>,
    goal: Goal,
}

impl Outliner {
    pub(crate) fn new(host: &Body, goal: Goal) -> Outliner {
        let mut symbols = FxHashMap::default();
        for op in host.root().children().filter(|op| !op.is(Traits::MODULE)) {
            // The `@name` of an opaque op may be only a use.
            if let Some(name) = op.symbol_name().filter(|&name| op.is(Traits::SYMBOL) || !symbols.contains_key(name)) {
                symbols.insert(name.clone(), op.id);
            }
        }
        Outliner { symbols, goal }
    }

    /// `sunk` are ops outside the launch that the kernel is to have copies of.
    pub(crate) fn kernel(&self, host: &Body, plan: &InlineKernel, sunk: &[OpId]) -> Attempt<OutlinedKernel> {
        let launch = plan.launch(host);
        let made = OutlinedKernel::of(launch, &plan.kernel, sunk, self.goal).and_then(|kernel| {
            let mut is_name_used = false;
            each_reference(kernel.body.root(), &mut |name| is_name_used |= name == plan.kernel);
            if is_name_used && self.symbols.contains_key(&plan.kernel) {
                let name = SymbolName(&plan.kernel);
                return fail(launch, format!("this launch uses `{name}`, which is to be its kernel's name too"));
            }
            Ok(kernel)
        });
        made.map_err(|failure| Box::new(failure.shifted(plan.offset)))
    }

    /// The symbols of the host that a kernel uses, directly or not, and that are not `present` yet.
    pub(crate) fn needs(&self, host: &Body, kernel: &Body, present: &mut FxHashSet<SmolStr>) -> Vec<OpId> {
        let mut needed = Vec::new();
        let mut pending = vec![kernel.root()];
        while let Some(user) = pending.pop() {
            each_reference(user, &mut |name| {
                if let Some((name, &symbol)) = self.symbols.get_key_value(name)
                    && present.insert(name.clone())
                {
                    needed.push(symbol);
                    pending.push(host.op(symbol));
                }
            });
        }
        needed
    }
}

/// A `gpu.module` with nothing in it yet, which stands for the launch.
pub(crate) fn empty_module(plan: &InlineKernel) -> Body {
    let root = NewOp::new(OpKind::GpuModule).attr(keys::SYM_NAME, Attr::String(plan.module.clone()));
    let mut module = Body::with_root_at(root, plan.range, [(Place::Name, plan.keyword)]);
    add_entry(&mut module);
    module
}

/// Adds a kernel, whose offsets count from `offset`, and the host's `symbols` to a module that [`empty_module`] made.
pub(crate) fn add_kernel(module: &mut Body, kernel: Body, offset: TextSize, host: &Body, symbols: &[OpId]) {
    let mut ops = vec![module.create_stub_at(Arc::new(kernel), offset)];
    for &symbol in symbols {
        ops.push(module.copy(host.op(symbol), &mut Copies::default(), None));
    }
    module.append_ops(entry(module.root()), ops);
}

/// Gives the root of a new body its first block.
fn add_entry(body: &mut Body) -> BlockId {
    let region = body.root().regions().next().expect("a root has a region").id;
    let entry = body.create_block(region, "");
    body.append_blocks(region, [entry]);
    entry
}

pub(crate) fn entry(op: Op<'_>) -> BlockId {
    op.entry_block().expect("the op was verified").id
}
