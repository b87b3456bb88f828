//! The needs of one body, without their places.

use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, OpKind};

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
        Some(Summary { needs: Interned::new(needs), has_entry_point, is_partial })
    }

    pub(crate) fn partial_if(self, has_errors: bool) -> Summary {
        Summary { is_partial: self.is_partial || has_errors, ..self }
    }
}
