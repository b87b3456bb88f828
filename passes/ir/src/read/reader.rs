//! Reads the ops of one body.
//!
//! Each op's text is first read into a [`Draft`], in custom, generic or opaque form. Then its names are
//! resolved, its regions are read, and its results are defined. An op whose text is wrong is kept, marked
//! as broken, so that the rest of the body is read as its author meant it.

use smallvec::SmallVec;
use smol_str::SmolStr;
use spirl_syntax::{GreenNodeData, SyntaxKind, TextRange, TextSize};

use super::aliases::Aliases;
use super::codes::{LIMIT, RESULT_COUNT, SYNTAX};
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, TypeCache};
use super::names::{DefaultDialect, Named, Resolved};
use super::releases::{Notes, Remedy, Written};
use super::scopes::Scopes;
use crate::attrs::Location;
use crate::body::{Mark, OpData, RareData};
use crate::enums::StorageClass;
use crate::ops::{Family, Traits};
use crate::types::Interned;
use crate::{Attrs, BlockId, Body, Diagnostic, OpId, OpKind, Origin, Place, Type};

/// Below this many ops, the spare room in a body's arenas shares its pages with other data, and so costs memory.
const SMALL_BODY: usize = 4096;

pub(super) struct Reader<'a> {
    pub(super) body: Body,
    pub(super) literals: Literals<'a>,
    pub(super) scopes: Scopes<'a>,
    pub(super) dialect: DefaultDialect,
    stubs: Vec<Stub<'a>>,
}

/// A function or module whose body is still to be read.
pub(super) struct Stub<'a> {
    pub(super) op: OpId,
    pub(super) kind: OpKind,
    pub(super) name: Resolved,
    pub(super) node: &'a GreenNodeData,
    pub(super) offset: TextSize,
}

/// An op as its text gives it.
pub(super) struct Draft<'a> {
    pub(super) id: OpId,
    pub(super) kind: OpKind,
    pub(super) is_generic: bool,
    /// Whether the text says something that its row has no place for, and that MLIR may well accept.
    pub(super) exceeds_row: bool,
    pub(super) generic: Option<Written>,
    pub(super) dictionary: Option<TextRange>,
    /// The op's own operands, then the arguments of each successor.
    pub(super) operands: SmallVec<[Use<'a>; 4]>,
    pub(super) results: SmallVec<[Type; 1]>,
    pub(super) attrs: Attrs,
    pub(super) rare: Option<Box<RareData>>,
    pub(super) regions: Vec<Term<'a>>,
    /// The named arguments of a function, or the names that an opaque op defines for its regions.
    pub(super) arguments: Vec<DraftArgument<'a>>,
}

/// A value's name where it is used, and what the op says of its type.
#[derive(Clone)]
pub(super) struct Use<'a> {
    pub(super) text: &'a str,
    pub(super) range: TextRange,
    /// With a `class`, the type pointed to.
    pub(super) ty: Type,
    pub(super) class: Option<StorageClass>,
}

pub(super) struct DraftArgument<'a> {
    pub(super) name: Term<'a>,
    pub(super) ty: Type,
    pub(super) location: Option<Interned<Location>>,
}

/// `%x` or `%x:2` before an `=`.
type ResultNames<'a> = SmallVec<[(Term<'a>, u32); 1]>;

impl<'a> Use<'a> {
    #[inline]
    pub(super) fn read(c: &mut Cursor<'a>) -> Read<Use<'a>> {
        if c.peek().text == "%" {
            return Err(c.expected("a value's name"));
        }
        Ok(Use::of(c.expect(SyntaxKind::Value, "SSA operand")?))
    }

    pub(super) fn of(term: Term<'a>) -> Use<'a> {
        Use { text: term.text, range: term.range, ty: Type::Unknown, class: None }
    }
}

impl<'a> Draft<'a> {
    #[inline]
    pub(super) fn new(id: OpId, kind: OpKind) -> Draft<'a> {
        Draft {
            id,
            kind,
            is_generic: false,
            exceeds_row: false,
            generic: None,
            dictionary: None,
            operands: SmallVec::new(),
            results: SmallVec::new(),
            attrs: Attrs::default(),
            rare: None,
            regions: Vec::new(),
            arguments: Vec::new(),
        }
    }

    pub(super) fn is_in_dictionary(&self, range: TextRange) -> bool {
        self.dictionary.is_some_and(|dictionary| dictionary.contains_range(range))
    }

    pub(super) fn segments(&self) -> &[u32] {
        self.rare.as_ref().map_or(&[], |rare| &rare.segments)
    }

    pub(super) fn rare(&mut self) -> &mut RareData {
        self.rare.get_or_insert_default()
    }
}

impl<'a> Reader<'a> {
    pub(super) fn new(aliases: &'a Aliases, base: TextSize, cache: &'a mut TypeCache, notes: Notes) -> Reader<'a> {
        Reader {
            body: Body::default(),
            literals: Literals::new(aliases, base, cache, notes),
            scopes: Scopes::default(),
            dialect: DefaultDialect::Builtin,
            stubs: Vec::new(),
        }
    }

    /// Reads a part, as the region of a module that is not in the text.
    pub(super) fn part(mut self, node: &'a GreenNodeData) -> (Body, Vec<Stub<'a>>) {
        let range = TextRange::up_to(node.text_len());
        let mut draft = self.start(OpKind::BuiltinModule, None, TextRange::default());
        draft.regions.push(Term { kind: SyntaxKind::Part, range, text: "", node: Some(node) });
        self.finish(&mut draft, None);
        self.into_body(node)
    }

    /// Reads a function or a module.
    pub(super) fn isolated(mut self, stub: &Stub<'a>) -> (Body, Vec<Stub<'a>>) {
        // Roughly what real text holds, which saves copying the arenas as they grow.
        let ops =
            if stub.kind.def().traits.contains(Traits::FUNCTION) { usize::from(stub.node.text_len()) / 48 } else { 0 };
        self.body.ops.reserve(ops);
        self.body.values.reserve(ops);
        self.body.source.marks.reserve(4 * ops);
        self.body.source.green = Some(stub.node.to_owned());
        self.scopes.reserve(ops);
        self.op(stub.node, 0.into(), None, stub.name);
        if ops < SMALL_BODY {
            trim(&mut self.body.ops.raw);
            trim(&mut self.body.values.raw);
            trim(&mut self.body.source.marks);
        }
        self.into_body(stub.node)
    }

    fn into_body(mut self, node: &GreenNodeData) -> (Body, Vec<Stub<'a>>) {
        self.report_undefined_values();
        if self.literals.notes.has_mismatches() {
            let mut errors = self.literals.notes.errors(&self.body, &node.to_string());
            self.body.source.diagnostics.append(&mut errors);
        }
        (self.body.source.read_as, self.body.source.spellings) =
            (self.literals.notes.read_as, self.literals.notes.tally);
        self.body.source.used_aliases = self.literals.used_aliases;
        self.body.source.named_structs = self.literals.named_structs;
        (self.body, self.stubs)
    }

    /// Reads an op of a block, or leaves a stub if it has a body of its own.
    pub(super) fn item(&mut self, node: &'a GreenNodeData, offset: TextSize, block: BlockId) {
        let (name, start) = self.dialect.name_of(node);
        let range = TextRange::new(offset + start, offset + node.text_len());
        match name.0 {
            Named::Known(kind) if kind.def().traits.intersects(Traits::ISOLATED) => {
                let op = self.push_op(kind, Some(block), range);
                self.stubs.push(Stub { op, kind, name, node, offset });
            }
            Named::ModuleEnd(releases) if self.body.root().is(Traits::MODULE) => self.module_end(node, range, releases),
            _ => self.op(node, offset, Some(block), name),
        }
    }

    fn op(&mut self, node: &'a GreenNodeData, offset: TextSize, block: Option<BlockId>, (named, spelt): Resolved) {
        let c = &mut Cursor::default();
        c.open(node, offset);
        self.body.source.expectations.append(&mut c.expectations);
        let range = TextRange::new(c.peek().range.start(), offset + node.text_len());
        let mut draft = self.start(if let Named::Known(kind) = named { kind } else { OpKind::Opaque }, block, range);
        let mut names = ResultNames::new();
        let mut written_name = "";
        let mut after_name = self.literals.notes.checkpoint();
        let read = result_names(c, &mut names).and_then(|()| {
            let name = c.expect(SyntaxKind::OpName, "an op")?;
            self.mark(Place::Name, name.range);
            draft.is_generic = name.text.starts_with('"');
            if let Some(spelt) = &spelt {
                self.note_name(spelt, name, TextRange::at(offset, node.text_len()));
            }
            if draft.kind.is_derived() {
                self.literals.notes.note_own_spelling(name.text.trim_matches('"'), name.range, |_| Remedy::None);
            }
            (written_name, after_name) = (name.text, self.literals.notes.checkpoint());
            match named {
                Named::Unknown | Named::ModuleEnd(_) => {
                    Err(self.dialect.unknown_op(name, self.literals.notes.read_as.is_pinned))
                }
                Named::Known(kind) if kind.def().traits.contains(Traits::FOREIGN) => self.foreign(c, name, &mut draft),
                _ if draft.is_generic => self.generic(c, name, &mut draft),
                Named::Known(_) => self.custom(c, &mut draft),
                Named::Opaque => self.opaque(c, name, &mut draft),
            }?;
            self.complete_for_release(&mut draft, name.range)
        });
        let has_typed_results = read.is_ok() && (draft.is_generic || draft.kind != OpKind::Opaque);
        let read = read.and_then(|()| self.ending(c, &mut draft));
        if read.is_err() {
            // How far the op was read depends on the release that it is read as, and its vote must not.
            self.literals.notes.restore(after_name);
            for &term in c.all().iter().filter(|term| term.kind != SyntaxKind::Region) {
                self.literals.survey_term(term);
            }
        }
        self.body.ops[draft.id].vote = self.literals.notes.common;
        self.literals.notes.close(range.start());
        match read {
            Ok(()) => {}
            // Stray text after a whole op is no reason to doubt the op, unless it holds a region.
            Err(error) if has_typed_results && c.rest().iter().all(|term| term.kind != SyntaxKind::Region) => {
                self.report(draft.id, *error);
            }
            Err(error) => {
                self.report(draft.id, *error);
                self.salvage(c.all(), &mut draft);
            }
        }
        self.body.ops[draft.id].is_broken |= std::mem::take(&mut self.literals.met_broken_alias);
        self.count_results(&names, has_typed_results, &mut draft);

        let dialect = self.dialect;
        if !draft.regions.is_empty() && (!draft.is_generic || draft.kind == OpKind::Module) {
            self.dialect = DefaultDialect::inside(draft.kind, written_name);
        }
        let id = self.finish(&mut draft, node.children().next().and_then(|first| first.into_token()).map(|t| t.text()));
        self.dialect = dialect;
        let mut next = self.body.ops[id].results.start;
        for &(name, count) in &names {
            self.define(name, next..next + count);
            next += count;
        }
    }

    fn ending(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        if c.at(SyntaxKind::Eof) {
            return Ok(());
        }
        if let Some(location) = self.literals.location(c)? {
            draft.rare().location = Some(location);
        }
        c.expect(SyntaxKind::Eof, "the end of the op").map(drop)
    }

    /// Makes the op give as many results as it has names for, if it has any.
    fn count_results(&mut self, names: &ResultNames<'a>, are_typed: bool, draft: &mut Draft<'a>) {
        let named: usize = names.iter().map(|&(_, count)| count as usize).sum();
        let (Some((first, _)), Some((last, _))) = (names.first(), names.last()) else { return };
        if named == draft.results.len() {
            return;
        }
        if are_typed {
            let gives = match draft.results.len() {
                0 => "no result".to_owned(),
                1 => "one result".to_owned(),
                count => format!("{count} results"),
            };
            let message = format!("the op gives {gives}, but {named} {} named", if named == 1 { "is" } else { "are" });
            self.report(draft.id, Diagnostic::error(RESULT_COUNT, first.range.cover(last.range), message));
            self.body.ops[draft.id].is_broken = true;
        }
        draft.results = smallvec::smallvec![Type::Unknown; named];
    }

    fn push_op(&mut self, kind: OpKind, block: Option<BlockId>, range: TextRange) -> OpId {
        let id = self.body.ops.next_idx();
        self.body.ops.push(OpData::new(kind, block, range));
        if let Some(block) = block {
            self.body.blocks[block].ops.push(id);
        }
        id
    }

    pub(super) fn start(&mut self, kind: OpKind, block: Option<BlockId>, range: TextRange) -> Draft<'a> {
        let id = self.push_op(kind, block, range);
        self.body.ops[id].marks.start = self.body.source.marks.len() as u32;
        Draft::new(id, kind)
    }

    /// Resolves a draft's operands, reads its regions and makes its results. `lead` is the op's first token.
    pub(super) fn finish(&mut self, draft: &mut Draft<'a>, lead: Option<&str>) -> OpId {
        let id = draft.id;
        self.body.ops[id].marks.end = self.body.source.marks.len() as u32;
        for (index, operand) in draft.operands.iter().enumerate() {
            let value = self.resolve(id, index as u32, operand);
            self.body.ops[id].operands.push(value);
        }
        if draft.kind.def().family == Family::AccessChain
            && matches!(draft.results[..], [Type::Unknown])
            && !draft.is_generic
            && !self.body.ops[id].is_broken
        {
            draft.results[0] = self.chain_result(draft);
        }
        if !draft.regions.is_empty() {
            self.regions(draft, lead);
        }
        let first = self.body.values.len() as u32;
        let range = self.body.ops[id].range;
        for ty in &mut draft.results {
            self.push_value(std::mem::replace(ty, Type::Unknown), Origin::Result(id), SmolStr::default(), range);
        }
        let op = &mut self.body.ops[id];
        op.results = first..self.body.values.len() as u32;
        op.attrs = std::mem::take(&mut draft.attrs);
        op.rare = draft.rare.take();
        id
    }

    #[inline]
    pub(super) fn mark(&mut self, place: Place, range: TextRange) {
        self.body.source.marks.push(Mark { place, range });
    }

    pub(super) fn report(&mut self, op: OpId, mut diagnostic: Diagnostic) {
        diagnostic.op_start = self.body.ops[op].range.start();
        self.body.source.diagnostics.push(diagnostic);
    }
}

/// Unlike `shrink_to_fit`, this frees the old room whatever the allocator thinks of it.
fn trim<T>(arena: &mut Vec<T>) {
    let mut exact = Vec::with_capacity(arena.len());
    exact.append(arena);
    *arena = exact;
}

/// Reads `%a, %b:2 =`, if it is there. Names read before a mistake are kept.
fn result_names<'a>(c: &mut Cursor<'a>, names: &mut ResultNames<'a>) -> Read<()> {
    if !c.at(SyntaxKind::Value) {
        return Ok(());
    }
    // An op that gives many results spells their types out. This keeps memory linear in the text.
    let mut budget = c.all().last().map_or(0, |last| u32::from(last.range.end() - c.peek().range.start())) + 256;
    loop {
        let name = value_name(c)?;
        let count = if c.eat(SyntaxKind::Colon) { result_count(c, budget) } else { Ok(1) };
        names.push((name, *count.as_ref().unwrap_or(&1)));
        budget = budget.saturating_sub(count?);
        if !c.eat(SyntaxKind::Comma) {
            return c.expect_text("=");
        }
    }
}

fn result_count(c: &mut Cursor<'_>, most: u32) -> Read<u32> {
    let count = c.expect(SyntaxKind::Int, "the number of results")?;
    match count.text.parse() {
        Ok(0) => Err(Box::new(Diagnostic::error(SYNTAX, count.range, "a name must stand for at least one result"))),
        Ok(count) if count <= most => Ok(count),
        _ => {
            Err(Box::new(Diagnostic::error(LIMIT, count.range, "this is more results than the op's text can describe")))
        }
    }
}

/// The name of a value that is being defined.
#[inline]
pub(super) fn value_name<'a>(c: &mut Cursor<'a>) -> Read<Term<'a>> {
    let next = c.peek();
    if next.kind == SyntaxKind::Value && next.text.len() > 1 && !next.text.as_bytes().contains(&b'#') {
        Ok(c.bump())
    } else {
        Err(c.expected("a value's name, such as `%x`"))
    }
}
