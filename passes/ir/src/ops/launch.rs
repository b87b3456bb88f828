//! The operands of `gpu.launch_func`, which come in several groups of varying length.

use super::Role;
use super::segments::segment_sizes;
use crate::release::attributes::SEGMENTS;
use crate::{Attr, Attrs, Op, OpKind, Release, keys};

/// The releases that brought `operandSegmentSizes` and the custom form, `dynamic_shared_memory_size`, and the rest.
pub(crate) const SEGMENTS_SINCE: u8 = 12;
pub(crate) const SHARED_MEMORY_SINCE: u8 = 14;
pub(crate) const CLUSTERS_SINCE: u8 = 18;

/// What each operand of a launch is for. `T` stands for one operand, in whatever way suits the user.
#[derive(Clone, Copy)]
pub struct LaunchOperands<'a, T> {
    pub dependencies: &'a [T],
    pub blocks: &'a [T; 3],
    pub threads: &'a [T; 3],
    /// Three, or none.
    pub clusters: &'a [T],
    pub shared_memory_size: Option<&'a T>,
    pub arguments: &'a [T],
    pub async_object: Option<&'a T>,
}

impl<'a, T> LaunchOperands<'a, T> {
    /// `None` unless the segments account for the operands.
    pub(crate) fn of(mut operands: &'a [T], segments: &[u32]) -> Option<LaunchOperands<'a, T>> {
        let [dependencies, 1, 1, 1, 1, 1, 1, x, y, z, memory, arguments, object] = *segments else { return None };
        let mut take = |count: u32| operands.split_off(..count as usize);
        let groups = LaunchOperands {
            dependencies: take(dependencies)?,
            blocks: take(3)?.try_into().ok()?,
            threads: take(3)?.try_into().ok()?,
            clusters: take(3 * x)?,
            shared_memory_size: take(memory)?.first(),
            arguments: take(arguments)?,
            async_object: take(object)?.first(),
        };
        (x == y && x == z && operands.is_empty()).then_some(groups)
    }
}

impl<'a> Op<'a> {
    /// For a `gpu.launch_func` that was read by its row.
    pub fn launch_operands(self) -> Option<LaunchOperands<'a, crate::ValueId>> {
        if self.kind() == OpKind::GpuLaunchFunc { LaunchOperands::of(self.uses(), self.segments()) } else { None }
    }
}

/// The first release that has the operand slot at this position.
fn first_release(slot: usize) -> u8 {
    match slot {
        7..=9 | 12 => CLUSTERS_SINCE,
        10 => SHARED_MEMORY_SINCE,
        _ => SEGMENTS_SINCE,
    }
}

/// A size for each of the row's operand slots, from those of a release that has fewer.
pub(crate) fn newest_sizes(sizes: &[u64]) -> Option<Vec<u64>> {
    let slots = 0..OpKind::GpuLaunchFunc.def().signature().with_role(Role::Operand).count();
    let has_as_many =
        |&release: &u8| slots.clone().filter(|&slot| first_release(slot) <= release).count() == sizes.len();
    let release = [SEGMENTS_SINCE, SHARED_MEMORY_SINCE, CLUSTERS_SINCE].into_iter().find(has_as_many)?;
    let mut sizes = sizes.iter().copied();
    slots.map(|slot| if first_release(slot) <= release { sizes.next() } else { Some(0) }).collect()
}

/// A launch's attributes as `release` has them: earlier ones have fewer segments, and the first names the kernel
/// and its module apart.
pub(crate) fn launch_attrs_in(attrs: &Attrs, segments: &[u32], release: Release) -> Attrs {
    let mut attrs = attrs.clone();
    if release.number() >= SEGMENTS_SINCE {
        let known = segments.iter().enumerate().filter(|&(slot, _)| first_release(slot) <= release.number());
        attrs.set(SEGMENTS, segment_sizes(&known.map(|(_, &size)| size).collect::<Vec<_>>()));
    }
    if release == Release::OLDEST
        && let Some(Attr::SymbolPath(path)) = attrs.get(keys::KERNEL).cloned()
        && let [module, kernel] = &path[..]
    {
        attrs.set(keys::KERNEL_MODULE, Attr::Symbol(module.clone()));
        attrs.set(keys::KERNEL, Attr::String(kernel.clone()));
    }
    attrs
}
