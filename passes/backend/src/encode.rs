//! Encodes a verified and legalized module. It infers nothing: each instruction is the encoding of something that the
//! module says.
//!
//! Encoding does not stop at what it cannot encode. It reports the op, stands [`NO_ID`] in for the missing
//! id and goes on, so that one run finds every such op.

mod branches;
mod constants;
mod control_flow;
mod decorations;
mod derived;
mod function;
mod instruction;
mod symbols;
mod types;
mod writer;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use spirl_ir::attrs::Vce;
use spirl_ir::enums::Enum;
use spirl_ir::{Attr, Diagnostic, Op, OpKind, keys};
use spirl_spv::{FlatModule, Instruction, InstructionSet, Opcode, Word};
use spirl_syntax::TextSize;

use self::writer::{Keeping, Section, Writer};
use crate::legalize::{FUNCTIONS_PER_TASK, Legal};
use crate::lines::ModuleLines;
use crate::site::Site;
use crate::trace::Trace;

type Id = Word;

/// The operands of an instruction. Nearly all fit without an allocation.
type Words = SmallVec<[Word; 8]>;

const NO_ID: Id = 0;

/// `lines` are given if the binary is to have source lines. Ranges in the errors count from the start of the module.
pub(crate) fn module(legal: &Legal, lines: Option<ModuleLines<'_>>) -> Result<FlatModule, Vec<Diagnostic>> {
    Encoder::run(legal, legal.body.root().children(), lines, Keeping::Words)
        .out
        .into_module(legal.requirements().version)
}

/// The errors that [`module`] would give. Each thread tries a share of the functions, as no id is kept. Which op is
/// blamed for a type depends on the order, so only a module that fails is encoded whole.
pub(crate) fn refusals(legal: &Legal) -> Vec<Diagnostic> {
    let ops: Vec<Op<'_>> = legal.body.root().children().collect();
    let share = ops.len().div_ceil(rayon::current_num_threads()).max(FUNCTIONS_PER_TASK);
    let count = ops.len().div_ceil(share);
    let is_accepted = |ops: &[Op<'_>]| {
        let encoder = Encoder::run(legal, ops.iter().copied(), None, Keeping::Nothing);
        !encoder.out.has_errors() && encoder.constants.leave_room_for(count)
    };
    if count > 0 && ops.par_chunks(share).all(is_accepted) {
        return Vec::new();
    }
    module(legal, None).err().unwrap_or_default()
}

/// Where each instruction and id of [`module`] comes from. The module starts at `offset` in the file.
pub(crate) fn trace(legal: &Legal, lines: Option<ModuleLines<'_>>, offset: TextSize) -> Trace {
    let root = legal.body.root();
    Encoder::run(legal, root.children(), lines, Keeping::Trace).out.into_trace(Site::in_module(root), offset)
}

struct Encoder<'a> {
    out: Writer<'a>,
    legal: &'a Legal,
    /// Each type and constant, by its words and those of its decorations.
    shared: FxHashMap<Box<[Word]>, Id>,
    symbols: FxHashMap<&'a str, Id>,
    imports: FxHashMap<InstructionSet, Id>,
    types: types::Types,
    constants: constants::Constants,
}

impl<'a> Encoder<'a> {
    /// Encodes the module's globals, and `ops` of its other children.
    fn run(
        legal: &'a Legal,
        ops: impl Iterator<Item = Op<'a>>,
        lines: Option<ModuleLines<'a>>,
        keeping: Keeping,
    ) -> Encoder<'a> {
        let root = legal.body.root();
        let mut encoder = Encoder {
            out: Writer::new(Site::in_module(root), lines, keeping),
            legal,
            shared: FxHashMap::default(),
            symbols: FxHashMap::default(),
            imports: FxHashMap::default(),
            types: types::Types::default(),
            constants: constants::Constants::default(),
        };
        encoder.preamble(root, legal.requirements());
        encoder.declare_symbols(root);
        encoder.define_globals(root);
        for op in ops {
            encoder.module_op(op);
        }
        encoder
    }

    fn preamble(&mut self, root: Op<'a>, vce: &Vce) {
        for capability in &vce.capabilities {
            self.out.emit(Section::Capabilities, Opcode::Capability, &[capability.word()]);
        }
        for extension in &vce.extensions {
            let name = self.out.string(extension.identifier());
            self.out.emit(Section::Extensions, Opcode::Extension, &name);
        }
        let models = [enum_word(root, keys::ADDRESSING_MODEL), enum_word(root, keys::MEMORY_MODEL)];
        self.out.emit(Section::MemoryModel, Opcode::MemoryModel, &models);
    }

    fn module_op(&mut self, op: Op<'a>) {
        self.out.site = Site::in_module(op);
        match op.kind() {
            OpKind::Func => function::encode_function(self, op.resolved()),
            OpKind::Graph => function::encode_graph(self, op.resolved()),
            OpKind::EntryPoint | OpKind::GraphEntryPoint => self.entry_point(op),
            OpKind::ExecutionMode | OpKind::ExecutionModeId => self.execution_mode(op),
            kind if symbols::is_global(kind) => {}
            _ => {
                if self.module_level_value(op).is_none() {
                    self.out.refuse(format!("`{}` cannot stand outside a function in a binary", op.name()));
                }
            }
        }
    }

    /// The id of a type or a constant, which is emitted on its first use only.
    fn share(&mut self, opcode: Opcode, ty: Option<Id>, operands: &[Word]) -> Id {
        self.share_decorated(opcode, ty, operands, &[])
    }

    fn share_decorated(
        &mut self,
        opcode: impl Into<Word>,
        ty: Option<Id>,
        operands: &[Word],
        decorations: &[decorations::Encoded],
    ) -> Id {
        let opcode: Word = opcode.into();
        let key = shared_key(opcode, ty, operands, decorations);
        if let Some(&id) = self.shared.get(key.as_slice()) {
            return id;
        }
        let id = self.out.fresh_id();
        self.out.define(Section::Globals, opcode, ty, id, operands);
        self.apply(id, decorations);
        self.shared.insert(key.into_boxed_slice(), id);
        id
    }

    /// The opcode of an instruction. For an extended one, this also adds the operands that say which it is.
    fn opcode(&mut self, instruction: &Instruction, operands: &mut Words) -> Word {
        if instruction.set == InstructionSet::Core {
            return instruction.number;
        }
        operands.extend([self.import(instruction.set), instruction.number]);
        Opcode::ExtInst.into()
    }

    fn import(&mut self, set: InstructionSet) -> Id {
        *self.imports.entry(set).or_insert_with(|| {
            let id = self.out.fresh_id();
            let name = self.out.string(set.import_name());
            self.out.define(Section::Imports, Opcode::ExtInstImport, None, id, &name);
            id
        })
    }
}

fn shared_key(opcode: Word, ty: Option<Id>, operands: &[Word], decorations: &[decorations::Encoded]) -> Words {
    let mut key: Words = smallvec![opcode, ty.unwrap_or(NO_ID), operands.len() as Word];
    key.extend_from_slice(operands);
    for decoration in decorations {
        key.extend([decoration.opcode, decoration.operands.len() as Word]);
        key.extend_from_slice(&decoration.operands);
    }
    key
}

/// The word of an op's enumerant. One that is left out is 0, which for a set of bits is `None`.
fn enum_word(op: Op<'_>, name: &str) -> Word {
    if let Some(Attr::Enum(enumerant)) = op.attr(name) { enumerant.word } else { 0 }
}

/// The elements of an op's array attribute. One that is left out has none.
fn elements<'a>(op: Op<'a>, name: &str) -> &'a [Attr] {
    op.attr(name).and_then(Attr::as_array).unwrap_or_default()
}
