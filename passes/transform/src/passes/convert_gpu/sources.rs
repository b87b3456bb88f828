//! The `gpu.module` ops of a part, and the `spirv.module` that stands for each, if one does.

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};
use spirl_ir::attrs::TargetEnv;
use spirl_ir::types::Interned;
use spirl_ir::{Body, Op, OpId, OpKind, Part, Place, keys};
use spirl_syntax::{TextRange, TextSize};

/// An op of any body. Its ranges count from the start of the outermost one.
#[derive(Clone, Copy)]
pub(super) struct NestedOp<'a> {
    pub(super) op: Op<'a>,
    /// Where the op's body starts.
    pub(super) base: TextSize,
}

impl<'a> NestedOp<'a> {
    /// The op that a stub of this one's body stands for.
    pub(super) fn behind(self, stub: Op<'a>) -> NestedOp<'a> {
        let inner = stub.inner().expect("a stub has a body");
        NestedOp { op: inner.body.root(), base: self.base + inner.offset }
    }

    pub(super) fn range(self) -> TextRange {
        self.op.range() + self.base
    }

    pub(super) fn range_of(self, place: Place) -> TextRange {
        self.op.range_of(place) + self.base
    }

    pub(super) fn name(self) -> &'a str {
        self.op.symbol_name().map_or("", SmolStr::as_str)
    }
}

/// A `gpu.module`.
pub(super) struct KernelSource<'a> {
    pub(super) module: NestedOp<'a>,
    /// The stubs that lead to the body that it stands in.
    pub(super) host: Vec<OpId>,
    pub(super) stub: OpId,
    /// The nearest `spirv.target_env` around it.
    pub(super) outer_target: Option<Interned<TargetEnv>>,
    pub(super) conversion: Option<Conversion<'a>>,
    /// Whether a symbol beside it has the name that its conversion would get.
    pub(super) is_name_taken: bool,
}

/// The `spirv.module` that was made of a source.
#[derive(Clone, Copy)]
pub(super) struct Conversion<'a> {
    pub(super) module: NestedOp<'a>,
    /// `None` if it stands inside its source, as MLIR puts it for OpenCL.
    pub(super) stub_in_host: Option<OpId>,
}

/// The name of the `spirv.module` that is made of the `gpu.module` of this name.
pub fn converted_name(source: &str) -> SmolStr {
    format_smolstr!("__spv__{source}")
}

/// Where each `gpu.module` that is already converted starts in the file, and where its `spirv.module` does.
pub fn conversions(part: &Part) -> Vec<(TextSize, TextSize)> {
    let offsets = |source: KernelSource<'_>| Some((source.module.base, source.conversion?.module.base));
    let all = KernelSource::all(&part.body, None).into_iter().filter_map(offsets);
    all.map(|(source, conversion)| (part.offset + source, part.offset + conversion)).collect()
}

impl<'a> KernelSource<'a> {
    /// Those in `top` at any depth. `target` is the one around `top`.
    pub(super) fn all(top: &'a Body, target: Option<&Interned<TargetEnv>>) -> Vec<KernelSource<'a>> {
        let mut found = Vec::new();
        collect(NestedOp { op: top.root(), base: 0.into() }, &mut Vec::new(), target, &mut found);
        found
    }

    /// Each with its stub.
    pub(super) fn kernels(&self) -> impl Iterator<Item = (OpId, NestedOp<'a>)> {
        let module = self.module;
        module.op.body.stubs().filter(|stub| is_kernel(stub.resolved())).map(move |stub| (stub.id, module.behind(stub)))
    }
}

/// A launch may name any function that has this mark, and not only a `gpu.func`.
fn is_kernel(function: Op<'_>) -> bool {
    matches!(function.kind(), OpKind::GpuFunc | OpKind::FuncFunc) && function.attr(keys::GPU_KERNEL).is_some()
}

/// The body that [`KernelSource::host`] leads to.
pub(super) fn host_mut<'b>(mut body: &'b mut Body, path: &[OpId]) -> &'b mut Body {
    for &stub in path {
        body = body.inner_mut(stub);
    }
    body
}

fn collect<'a>(
    host: NestedOp<'a>,
    path: &mut Vec<OpId>,
    target: Option<&Interned<TargetEnv>>,
    found: &mut Vec<KernelSource<'a>>,
) {
    // Ops of other dialects have no bodies of their own, so one body may hold several tables of symbols.
    let holder = |op: Op<'_>| op.parent().map(|holder| holder.id);
    let mut symbols = None;
    for stub in host.op.body.stubs() {
        let module = host.behind(stub);
        if stub.kind() != OpKind::GpuModule && module.op.body.stubs().next().is_none() {
            continue;
        }
        let outer_target = stub.target_env().or(target);
        if stub.kind() == OpKind::GpuModule {
            let symbols: &FxHashMap<_, Op<'a>> = symbols.get_or_insert_with(|| {
                host.op
                    .body
                    .stubs()
                    .filter_map(|each| Some(((holder(each), each.symbol_name()?.clone()), each)))
                    .collect()
            });
            let namesake = symbols.get(&(holder(stub), converted_name(module.name()))).copied();
            let conversion = match namesake.filter(|namesake| namesake.kind() == OpKind::Module) {
                Some(beside) => Some(Conversion { module: host.behind(beside), stub_in_host: Some(beside.id) }),
                None => nested_conversion(module),
            };
            found.push(KernelSource {
                module,
                host: path.clone(),
                stub: stub.id,
                outer_target: outer_target.cloned(),
                conversion,
                is_name_taken: namesake.is_some(),
            });
        }
        path.push(stub.id);
        collect(module, path, outer_target, found);
        path.pop();
    }
}

/// One under another name counts too, if the source has no `gpu.func` left.
fn nested_conversion(source: NestedOp<'_>) -> Option<Conversion<'_>> {
    let body = source.op.body;
    let name = converted_name(source.name());
    let is_emptied = body.stubs().all(|stub| stub.kind() != OpKind::GpuFunc);
    let mut nested = body.stubs().filter(|stub| stub.kind() == OpKind::Module);
    let stub = nested.find(|stub| is_emptied || stub.symbol_name() == Some(&name))?;
    Some(Conversion { module: source.behind(stub), stub_in_host: None })
}
