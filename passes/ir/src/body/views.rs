//! An id together with its body, which is all that reading the IR takes.

use smol_str::SmolStr;
use spirl_syntax::TextRange;

use super::{BlockData, BlockId, Body, Inner, OpData, OpId, Opaque, OpaqueForm, Origin, RareData, RegionId, ValueId};
use crate::attrs::{Location, TargetEnv, Vce};
use crate::enums::{Enum, LinkageType, StorageClass};
use crate::ops::{Family, OpDef, Traits};
use crate::types::{FunctionType, Interned};
use crate::{Attr, Attrs, OpKind, Type, keys};

macro_rules! views {
    ($($name:ident $id:ident,)*) => {$(
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            pub body: &'a Body,
            pub id: $id,
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.body, other.body)
            }
        }
    )*};
}

views!(Op OpId, Value ValueId, Block BlockId, Region RegionId,);

/// An edge out of a terminator.
#[derive(Clone, Copy)]
pub struct Successor<'a> {
    pub block: Block<'a>,
    pub arguments: &'a [ValueId],
    /// Where the arguments start in [`Op::uses`].
    pub first_use: usize,
}

impl<'a> Op<'a> {
    #[inline]
    pub(crate) fn data(self) -> &'a OpData {
        &self.body.ops[self.id]
    }

    #[inline]
    fn rare(self) -> Option<&'a RareData> {
        self.data().rare.as_deref()
    }

    #[inline]
    pub fn kind(self) -> OpKind {
        self.data().kind
    }

    #[inline]
    pub fn def(self) -> &'static OpDef {
        self.kind().def()
    }

    #[inline]
    pub fn family(self) -> Family {
        self.def().family
    }

    /// Whether the op's row has any of `traits`.
    #[inline]
    pub fn is(self, traits: Traits) -> bool {
        self.def().traits.intersects(traits)
    }

    /// The full name, such as `spirv.IAdd`.
    pub fn name(self) -> &'a str {
        self.opaque().map_or(self.def().name, |opaque| &opaque.name)
    }

    /// Whether reading stopped at a mistake, so that operands, attributes and types may be missing.
    #[inline]
    pub fn is_broken(self) -> bool {
        self.data().is_broken
    }

    /// Every value that the op reads: its operands, then the arguments of its successors.
    #[inline]
    pub fn uses(self) -> &'a [ValueId] {
        &self.data().operands
    }

    #[inline]
    pub fn operands(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
        let passed_on = self.rare().map_or(0, |rare| rare.successors.iter().map(|&(_, count)| count as usize).sum());
        self.uses()[..self.uses().len() - passed_on].iter().map(move |&id| self.body.value(id))
    }

    #[inline]
    pub(crate) fn segments(self) -> &'a [u32] {
        self.rare().map_or(&[], |rare| &rare.segments)
    }

    /// One of [`uses`](Self::uses). Panics if there are too few.
    #[inline]
    pub fn operand(self, index: usize) -> Value<'a> {
        self.body.value(self.uses()[index])
    }

    /// The type that the op gives for one of its [`uses`](Self::uses). In valid text, the value's.
    #[inline]
    pub fn operand_type(self, index: usize) -> &'a Type {
        self.disputed_type(index).unwrap_or_else(|| self.operand(index).ty())
    }

    /// The type that the op gives for one of its [`uses`](Self::uses), if the value has another.
    #[inline]
    pub fn disputed_type(self, index: usize) -> Option<&'a Type> {
        self.data().has_disputed_types.then(|| self.body.disputed_types.get(&(self.id, index as u32)))?
    }

    #[inline]
    pub fn results(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
        self.data().results.clone().map(move |id| self.body.value(ValueId(id)))
    }

    /// The first result. Panics if there is none.
    #[inline]
    pub fn result(self) -> Value<'a> {
        self.results().next().expect("the op has a result")
    }

    /// Both those that MLIR calls properties and the others.
    #[inline]
    pub fn attrs(self) -> &'a Attrs {
        &self.data().attrs
    }

    #[inline]
    pub fn attr(self, name: &str) -> Option<&'a Attr> {
        self.attrs().get(name)
    }

    /// The numbers in a list such as `permutation` or `offsets`.
    pub fn integers(self, name: &str) -> Vec<i64> {
        self.attr(name).and_then(Attr::as_integers).unwrap_or_default()
    }

    pub fn result_types(self) -> Vec<Type> {
        self.results().map(|result| result.ty().clone()).collect()
    }

    /// The first block of the first region that has one.
    pub fn entry_block(self) -> Option<Block<'a>> {
        self.regions().find_map(Region::entry)
    }

    pub fn enum_attr<E: Enum>(self, name: &str) -> Option<E> {
        self.attr(name)?.as_enum()
    }

    /// The word that the custom form writes for an attribute, such as the `kind` of `memref.atomic_rmw`.
    pub fn word(self, name: &str) -> Option<&'static str> {
        let slot = self.def().signature().slots.iter().find(|slot| slot.name == name)?;
        slot.attr_kind()?.word(self.attr(name)?)
    }

    /// The name of the symbol that this op, or the op that this stub stands for, defines.
    pub fn symbol_name(self) -> Option<&'a SmolStr> {
        match self.opaque().map(|opaque| &opaque.form) {
            Some(OpaqueForm::Custom { symbol, .. }) => symbol.as_ref(),
            Some(OpaqueForm::Generic { properties: Some(Attr::Dict(properties)) }) => {
                properties.get(keys::SYM_NAME).or(self.attr(keys::SYM_NAME))?.as_string()
            }
            _ => self.resolved().attr(keys::SYM_NAME)?.as_string(),
        }
    }

    /// The name of the function that this op calls, if it is a direct call.
    #[inline]
    pub fn callee(self) -> Option<&'a SmolStr> {
        match self.kind() {
            OpKind::FunctionCall | OpKind::FuncCall => self.attr(keys::CALLEE)?.as_symbol(),
            _ => None,
        }
    }

    /// How other modules see a function or a variable, if they do.
    pub fn linkage(self) -> Option<LinkageType> {
        let Attr::Record(linkage) = self.attr(keys::LINKAGE_ATTRIBUTES)? else { return None };
        linkage.get(keys::LINKAGE_TYPE)?.as_enum()
    }

    /// The storage class of a variable of a module, with a type or without.
    pub fn global_class(self) -> Option<StorageClass> {
        match self.kind() {
            OpKind::GlobalVariable => Some(self.attr(keys::TYPE)?.as_type()?.as_pointer()?.class),
            OpKind::OpUntypedVariableKHR => self.symbol_name().and(self.argument_attrs().find_map(Attr::as_enum)),
            _ => None,
        }
    }

    pub fn is_imported(self) -> bool {
        self.linkage() == Some(LinkageType::Import)
    }

    /// The signature of a function or a graph.
    pub fn function_type(self) -> Option<&'a FunctionType> {
        self.resolved().attr(keys::FUNCTION_TYPE)?.as_type()?.as_function()
    }

    #[inline]
    pub fn successors(self) -> impl ExactSizeIterator<Item = Successor<'a>> + Clone {
        let mut next = self.operands().len();
        self.rare().map_or(&[][..], |rare| &rare.successors).iter().map(move |&(block, count)| {
            let first_use = next;
            next += count as usize;
            Successor { block: self.body.block(block), arguments: &self.uses()[first_use..next], first_use }
        })
    }

    /// A stub has none: they belong to the root of its [`inner`](Self::inner) body.
    #[inline]
    pub fn regions(self) -> impl ExactSizeIterator<Item = Region<'a>> + DoubleEndedIterator + Clone {
        self.rare().map_or(&[][..], |rare| &rare.regions).iter().map(move |&id| self.body.region(id))
    }

    /// The ops directly in this op's regions.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Op<'a>> + Clone {
        self.regions().flat_map(Region::blocks).flat_map(Block::ops)
    }

    /// Visits this op and then all inside it, in the order of the text. Stubs are not followed.
    pub fn walk(self, visit: &mut impl FnMut(Op<'a>)) {
        visit(self);
        self.walk_inside(visit);
    }

    /// Most ops have no region, and cost no call.
    fn walk_inside(self, visit: &mut impl FnMut(Op<'a>)) {
        for block in self.regions().flat_map(Region::blocks) {
            for child in block.ops() {
                visit(child);
                if child.regions().len() > 0 {
                    child.walk_inside(visit);
                }
            }
        }
    }

    /// For the stub of a function or a module, its body.
    #[inline]
    pub fn inner(self) -> Option<&'a Inner> {
        self.rare()?.inner.as_ref()
    }

    /// What a `spirv.module` says that it `requires`.
    pub fn requires(self) -> Option<&'a Vce> {
        if let Attr::Vce(vce) = self.attr(keys::VCE_TRIPLE)? { Some(vce) } else { None }
    }

    /// The nearest `spirv.target_env` on or around the op, in its body.
    pub fn target_env(self) -> Option<&'a Interned<TargetEnv>> {
        std::iter::successors(Some(self), |op| op.parent()).find_map(|op| match op.attr(keys::TARGET_ENV)? {
            Attr::TargetEnv(target) => Some(target),
            _ => None,
        })
    }

    /// The op that a stub stands for, whose ranges count from another start; any other op itself.
    pub fn resolved(self) -> Op<'a> {
        self.inner().map_or(self, |inner| inner.body.root())
    }

    #[inline]
    pub fn opaque(self) -> Option<&'a Opaque> {
        self.rare()?.opaque.as_deref()
    }

    pub fn location(self) -> Option<&'a Interned<Location>> {
        self.rare()?.location.as_ref()
    }

    /// `None` for the root.
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        self.data().parent.map(|id| self.body.block(id))
    }

    /// `None` for the root.
    #[inline]
    pub fn parent(self) -> Option<Op<'a>> {
        Some(self.block()?.region().op())
    }
}

impl<'a> Value<'a> {
    #[inline]
    pub fn ty(self) -> &'a Type {
        &self.body.values[self.id].ty
    }

    #[inline]
    pub fn origin(self) -> Origin {
        self.body.values[self.id].origin
    }

    /// The op that this is a result of.
    #[inline]
    pub fn defining_op(self) -> Option<Op<'a>> {
        if let Origin::Result(op) = self.origin() { Some(self.body.op(op)) } else { None }
    }

    /// The attribute of the `spirv.Constant` that this is the result of.
    pub fn constant(self) -> Option<&'a Attr> {
        self.defining_op().filter(|op| op.kind() == OpKind::Constant)?.attr(keys::VALUE)
    }

    /// The name in the text, without its `%`. Empty if it has none.
    pub fn name(self) -> &'a str {
        &self.body.values[self.id].name
    }

    /// The name where it is defined.
    pub fn range(self) -> TextRange {
        self.body.values[self.id].range
    }
}

impl<'a> Block<'a> {
    #[inline]
    fn data(self) -> &'a BlockData {
        &self.body.blocks[self.id]
    }

    pub fn arguments(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
        self.data().arguments.iter().map(move |&id| self.body.value(id))
    }

    pub fn argument_location(self, index: usize) -> Option<&'a Interned<Location>> {
        self.data().argument_locations.get(index)?.as_ref()
    }

    #[inline]
    pub fn ops(self) -> impl ExactSizeIterator<Item = Op<'a>> + DoubleEndedIterator + Clone {
        self.data().ops.iter().map(move |&id| self.body.op(id))
    }

    /// The terminator, in valid text.
    pub fn last_op(self) -> Option<Op<'a>> {
        self.ops().next_back()
    }

    pub fn successors(self) -> impl Iterator<Item = Block<'a>> + Clone {
        self.last_op().into_iter().flat_map(Op::successors).map(|successor| successor.block)
    }

    #[inline]
    pub fn region(self) -> Region<'a> {
        self.body.region(self.data().parent)
    }

    /// The label in the text, without its `^`. Empty if it has none.
    pub fn name(self) -> &'a str {
        &self.data().name
    }

    /// The label, or else the `{` of the region.
    pub fn range(self) -> TextRange {
        self.data().range
    }
}

impl<'a> Region<'a> {
    /// None for a function that is only declared, and for `{}`, except in a module.
    #[inline]
    pub fn blocks(self) -> impl ExactSizeIterator<Item = Block<'a>> + DoubleEndedIterator + Clone {
        self.body.regions[self.id].blocks.iter().map(move |&id| self.body.block(id))
    }

    pub fn block(self, index: usize) -> Option<Block<'a>> {
        self.body.regions[self.id].blocks.get(index).map(|&id| self.body.block(id))
    }

    pub fn entry(self) -> Option<Block<'a>> {
        self.block(0)
    }

    #[inline]
    pub fn op(self) -> Op<'a> {
        self.body.op(self.body.regions[self.id].parent)
    }

    /// From `{` to `}`.
    pub fn range(self) -> TextRange {
        self.body.regions[self.id].range
    }
}
