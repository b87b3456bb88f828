//! The needs of one body, without their places.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use spirl_ir::enums::{Capability, ExecutionModel, StorageClass};
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, keys};

use super::Item;
use super::exceeds_limit;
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
    /// Whether it chooses, stores, passes or returns a pointer into a storage buffer.
    pub(super) moves_buffer_pointers: bool,
    pub(super) has_cooperative_matrices: bool,
    /// Whether it is a function with `spirv.entry_point_abi`.
    pub(super) has_abi: bool,
    /// Apart from the rest, which each keystroke passes over for every function.
    landmarks: Option<Arc<Landmarks>>,
}

/// The ops that the checks of a whole module look for. Most functions have none.
#[derive(PartialEq)]
pub(super) struct Landmarks {
    /// In a module, the first entry point that lists more than `Input` and `Output` variables.
    pub(super) lists_more_than_io: Option<OpId>,
    /// In a module, whether an entry point's stage has had control barriers only since SPIR-V 1.3.
    pub(super) has_stage_without_workgroups: bool,
    pub(super) first_barrier: Option<OpId>,
    /// In a module, the variables and execution modes that count against a target's limits.
    pub(super) limited_ops: Vec<OpId>,
}

static NO_LANDMARKS: Landmarks = Landmarks {
    lists_more_than_io: None,
    has_stage_without_workgroups: false,
    first_barrier: None,
    limited_ops: Vec::new(),
};

impl Summary {
    /// `None` for a body that is no part of the dialect.
    pub(crate) fn of(body: &Body) -> Option<Summary> {
        let root = body.root();
        if !matches!(root.kind(), OpKind::Module | OpKind::Func | OpKind::Graph) {
            return None;
        }
        let has_abi = root.attr(keys::ENTRY_POINT_ABI).is_some();
        let awaits_abi = has_abi || root.attr(keys::ENTRY_POINT) == Some(&Attr::bool(true));
        let (mut has_entry_point, mut is_partial) = (awaits_abi, awaits_abi);
        let mut needs = Vec::new();
        let mut scan = Scan::new(|need, _| {
            if !needs.contains(&need) {
                needs.push(need);
            }
        });
        let mut has_stage_without_workgroups = false;
        let mut first_barrier = None;
        root.walk(&mut |op| {
            match op.kind() {
                OpKind::EntryPoint => has_stage_without_workgroups |= !has_workgroups(op),
                OpKind::ControlBarrier => first_barrier = first_barrier.or(Some(op.id)),
                _ => {}
            }
            has_entry_point |= matches!(op.kind(), OpKind::EntryPoint | OpKind::GraphEntryPoint);
            is_partial |= op.kind() == OpKind::Opaque || op.is(spirl_ir::ops::Traits::FOREIGN);
            // The grammar does not say all that an instruction needs for some types of operands.
            is_partial |= op.kind().is_derived() && root.kind() != OpKind::Module;
            scan.op(op);
        });
        needs.sort_unstable();
        let module = Some(root).filter(|root| root.kind() == OpKind::Module);
        let lists_more_than_io = module.and_then(entry_point_that_lists_more_than_io).map(|op| op.id);
        let limited_ops = module.map(exceeds_limit::limited_ops).unwrap_or_default();
        let landmarks = Landmarks { lists_more_than_io, has_stage_without_workgroups, first_barrier, limited_ops };
        let needs_just = |capability| needs.iter().any(|need| need.options == [Item::Capability(capability)]);
        Some(Summary {
            has_entry_point,
            is_partial,
            moves_buffer_pointers: needs_just(Capability::VariablePointersStorageBuffer),
            has_cooperative_matrices: needs_just(Capability::CooperativeMatrixKHR),
            has_abi,
            landmarks: (landmarks != NO_LANDMARKS).then(|| Arc::new(landmarks)),
            needs: Interned::new(needs),
        })
    }

    pub(super) fn landmarks(&self) -> &Landmarks {
        self.landmarks.as_deref().unwrap_or(&NO_LANDMARKS)
    }

    pub(crate) fn partial_if(self, has_errors: bool) -> Summary {
        Summary { is_partial: self.is_partial || has_errors, ..self }
    }
}

fn has_workgroups(entry_point: Op<'_>) -> bool {
    use ExecutionModel::{GLCompute, Kernel, MeshEXT, TaskEXT, TessellationControl};
    let model = entry_point.enum_attr(keys::EXECUTION_MODEL);
    matches!(model, None | Some(GLCompute | Kernel | MeshEXT | TaskEXT | TessellationControl))
}

fn entry_point_that_lists_more_than_io(module: Op<'_>) -> Option<Op<'_>> {
    let is_inner = |class| !matches!(class, StorageClass::Input | StorageClass::Output);
    let mut inner = FxHashSet::default();
    let mut entry_points = Vec::new();
    for op in module.children() {
        match op.kind() {
            OpKind::EntryPoint => entry_points.push(op),
            _ if op.global_class().is_some_and(is_inner) => inner.extend(op.symbol_name()),
            _ => {}
        }
    }
    entry_points.into_iter().find(|op| {
        let interface = op.attr(keys::INTERFACE).and_then(Attr::as_array).unwrap_or_default();
        interface.iter().filter_map(Attr::as_symbol).any(|name| inner.contains(name))
    })
}
