//! `scf.index_switch` and `scf.execute_region`.

use rustc_hash::FxHashSet;
use spirl_ir::ops::Traits;
use spirl_ir::{Op, OpKind, Place};

use super::{REGION_MISMATCH, hands_on, one_block, takes, types};
use crate::context::{Check, fail};

pub(super) fn index_switch(op: Op<'_>) -> Check {
    let Some(cases) = op.switch_cases() else {
        return fail(REGION_MISMATCH, op.range_of(Place::Name), "a switch needs a default and a region for each case");
    };
    let mut seen = FxHashSet::default();
    if let Some(n) = cases.iter().position(|&case| !seen.insert(case)) {
        let range = op.element_ranges().nth(n).unwrap_or(op.range_of(Place::Name));
        return fail(REGION_MISMATCH, range, format!("the switch has a case for {} already", cases[n]));
    }
    let results = types(op.results());
    for region in op.regions() {
        let block = one_block(region)?;
        takes(block, &[])?;
        // A case has no implied terminator, and another check says so.
        if region.implied_terminator().is_some() || block.last_op().is_some_and(|last| last.is(Traits::TERMINATOR)) {
            hands_on(block, OpKind::ScfYield, &results)?;
        }
    }
    Ok(())
}

pub(super) fn execute_region(op: Op<'_>) -> Check {
    let Some(entry) = op.entry_block() else {
        return fail(REGION_MISMATCH, op.range_of(Place::Name), "the region needs at least an `scf.yield`");
    };
    takes(entry, &[])?;
    let results = types(op.results());
    for block in entry.region().blocks() {
        if block.last_op().is_some_and(|last| last.kind() == OpKind::ScfYield) {
            hands_on(block, OpKind::ScfYield, &results)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn each_way_out_yields_the_results() {
        check_body(
            "%c: i1, %n: index, %f: f32",
            "
scf.index_switch %n case 1 { scf.yield } case -1 { scf.yield } default { }
scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default { }
//                                            ^ region-mismatch: a case for 1 already
%0 = scf.index_switch %n -> f32 case 1 { scf.yield %n : index } default { scf.yield %f : f32 }
//                                                      ^^^^^ region-mismatch: needs `f32` here
%1 = scf.execute_region -> f32 {
  cf.cond_br %c, ^a, ^b
^a:
  scf.yield %f : f32
^b:
  scf.yield
//^^^^^^^^^ region-mismatch: needs 1 value here
}",
        );
    }
}
