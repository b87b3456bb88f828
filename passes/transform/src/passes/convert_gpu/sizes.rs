//! The size of each kernel's workgroup. A shader must declare it, and `gpu` may leave it to the launches.

mod fixes;
mod readers;
#[cfg(test)]
mod tests;

use std::fmt;

use rustc_hash::FxHashMap;
use spirl_ir::attrs::{Elements, Record};
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Diagnostic, Op, OpId, OpKind, Place, Release, SymbolName, Type, did_you_mean, keys};
use spirl_syntax::TextRange;
use spirl_verify::Flavor;

use super::launches::{Launch, Launches};
use super::sources::{KernelSource, NestedOp};
use crate::context::Context;
use crate::pass::{Attempt, PASS_FAILED};

/// The attributes that may state a kernel's size.
const STATEMENTS: [&str; 3] = [keys::ENTRY_POINT_ABI, "known_block_size", "gpu.known_block_size"];

/// What a fix proposes where nothing hints at a size. Every device has room for it.
const USUAL: Size = Size([64, 1, 1]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Size(pub(super) [i32; 3]);

impl Size {
    /// `None` unless there are up to three numbers, each of which an attribute can hold and a workgroup can have.
    fn of(numbers: &[i64]) -> Option<Size> {
        let mut size = [1; 3];
        for (axis, &number) in numbers.iter().enumerate() {
            *size.get_mut(axis)? = i32::try_from(number).ok().filter(|&number| number >= 1)?;
        }
        Some(Size(size))
    }

    fn of_launch(launch: &Launch<'_>) -> Option<Size> {
        let [x, y, z] = launch.threads;
        Size::of(&[x?, y?, z?])
    }

    /// The first axis along which a launch surely has another size.
    fn disputed_by(self, launch: &Launch<'_>) -> Option<usize> {
        (0..3).find(|&axis| launch.threads[axis].is_some_and(|threads| threads != self.0[axis].into()))
    }

    fn attr(self) -> Attr {
        Attr::DenseArray(Interned::new(Elements { ty: Type::I32, bits: self.0.map(|each| each as u64).to_vec() }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {} × {}", self.0[0], self.0[1], self.0[2])
    }
}

/// A kernel of a source, and the size that its attributes and launches agree on, if any gives one.
pub(super) struct Kernel<'a> {
    stub: OpId,
    placed: NestedOp<'a>,
    pub(super) size: Option<Size>,
}

/// The kernels of a source, or one error for each whose size is in doubt, with fixes that are spelt for `spelling`.
pub(super) fn kernels<'a>(
    source: &KernelSource<'a>,
    launches: &Launches<'a>,
    flavor: Flavor,
    spelling: Release,
) -> Result<Vec<Kernel<'a>>, Vec<Diagnostic>> {
    let mut by_kernel: FxHashMap<&str, Vec<Launch<'a>>> = FxHashMap::default();
    for launch in launches.of_module(source.module) {
        by_kernel.entry(launch.kernel).or_default().push(*launch);
    }
    let mut kernels = Vec::new();
    let mut errors = Vec::new();
    for (stub, placed) in source.kernels() {
        let own = by_kernel.remove(placed.name()).unwrap_or_default();
        match (Sizing { kernel: placed, spelling, launches: &own }).agree(flavor, launches.unread) {
            Ok(size) => kernels.push(Kernel { stub, placed, size }),
            Err(error) => errors.push(*error),
        }
    }
    // It may be meant for a kernel that would otherwise go without its size.
    if let Some(stray) = launches.of_module(source.module).iter().find(|each| by_kernel.contains_key(each.kernel)) {
        let module = SymbolName(source.module.name());
        let kernel = SymbolName(stray.kernel);
        let hint = did_you_mean(stray.kernel, source.kernels().map(|(_, kernel)| kernel.name()));
        errors.push(error(
            stray.placed,
            Place::attr(keys::KERNEL),
            format!("`{module}` has no kernel `{kernel}`{hint}"),
        ));
    }
    if errors.is_empty() { Ok(kernels) } else { Err(errors) }
}

/// Makes each kernel a `gpu.func` with a `spirv.entry_point_abi`, in a copy of its source.
pub(super) fn declare(module: &mut Body, kernels: &[Kernel<'_>]) {
    for kernel in kernels {
        module.set_kind(kernel.stub, OpKind::GpuFunc);
        let function = module.inner_mut(kernel.stub);
        function.set_kind(function.root().id, OpKind::GpuFunc);
        set_size(function, kernel.size);
    }
}

/// Gives one invocation to each converted shader that has no size, unless it could tell.
pub(super) fn assume_one(
    module: &mut Body,
    source: &KernelSource<'_>,
    kernels: &[Kernel<'_>],
    cx: &mut Context<'_>,
) -> Attempt {
    if kernels.iter().all(|kernel| kernel.size.is_some()) {
        return Ok(());
    }
    let readers = readers::of_functions(module);
    let mut errors = Vec::new();
    for kernel in kernels.iter().filter(|kernel| kernel.size.is_none()) {
        let Some(&reader) = readers.get(kernel.placed.name()) else {
            set_size(module.inner_mut(kernel.stub), Some(Size([1; 3])));
            continue;
        };
        let message = "this kernel depends on the size of its workgroup, and no attribute or launch gives one";
        let mut missing =
            error(kernel.placed, Place::Name, format!("{message}; add `spirv.entry_point_abi` or `known_block_size`"));
        missing.fixes.extend(fixes::state(kernel.placed, USUAL, cx.settings.spelling));
        errors.push(missing.with_related(reader + source.module.base, "this depends on it"));
    }
    cx.fail_with(errors)
}

pub(super) fn workgroup_size(function: Op<'_>) -> Option<&[u64]> {
    numbers(function, keys::ENTRY_POINT_ABI)
}

/// What one of the [`STATEMENTS`] says.
fn numbers<'a>(function: Op<'a>, name: &str) -> Option<&'a [u64]> {
    let list = match function.attr(name)? {
        Attr::Record(abi) => abi.get(keys::WORKGROUP_SIZE)?,
        list => list,
    };
    match list {
        Attr::DenseArray(list) if list.ty.as_int().is_some() => Some(&list.bits),
        _ => None,
    }
}

fn set_size(function: &mut Body, size: Option<Size>) {
    let abi = abi_with(function.root(), size);
    function.attrs_mut(function.root().id).set(keys::ENTRY_POINT_ABI, abi);
}

/// A function's `spirv.entry_point_abi`, with another size.
fn abi_with(function: Op<'_>, size: Option<Size>) -> Attr {
    let mut abi = match function.attr(keys::ENTRY_POINT_ABI) {
        Some(Attr::Record(abi)) => Record::clone(abi),
        _ => Record { mnemonic: "entry_point_abi", fields: Vec::new() },
    };
    abi.fields.retain(|(name, _)| *name != keys::WORKGROUP_SIZE);
    abi.fields.splice(..0, size.map(|size| (keys::WORKGROUP_SIZE, size.attr())));
    Attr::Record(Interned::new(abi))
}

fn error(at: NestedOp<'_>, place: Place, message: String) -> Diagnostic {
    let mut error = Diagnostic::error(PASS_FAILED, at.range_of(place), message);
    error.op_start = at.range().start();
    error
}

/// Where a launch gives its size along an axis, and what it gives.
fn cite(launch: &Launch<'_>, axis: usize) -> (TextRange, String) {
    let [x, y, z] = launch.threads.map(|each| each.map_or_else(|| "?".to_owned(), |each| each.to_string()));
    (launch.threads_range(axis), format!("{x} × {y} × {z}"))
}

struct Sizing<'s, 'a> {
    kernel: NestedOp<'a>,
    spelling: Release,
    launches: &'s [Launch<'a>],
}

impl Sizing<'_, '_> {
    fn agree(&self, flavor: Flavor, unread: Option<NestedOp<'_>>) -> Attempt<Option<Size>> {
        let stated = self.stated()?;
        // OpenCL's host gives a size at each launch.
        if stated.is_none() && flavor == Flavor::Kernel {
            return Ok(None);
        }
        if let Some(unread) = unread {
            let message = "the size of this kernel's workgroup may be given by a launch that spirl cannot read";
            let error = error(self.kernel, Place::Name, message.to_owned());
            return Err(Box::new(
                error.with_related(unread.range_of(Place::Name), "this has no form that MLIR gives a launch"),
            ));
        }
        match stated {
            Some((name, size)) => self.check_launches(name, size).map(|()| Some(size)),
            None => self.launched(),
        }
    }

    /// The size that the attributes give, and the first that gives it.
    fn stated(&self) -> Attempt<Option<(&'static str, Size)>> {
        let mut stated: Option<(&str, Size)> = None;
        for name in STATEMENTS {
            let Some(numbers) = numbers(self.kernel.op, name) else { continue };
            let Some(size) = Size::of(&numbers.iter().map(|number| number.cast_signed()).collect::<Vec<_>>()) else {
                let message = "a workgroup's size is up to three numbers, each at least 1".to_owned();
                let proposed = self.launches.iter().find_map(Size::of_launch).unwrap_or(USUAL);
                return Err(self.offering(error(self.kernel, Place::attr(name), message), [proposed]));
            };
            match stated {
                Some((first, other)) if other != size => {
                    let message = format!("`{name}` gives a workgroup of {size}, but `{first}` gives {other}");
                    let error = error(self.kernel, Place::attr(name), message)
                        .with_related(self.kernel.range_of(Place::attr(first)), format!("{other} here"));
                    return Err(self.offering(error, [other, size]));
                }
                Some(_) => {}
                None => stated = Some((name, size)),
            }
        }
        Ok(stated)
    }

    /// A number that is only known as the host runs is taken to keep the attribute's promise.
    fn check_launches(&self, name: &str, size: Size) -> Attempt {
        for launch in self.launches {
            let Some(axis) = size.disputed_by(launch) else { continue };
            let (range, launched) = cite(launch, axis);
            let message = format!("`{name}` gives a workgroup of {size}, but the kernel is launched with {launched}");
            let error = error(self.kernel, Place::attr(name), message).with_related(range, "launched here");
            let suits_all = |&other: &Size| self.launches.iter().all(|each| other.disputed_by(each).is_none());
            let mut error = self.offering(error, Size::of_launch(launch).filter(suits_all));
            error.fixes.extend(fixes::relaunch(launch, size));
            return Err(error);
        }
        Ok(())
    }

    /// The size that every launch has.
    fn launched(&self) -> Attempt<Option<Size>> {
        let known = self.launches.iter().find_map(|launch| Some((launch, Size::of_launch(launch)?)));
        let fail = |problem: String| error(self.kernel, Place::Name, problem);
        for launch in self.launches {
            let is_impossible = |&axis: &usize| launch.threads[axis].is_some_and(|each| Size::of(&[each]).is_none());
            if let Some(axis) = (0..3).find(is_impossible) {
                let (range, launched) = cite(launch, axis);
                let problem =
                    format!("this kernel is launched with {launched}, and each must be from 1 to {}", i32::MAX);
                let mut error = fail(problem).with_related(range, "launched here");
                error.fixes.extend(fixes::relaunch(launch, known.map_or(USUAL, |(_, size)| size)));
                return Err(Box::new(error));
            }
            if let Some((first, size)) = known
                && let Some(axis) = size.disputed_by(launch)
            {
                let (range, launched) = cite(launch, axis);
                let mut error = fail(format!(
                    "a shader's workgroup has one size, but this is launched with {size} and with {launched}"
                ))
                .with_related(first.threads_range(axis), format!("{size} here"))
                .with_related(range, format!("{launched} here"));
                error.fixes.extend(fixes::relaunch(launch, size));
                return Err(Box::new(error));
            }
        }
        for launch in self.launches {
            let Some(axis) = launch.threads.iter().position(Option::is_none) else { continue };
            let problem = "a shader's workgroup has a fixed size, and a launch of this kernel computes one as it runs";
            let is_inline = launch.placed.op.kind() == OpKind::GpuLaunch;
            let advice = match is_inline {
                true => "give it constants, or add `spirv.entry_point_abi` after its region",
                false => "add `spirv.entry_point_abi` or `known_block_size`",
            };
            let mut error =
                fail(format!("{problem}; {advice}")).with_related(launch.threads_range(axis), "this is no constant");
            let guess = Size::of(&[0, 1, 2].map(|axis| launch.threads[axis].unwrap_or(USUAL.0[axis].into())));
            error.fixes.extend(guess.filter(|_| is_inline).and_then(|size| fixes::relaunch(launch, size)));
            return Err(self.offering(error, known.map(|(_, size)| size).or(guess)));
        }
        Ok(known.map(|(_, size)| size))
    }

    /// Adds a fix that states each of these sizes on the kernel.
    fn offering(&self, mut error: Diagnostic, sizes: impl IntoIterator<Item = Size>) -> Box<Diagnostic> {
        error.fixes.extend(sizes.into_iter().filter_map(|size| fixes::state(self.kernel, size, self.spelling)));
        Box::new(error)
    }
}
