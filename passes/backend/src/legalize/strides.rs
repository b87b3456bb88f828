//! Finds how far each pointer that is stepped through a buffer moves, which the dialect cannot write.
//!
//! A binary says it with an `ArrayStride` on the pointer's type. It must be that of the array which the pointer
//! leads into, wherever the pointer was made.

use rustc_hash::FxHashMap;
use spirl_ir::enums::{Decoration, LinkageType, StorageClass};
use spirl_ir::graph::spread;
use spirl_ir::layout::{Layout, Rules};
use spirl_ir::ops::Family;
use spirl_ir::types::Decorated;
use spirl_ir::{Attr, Body, Diagnostic, Op, OpId, OpKind, Place, Region, Type, Value};
use spirl_transform::{Holder, pointer_copies};

use super::layout::lays_out_workgroups;
use super::{Supplied, as_encoded, find_in_functions};
use crate::codes::UNENCODABLE;
use crate::site::Site;

/// What a pointer may lead into. Of two, the later one counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Around {
    /// No array, so a step can only leave the pointer where it is.
    Nothing,
    Array {
        stride: u32,
    },
    Several {
        strides: [u32; 2],
    },
    /// Whatever another module passes.
    Unknown,
}

impl Around {
    fn join(self, other: Around) -> Around {
        match (self.min(other), self.max(other)) {
            (Around::Array { stride: a }, Around::Array { stride: b }) if a != b => Around::Several { strides: [a, b] },
            (Around::Several { .. }, Around::Several { .. }) => self,
            (_, later) => later,
        }
    }
}

/// A type of pointer that is stepped.
struct Stepped<'a> {
    /// The first step that needs a certain stride, or else the first of all.
    site: Site<'a>,
    stride: Option<u32>,
}

pub(super) fn of_stepped_pointers(module: &Body) -> Result<Supplied, Vec<Diagnostic>> {
    let has_workgroups =
        module.root().requires().is_some_and(|vce| vce.capabilities.iter().copied().any(lays_out_workgroups));
    let steps = find_in_functions(module, |op| {
        let pointer = op.operands().next().filter(|_| op.kind().steps_pointer())?.ty().as_pointer()?;
        if pointer.decorations.iter().any(|each| each.decoration == Decoration::ArrayStride) {
            return None;
        }
        let class = pointer.class;
        (Rules::of(class).is_some() || has_workgroups && class == StorageClass::Workgroup).then_some(op.id)
    });
    if steps.is_empty() { Ok(Supplied::default()) } else { strides(module, steps) }
}

fn strides(module: &Body, steps: Vec<(OpId, Vec<OpId>)>) -> Result<Supplied, Vec<Diagnostic>> {
    let around = trace_pointers(module);
    let mut types = Vec::<Stepped<'_>>::new();
    let mut positions = FxHashMap::default();
    let mut errors = Vec::new();
    for (stub, steps) in steps {
        let function = Site::in_module(module.op(stub));
        for step in steps {
            let site = Site { op: function.op.body.op(step), ..function };
            let base = site.op.operand(0);
            let stride = needed_stride(site.op, around.get(&Holder::Value(stub, base.id)).copied());
            let stride = stride.unwrap_or_else(|message| {
                errors.push(site.error(UNENCODABLE, Place::Name, message));
                None
            });
            let position = *positions.entry(as_encoded(base.ty())).or_insert(types.len());
            match (types.get_mut(position), stride) {
                (None, _) => types.push(Stepped { site, stride }),
                (Some(Stepped { site: first, stride: Some(known) }), Some(own)) if *known != own => {
                    let message =
                        format!("this steps by {own} bytes, but another pointer of its type by {known}; {ADVICE}");
                    let error = site.error(UNENCODABLE, Place::Name, message);
                    errors.push(error.with_related(first.range(Place::Name), format!("this steps by {known} bytes")));
                }
                (Some(first @ Stepped { stride: None, .. }), Some(_)) => *first = Stepped { site, stride },
                _ => {}
            }
        }
    }
    let mut supplied = Supplied::default();
    for Stepped { site, stride } in types {
        // Where no step moves a pointer, any stride will do.
        let ty = site.op.operand(0).ty();
        match stride.or_else(|| padded_size(ty)) {
            Some(stride) => _ = supplied.insert(ty.clone(), Decorated::number(Decoration::ArrayStride, stride)),
            None => errors.push(site.error(UNENCODABLE, Place::Name, "what this points to has no size to step by")),
        }
    }
    if errors.is_empty() { Ok(supplied) } else { Err(errors) }
}

const ADVICE: &str = "index the array instead";

/// `None` if the step does not depend on the stride, or never runs.
fn needed_stride(step: Op<'_>, around: Option<Around>) -> Result<Option<u32>, String> {
    let stays = step.operand(1).constant().and_then(Attr::as_int) == Some(0);
    match around {
        Some(Around::Array { stride }) if !stays => Ok(Some(stride)),
        Some(Around::Nothing) if !stays => {
            Err("this pointer leads into no array, so it has no stride to step by; use `spirv.AccessChain`".to_owned())
        }
        Some(Around::Several { strides: [a, b] }) if !stays => {
            Err(format!("this pointer may lead into an array of stride {a} or into one of stride {b}; {ADVICE}"))
        }
        Some(Around::Unknown) if !stays => {
            Err(format!("this pointer comes from another module, so its array's stride is not known; {ADVICE}"))
        }
        _ => Ok(None),
    }
}

fn trace_pointers(module: &Body) -> FxHashMap<Holder, Around> {
    let mut edges = pointer_copies(module);
    let mut seeds = Vec::new();
    for stub in module.stubs() {
        let function = stub.resolved();
        let holder = |value: Value<'_>| Holder::Value(stub.id, value.id);
        let foreign = |ty: &Type| if is_address(ty) { bare_address(ty) } else { Around::Unknown };
        match function.linkage() {
            Some(LinkageType::Import) => {
                let results = function.function_type().into_iter().flat_map(|ty| &ty.results);
                seeds.extend(results.map(|ty| (Holder::Result(stub.id), foreign(ty))));
            }
            Some(_) => {
                let parameters = function.regions().filter_map(Region::entry).flat_map(|entry| entry.arguments());
                seeds.extend(parameters.map(|parameter| (holder(parameter), foreign(parameter.ty()))));
            }
            None => {}
        }
        function.walk(&mut |op| {
            let Some(result) = op.results().next().filter(|result| result.ty().as_pointer().is_some()) else { return };
            let ty = result.ty();
            let first_index = op.kind().first_index().unwrap_or_default();
            match op.kind() {
                _ if op.family() == Family::AccessChain && op.uses().len() > first_index => {
                    seeds.push((holder(result), around_member(op, first_index).unwrap_or(Around::Nothing)));
                }
                _ if op.family() == Family::AccessChain => edges.push((holder(op.operand(0)), holder(result))),
                OpKind::Bitcast if as_encoded(op.operand(0).ty()) == as_encoded(ty) => {
                    edges.push((holder(op.operand(0)), holder(result)));
                }
                OpKind::AddressOf => seeds.push((holder(result), Around::Nothing)),
                OpKind::Load if is_own_memory(op.operand(0).ty()) => {}
                OpKind::Bitcast | OpKind::ConvertUToPtr | OpKind::Load | OpKind::CompositeExtract if is_address(ty) => {
                    seeds.push((holder(result), bare_address(ty)));
                }
                _ => {}
            }
        });
    }
    spread(edges, seeds, Around::join)
}

/// What lies around the member that an access chain leads to.
fn around_member(chain: Op<'_>, first_index: usize) -> Option<Around> {
    let mut parent = chain.operand(0).ty().as_pointer()?.pointee.clone();
    for index in (first_index..chain.uses().len() - 1).map(|n| chain.operand(n)) {
        // The components of a matrix's column need not be neighbours.
        if matches!(parent, Type::Matrix(_)) {
            return None;
        }
        let member = if parent.as_struct().is_some() { index.constant()?.as_int()? } else { 0 };
        parent = parent.member(member.try_into().ok()?)?;
    }
    let stride = match &parent {
        Type::Array(array) => array.stride?,
        Type::Vector(_) => parent.scalar().width()? / 8,
        Type::Struct(_) if is_address(chain.result().ty()) => padded_size(chain.result().ty())?,
        _ => return None,
    };
    Some(Around::Array { stride })
}

fn is_address(ty: &Type) -> bool {
    ty.as_pointer().is_some_and(|pointer| pointer.class == StorageClass::PhysicalStorageBuffer)
}

fn is_own_memory(ty: &Type) -> bool {
    ty.as_pointer().is_some_and(|pointer| matches!(pointer.class, StorageClass::Function | StorageClass::Private))
}

/// An address that comes with no array leads into one whose layout is not written, and so is the usual one.
fn bare_address(ty: &Type) -> Around {
    padded_size(ty).map_or(Around::Nothing, |stride| Around::Array { stride })
}

fn padded_size(pointer: &Type) -> Option<u32> {
    let pointer = pointer.as_pointer()?;
    let layout = Layout::of(&pointer.pointee, Rules::of(pointer.class).unwrap_or(Rules::Std430)).ok()?;
    layout.size?.checked_next_multiple_of(layout.alignment)
}
