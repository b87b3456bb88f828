//! How the rows of a module's workgroups fall on subgroups.

use spirl_ir::{Attr, Body, keys};

/// Those of a module's kernels, any of which may call a helper.
pub(super) struct WorkgroupSizes(Vec<Vec<u64>>);

impl WorkgroupSizes {
    pub(super) fn of(module: &Body) -> WorkgroupSizes {
        let mut sizes = Vec::new();
        for function in module.stubs() {
            if let Some(Attr::Record(abi)) = function.resolved().attr(keys::ENTRY_POINT_ABI)
                && let Some(Attr::DenseArray(size)) = abi.get(keys::WORKGROUP_SIZE)
            {
                sizes.push(size.bits.clone());
            }
        }
        sizes.sort();
        sizes.dedup();
        WorkgroupSizes(sizes)
    }

    pub(super) fn have_rows_of_whole(&self, lanes: i64) -> bool {
        self.0.iter().all(|size| size.first().is_some_and(|x| x.is_multiple_of(lanes as u64)))
    }

    /// Some drivers start a new subgroup with each row, and others do not. This says whether that makes no difference.
    pub(super) fn fill_subgroups_in_order(&self, lanes: i64) -> bool {
        let is_one_row = |size: &[u64]| size.iter().skip(1).all(|&extent| extent == 1);
        self.0.iter().all(|size| is_one_row(size) || size[0].is_multiple_of(lanes as u64))
    }
}
