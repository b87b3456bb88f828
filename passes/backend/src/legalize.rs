//! Does what is missing between a module as people have it and one that can be encoded as it stands.
//!
//! No step changes what the program computes. Each looks before it edits, and copies only the functions
//! that it changes. A new op takes the range of the one that it stands for, so that a later complaint
//! still lands in the user's text.

mod abi;
mod blocks;
mod interfaces;
mod layout;
mod optimize;
mod requirements;
mod sampled_images;
mod semantics;
mod strides;
mod workgroup_size;

use std::sync::Arc;

use spirl_ir::attrs::Vce;
use spirl_ir::enums::MemoryModel;
use spirl_ir::{Attr, Body, Diagnostic, Op, OpId, OpKind, Part};
use spirl_transform::{Pipeline, Settings};

use crate::choose::Module;
use crate::{Options, TargetEnv};

/// Ranges in the errors count from the start of the module.
type Attempt = Result<(), Vec<Diagnostic>>;

/// In order. Those before `requirements` may change what the module needs; those after it know its version.
const STEPS: &[fn(&mut Body, &Context<'_>) -> Attempt] = &[
    abi::lower,
    workgroup_size::make_constant,
    layout::add,
    optimize::on_request,
    sampled_images::join_where_used,
    semantics::name_storage,
    requirements::settle,
    interfaces::suit_version,
    layout::remove_forbidden,
    blocks::separate,
    strides::find,
];

struct Context<'a> {
    options: &'a Options,
    /// The module as it is written.
    written: &'a Module<'a>,
    settings: Settings,
}

pub(crate) fn legalize(written: &Module<'_>, options: &Options, settings: Settings) -> Result<Body, Vec<Diagnostic>> {
    let (mut module, cx) = (written.body.clone(), Context { options, written, settings });
    STEPS.iter().try_for_each(|step| step(&mut module, &cx))?;
    Ok(module)
}

impl Context<'_> {
    fn is_vulkan(&self) -> bool {
        self.settings.target_env.is_some_and(TargetEnv::is_vulkan)
    }

    fn is_kernel(&self) -> bool {
        self.written.body.root().enum_attr("memory_model") == Some(MemoryModel::OpenCL)
    }

    fn written_requirements(&self) -> Option<&Vce> {
        self.written.body.root().requires()
    }

    /// Runs passes, which are named as in `--pass-pipeline`.
    fn run_passes(&self, passes: &str, module: &mut Body) -> Attempt {
        let pipeline = Pipeline::parse(passes).expect("these passes exist");
        let part = Part { offset: 0.into(), body: Arc::new(std::mem::take(module)), metadata: Vec::new() };
        *module = Arc::unwrap_or_clone(pipeline.run(&part, self.settings).result.map_err(alone)?.body);
        Ok(())
    }
}

#[expect(clippy::boxed_local, reason = "passes give their failures in a box")]
fn alone(failure: Box<Diagnostic>) -> Vec<Diagnostic> {
    vec![*failure]
}

fn children_of_kind(module: &Body, kind: OpKind) -> impl Iterator<Item = Op<'_>> {
    module.root().children().filter(move |op| op.kind() == kind)
}

/// What `find` gives for the ops of each function, by the function's stub. One where it gives nothing is left out.
fn find_in_functions<T>(module: &Body, mut find: impl FnMut(Op<'_>) -> Option<T>) -> Vec<(OpId, Vec<T>)> {
    let in_function = |stub: Op<'_>| {
        let mut found = Vec::new();
        stub.resolved().walk(&mut |op| found.extend(find(op)));
        (!found.is_empty()).then_some((stub.id, found))
    };
    module.stubs().filter_map(in_function).collect()
}

fn variable_type(global: Op<'_>) -> Option<&spirl_ir::Type> {
    global.attr("type").and_then(Attr::as_type)
}
