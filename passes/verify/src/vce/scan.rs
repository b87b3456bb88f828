//! Finds the needs of an op: those of its instruction, its enumerants, its decorations and its types.
//!
//! The op may be broken, so nothing here assumes that an operand or an attribute is there.

mod derived;
mod descriptors;
mod narrow;
mod ops;
mod stages;
mod types;

use std::fmt;

use rustc_hash::FxHashSet;
use spirl_ir::enums::{BuiltIn, Decoration, Enumerant, ExecutionModel, GroupOperation, MemorySemantics, StorageClass};
use spirl_ir::ops::Traits;
use spirl_ir::static_operand::StaticOperand;
use spirl_ir::types::Decorated;
use spirl_ir::{Attr, Op, OpKind, Place, Type, Value, keys};
use spirl_spv::Opcode;
use spirl_syntax::TextRange;

use super::grammar::{core_needs, enumerant_needs, op_needs};
use super::need::{Need, any};

/// What has a need, and where it is written.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub(super) op: Op<'a>,
    spot: Spot<'a>,
    subject: Subject<'a>,
}

#[derive(Clone, Copy)]
enum Spot<'a> {
    Part(Place),
    Attr(&'a str),
    /// The type of a result, or the name of a block's argument.
    Value(Value<'a>),
}

#[derive(Clone, Copy)]
enum Subject<'a> {
    Op,
    /// Words that follow the op's name.
    OpWhen(&'static str),
    Enumerant(Enumerant),
    Type(&'a Type),
    Stored(&'a Type, StorageClass),
    Computed(&'a Type),
    InStage(BuiltIn, ExecutionModel),
    Words(&'static str),
}

impl<'a> Origin<'a> {
    /// The op as a whole, described by `words`.
    pub(super) fn whole(op: Op<'a>, words: &'static str) -> Origin<'a> {
        Origin { op, spot: Spot::Part(Place::Name), subject: Subject::Words(words) }
    }

    /// A result or a block's argument, described by `words`. `op` defines it, or holds its block.
    pub(super) fn of_value(op: Op<'a>, value: Value<'a>, words: &'static str) -> Origin<'a> {
        Origin { op, spot: Spot::Value(value), subject: Subject::Words(words) }
    }

    /// Counts from the start of the op's body.
    pub(super) fn range(self) -> TextRange {
        let op = self.op;
        match self.spot {
            Spot::Part(place) => op.range_of(place),
            Spot::Attr(name) => op.range_of(Place::attr(name)),
            Spot::Value(value) => {
                let Some(n) = op.results().position(|result| result == value) else { return value.range() };
                // Many forms give the result's type by way of an operand's.
                let alike = (0..).zip(op.operands()).filter(|(_, operand)| operand.ty() == value.ty());
                let places = [Place::ResultType(n as u32)].into_iter().chain(alike.map(|(n, _)| Place::OperandType(n)));
                places.into_iter().find_map(|place| op.find_range(place)).unwrap_or_else(|| op.range_of(Place::Name))
            }
        }
    }
}

/// The subject of a sentence that goes on with "needs".
impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Subject::Op => write!(f, "`{}`", self.op.name()),
            Subject::OpWhen(words) => write!(f, "`{}` {words}", self.op.name()),
            Subject::Enumerant(enumerant) => {
                let noun = enumerant.kind.mnemonic().replace("built_in", "built-in").replace('_', " ");
                write!(f, "the {noun} `{enumerant}`")
            }
            Subject::Type(ty) => write!(f, "`{ty}`"),
            Subject::Stored(ty, class) => write!(f, "`{ty}` in `{class}` memory"),
            Subject::Computed(ty) => write!(f, "computing with `{ty}`"),
            Subject::InStage(built_in, model) => write!(f, "the built-in `{built_in}` in a `{model}` shader"),
            Subject::Words(words) => f.write_str(words),
        }
    }
}

pub(super) struct Scan<'a, F> {
    /// A composite type gives its needs once, at the first op that has it.
    seen: FxHashSet<(&'a Type, Option<StorageClass>)>,
    found: F,
}

impl<'a, F: FnMut(Need, Origin<'a>)> Scan<'a, F> {
    pub(super) fn new(found: F) -> Self {
        Scan { seen: FxHashSet::default(), found }
    }

    /// Takes one op, without those inside it. An operand's type counts where the value is defined.
    #[inline]
    pub(super) fn op(&mut self, op: Op<'a>) {
        // Where a value and its written type disagree, it is not known which of them is meant.
        let is_disputed = (0..op.uses().len()).any(|index| op.disputed_type(index).is_some());
        if op.kind() == OpKind::Opaque || op.inner().is_some() || is_disputed {
            return;
        }
        let origin = Origin { op, spot: Spot::Part(Place::Name), subject: Subject::Op };
        match op.kind().derivation() {
            Some(instruction) => self.derived_op(instruction, origin),
            None => self.special_op(origin),
        }
        for &need in op_needs(op.kind()) {
            (self.found)(need, origin);
        }
        if !op.attrs().is_empty() && op.kind() != OpKind::Constant {
            self.attrs(origin);
        }
        for result in op.results() {
            self.ty(result.ty(), None, Origin { spot: Spot::Value(result), ..origin });
        }
        self.narrow_uses(origin);
        if op.regions().len() > 0 {
            self.block_arguments(origin);
        }
    }

    /// [`op`](Self::op), for an op that is looked at alone.
    pub(super) fn op_with_operands(&mut self, op: Op<'a>) {
        self.op(op);
        for (n, operand) in (0..).zip(op.operands()) {
            self.ty(operand.ty(), None, Origin { op, spot: Spot::Part(Place::OperandType(n)), subject: Subject::Op });
        }
    }

    fn note(&mut self, need: Need, origin: Origin<'a>, subject: Subject<'a>) {
        (self.found)(need, Origin { subject, ..origin });
    }

    fn attrs(&mut self, origin: Origin<'a>) {
        let op = origin.op;
        for slot in op.def().signature().slots.iter().filter(|slot| slot.attr_kind().is_some()) {
            let origin = Origin { spot: Spot::Attr(slot.name), ..origin };
            match op.attr(slot.name) {
                Some(Attr::Enum(enumerant)) => self.enumerant(*enumerant, origin),
                Some(Attr::Type(ty)) => self.ty(ty, None, origin),
                _ => {}
            }
        }
        if op.results().len() == 0 && !op.is(Traits::IN_MODULE) && !op.kind().is_derived() {
            return;
        }
        for (name, decorated) in op.decorations() {
            self.decoration(&decorated, Origin { spot: Spot::Attr(name), ..origin });
        }
        for n in 0..op.attr(keys::ARG_ATTRS).and_then(Attr::as_array).map_or(0, <[Attr]>::len) {
            for decorated in op.argument_decorations(n) {
                self.decoration(&decorated, Origin { spot: Spot::Part(Place::InputType(n as u32)), ..origin });
            }
        }
        for decorated in op.result_decorations() {
            self.decoration(&decorated, Origin { spot: Spot::Part(Place::ResultType(0)), ..origin });
        }
    }

    fn decoration(&mut self, decorated: &Decorated, origin: Origin<'a>) {
        self.enumerant(decorated.decoration.into(), origin);
        if decorated.decoration == Decoration::NonUniform {
            self.non_uniform_result(origin);
        }
        let arguments = decorated.arguments().unwrap_or_default();
        if let [StaticOperand::String(_)] = arguments[..] {
            for &need in core_needs(Opcode::DecorateString) {
                self.note(need, origin, Subject::Words("a decoration that takes a string"));
            }
        }
        for argument in arguments {
            if let StaticOperand::Enumerant(enumerant) = argument {
                self.enumerant(enumerant, origin);
            }
        }
    }

    fn enumerant(&mut self, whole: Enumerant, origin: Origin<'a>) {
        for enumerant in whole.each_bit() {
            for &need in enumerant_needs(enumerant) {
                if let Some(need) = as_validated(enumerant, need) {
                    self.note(need, origin, Subject::Enumerant(enumerant));
                }
            }
        }
    }

    /// A function's own arguments count through its signature.
    fn block_arguments(&mut self, origin: Origin<'a>) {
        let blocks = origin.op.regions().flat_map(|region| region.blocks().skip(1));
        for argument in blocks.flat_map(|block| block.arguments()) {
            let origin = Origin { spot: Spot::Value(argument), ..origin };
            self.ty(argument.ty(), None, origin);
            self.variable_pointer(argument.ty(), origin, Subject::Words("a pointer as a block's argument"));
        }
    }
}

/// An enumerant's need, allowing for where the validator is milder than the grammar.
fn as_validated(enumerant: Enumerant, need: Need) -> Option<Need> {
    use GroupOperation::{ExclusiveScan, InclusiveScan, Reduce};
    if let Some(BuiltIn::ClipDistance | BuiltIn::CullDistance | BuiltIn::PointSize) = enumerant.get() {
        return Some(need.unenforced());
    }
    if let Some(Reduce | InclusiveScan | ExclusiveScan) = enumerant.get() {
        return Some(need.tolerating(any!(Extension::SPV_AMD_shader_ballot)));
    }
    // Front ends set this bit in every barrier. Vulkan ignores it, and forbids its capability.
    (enumerant != MemorySemantics::AtomicCounterMemory.into()).then_some(need)
}
