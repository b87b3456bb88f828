//! The `Workgroup` memory that each entry point reaches, counted as Vulkan counts it.

use rustc_hash::FxHashMap;
use spirl_ir::attrs::Record;
use spirl_ir::enums::{Decoration, ExecutionModel, StorageClass};
use spirl_ir::layout::Footprint;
use spirl_ir::{Attr, Diagnostic, Op, OpKind, Place, SymbolName, Type, keys};

use super::LimitedPlace;
use crate::khronos::{Reachability, is_decorated};
use crate::vce::Module;

const FIELD: &str = "max_compute_shared_memory_size";

/// What a global variable holds, if it is in `Workgroup` memory.
pub(super) fn held_type(op: Op<'_>) -> Option<&Type> {
    let ty = op.attr(keys::TYPE).filter(|_| op.kind() == OpKind::GlobalVariable).and_then(Attr::as_type)?;
    ty.as_pointer().filter(|pointer| pointer.class == StorageClass::Workgroup).map(|pointer| &pointer.pointee)
}

pub(super) fn check(
    module: &Module<'_>,
    limits: &Record,
    ops: &[Op<'_>],
    graph: &Reachability,
    found: &mut Vec<Diagnostic>,
) {
    let Some(most) = limits.get(FIELD).and_then(Attr::as_int) else { return };
    let mut known = FxHashMap::default();
    let mut variables = FxHashMap::default();
    for &op in ops {
        if let Some((name, ty)) = op.symbol_name().zip(held_type(op)) {
            variables.insert(name, (op, is_decorated(ty, Decoration::Block), Footprint::of(ty, &mut known).bytes));
        }
    }
    if variables.values().map(|&(_, _, bytes)| bytes).fold(0, i64::saturating_add) <= most {
        return;
    }
    for (function, model, globals) in graph.reached_globals() {
        let used: Vec<_> = globals.into_iter().filter_map(|name| variables.get(name)).collect();
        // Blocks all start at the same address.
        let blocks = used.iter().filter(|(_, is_block, _)| *is_block).map(|&&(_, _, bytes)| bytes).max();
        let others = used.iter().filter(|(_, is_block, _)| !is_block).map(|&&(_, _, bytes)| bytes);
        let total = others.fold(blocks.unwrap_or(0), i64::saturating_add);
        if total > most
            && matches!(model, ExecutionModel::GLCompute | ExecutionModel::Kernel)
            && let Some(&&(largest, ..)) = used.iter().max_by_key(|&&&(op, _, bytes)| (bytes, op.id))
        {
            let excess = format!("`{}` uses {total} bytes of `Workgroup` memory", SymbolName(function));
            let site = LimitedPlace { op: largest, place: Place::attr(keys::TYPE), offset: module.offset };
            found.push(site.exceeding(FIELD, most, &excess));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::vce::exceeds_limit::excesses;

    /// Two variables that hold `ty`, each read by a helper, and an entry point for each of `entries`.
    fn found(ty: &str, entries: &[&str]) -> Vec<String> {
        let mut ops = String::new();
        for name in ["a", "b"] {
            ops += &format!(
                r#"spirv.GlobalVariable @{name} : !spirv.ptr<{ty}, Workgroup>
                spirv.func @read_{name}() "None" {{
                  %p = spirv.mlir.addressof @{name} : !spirv.ptr<{ty}, Workgroup>
                  %v = spirv.Load "Workgroup" %p : {ty}
                  spirv.Return
                }}
                "#
            );
        }
        for names in entries {
            let calls = names.chars().map(|name| format!("spirv.FunctionCall @read_{name}() : () -> ()\n"));
            ops += &format!("spirv.func @uses_{names}() \"None\" {{ {} spirv.Return }}\n", calls.collect::<String>());
            ops += &format!("spirv.EntryPoint \"GLCompute\" @uses_{names}\n");
        }
        excesses("Logical GLSL450", "max_compute_shared_memory_size = 1024", &ops)
    }

    #[test]
    fn each_entry_point_counts_what_it_reaches() {
        assert_eq!(found("!spirv.array<256 x f32>", &["a", "b"]), [""; 0]);
        assert_eq!(
            found("!spirv.array<256 x f32>", &["a", "ab"]),
            [
                "`@uses_ab` uses 2048 bytes of `Workgroup` memory, but the target's `max_compute_shared_memory_size` is 1024"
            ]
        );
    }

    #[test]
    fn padding_and_booleans_count_and_blocks_overlap() {
        assert!(found("!spirv.array<65 x vector<3xf32>>", &["a"])[0].contains("1040 bytes"));
        assert!(found("!spirv.array<100 x !spirv.struct<(i1, f64)>>", &["a"])[0].contains("1600 bytes"));
        assert_eq!(found("!spirv.struct<(!spirv.array<256 x f32, stride=4> [0]), Block>", &["ab"]), [""; 0]);
    }
}
