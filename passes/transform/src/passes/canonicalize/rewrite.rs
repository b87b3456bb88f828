//! What a rule may answer, and how the answer is carried out. An op that survives keeps its id and its name.

use smallvec::SmallVec;
use spirl_ir::enums::Decoration;
use spirl_ir::{Attr, Attrs, Body, NewOp, Op, OpId, OpKind, Type, Value, ValueId, keys};

use crate::Goal;

/// Looks at an op whose operands are already in their simplest form.
pub(crate) type Rule = fn(Op<'_>) -> Option<Rewrite>;

pub(crate) enum Rewrite {
    /// The result is this value.
    Value(ValueId),
    /// The result is this constant.
    Constant(Attr),
    /// The op takes this kind and these operands, and keeps its result and its attributes.
    Becomes(OpKind, SmallVec<[ValueId; 4]>),
    /// The result is that of an op of this kind, with these operands and attributes.
    Other(OpKind, Vec<Operand>, Attrs),
    /// The result is a struct of this value and a zero.
    WithZero(ValueId, Attr),
    /// The result is a struct of these constants.
    Pair([Attr; 2]),
}

pub(crate) enum Operand {
    Value(ValueId),
    Constant(Attr),
}

impl Rewrite {
    pub(crate) fn becomes<'a>(kind: OpKind, operands: impl IntoIterator<Item = Value<'a>>) -> Rewrite {
        Rewrite::Becomes(kind, operands.into_iter().map(|operand| operand.id).collect())
    }

    /// Changes `op`, and adds the ops that must come before it to `before`. Gives the value that replaces the
    /// op, if it is to go.
    pub(super) fn apply(self, body: &mut Body, op: OpId, goal: Goal, before: &mut Vec<OpId>) -> Option<ValueId> {
        let mut site = Rewriting { body, op, before };
        match self {
            Rewrite::Value(value) => return Some(value),
            Rewrite::Constant(value) => {
                site.turn_into(site.constant_kind(&value), []);
                *site.body.attrs_mut(op) = Attrs::from_iter([("value", value)]);
            }
            Rewrite::Becomes(kind, operands) => site.turn_into(kind, operands),
            Rewrite::Other(kind, operands, attrs) => {
                let value = |operand| match operand {
                    Operand::Value(value) => value,
                    Operand::Constant(constant) => site.constant(constant, "folded"),
                };
                let operands: Vec<ValueId> = operands.into_iter().map(value).collect();
                let ty = site.body.op(op).result().ty().clone();
                return Some(site.add(NewOp::new(kind).operands(operands).attrs(&attrs).result(ty)));
            }
            Rewrite::WithZero(value, zero) => {
                let zero = site.constant(zero, "zero");
                site.turn_into(OpKind::CompositeConstruct, [value, zero]);
            }
            Rewrite::Pair([low, high]) => {
                let members = [site.constant(low, "low"), site.constant(high, "high")];
                match goal {
                    Goal::LikeMlir => site.insert_one_by_one(members),
                    Goal::Complete => site.turn_into(OpKind::CompositeConstruct, members),
                }
            }
        }
        None
    }
}

/// Without this decoration, a driver may give all invocations the descriptor that one of them chose.
pub(super) fn is_non_uniform(op: Op<'_>) -> bool {
    op.decorations().iter().any(|(_, each)| each.decoration == Decoration::NonUniform)
}

struct Rewriting<'a> {
    body: &'a mut Body,
    op: OpId,
    before: &'a mut Vec<OpId>,
}

impl Rewriting<'_> {
    fn turn_into(&mut self, kind: OpKind, operands: impl IntoIterator<Item = ValueId>) {
        self.body.set_kind(self.op, kind);
        self.body.set_operands(self.op, operands);
    }

    fn add(&mut self, new: NewOp) -> ValueId {
        let new = self.body.create(new, self.body.op(self.op).range());
        self.body.copy_location(self.op, new);
        self.before.push(new);
        self.body.op(new).result().id
    }

    fn constant(&mut self, value: Attr, name: &str) -> ValueId {
        let ty = value.ty().expect("a number has a type");
        self.add(NewOp::new(self.constant_kind(&value)).attr(keys::VALUE, value).result(ty).named(name))
    }

    /// A constant is of the dialect of the op that it is for.
    fn constant_kind(&self, value: &Attr) -> OpKind {
        let def = self.body.op(self.op).def();
        match value.ty() {
            _ if def.is_spirv() => OpKind::Constant,
            Some(Type::Index) if def.name.starts_with("index.") => OpKind::IndexConstant,
            Some(Type::BOOL) if def.name.starts_with("index.") => OpKind::IndexBoolConstant,
            _ => OpKind::ArithConstant,
        }
    }

    fn insert_one_by_one(&mut self, [first, second]: [ValueId; 2]) {
        let ty = self.body.op(self.op).result().ty().clone();
        let at = |member: i32| Attr::array([Attr::i32(member)]);
        let empty = self.add(NewOp::new(OpKind::Undef).result(ty.clone()).named("empty"));
        let half = NewOp::new(OpKind::CompositeInsert).operands([first, empty]).attr(keys::INDICES, at(0));
        let half = self.add(half.result(ty).named("half"));
        self.turn_into(OpKind::CompositeInsert, [second, half]);
        self.body.attrs_mut(self.op).set(keys::INDICES, at(1));
    }
}
