//! What the lowering of one op works with.

use rustc_hash::FxHashMap;
use spirl_ir::enums::StorageClass;
use spirl_ir::{Attr, BlockId, NewOp, Op, OpId, OpKind, Origin, Region, Type, ValueId, keys};

use super::globals::Globals;
use super::{Converted, TypeConverter, Values};
use crate::Goal;
use crate::emit::Emitter;
use crate::rewrite::{Anchor, Changes};

/// The cast of each value that is not converted.
pub(super) type Casts = FxHashMap<(ValueId, Anchor), ValueId>;

/// Writes the SPIR-V that replaces one op, and converts the types and the values that it asks for. For a function,
/// which is changed in place, the new ops start its body.
pub(crate) struct SpirvRewriter<'a> {
    pub(crate) emit: Emitter<'a>,
    pub(crate) types: &'a TypeConverter,
    pub(crate) op: OpId,
    pub(super) changes: &'a mut Changes,
    pub(super) casts: &'a mut Casts,
    pub(super) globals: Option<&'a mut Globals>,
}

impl SpirvRewriter<'_> {
    /// The op to convert. Its operands and results have their old types.
    pub(crate) fn source(&self) -> Op<'_> {
        self.emit.body.op(self.op)
    }

    pub(crate) fn result_type(&self, index: usize) -> Converted<Type> {
        self.types.value(self.source().results().nth(index).expect("the op has this result").ty())
    }

    pub(crate) fn operands(&mut self) -> Converted<Values> {
        let count = self.source().operands().len();
        (0..count).map(|index| self.operand(index)).collect()
    }

    /// One of the op's operands, converted.
    pub(crate) fn operand(&mut self, index: usize) -> Converted<ValueId> {
        self.value(self.source().operand(index).id)
    }

    /// The same, for a converted type that is already known.
    pub(crate) fn operand_as(&mut self, index: usize, ty: &Type) -> ValueId {
        self.value_as(self.source().operand(index).id, ty)
    }

    /// Any value of the source, converted.
    pub(crate) fn value(&mut self, value: ValueId) -> Converted<ValueId> {
        let ty = self.types.value(self.emit.body.value(value).ty())?;
        Ok(self.value_as(value, &ty))
    }

    /// A value that is not converted itself is cast once, right after its definition.
    pub(crate) fn value_as(&mut self, value: ValueId, ty: &Type) -> ValueId {
        let fits = |candidate: &ValueId| self.emit.body.value(*candidate).ty() == ty;
        let stand_in = self.changes.parts.get(&value).map(|parts| parts[0]);
        if let Some(known) = stand_in.into_iter().chain([value]).find(fits) {
            return known;
        }
        let anchor = self.anchor(value);
        if let Some(known) = self.casts.get(&(value, anchor)).copied().filter(fits) {
            return known;
        }
        let name = self.emit.name_after(value, if ty.as_pointer().is_some() { "ptr" } else { "cast" });
        let cast = self.if_read(|emit| emit.cast(OpKind::ConversionCast, value, ty, &name));
        self.changes.anchored.entry(anchor).or_default().extend(self.emit.ops.pop());
        self.casts.insert((value, anchor), cast);
        cast
    }

    /// The first place at which a value is defined.
    fn anchor(&self, value: ValueId) -> Anchor {
        match self.emit.body.value(value).origin() {
            Origin::Result(op) => Anchor::After(op),
            Origin::Argument(block) => Anchor::StartOf(block),
            origin => {
                let around = std::iter::successors(Some(self.source()), |op| op.parent());
                let mut regions = around.filter_map(|op| Some(op.block()?.region()));
                let region = regions.find(|region| origin == Origin::Header(region.op().id));
                Anchor::StartOf(region.and_then(Region::entry).expect("the value is in scope").id)
            }
        }
    }

    /// Has the ops that `work` creates dropped again if nothing reads them.
    pub(crate) fn if_read(&mut self, work: impl FnOnce(&mut Emitter<'_>) -> ValueId) -> ValueId {
        let first = self.emit.ops.len();
        let value = work(&mut self.emit);
        self.keep_only_if_read(first);
        value
    }

    /// The same for the ops that were created since the `first`.
    pub(crate) fn keep_only_if_read(&mut self, first: usize) {
        self.changes.optional.extend(&self.emit.ops[first..]);
    }

    /// For an op that cannot be converted: has it dropped, with no note, if nothing reads it in the end.
    pub(crate) fn drop_if_unread(&mut self) {
        self.changes.optional.insert(self.op);
    }

    /// Gives a block's arguments their converted types. To do so again changes nothing.
    pub(crate) fn convert_arguments(&mut self, block: BlockId) -> Converted<()> {
        let arguments = self.emit.body.block(block).arguments();
        let types: Vec<Type> = arguments.clone().map(|old| self.types.value(old.ty())).collect::<Converted<_>>()?;
        if arguments.map(|old| old.ty()).ne(&types) {
            let new = self.add_arguments(block, block, types);
            self.replace_arguments(block, &new);
        }
        Ok(())
    }

    /// Gives `block` more arguments, named like those of `model`.
    pub(crate) fn add_arguments(&mut self, block: BlockId, model: BlockId, types: Vec<Type>) -> Values {
        let names: Vec<String> = self.emit.body.block(model).arguments().map(|old| old.name().to_owned()).collect();
        types.into_iter().zip(names).map(|(ty, name)| self.emit.body.add_argument(block, ty, name)).collect()
    }

    /// Removes a block's first arguments, one for each of the values that stand for them.
    pub(crate) fn replace_arguments(&mut self, block: BlockId, new: &[ValueId]) {
        let old: Values = self.emit.body.block(block).arguments().map(|old| old.id).collect();
        let first = self.emit.ops.len();
        for (&old, &new) in old.iter().zip(new) {
            self.stand_in(old, new);
        }
        self.changes.prologues.entry(block).or_default().extend(self.emit.ops.drain(first..));
        self.emit.body.retain_arguments(block, |position| position >= new.len());
    }

    /// Gives what stands for `old` among the ops that are not converted.
    fn stand_in(&mut self, old: ValueId, new: ValueId) -> ValueId {
        let ty = self.emit.type_of(old);
        let name = self.emit.name_after(old, "cast");
        let is_alike = self.emit.type_of(new) == ty;
        let back = if is_alike { new } else { self.if_read(|emit| emit.cast(OpKind::ConversionCast, new, &ty, &name)) };
        self.changes.parts.insert(old, [new].into());
        self.changes.replacements.insert(old, back);
        back
    }

    /// A pointer to the module's variable for a built-in, which is made to hold `ty` if there is none.
    pub(crate) fn built_in(&mut self, built_in: &str, ty: Type) -> Converted<ValueId> {
        let (name, ty) = self.globals()?.built_in(built_in, Type::pointer(ty, StorageClass::Input));
        Ok(self.emit.value(address(&name, ty).named("built_in")))
    }

    /// A pointer to a new global variable, named by `stem` and a number. The pointer is named `name`.
    pub(crate) fn global(&mut self, stem: &str, pointer: Type, name: &str) -> Converted<ValueId> {
        let symbol = self.globals()?.numbered(stem, &pointer);
        Ok(self.emit.value(address(&symbol, pointer).named(name)))
    }

    /// A pointer to a new constant array of bytes, which ends with a zero.
    pub(crate) fn c_string(&mut self, stem: &str, text: &str) -> Converted<ValueId> {
        let (symbol, pointer) = self.globals()?.c_string(stem, text);
        Ok(self.emit.value(address(&symbol, pointer).named("text")))
    }

    fn globals(&mut self) -> Converted<&mut Globals> {
        let reason = "it takes a global variable, which a pass that is anchored on a function cannot add";
        self.globals.as_deref_mut().ok_or_else(|| reason.to_owned())
    }

    /// Gives the results under their old types. The lowering began when the body had `first_new` ops.
    pub(super) fn finish(&mut self, results: &[ValueId], first_new: usize) -> Values {
        // MLIR leaves the constants that folding made needless.
        if self.types.goal == Goal::Complete {
            let constants = self.emit.body.ops_since(first_new).filter(|op| op.kind() == OpKind::Constant);
            self.changes.optional.extend(constants.filter(|op| !results.contains(&op.result().id)).map(|op| op.id));
        }
        let old: Values = self.source().results().map(|old| old.id).collect();
        assert_eq!(old.len(), results.len(), "`{}` needs a value for each result", self.source().name());
        old.into_iter().zip(results).map(|(old, &new)| self.stand_in(old, new)).collect()
    }
}

fn address(variable: &str, pointer: Type) -> NewOp {
    NewOp::new(OpKind::AddressOf).attr(keys::VARIABLE, Attr::Symbol(variable.into())).result(pointer)
}
