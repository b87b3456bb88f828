//! Collects instructions in the sections of a binary, and what goes wrong in making them.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::enums::{Enum, Version};
use spirl_ir::{Code, Diagnostic, OpKind, Place};
use spirl_spv::{FlatModule, InstructionSet, Opcode, Word, header_words, string_words};
use spirl_syntax::TextSize;

use super::{Id, NO_ID};
use crate::codes::UNENCODABLE;
use crate::lines::{ModuleLines, Position};
use crate::site::Site;
use crate::trace::{Subject, Trace};

/// An instruction holds its own length in 16 bits.
pub(super) const MAX_INSTRUCTION_WORDS: usize = 0xffff;

/// In the order of the specification's "Logical Layout of a Module".
#[derive(Clone, Copy)]
pub(super) enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Strings,
    Names,
    Processes,
    Decorations,
    Globals,
    Declarations,
    Definitions,
    GraphEntryPoints,
    Graphs,
    /// The code of the function being encoded, which waits here until its variables and phis are known.
    Draft,
}

/// What a run of the encoder keeps, beside its errors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keeping {
    Nothing,
    Words,
    /// The words, and where each instruction and id comes from.
    Trace,
}

#[derive(Default)]
struct Instructions<'a> {
    words: Vec<Word>,
    /// Empty unless tracing.
    sites: Vec<Site<'a>>,
}

/// A place between two instructions of the draft.
#[derive(Clone, Copy, Default)]
pub(super) struct DraftPosition {
    words: usize,
    sites: usize,
}

pub(super) struct Writer<'a> {
    /// The op being encoded, to which instructions and errors are put down.
    pub(super) site: Site<'a>,
    sections: [Instructions<'a>; Section::Draft as usize + 1],
    last_id: Id,
    errors: Vec<Diagnostic>,
    keeping: Keeping,
    /// What to call each id, and the op that first needed it.
    subjects: FxHashMap<Id, (String, Site<'a>)>,
    lines: Option<ModuleLines<'a>>,
    strings: FxHashMap<&'a str, Id>,
    /// What the last `OpLine` of the current block says.
    position: Option<Position<'a>>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(site: Site<'a>, lines: Option<ModuleLines<'a>>, keeping: Keeping) -> Writer<'a> {
        let (sections, errors, subjects, strings) = Default::default();
        Writer { site, sections, last_id: NO_ID, errors, keeping, subjects, lines, strings, position: None }
    }

    pub(super) fn fresh_id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    /// Adds an instruction that has no result.
    pub(super) fn emit(&mut self, section: Section, opcode: impl Into<Word>, operands: &[Word]) {
        self.emit_parts(section, opcode, &[], operands);
    }

    /// Adds an instruction that defines `id`.
    pub(super) fn define(
        &mut self,
        section: Section,
        opcode: impl Into<Word>,
        ty: Option<Id>,
        id: Id,
        operands: &[Word],
    ) {
        match ty {
            Some(ty) => self.emit_parts(section, opcode, &[ty, id], operands),
            None => self.emit_parts(section, opcode, &[id], operands),
        }
    }

    /// Adds an instruction whose operands are `head` and then `tail`. One that is newer than [`Opcode`] goes by its number.
    pub(super) fn emit_parts(&mut self, section: Section, opcode: impl Into<Word>, head: &[Word], tail: &[Word]) {
        let opcode: Word = opcode.into();
        let length = 1 + head.len() + tail.len();
        if length > MAX_INSTRUCTION_WORDS {
            self.refuse_length(opcode, length as u64);
            return;
        }
        if self.keeping == Keeping::Nothing {
            return;
        }
        if let Some(lines) = self.lines {
            self.locate(section, Opcode::from_u32(opcode), lines);
        }
        let section = &mut self.sections[section as usize];
        section.words.push((length as Word) << 16 | opcode);
        section.words.extend_from_slice(head);
        section.words.extend_from_slice(tail);
        if self.keeping == Keeping::Trace {
            section.sites.push(self.site);
        }
    }

    /// Gives the instruction that comes next its source line. A line holds until the end of its block.
    fn locate(&mut self, section: Section, opcode: Option<Opcode>, lines: ModuleLines<'a>) {
        match (section, opcode) {
            (_, Some(Opcode::Line)) => return,
            (_, Some(Opcode::Label | Opcode::FunctionEnd)) => return self.position = None,
            (Section::Definitions, Some(Opcode::Function)) => {}
            (Section::Draft, _) if self.site.op.body.root().kind() == OpKind::Func => {}
            _ => return,
        }
        let position = lines.position(self.site);
        if self.position.replace(position) != Some(position) {
            let file = self.string_id(position.file);
            self.emit(section, Opcode::Line, &[file, position.line, position.column]);
        }
    }

    /// The id of an `OpString`.
    pub(super) fn string_id(&mut self, name: &'a str) -> Id {
        if let Some(&id) = self.strings.get(name) {
            return id;
        }
        let id = self.fresh_id();
        let words = self.string(name);
        self.define(Section::Strings, Opcode::String, None, id, &words);
        self.strings.insert(name, id);
        id
    }

    pub(super) fn string(&mut self, text: &str) -> Vec<Word> {
        if text.contains('\0') {
            self.refuse(format!("{text:?} holds a NUL character, which would end the string in a binary"));
        }
        string_words(text)
    }

    /// Gives `id` a name for debuggers and disassemblers.
    pub(super) fn name(&mut self, id: Id, name: &str) {
        let name = self.string(name);
        self.emit_parts(Section::Names, Opcode::Name, &[id], &name);
    }

    /// Says what to call `id` if the validator complains of it. The first name given stays.
    pub(super) fn describe(&mut self, id: Id, name: impl FnOnce() -> String) {
        if self.keeping == Keeping::Trace {
            self.subjects.entry(id).or_insert_with(|| (name(), self.site));
        }
    }

    pub(super) fn draft_end(&self) -> DraftPosition {
        let draft = &self.sections[Section::Draft as usize];
        DraftPosition { words: draft.words.len(), sites: draft.sites.len() }
    }

    pub(super) fn copy_draft(&mut self, from: DraftPosition, to: DraftPosition, section: Section) {
        let [finished @ .., draft] = &mut self.sections;
        finished[section as usize].words.extend_from_slice(&draft.words[from.words..to.words]);
        finished[section as usize].sites.extend_from_slice(&draft.sites[from.sites..to.sites]);
    }

    pub(super) fn clear_draft(&mut self) {
        let draft = &mut self.sections[Section::Draft as usize];
        draft.words.clear();
        draft.sites.clear();
    }

    pub(super) fn report(&mut self, code: Code, place: Place, message: String) {
        self.errors.push(self.site.error(code, place, message));
    }

    /// Reports that the current op cannot be encoded.
    pub(super) fn refuse(&mut self, message: impl Into<String>) -> Id {
        self.report(UNENCODABLE, Place::Name, message.into());
        NO_ID
    }

    pub(super) fn refuse_length(&mut self, opcode: impl Into<Word>, length: u64) -> Id {
        let name = InstructionSet::Core.instruction(opcode.into()).map_or("", |instruction| instruction.name);
        self.refuse(format!(
            "this needs an `Op{name}` of {length} words, but an instruction holds at most {MAX_INSTRUCTION_WORDS}"
        ))
    }

    pub(super) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub(super) fn into_module(mut self, version: Version) -> Result<FlatModule, Vec<Diagnostic>> {
        if !self.errors.is_empty() {
            let mut seen = FxHashSet::default();
            self.errors.retain(|error| seen.insert((error.range, error.code)));
            self.errors.sort_by_key(|error| error.range.start());
            return Err(self.errors);
        }
        let header = header_words(version.word() as u8, self.last_id + 1);
        let sections = self.sections.iter().map(|section| section.words.as_slice());
        let words = [header.as_slice()].into_iter().chain(sections).collect::<Vec<_>>().concat();
        FlatModule::from_words(words)
            .map_err(|problem| vec![self.site.error(UNENCODABLE, Place::Name, problem.to_string())])
    }

    /// `offset` is where the module starts in the file.
    pub(super) fn into_trace(self, module: Site<'a>, offset: TextSize) -> Trace {
        let sites = self.sections.into_iter().flat_map(|section| section.sites);
        let subjects =
            self.subjects.into_iter().map(|(id, (name, site))| (id, Subject { name, span: site.span(offset) }));
        Trace {
            module: module.span(offset),
            instructions: sites.map(|site| site.span(offset)).collect(),
            subjects: subjects.collect(),
        }
    }
}
