//! Functions and graphs: their heads, and the ids of their values.
//!
//! A function's code goes to a draft first. Variables go straight to the finished function, which puts
//! them at the start of its first block, and phis are filled in as the draft is copied after them.

use smallvec::smallvec;
use spirl_ir::{Block, Op, Value, keys};
use spirl_spv::{Opcode, Word};

use super::control_flow::Flow;
use super::writer::Section;
use super::{Encoder, Id, NO_ID, Words, enum_word};

pub(super) struct FunctionEncoder<'e, 'a> {
    pub(super) module: &'e mut Encoder<'a>,
    pub(super) flow: Flow<'a>,
    /// By [`ValueId::index`](spirl_ir::ValueId::index). Several values may share an id.
    values: Vec<Id>,
}

pub(super) fn encode_function<'a>(module: &mut Encoder<'a>, op: Op<'a>) {
    let Some(signature) = op.function_type() else { return };
    let entry = entry_block(op);
    let section = if entry.is_some() { Section::Definitions } else { Section::Declarations };

    let mut types: Words = smallvec![module.result_type(&signature.results)];
    types.extend(signature.inputs.iter().map(|input| module.ty(input)));
    let id = module.own_id(op);
    let ty = module.share(Opcode::TypeFunction, None, &types);
    module.out.define(section, Opcode::Function, Some(types[0]), id, &[enum_word(op, keys::FUNCTION_CONTROL), ty]);
    module.decorate(id, op);
    let of_result = module.decorations(&op.result_decorations());
    module.apply(id, &of_result);

    let mut parameters = Words::new();
    for (index, &ty) in types[1..].iter().enumerate() {
        let parameter = module.out.fresh_id();
        module.out.define(section, Opcode::FunctionParameter, Some(ty), parameter, &[]);
        let decorations = module.decorations(&op.argument_decorations(index));
        module.apply(parameter, &decorations);
        parameters.push(parameter);
    }
    if let Some(entry) = entry {
        let mut function = FunctionEncoder::new(module, op);
        function.bind_all(entry.arguments(), &parameters);
        function.body(entry.region());
    }
    module.out.site.op = op;
    module.out.emit(section, Opcode::FunctionEnd, &[]);
}

/// A graph has no blocks in a binary, and takes its inputs and gives its outputs by number.
pub(super) fn encode_graph<'a>(module: &mut Encoder<'a>, op: Op<'a>) {
    let Some(signature) = op.function_type() else { return };
    let Some(block) = entry_block(op).filter(|entry| entry.region().blocks().len() == 1) else {
        module.out.refuse("a graph in a binary needs a body of exactly one block");
        return;
    };
    let mut operands: Words = smallvec![signature.inputs.len() as Word];
    operands.extend(signature.inputs.iter().chain(&signature.results).map(|ty| module.ty(ty)));
    let id = module.own_id(op);
    let ty = module.share(Opcode::TypeGraphARM, None, &operands);
    module.out.define(Section::Graphs, Opcode::GraphARM, Some(ty), id, &[]);

    let mut graph = FunctionEncoder::new(module, op);
    for (index, input) in (0..).zip(block.arguments()) {
        let ty = graph.module.ty(input.ty());
        let index = graph.module.u32_constant(index);
        let id = graph.define(input);
        graph.module.out.define(Section::Graphs, Opcode::GraphInputARM, Some(ty), id, &[index]);
    }
    for op in block.ops() {
        graph.op(op);
    }
    module.out.site.op = op;
    module.out.copy_draft(Default::default(), module.out.draft_end(), Section::Graphs);
    module.out.clear_draft();
    module.out.emit(Section::Graphs, Opcode::GraphEndARM, &[]);
}

fn entry_block(op: Op<'_>) -> Option<Block<'_>> {
    op.regions().next()?.entry()
}

impl<'e, 'a> FunctionEncoder<'e, 'a> {
    fn new(module: &'e mut Encoder<'a>, op: Op<'a>) -> FunctionEncoder<'e, 'a> {
        FunctionEncoder { module, flow: Flow::new(op.body), values: vec![NO_ID; op.body.value_bound()] }
    }

    /// Definitions are encoded before the uses that they dominate. A value that has no id yet is thus
    /// read by code that never runs, or comes from a construct that gives it none.
    pub(super) fn value(&mut self, value: Value<'a>) -> Id {
        match self.values[value.id.index()] {
            NO_ID => self.module.undefined(value.ty()),
            id => id,
        }
    }

    pub(super) fn bind(&mut self, value: Value<'a>, id: Id) {
        self.values[value.id.index()] = id;
        self.module.out.describe(id, || format!("%{}", value.name()));
    }

    pub(super) fn bind_all(&mut self, values: impl Iterator<Item = Value<'a>>, ids: &[Id]) {
        for (value, &id) in values.zip(ids) {
            self.bind(value, id);
        }
    }

    /// Gives `value` an id of its own.
    pub(super) fn define(&mut self, value: Value<'a>) -> Id {
        let id = self.module.out.fresh_id();
        self.bind(value, id);
        id
    }

    pub(super) fn emit(&mut self, opcode: Opcode, operands: &[Word]) {
        self.module.out.emit(Section::Draft, opcode, operands);
    }
}
