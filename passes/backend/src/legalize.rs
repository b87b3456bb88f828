//! Does what is missing between a module as people have it and one that can be encoded as it stands. Whatever
//! a binary says and the text does not is decided here.
//!
//! No step changes what the program computes. Each looks before it edits, and copies only the functions
//! that it changes. A new op takes the range of the one that it stands for, so that a later complaint
//! still lands in the user's text.

mod abi;
mod blocks;
mod census;
mod edges;
mod initializers;
mod interfaces;
mod layout;
mod loops;
mod optimize;
mod order;
mod outermost;
mod requirements;
mod sampled_images;
mod semantics;
mod signs;
mod strides;
mod workgroup_size;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use spirl_ir::attrs::Vce;
use spirl_ir::types::{Decorated, IntType, Interned, Signedness};
use spirl_ir::{Attr, BlockId, Body, Diagnostic, NewOp, Op, OpId, OpKind, Part, RegionId, Type, keys};
use spirl_transform::{Invocation, Pass, Pipeline, Settings};
use spirl_verify::{Api, Flavor, Target};

use self::census::Census;
use crate::Options;
use crate::choose::Module;

/// A module with nothing left to decide.
pub(crate) struct Legal {
    pub(crate) body: Body,
    pub(crate) supplied: Supplied,
}

/// The `Block` of structs and the `ArrayStride` of pointers that the text leaves out. They stand beside the body, as
/// writing them into the types would copy every function that touches a buffer.
type Supplied = FxHashMap<Type, Decorated>;

impl Legal {
    pub(crate) fn requirements(&self) -> &Vce {
        self.body.root().requires().expect("legalization deduces what is not written")
    }
}

/// Ranges in the errors count from the start of the module.
type Attempt = Result<(), Vec<Diagnostic>>;

type Step = fn(&mut Body, &Context<'_>) -> Attempt;

/// A module with fewer functions is searched on the calling thread.
pub(crate) const FUNCTIONS_PER_TASK: usize = 64;

/// In order. Those before `requirements` may change what the module needs; those after it know its version.
const STEPS: &[Step] = &[
    abi::lower,
    workgroup_size::make_constant,
    layout::add,
    optimize::on_request,
    semantics::name_storage,
    requirements::settle,
    interfaces::suit_version,
    layout::remove_forbidden,
    signs::drop_in_kernels,
];

/// These follow, and put ops and blocks where a binary must have them. They bring no new type.
const PLACING_STEPS: &[Step] = &[
    sampled_images::join_where_used,
    initializers::store,
    loops::split_headers,
    edges::separate,
    order::dominators_first,
];

struct Context<'a> {
    options: &'a Options,
    /// The module as it is written.
    written: &'a Module<'a>,
    settings: Settings,
    target: Target,
}

pub(crate) fn legalize(written: &Module<'_>, options: &Options, settings: Settings) -> Result<Legal, Vec<Diagnostic>> {
    let target = settings.target().on(written.target);
    let cx = Context { options, written, settings, target };
    let mut module = written.body.clone();
    STEPS.iter().try_for_each(|step| step(&mut module, &cx))?;
    let mut census = Census::of(&module);
    blocks::separate(&mut module, &mut census)?;
    if census.needs_placing {
        PLACING_STEPS.iter().try_for_each(|step| step(&mut module, &cx))?;
    }
    let mut supplied = if census.steps_pointers { strides::of_stepped_pointers(&module)? } else { Supplied::default() };
    outermost::supply_block(&module, &census, &mut supplied);
    Ok(Legal { body: module, supplied })
}

impl Context<'_> {
    fn is_vulkan(&self) -> bool {
        self.target.api() == Api::Vulkan
    }

    fn is_kernel(&self) -> bool {
        Flavor::of(self.written.body.root()) == Flavor::Kernel
    }

    fn written_requirements(&self) -> Option<&Vce> {
        self.written.body.root().requires()
    }

    fn run_passes(&self, passes: &[&'static Pass], module: &mut Body) -> Attempt {
        let pipeline: Pipeline = passes.iter().copied().map(Invocation::of).collect();
        let part = Part { offset: 0.into(), body: Arc::new(std::mem::take(module)), metadata: Vec::new() };
        *module = Arc::unwrap_or_clone(pipeline.run(&part, self.settings).result.map_err(into_errors)?.body);
        Ok(())
    }
}

#[expect(clippy::boxed_local, reason = "passes give their failures in a box")]
fn into_errors(failure: Box<Diagnostic>) -> Vec<Diagnostic> {
    vec![*failure]
}

fn children_of_kind(module: &Body, kind: OpKind) -> impl Iterator<Item = Op<'_>> {
    module.root().children().filter(move |op| op.kind() == kind)
}

/// What `find` gives for the ops of each function, by the function's stub. One where it gives nothing is left out.
fn find_in_functions<T: Send>(module: &Body, find: impl Fn(Op<'_>) -> Option<T> + Sync) -> Vec<(OpId, Vec<T>)> {
    let in_function = |stub: Op<'_>| {
        let mut found = Vec::new();
        stub.resolved().walk(&mut |op| found.extend(find(op)));
        (!found.is_empty()).then_some((stub.id, found))
    };
    let stubs: Vec<Op<'_>> = module.stubs().collect();
    stubs.into_par_iter().with_min_len(FUNCTIONS_PER_TASK).filter_map(in_function).collect()
}

fn variable_type(global: Op<'_>) -> Option<&Type> {
    global.attr(keys::TYPE).and_then(Attr::as_type)
}

/// Creates an op, in no block yet, that stands in the text where `cause` does.
fn create_for(function: &mut Body, new: NewOp, cause: OpId) -> OpId {
    let id = function.create(new, function.op(cause).range());
    function.copy_location(cause, id);
    id
}

fn insert_block(function: &mut Body, region: RegionId, position: usize, name: &str) -> BlockId {
    let block = function.create_block(region, name);
    let mut blocks = function.take_blocks(region);
    blocks.insert(position, block);
    function.append_blocks(region, blocks);
    block
}

/// One spelling for all types that share an id in a binary, as `i32` and `ui32` do.
fn as_encoded(ty: &Type) -> Type {
    match ty {
        Type::Int(IntType { width, sign: Signedness::Unsigned }) => Type::int(*width),
        // How a named struct is spelled depends on what it is inside of.
        Type::Struct(structure) if let Some(name) = &structure.name => Type::Recursion(Interned::new(name.clone())),
        _ => ty.map_parts(&mut as_encoded),
    }
}
