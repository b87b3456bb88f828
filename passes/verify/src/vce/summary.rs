//! The needs of one body, without their places.

use rustc_hash::FxHashSet;
use spirl_ir::enums::StorageClass;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Op, OpId, OpKind};

use super::need::Need;
use super::scan::Scan;

#[derive(Clone)]
pub(crate) struct Summary {
    /// Sorted. Most functions of a module have one of a few sets, which merging tells apart by address.
    pub(super) needs: Interned<Vec<Need>>,
    /// Whether it has an entry point, or is a function that ABI lowering will make one.
    pub(super) has_entry_point: bool,
    /// Whether it may come to need more: it has mistakes, or parts that are yet to be converted or lowered.
    pub(super) is_partial: bool,
    /// In a module, the first entry point that lists more than `Input` and `Output` variables.
    pub(super) lists_more_than_io: Option<OpId>,
}

impl Summary {
    /// `None` for a body that is no part of the dialect.
    pub(crate) fn of(body: &Body) -> Option<Summary> {
        let root = body.root();
        if !matches!(root.kind(), OpKind::Module | OpKind::Func | OpKind::Graph) {
            return None;
        }
        let awaits_abi =
            root.attr("spirv.entry_point_abi").is_some() || root.attr("entry_point") == Some(&Attr::bool(true));
        let (mut has_entry_point, mut is_partial) = (awaits_abi, awaits_abi);
        let mut needs = Vec::new();
        let mut scan = Scan::new(|need, _| {
            if !needs.contains(&need) {
                needs.push(need);
            }
        });
        root.walk(&mut |op| {
            has_entry_point |= matches!(op.kind(), OpKind::EntryPoint | OpKind::GraphEntryPoint);
            is_partial |= op.kind() == OpKind::Opaque || op.is(spirl_ir::ops::Traits::FOREIGN);
            scan.op(op);
        });
        needs.sort_unstable();
        let module = Some(root).filter(|root| root.kind() == OpKind::Module);
        let lists_more_than_io = module.and_then(entry_point_that_lists_more_than_io).map(|op| op.id);
        Some(Summary { needs: Interned::new(needs), has_entry_point, is_partial, lists_more_than_io })
    }

    pub(crate) fn partial_if(self, has_errors: bool) -> Summary {
        Summary { is_partial: self.is_partial || has_errors, ..self }
    }
}

fn entry_point_that_lists_more_than_io(module: Op<'_>) -> Option<Op<'_>> {
    let is_inner = |op: Op<'_>| {
        let pointer = op.attr("type").and_then(Attr::as_type).and_then(|ty| ty.as_pointer());
        pointer.is_some_and(|pointer| !matches!(pointer.class, StorageClass::Input | StorageClass::Output))
    };
    let (mut inner, mut entry_points) = (FxHashSet::default(), Vec::new());
    for op in module.children() {
        match op.kind() {
            OpKind::GlobalVariable if is_inner(op) => inner.extend(op.symbol_name()),
            OpKind::EntryPoint => entry_points.push(op),
            _ => {}
        }
    }
    entry_points.into_iter().find(|op| {
        let interface = op.attr("interface").and_then(Attr::as_array).unwrap_or_default();
        interface.iter().filter_map(Attr::as_symbol).any(|name| inner.contains(name))
    })
}
