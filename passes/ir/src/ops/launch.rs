//! The operands of `gpu.launch` and `gpu.launch_func`, which come in several groups of varying length, and the
//! arguments of the former's region.

use super::Role;
use super::segments::segment_sizes;
use crate::release::attributes::SEGMENTS;
use crate::types::Interned;
use crate::{Attr, Attrs, Body, Op, OpKind, Release, Type, Value, keys};

/// The releases that brought `operandSegmentSizes` and the custom form, `dynamic_shared_memory_size`, and the rest.
pub(crate) const SEGMENTS_SINCE: u8 = 12;
pub(crate) const SHARED_MEMORY_SINCE: u8 = 14;
pub(crate) const CLUSTERS_SINCE: u8 = 18;
/// Those that gave `gpu.launch` its segments with `async`, and its stream.
const INLINE_SEGMENTS_SINCE: u8 = 15;
const INLINE_STREAM_SINCE: u8 = 23;

/// What each three of the first arguments of a `gpu.launch`'s region hold. The last two come only with clusters.
const LAUNCH_QUERIES: [OpKind; 6] = [
    OpKind::GpuBlockId,
    OpKind::GpuThreadId,
    OpKind::GpuGridDim,
    OpKind::GpuBlockDim,
    OpKind::GpuClusterId,
    OpKind::GpuClusterDim,
];

/// `!gpu.async.token`
pub fn token_type() -> Type {
    Type::Opaque(Interned::new("!gpu.async.token".to_owned().into()))
}

/// What each operand of a launch is for. `T` stands for one operand, in whatever way suits the user.
#[derive(Clone, Copy)]
pub struct LaunchOperands<'a, T> {
    pub dependencies: &'a [T],
    pub blocks: &'a [T; 3],
    pub threads: &'a [T; 3],
    /// Three, or none.
    pub clusters: &'a [T],
    pub shared_memory_size: Option<&'a T>,
    /// A `gpu.launch` has none.
    pub arguments: &'a [T],
    pub async_object: Option<&'a T>,
}

impl<'a, T> LaunchOperands<'a, T> {
    /// `None` unless the segments account for the operands.
    pub(crate) fn of(mut operands: &'a [T], segments: &[u32]) -> Option<LaunchOperands<'a, T>> {
        let [dependencies, 1, 1, 1, 1, 1, 1, x, y, z, memory, ref arguments @ .., object] = *segments else {
            return None;
        };
        let mut take = |count: u32| operands.split_off(..count as usize);
        let groups = LaunchOperands {
            dependencies: take(dependencies)?,
            blocks: take(3)?.try_into().ok()?,
            threads: take(3)?.try_into().ok()?,
            clusters: take(3 * x)?,
            shared_memory_size: take(memory)?.first(),
            arguments: take(arguments.iter().sum())?,
            async_object: take(object)?.first(),
        };
        (x == y && x == z && operands.is_empty()).then_some(groups)
    }
}

impl OpKind {
    pub fn is_launch(self) -> bool {
        matches!(self, OpKind::GpuLaunch | OpKind::GpuLaunchFunc)
    }
}

impl Body {
    /// A quick test for a `gpu.launch` among the body's own ops. One that a pass erased still counts.
    pub fn may_hold_launch(&self) -> bool {
        self.regions.iter().any(|region| self.ops[region.parent].kind == OpKind::GpuLaunch)
    }
}

impl<'a> Op<'a> {
    /// For a launch that was read by its row.
    pub fn launch_operands(self) -> Option<LaunchOperands<'a, crate::ValueId>> {
        if self.kind().is_launch() { LaunchOperands::of(self.uses(), self.segments()) } else { None }
    }

    /// The result by which others can wait for an op of the host, if it is `async`.
    pub fn token(self) -> Option<Value<'a>> {
        let slot = self.def().signature().with_role(Role::Result).find(|slot| slot.name == "token")?;
        self.results().nth(slot.first)
    }

    /// For a `gpu.launch`, the op that gives the same as each three of its region's first arguments.
    pub fn launch_queries(self) -> &'static [OpKind] {
        let has_clusters = self.launch_operands().is_some_and(|operands| !operands.clusters.is_empty());
        &LAUNCH_QUERIES[..if has_clusters { 6 } else { 4 }]
    }

    /// The memory that a `gpu.func` or a `gpu.launch` declares: that of the workgroup, and that of each invocation.
    pub fn attributions(self) -> [Vec<Value<'a>>; 2] {
        let first = match self.function_type() {
            Some(ty) => ty.inputs.len(),
            None => 3 * self.launch_queries().len(),
        };
        let entry = self.regions().next().and_then(|region| region.entry());
        let mut all = entry.into_iter().flat_map(|entry| entry.arguments()).skip(first);
        let shared = self.attr(keys::WORKGROUP_ATTRIBUTIONS).and_then(Attr::as_int).unwrap_or(0);
        [all.by_ref().take(shared as usize).collect(), all.collect()]
    }
}

/// The first release whose segments have the operand slot at this position.
pub(crate) fn first_release(kind: OpKind, slot: usize) -> u8 {
    match (kind, slot) {
        (_, 7..=9 | 12) => CLUSTERS_SINCE,
        (OpKind::GpuLaunch, 11) => INLINE_STREAM_SINCE,
        (OpKind::GpuLaunch, _) => INLINE_SEGMENTS_SINCE,
        (_, 10) => SHARED_MEMORY_SINCE,
        _ => SEGMENTS_SINCE,
    }
}

/// A size for each of the row's operand slots, from those of a release that has fewer.
pub(crate) fn newest_sizes(kind: OpKind, sizes: &[u64]) -> Option<Vec<u64>> {
    let slots = 0..kind.def().signature().with_role(Role::Operand).count();
    let firsts: Vec<u8> = slots.map(|slot| first_release(kind, slot)).collect();
    let has_as_many = |release: &&u8| firsts.iter().filter(|first| first <= release).count() == sizes.len();
    let release = firsts.iter().find(has_as_many)?;
    let mut sizes = sizes.iter().copied();
    firsts.iter().map(|first| if first <= release { sizes.next() } else { Some(0) }).collect()
}

/// A launch's attributes as `release` has them: earlier ones have fewer segments, and the first names the kernel
/// and its module apart.
pub(crate) fn launch_attrs_in(kind: OpKind, attrs: &Attrs, segments: &[u32], release: Release) -> Attrs {
    let mut attrs = attrs.clone();
    let known = segments.iter().enumerate().filter(|&(slot, _)| first_release(kind, slot) <= release.number());
    let known: Vec<u32> = known.map(|(_, &size)| size).collect();
    if !known.is_empty() {
        attrs.set(SEGMENTS, segment_sizes(&known));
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
