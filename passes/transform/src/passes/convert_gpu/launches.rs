//! The size of each kernel's workgroup, which a shader must declare, and `gpu` may leave to the launch.

use rustc_hash::FxHashMap;
use spirl_ir::attrs::{Elements, Record};
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Fragment, Op, OpId, OpKind, OpaqueForm, SymbolName, Type};

use super::Api;
use crate::context::{Context, fail};
use crate::convert::source_constant;
use crate::pass::Attempt;

pub(super) const ENTRY_POINT_ABI: &str = "spirv.entry_point_abi";

type Size = Vec<u64>;

/// By `@module::@kernel`, the size that all its launches have. `None` if they differ, or one is not constant.
pub(super) struct Launches(FxHashMap<String, Option<Size>>);

impl Launches {
    pub(super) fn of(host: &Body) -> Launches {
        let mut sizes = FxHashMap::default();
        for function in host.inners() {
            function.body.root().walk(&mut |op| {
                let Some((kernel, size)) = launch(op) else { return };
                sizes.entry(kernel).or_insert_with(|| size.clone()).take_if(|known| Some(&*known) != size.as_ref());
            });
        }
        Launches(sizes)
    }

    /// Gives each kernel a `spirv.entry_point_abi`, with a size unless the kernel is for OpenCL.
    pub(super) fn size_kernels(&self, module: &mut Body, api: Api, cx: &mut Context<'_>) -> Attempt {
        let name = |op: Op<'_>| op.symbol_name().map(|name| SymbolName(name).to_string()).unwrap_or_default();
        let is_kernel = |op: &Op<'_>| op.kind() == OpKind::GpuFunc && op.resolved().attr("gpu.kernel").is_some();
        let kernels =
            module.stubs().filter(is_kernel).map(|op| (op.id, format!("{}::{}", name(module.root()), name(op))));
        for (stub, path) in kernels.collect::<Vec<(OpId, String)>>() {
            cx.enter(module, stub, |kernel, _| give_size(kernel, self.0.get(&path), api))?;
        }
        Ok(())
    }
}

/// The kernel that a `gpu.launch_func` names, and its `threads in (...)` if they are constants.
fn launch(op: Op<'_>) -> Option<(String, Option<Size>)> {
    let opaque = op.opaque().filter(|opaque| opaque.name == "gpu.launch_func")?;
    let OpaqueForm::Custom { fragments, .. } = &opaque.form else { return None };
    let text = |fragment: &Fragment| if let Fragment::Text(text) = fragment { text.clone() } else { String::new() };
    let kernel =
        fragments.iter().find_map(|each| Some(text(each).split(' ').find(|word| word.contains("::@"))?.to_owned()))?;
    let threads = fragments.iter().skip_while(|each| !text(each).contains("threads"));
    let operands =
        threads.filter_map(|each| if let Fragment::Operand(index) = each { Some(*index as usize) } else { None });
    Some((kernel, operands.take(3).map(|index| u64::try_from(source_constant(op.operand(index))?).ok()).collect()))
}

pub(super) fn workgroup_size(function: Op<'_>) -> Option<&[u64]> {
    let Attr::Record(abi) = function.attr(ENTRY_POINT_ABI)? else { return None };
    numbers(abi.get("workgroup_size")?)
}

fn numbers(attr: &Attr) -> Option<&[u64]> {
    if let Attr::DenseArray(elements) = attr { Some(&elements.bits) } else { None }
}

fn give_size(kernel: &mut Body, launched: Option<&Option<Size>>, api: Api) -> Attempt {
    let root = kernel.root();
    if workgroup_size(root).is_some() {
        return Ok(());
    }
    let known = ["known_block_size", "gpu.known_block_size"].into_iter().find_map(|name| numbers(root.attr(name)?));
    let size = match (known, launched) {
        (Some(known), _) => Some(known.to_vec()),
        _ if api == Api::OpenCl => None,
        (_, Some(Some(launched))) => Some(launched.clone()),
        (_, Some(None)) => {
            let reason = "a shader's workgroup has a fixed size, and the launches of this kernel do not have one";
            return fail(root, format!("{reason}; give it `known_block_size` or `{ENTRY_POINT_ABI}`"));
        }
        (_, None) => Some(vec![1; 3]),
    };
    let mut abi = match root.attr(ENTRY_POINT_ABI) {
        Some(Attr::Record(abi)) => Record::clone(abi),
        _ => Record { mnemonic: "entry_point_abi", fields: Vec::new() },
    };
    let size = size.map(|bits| ("workgroup_size", Attr::DenseArray(Interned::new(Elements { ty: Type::I32, bits }))));
    abi.fields.splice(..0, size);
    kernel.attrs_mut(kernel.root().id).set(ENTRY_POINT_ABI, Attr::Record(Interned::new(abi)));
    Ok(())
}
