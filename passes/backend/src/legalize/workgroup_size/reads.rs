//! Turns the reads of a `WorkgroupSize` variable in one function into uses of the size itself.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::attrs::Elements;
use spirl_ir::enums::StorageClass;
use spirl_ir::types::{IntType, Interned};
use spirl_ir::{Attr, Body, NewOp, OpId, OpKind, Place, Replacements, Type, ValueId, keys};

type Size = [u64; 3];

/// The size as an entry point's execution mode gives it.
#[derive(Clone, Copy)]
pub(super) enum Declared<'a> {
    Numbers(Size),
    /// Specialization constants, each with its type.
    Constants([(&'a SmolStr, IntType); 3]),
}

impl<'a> Declared<'a> {
    pub(super) fn source(self) -> Source<'a> {
        match self {
            Declared::Numbers(size) => Source::Constant(size),
            Declared::Constants(_) => Source::Stored,
        }
    }
}

/// The op in a function that stands in the way, and why.
type Obstacle = (OpId, &'static str);

/// Where a function gets the size from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source<'a> {
    Constant(Size),
    /// The specialization constant of this name and type.
    Specialized(&'a SmolStr, &'a Type),
    /// The variable itself, made `Private`, in which each entry point [stores](store) its own size.
    Stored,
}

/// Starts an entry point with a store of its size to a variable that holds `ty`.
pub(super) fn store(function: &mut Body, variable: &SmolStr, ty: &Type, size: Declared<'_>) {
    let root = function.root().id;
    let cause = function.root().range_of(Place::Name);
    let (address, pointer) = private_address(function, Attr::Symbol(variable.clone()), ty.clone(), root);
    let mut ops = vec![address];
    let mut add = |new: NewOp| {
        let op = function.create(new, cause);
        ops.push(op);
        function.op(op).result().id
    };
    let value = match size {
        Declared::Numbers(size) => add(NewOp::constant(constant(size, ty.clone()), ty.clone())),
        Declared::Constants(constants) => {
            let components = constants.map(|(name, own)| {
                let reference = NewOp::new(OpKind::ReferenceOf).attr(keys::SPEC_CONST, Attr::Symbol(name.clone()));
                let value = add(reference.result(Type::Int(own)));
                let cast = |kind| NewOp::new(kind).operands([value]).result(ty.scalar().clone());
                match ty.scalar().as_int() {
                    Some(wanted) if wanted.width != own.width => add(cast(OpKind::SConvert)),
                    Some(wanted) if wanted != own => add(cast(OpKind::Bitcast)),
                    _ => value,
                }
            });
            add(NewOp::new(OpKind::CompositeConstruct).operands(components).result(ty.clone()))
        }
    };
    ops.push(function.create(NewOp::new(OpKind::Store).operands([pointer, value]), cause));
    prepend(function, ops);
}

fn constant(size: Size, ty: Type) -> Attr {
    Attr::Dense(Interned::new(Elements { ty, bits: size.to_vec() }))
}

fn private_address(function: &mut Body, variable: Attr, pointee: Type, cause: OpId) -> (OpId, ValueId) {
    let address = NewOp::new(OpKind::AddressOf).attr(keys::VARIABLE, variable);
    let cause = function.op(cause).range_of(Place::Name);
    let address = function.create(address.result(Type::pointer(pointee, StorageClass::Private)), cause);
    (address, function.op(address).result().id)
}

fn prepend(function: &mut Body, ops: Vec<OpId>) {
    let Some(entry) = function.root().entry_block().map(|entry| entry.id) else { return };
    let others = function.take_ops(entry);
    function.append_ops(entry, ops.into_iter().chain(others));
}

/// Each pointer into the variable becomes the value that it points to, so that a load has nothing left to do.
pub(super) fn replace(function: &mut Body, addresses: &[OpId], source: Source<'_>) -> Result<(), Obstacle> {
    let mut former_pointers: FxHashSet<ValueId> = FxHashSet::default();
    let mut prologue = Vec::new();
    for &address in addresses {
        let pointer = function.op(address).result().id;
        let ty = dereference(function, pointer);
        let (kind, attr) = match source {
            Source::Constant(size) => (OpKind::Constant, Some((keys::VALUE, constant(size, ty)))),
            Source::Specialized(name, own) if *own == ty => {
                (OpKind::ReferenceOf, Some((keys::SPEC_CONST, Attr::Symbol(name.clone()))))
            }
            Source::Specialized(..) => {
                return Err((address, "this variable has another type than the constant that is `WorkgroupSize`"));
            }
            Source::Stored => {
                let variable =
                    function.op(address).attr(keys::VARIABLE).expect("an address names its variable").clone();
                let (private, value) = private_address(function, variable, ty, address);
                prologue.push(private);
                function.set_operands(address, [value]);
                (OpKind::Load, None)
            }
        };
        function.set_kind(address, kind);
        *function.attrs_mut(address) = attr.into_iter().collect();
        former_pointers.insert(pointer);
    }
    prepend(function, prologue);
    for chain in users(function, &former_pointers) {
        if matches!(function.op(chain).kind(), OpKind::AccessChain | OpKind::InBoundsAccessChain) {
            let pointer = function.op(chain).result().id;
            dereference(function, pointer);
            function.set_kind(chain, OpKind::VectorExtractDynamic);
            former_pointers.insert(pointer);
        }
    }
    let mut replacements = Replacements::default();
    let mut loads = FxHashSet::default();
    for id in users(function, &former_pointers) {
        let op = function.op(id);
        match op.kind() {
            OpKind::VectorExtractDynamic => {}
            OpKind::Load => {
                replacements.insert(op.result().id, op.operand(0).id);
                loads.insert(id);
            }
            OpKind::CopyMemory if !former_pointers.contains(&op.operand(0).id) => {
                function.set_kind(id, OpKind::Store);
                function.attrs_mut(id).remove(keys::SOURCE_MEMORY_ACCESS);
                function.attrs_mut(id).remove(keys::SOURCE_ALIGNMENT);
            }
            _ => return Err((id, "in a shader, `WorkgroupSize` is a constant and has no address; load it first")),
        }
    }
    function.retain_ops(|op| !loads.contains(&op.id));
    function.replace_uses(&mut replacements);
    Ok(())
}

/// Gives a pointer the type that it points to, and returns that.
fn dereference(function: &mut Body, pointer: ValueId) -> Type {
    let pointee = function.value(pointer).ty().as_pointer().expect("it is a pointer").pointee.clone();
    function.set_type(pointer, pointee.clone());
    pointee
}

fn users(function: &Body, values: &FxHashSet<ValueId>) -> Vec<OpId> {
    let mut users = Vec::new();
    function.root().walk(&mut |op| users.extend(op.uses().iter().any(|used| values.contains(used)).then_some(op.id)));
    users
}
