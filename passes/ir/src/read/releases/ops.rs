//! The names, forms and attributes of ops that depend on the release.

use smol_str::SmolStr;
use spirl_syntax::{GreenNodeData, SyntaxKind, TextRange, TextSize};

use super::{Remedy, Written};
use crate::attrs::Vce;
use crate::enums::{Decoration, Enum, Enumerant};
use crate::ops::{AttrKind, Family, Role, Traits};
use crate::print::Separated;
use crate::read::codes::INVALID_ATTRIBUTE;
use crate::read::cursor::{Cursor, Read, Term};
use crate::read::literals::fail;
use crate::read::reader::{Draft, Reader};
use crate::release::attributes::{self, IMPLIED_VERSION, KERNEL_PROPERTY, OLD_SEGMENTS, RENAMED_SLOTS, SEGMENTS};
use crate::release::forms::{self, ADDED_SLOTS, Form};
use crate::release::op_names::{GPU_MODULE_END, OpName};
use crate::release::spellings::{self as s, Spelling};
use crate::release::vectors::EarlierList;
use crate::release::{atomic_kinds, classes};
use crate::types::{FloatType, Interned};
use crate::{Attr, OpId, OpKind, Place, Release, Releases, Type, keys};

impl<'a> Reader<'a> {
    /// `whole` is the op with the trivia before it.
    #[inline]
    pub(in crate::read) fn note_name(&mut self, name: &'static OpName, term: Term<'_>, whole: TextRange) {
        let is_generic = term.text.starts_with('"');
        let written = if is_generic { term.text.trim_matches('"') } else { term.text };
        let releases = name.releases_as(written, is_generic);
        self.literals.notes.note_described(releases, term.range, |release| {
            let remedy = match name.in_release(release) {
                Some(other) if is_generic => Remedy::replace(term.range, format!("\"{}\"", other.text)),
                Some(other) => Remedy::replace(term.range, other.custom()),
                None if name.text == GPU_MODULE_END.0 => Remedy::replace(whole, ""),
                None => Remedy::None,
            };
            (format!("`{written}`").into(), remedy)
        });
    }

    /// Reads a module's terminator, of which the IR keeps nothing.
    pub(in crate::read) fn module_end(&mut self, node: &GreenNodeData, range: TextRange, releases: Releases) {
        let start = range.end() - node.text_len();
        self.body.source.expectations.append(&mut Cursor::new(node, start).expectations);
        let has_comment = node.children().any(|child| child.kind() == SyntaxKind::Comment.into());
        let removed = TextRange::new(if has_comment { range.start() } else { start }, range.end());
        let spelling = Spelling { what: "a module's terminator", releases };
        self.literals.notes.note(spelling, range, |_| Remedy::replace(removed, ""));
        self.literals.notes.close(range.start());
    }

    /// Reads an op by the first of its forms that takes the whole text. If none does, the mistake is the one
    /// against the form of the text's release.
    #[inline]
    pub(in crate::read) fn any_form(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let shape = draft.kind.def().shape;
        let forms = Form::all(shape);
        let start = c.since(0.into()).end();
        if let [only] = forms {
            self.form(c, only.pieces, draft)?;
            self.note_dictionary(c.since(start), draft);
            return Ok(());
        }
        let left = c.rest().len();
        let marks = self.body.source.marks.len();
        let notes = self.literals.notes.checkpoint();
        for form in forms {
            if self.form(c, form.pieces, draft).is_ok() && (c.at(SyntaxKind::Eof) || c.peek().text == "loc") {
                self.note_form(form, c.since(start), draft);
                self.note_dictionary(c.since(start), draft);
                return Ok(());
            }
            c.rewind(left);
            self.body.source.marks.truncate(marks);
            self.literals.notes.restore(notes);
            *draft = Draft::new(draft.id, draft.kind);
        }
        let by_name = self.literals.notes.common;
        let release =
            self.literals.notes.read_as.release.filter(|&release| by_name.contains(release)).or(by_name.newest());
        self.form(c, Form::of(shape, release.unwrap_or_default()).pieces, draft)
    }

    #[inline]
    fn note_form(&mut self, form: &Form, range: TextRange, draft: &Draft<'a>) {
        let releases = form.releases(draft.dictionary.is_some());
        let name = self.body.source.marks[self.body.ops[draft.id].marks.start as usize].range;
        let written = Written::Custom { range, dictionary: draft.dictionary };
        for &(slot, spelling) in &form.clauses {
            if let Some(at) = self.marked(draft.id, slot).filter(|&at| !draft.is_in_dictionary(at)) {
                self.literals.notes.note(spelling, at, |_| Remedy::Rewrite(draft.id, written));
            }
        }
        // Its forms differ only in the comma before the arguments.
        if draft.kind == OpKind::GpuPrintf && draft.operands.is_empty() {
            return;
        }
        if draft.kind == OpKind::GroupNonUniformQuadSwap {
            return self.literals.notes.note(direction(draft), name, |_| Remedy::Direction(draft.id));
        }
        if draft.kind.def().shape == crate::ops::Shape::GridQuery {
            self.literals.notes.note(s::CUSTOM_GRID_QUERY, name, |_| Remedy::Rewrite(draft.id, written));
        }
        // Leaving these out is a common slip, whose author may never have heard of the old form.
        let what = match draft.kind {
            OpKind::Func if !releases.contains(Release::DEFAULT) => "a function with no control, such as `\"None\"`,",
            OpKind::AccessChain if !releases.contains(Release::DEFAULT) => {
                "an access chain with no `->` and result type"
            }
            _ => "this form of the op",
        };
        let spelling = Spelling { what, releases };
        self.literals.notes.note(spelling, name, |_| Remedy::Rewrite(draft.id, written));
    }

    /// Notes the properties in the dictionary of a custom form, which takes `range`.
    #[inline]
    fn note_dictionary(&mut self, range: TextRange, draft: &Draft<'a>) {
        let def = draft.kind.def();
        if draft.dictionary.is_none() || forms::is_lenient(def.shape) {
            return;
        }
        let written = Written::Custom { range, dictionary: draft.dictionary };
        let has_successors = def.signature().with_role(Role::Successor).next().is_some();
        for slot in def.signature().slots.iter().filter(|slot| matches!(slot.role, Role::Attr(_))) {
            if let Some(at) = self.marked(draft.id, slot.name).filter(|&at| draft.is_in_dictionary(at)) {
                let remedy = |_| if has_successors { Remedy::None } else { Remedy::Rewrite(draft.id, written) };
                self.literals.notes.note(s::PROPERTY_IN_DICTIONARY, at, remedy);
            }
        }
    }

    /// Notes a type that the op's row allows, and some release does not.
    #[inline]
    fn note_classes(&mut self, draft: &Draft<'a>, name: TextRange) {
        let def = draft.kind.def();
        for &(releases, class) in classes::narrower(draft.kind) {
            for slot in def.signature().slots.iter().filter(|slot| slot.class.is_none()) {
                let ty = match slot.role {
                    Role::Operand => draft.operands.get(slot.first).map(|operand| &operand.ty),
                    Role::Result => draft.results.get(slot.first),
                    _ => None,
                };
                if let Some(ty) = ty.filter(|ty| !class.contains(ty) && def.class.contains(ty)) {
                    let describe = |_| (format!("`{ty}` in this op").into(), Remedy::None);
                    self.literals.notes.note_described(Releases::ALL.without(releases), name, describe);
                    break;
                }
            }
        }
    }

    /// Where an attribute of the op being read is written.
    pub(in crate::read) fn marked(&self, op: OpId, name: &str) -> Option<TextRange> {
        let marks = &self.body.source.marks[self.body.ops[op].marks.start as usize..];
        marks.iter().find(|mark| mark.place == Place::attr(name)).map(|mark| mark.range)
    }

    /// Fills in what an old form leaves unsaid, and notes what the op uses that some releases lack.
    /// `name` is the range of its name.
    #[inline]
    pub(in crate::read) fn complete_for_release(&mut self, draft: &mut Draft<'a>, name: TextRange) -> Read<()> {
        let assume = |draft: &mut Draft<'_>, from: usize, ty: &dyn Fn(usize) -> Option<Type>| {
            let untyped = draft.operands.iter_mut().enumerate().skip(from).filter(|(_, each)| each.ty.is_unknown());
            for (n, operand) in untyped {
                operand.ty = ty(n).unwrap_or(Type::Unknown);
            }
        };
        match draft.kind {
            OpKind::AccessChain => {
                assume(draft, 1, &|_| Some(Type::I32));
                if let Some(index) = draft.operands.iter().skip(1).find(|index| index.ty != Type::I32) {
                    self.literals.notes.require(s::TYPED_INDEX, index.range);
                }
            }
            OpKind::CompositeConstruct => {
                let Some(result) = draft.results.first().cloned() else { return Ok(()) };
                assume(draft, 0, &|n| result.member(n));
                let part = draft
                    .operands
                    .iter()
                    .find(|part| matches!((&result, &part.ty), (Type::Vector(_), Type::Vector(_))));
                if let Some(part) = &part {
                    self.literals.notes.require(s::VECTOR_FROM_VECTORS, part.range);
                }
            }
            OpKind::Func
                if (!draft.is_generic || self.literals.notes.common.contains(Release::OLDEST))
                    && draft.attrs.get(keys::FUNCTION_CONTROL).is_none() =>
            {
                draft.attrs.set(keys::FUNCTION_CONTROL, Attr::of_enum(crate::enums::FunctionControl::None));
            }
            OpKind::MemRefExpand => self.note_output_shape(draft, name),
            OpKind::MemRefAssumeAlignment => self.complete_assumption(draft, name),
            kind if kind.def().family == Family::GpuCollective => self.note_collective(draft, name),
            OpKind::Module => self.module_requirements(draft)?,
            OpKind::GroupNonUniformQuadSwap if draft.is_generic => self.literals.notes.require(direction(draft), name),
            kind if kind.def().shape == crate::ops::Shape::GroupClusterReduce && !draft.is_generic => {
                assume(draft, 1, &|_| Some(Type::I32));
                if draft.results[0].is_unknown() {
                    draft.results[0] = draft.operands[0].ty.clone();
                }
            }
            _ => {}
        }
        if draft.kind.def().traits.contains(Traits::FOREIGN) {
            self.note_kernel_slots(draft);
        } else if !draft.attrs.is_empty() {
            self.note_added_slots(draft, name);
        }
        self.note_classes(draft, name);
        if let Some(spelling) = younger_result(draft) {
            self.literals.notes.require(spelling, name);
        }
        if has_float8_value(draft) {
            self.literals.notes.require(s::FLOAT8_VALUE, name);
        }
        Ok(())
    }

    fn note_added_slots(&mut self, draft: &Draft<'a>, name: TextRange) {
        for &(_, slot, spelling) in ADDED_SLOTS.iter().filter(|row| row.0 == draft.kind) {
            let is_set = |attr: &Attr| !matches!(attr, Attr::Enum(Enumerant { word: 0, .. }));
            if draft.attrs.get(slot).is_some_and(is_set) || slot == "result" && !draft.results.is_empty() {
                self.literals.notes.require(spelling, self.marked(draft.id, slot).unwrap_or(name));
            }
        }
    }

    /// Takes release 10's `capabilities` and `extensions` for what `requires` says today.
    fn module_requirements(&mut self, draft: &mut Draft<'a>) -> Read<()> {
        let rewrite =
            |draft: &Draft<'_>| draft.generic.map_or(Remedy::Outer, |written| Remedy::Rewrite(draft.id, written));
        if let (Some(Attr::Vce(vce)), Some(range)) =
            (draft.attrs.get(keys::VCE_TRIPLE), self.marked(draft.id, "vce_triple"))
        {
            let is_implied = vce.version == IMPLIED_VERSION;
            self.literals.notes.note(
                s::MODULE_VERSION,
                range,
                |_| if is_implied { rewrite(draft) } else { Remedy::None },
            );
            return Ok(());
        }
        let lists = ["capabilities", "extensions"].map(|name| self.marked(draft.id, name));
        let Some(range) = lists[0].or(lists[1]).filter(|_| self.literals.notes.common.contains(Release::OLDEST)) else {
            return Ok(());
        };
        let capabilities = self.listed(draft.attrs.remove(keys::CAPABILITIES), lists[0].unwrap_or(range))?;
        let extensions = self.listed(draft.attrs.remove(keys::EXTENSIONS), lists[1].unwrap_or(range))?;
        let vce = Vce { version: IMPLIED_VERSION, capabilities, extensions };
        draft.attrs.set(keys::VCE_TRIPLE, Attr::Vce(Interned::new(vce)));
        self.mark(Place::attr(keys::VCE_TRIPLE), range);
        self.literals.notes.note(s::MODULE_LISTS, range, |_| rewrite(draft));
        Ok(())
    }

    fn listed<E: Enum>(&mut self, list: Option<Attr>, range: TextRange) -> Read<Vec<E>> {
        let Some(list) = list else { return Ok(Vec::new()) };
        let names: Option<Vec<_>> = list.as_array().and_then(|all| all.iter().map(Attr::as_string).collect());
        let Some(names) = names else { return fail(INVALID_ATTRIBUTE, range, "expected a list of strings") };
        // The module's rewriting names them all anew.
        let notes = self.literals.notes.checkpoint();
        let words: Read<Vec<u32>> =
            names.iter().map(|name| self.literals.word_of(name, range, range, E::KIND)).collect();
        self.literals.notes.restore(notes);
        Ok(words?.into_iter().filter_map(E::from_word).collect())
    }

    /// Gives the entries of an op's dictionary or properties their newest names and values.
    pub(in crate::read) fn update_entries(&mut self, kind: OpKind, entries: &mut [(SmolStr, Attr, TextRange)]) {
        let signature = kind.def().signature();
        let notes = &mut self.literals.notes;
        let slot = |name: &str| signature.slots.iter().find(|slot| slot.name == name).map(|slot| slot.role);
        for (name, value, range) in entries {
            for [new, old] in RENAMED_SLOTS.iter().filter(|[new, _]| slot(new.0).is_some()) {
                if let Some((this, other)) = [(new, old), (old, new)].into_iter().find(|(this, _)| this.0 == name) {
                    notes.note(this.1, *range, |_| Remedy::Word(this.0.into(), other.0.into()));
                    *name = SmolStr::new_static(new.0);
                }
            }
            if let (OpKind::MemRefAtomic, "kind", Attr::Int(number, _)) = (kind, name.as_str(), &mut *value) {
                notes.tally.depend_on_release();
                *number = atomic_kinds::read(*number, notes.read_as.release.unwrap_or_default());
            }
            if kind == OpKind::GpuFunc && name == KERNEL_PROPERTY {
                // To earlier releases this is an attribute like any other, and marks no kernel.
                notes.tally.depend_on_release();
                if notes.read_as.release.is_some_and(|release| s::KERNEL_PROPERTY.releases.contains(release)) {
                    *name = SmolStr::new_static(keys::GPU_KERNEL);
                }
            }
            // A launch's segments changed in their number too, so it sees to them itself.
            let is_segments = !matches!(kind, OpKind::Opaque | OpKind::GpuLaunch | OpKind::GpuLaunchFunc)
                && [SEGMENTS, OLD_SEGMENTS].contains(&name.as_str());
            let (spelling, newest) = match (slot(name), &*value) {
                _ if let Some(list) = EarlierList::of(kind)
                    && let Some(read) = list.read(name, value) =>
                {
                    *name = SmolStr::new_static(list.name);
                    read
                }
                (Some(Role::Attr(AttrKind::Enum(kind))), &Attr::Int(word, _)) => {
                    let known = u32::try_from(word).ok().filter(|&word| kind.has(word));
                    let Some(word) = known else { continue };
                    (s::NUMBERED_ENUMERANT, Attr::Enum(Enumerant { kind, word }))
                }
                (Some(Role::Attr(AttrKind::Enum(_))), Attr::Enum(_)) => (s::ENUMERANT_ATTRIBUTE, value.clone()),
                (Some(Role::Attr(AttrKind::Choice(choice))), Attr::String(word)) if !choice.as_string.is_empty() => {
                    let Some(position) = choice.words.iter().position(|each| each == word) else { continue };
                    (Spelling { what: "a keyword as a string", releases: choice.as_string }, choice.attr(position))
                }
                (_, Attr::DenseArray(_)) if is_segments && name == SEGMENTS => (s::CAMEL_SEGMENTS, value.clone()),
                (_, Attr::DenseArray(_)) if is_segments => (s::ARRAY_SEGMENTS, value.clone()),
                _ => match attributes::dense_array(value).filter(|_| is_segments) {
                    Some(sizes) => (s::DENSE_SEGMENTS, Attr::DenseArray(Interned::new(sizes))),
                    None => continue,
                },
            };
            notes.note(spelling, *range, |release| {
                let entries =
                    attributes::entries_in(signature, if is_segments { SEGMENTS } else { name }, &newest, release);
                let texts = entries.iter().map(|(name, value)| format!("{name} = {}", value.in_release(release)));
                if entries.is_empty() { Remedy::Outer } else { Remedy::replace(*range, Separated(texts).to_string()) }
            });
            *value = newest;
        }
    }

    /// Notes what only the generic form shows: which attributes are properties, and which exist at all.
    pub(in crate::read) fn note_generic(&mut self, draft: &Draft<'a>) {
        let Some(written @ Written::Generic { properties, dictionary }) = draft.generic else { return };
        let is_opaque = draft.kind == OpKind::Opaque;
        let remedy = |_| if is_opaque { Remedy::None } else { Remedy::Rewrite(draft.id, written) };
        if !properties.is_empty() {
            let is_property =
                |name: &&SmolStr| self.marked(draft.id, name).is_some_and(|at| properties.contains_range(at));
            let slots =
                draft.attrs.iter().map(|(name, _)| name).filter(|name| draft.kind.def().signature().is_property(name));
            let each = slots.filter(is_property).map(|name| attributes::property_releases(draft.kind.def().name, name));
            let releases = each.fold(s::PROPERTIES.releases, Releases::and);
            self.literals.notes.note(Spelling { releases, ..s::PROPERTIES }, properties, remedy);
        }
        if draft.kind == OpKind::Func {
            let has_control = self.marked(draft.id, "function_control").is_some();
            self.literals.notes.note(
                if has_control { s::FUNCTION_CONTROL } else { s::NO_FUNCTION_CONTROL },
                dictionary,
                remedy,
            );
        }
    }

    /// Notes the decoration among the attributes of an argument, whose type ends at `start` and they at `end`.
    /// Before it could be said, every pointer was taken to alias.
    pub(in crate::read) fn note_argument(
        &mut self,
        entries: &[(SmolStr, Attr, TextRange)],
        start: TextSize,
        end: TextSize,
    ) {
        let Some(n) = entries.iter().position(|(name, ..)| name == "spirv.decoration") else { return };
        let (_, value, range) = &entries[n];
        let removed = match (entries[..n].last(), entries.get(n + 1)) {
            (Some(before), _) => TextRange::new(before.2.end(), range.end()),
            (_, Some(after)) => TextRange::new(range.start(), after.2.start()),
            _ => TextRange::new(start, end),
        };
        self.literals.notes.note(s::ARGUMENT_DECORATION, *range, |_| match value.as_enum() {
            Some(Decoration::Aliased | Decoration::AliasedPointer) => Remedy::replace(removed, ""),
            _ => Remedy::None,
        });
    }

    /// The result of an access chain whose form does not give it. If the indices lead nowhere, a stand-in lets
    /// the verifier get as far as the one that is wrong.
    pub(in crate::read) fn chain_result(&self, draft: &Draft<'a>) -> Type {
        let base = &draft.operands[0].ty;
        let Some(pointer) = base.as_pointer() else {
            return if base.is_unknown() {
                Type::Unknown
            } else {
                Type::pointer(base.clone(), crate::enums::StorageClass::Function)
            };
        };
        let first = draft.kind.first_index().unwrap_or(1);
        let mut reached = pointer.pointee.clone();
        for &index in self.body.ops[draft.id].operands.iter().skip(first) {
            let value = (index.index() < self.body.value_bound()).then(|| self.body.value(index));
            let member = match (&reached, value) {
                (Type::Struct(_), Some(value)) if !value.defining_op().is_some_and(|op| op.is_broken()) => {
                    value.constant().and_then(|constant| constant.as_int()?.try_into().ok())
                }
                (Type::Struct(_), _) => return Type::Unknown,
                _ => Some(0),
            };
            let Some(member) = member.and_then(|member| reached.member(member)) else { return base.clone() };
            reached = member;
        }
        Type::pointer(reached, pointer.class)
    }
}

/// The way in which a quad swap gives its direction.
fn direction(draft: &Draft<'_>) -> Spelling {
    if draft.operands.len() > 1 { s::DIRECTION_OPERAND } else { s::DIRECTION_ATTRIBUTE }
}

/// The op's result, if its type is one that SPIR-V ops could give only in later releases.
#[inline]
fn younger_result(draft: &Draft<'_>) -> Option<Spelling> {
    match (draft.kind, draft.results.first()?) {
        (OpKind::Load, Type::Image(_)) => Some(s::LOADED_IMAGE),
        (OpKind::Load, Type::SampledImage(_)) => Some(s::LOADED_SAMPLED_IMAGE),
        (OpKind::Constant, Type::CoopMatrix(_)) => Some(s::COOPERATIVE_CONSTANT),
        (OpKind::Constant, ty @ (Type::Struct(_) | Type::Array(_)))
            if ty.contains(|part| part.as_struct().is_some()) =>
        {
            Some(s::STRUCT_CONSTANT)
        }
        (kind, ty) if *ty.scalar() == Type::Float(FloatType::BF16) && kind.def().name.starts_with(s::NEW_PREFIX) => {
            Some(s::BF16_VALUE)
        }
        _ => None,
    }
}

/// Any release lets a SPIR-V op pass an array or a cooperative matrix of 8-bit floats on, unless it converts that.
#[inline]
fn has_float8_value(draft: &Draft<'_>) -> bool {
    let is_float8 = |ty: &Type| match ty {
        Type::Float(float) => float.is_spirv_float8(),
        Type::Vector(vector) => vector.element.as_float().is_some_and(FloatType::is_spirv_float8),
        Type::CoopMatrix(matrix) => {
            draft.kind.def().traits.contains(Traits::ELEMENTWISE)
                && matrix.element.as_float().is_some_and(FloatType::is_spirv_float8)
        }
        _ => false,
    };
    if draft.kind == OpKind::SpecConstant {
        return draft.attrs.get(keys::DEFAULT_VALUE).and_then(Attr::ty).is_some_and(|ty| is_float8(&ty));
    }
    draft.operands.iter().map(|operand| &operand.ty).chain(&draft.results).any(is_float8)
        && draft.kind.def().name.starts_with(s::NEW_PREFIX)
}
