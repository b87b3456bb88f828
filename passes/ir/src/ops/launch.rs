//! The operands of `gpu.launch_func`, which come in several groups of varying length.

use crate::attrs::Elements;
use crate::release::attributes::SEGMENTS;
use crate::types::Interned;
use crate::{Attr, Attrs, Op, OpKind, Release, Type};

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
    /// `None` unless the segment sizes among `attrs` account for the operands.
    pub(crate) fn of(mut operands: &'a [T], attrs: &Attrs) -> Option<LaunchOperands<'a, T>> {
        let Attr::DenseArray(sizes) = attrs.get(SEGMENTS)? else { return None };
        let [dependencies, 1, 1, 1, 1, 1, 1, x @ (0 | 1), y, z, memory @ (0 | 1), arguments, object @ (0 | 1)] =
            sizes.bits[..]
        else {
            return None;
        };
        let mut take = |count: u64| operands.split_off(..usize::try_from(count).ok()?);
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
        if self.kind() == OpKind::GpuLaunchFunc { LaunchOperands::of(self.uses(), self.attrs()) } else { None }
    }
}

/// The lengths of the groups of operands that a launch may go without.
#[derive(Default)]
pub(crate) struct LaunchCounts {
    pub(crate) dependencies: u64,
    pub(crate) has_clusters: bool,
    pub(crate) shared_memory_size: u64,
    pub(crate) arguments: u64,
    pub(crate) async_object: u64,
}

impl LaunchCounts {
    pub(crate) fn segments(&self) -> Attr {
        let mut bits = vec![self.dependencies, 1, 1, 1, 1, 1, 1];
        bits.extend([u64::from(self.has_clusters); 3]);
        bits.extend([self.shared_memory_size, self.arguments, self.async_object]);
        Attr::DenseArray(Interned::new(Elements { ty: Type::I32, bits }))
    }
}

/// A launch's attributes as `release` has them: earlier ones have fewer segments, and the first names the kernel
/// and its module apart.
pub(crate) fn launch_attrs_in(attrs: &Attrs, release: Release) -> Attrs {
    let mut attrs = attrs.clone();
    if let Some(Attr::DenseArray(sizes)) = attrs.remove(SEGMENTS)
        && release.number() >= SEGMENTS_SINCE
    {
        let since = |position: usize| match position {
            7..=9 | 12 => CLUSTERS_SINCE,
            10 => SHARED_MEMORY_SINCE,
            _ => SEGMENTS_SINCE,
        };
        let known = sizes.bits.iter().enumerate().filter(|&(position, _)| since(position) <= release.number());
        let bits = known.map(|(_, &size)| size).collect();
        attrs.set(SEGMENTS, Attr::DenseArray(Interned::new(Elements { ty: Type::I32, bits })));
    }
    if release == Release::OLDEST
        && let Some(Attr::SymbolPath(path)) = attrs.get("kernel").cloned()
        && let [module, kernel] = &path[..]
    {
        attrs.set("kernel_module", Attr::Symbol(module.clone()));
        attrs.set("kernel", Attr::String(kernel.clone()));
    }
    attrs
}
