//! Reads regions: their labels, their ops, and the arguments that their op gives them.

use smol_str::SmolStr;
use spirl_syntax::{GreenNodeData, NodeOrToken, SyntaxKind, TextRange, TextSize};

use super::codes::SYNTAX;
use super::cursor::{Cursor, Read, Term};
use super::reader::{Draft, DraftArgument, Reader, value_name};
use crate::body::RegionData;
use crate::ops::Traits;
use crate::{BlockId, Body, Diagnostic, Fragment, OpId, OpKind, OpaqueForm, Origin, RegionId, Type, ValueId};

/// Whether a term can be read as a region. Empty braces are parsed as a dictionary.
pub(super) fn is_region(term: &Term<'_>) -> bool {
    match (term.kind, term.node) {
        (SyntaxKind::Braced, Some(node)) => {
            let significant = node.children().filter(|child| !SyntaxKind::from(child.kind()).is_trivia());
            significant.map(|child| SyntaxKind::from(child.kind())).eq([SyntaxKind::LBrace, SyntaxKind::RBrace])
        }
        (kind, _) => kind == SyntaxKind::Region,
    }
}

pub(super) fn expect_region<'a>(c: &mut Cursor<'a>) -> Read<Term<'a>> {
    match c.peek() {
        next if is_region(&next) => Ok(c.bump()),
        next if next.kind == SyntaxKind::Braced => {
            let mut inside = Cursor::inside(next);
            inside.bump();
            Err(inside.expected("an op"))
        }
        _ => Err(c.expected("'{'")),
    }
}

impl<'a> Reader<'a> {
    /// Reads the regions of a draft. `lead` is the white space before its op.
    pub(super) fn regions(&mut self, draft: &mut Draft<'a>, lead: Option<&str>) {
        let is_understood = draft.kind != OpKind::Opaque && !self.body.ops[draft.id].is_broken;
        self.scopes.opaque_depth += u32::from(!is_understood);
        let header = (!is_understood).then(|| self.scopes.enter(None));
        if header.is_some() {
            self.define_header_values(draft);
        }
        for term in std::mem::take(&mut draft.regions) {
            let region = self.region(draft, term);
            draft.rare().regions.push(region);
            self.note_alignment(term, lead);
        }
        if draft.kind == OpKind::ScfIndexSwitch && is_understood && !draft.is_generic {
            // The default is written last, and comes first.
            draft.rare().regions.rotate_right(1);
        }
        if matches!(draft.kind, OpKind::ScfIf | OpKind::AffineIf)
            && !draft.is_generic
            && draft.rare().regions.len() == 1
        {
            let no_else = self.push_region(draft.id, TextRange::empty(self.body.ops[draft.id].range.end()));
            draft.rare().regions.push(no_else);
        }
        if let Some(outside) = header {
            self.leave(outside);
        }
        self.scopes.opaque_depth -= u32::from(!is_understood);
    }

    pub(super) fn define_header_values(&mut self, draft: &mut Draft<'a>) {
        let first = self.body.values.len() as u32;
        for DraftArgument { name, ty, .. } in std::mem::take(&mut draft.arguments) {
            let ValueId(id) = self.push_value(ty, Origin::Header(draft.id), SmolStr::default(), name.range);
            self.define(name, id..id + 1);
        }
        if let Some(OpaqueForm::Custom { fragments, .. }) = draft.rare().opaque.as_mut().map(|opaque| &mut opaque.form)
        {
            for fragment in fragments {
                if let Fragment::Defined(ValueId(index)) = fragment {
                    *index += first;
                }
            }
        }
    }

    pub(super) fn push_region(&mut self, parent: OpId, range: TextRange) -> RegionId {
        self.body.regions.push(RegionData { parent, blocks: Vec::new(), range });
        self.body.source.dialects.push(self.dialect);
        RegionId(self.body.regions.len() as u32 - 1)
    }

    /// Adds a block without a label to a region.
    pub(super) fn push_entry_block(&mut self, region: RegionId) -> BlockId {
        let range = self.body.regions[region].range;
        let block = self.push_block(region, "", TextRange::at(range.start(), range.len().min(1.into())));
        self.body.regions[region].blocks.push(block);
        block
    }

    fn region(&mut self, draft: &mut Draft<'a>, term: Term<'a>) -> RegionId {
        let region = self.push_region(draft.id, term.range);
        let outside = self.scopes.enter(Some(region));
        let mut block = None;
        if !draft.arguments.is_empty() {
            let entry = *block.insert(self.push_entry_block(region));
            for argument in std::mem::take(&mut draft.arguments) {
                self.add_argument(entry, argument);
            }
        }
        let mut offset = term.range.start();
        let mut is_closed = term.kind == SyntaxKind::Part;
        for child in term.node.into_iter().flat_map(GreenNodeData::children) {
            match (child.kind().into(), child) {
                (SyntaxKind::Op, NodeOrToken::Node(op)) => {
                    let block = *block.get_or_insert_with(|| self.push_entry_block(region));
                    self.item(op, offset, block);
                }
                (SyntaxKind::Label, NodeOrToken::Node(label)) => block = Some(self.label(label, offset, region, term)),
                (_, NodeOrToken::Node(alias)) => {
                    self.body.source.expectations.append(&mut Cursor::new(alias, offset).expectations);
                }
                (SyntaxKind::Comment, NodeOrToken::Token(comment)) if comment.text().contains("expected-") => {
                    self.body.source.expectations.push(TextRange::at(offset, child.text_len()));
                }
                (kind, _) => is_closed |= kind == SyntaxKind::RBrace,
            }
            offset += child.text_len();
        }
        // Empty braces hold no block, except those of a module, a `func.func` or an op with an implied terminator.
        if block.is_none()
            && !draft.is_generic
            && (draft.kind.def().traits.contains(Traits::MODULE)
                || matches!(draft.kind, OpKind::FuncFunc | OpKind::ScfInParallel)
                || draft.kind.implied_terminator().is_some())
        {
            self.push_entry_block(region);
        }
        if !is_closed {
            self.body.source.unclosed_brace.get_or_insert(TextRange::at(term.range.start(), 1.into()));
        }
        self.leave(outside);
        region
    }

    fn label(&mut self, node: &'a GreenNodeData, offset: TextSize, region: RegionId, container: Term<'a>) -> BlockId {
        let c = &mut Cursor::new(node, offset);
        self.body.source.expectations.append(&mut c.expectations);
        let name = c.bump();
        let block = self.define_block(region, name);
        self.body.regions[region].blocks.push(block);
        let read = if container.kind == SyntaxKind::Part {
            Err(Box::new(Diagnostic::error(SYNTAX, name.range, "a label can only stand in a region")))
        } else {
            self.label_arguments(c, name, block)
        };
        self.literals.notes.close(name.range.start());
        if let Err(error) = read {
            self.body.source.diagnostics.push(*error);
            for &name in c.rest().iter().filter(|term| term.kind == SyntaxKind::Value) {
                self.add_argument(block, DraftArgument { name, ty: Type::Unknown, location: None });
            }
        }
        block
    }

    fn label_arguments(&mut self, c: &mut Cursor<'a>, name: Term<'a>, block: BlockId) -> Read<()> {
        if name.text == "^" {
            return Err(Box::new(Diagnostic::error(SYNTAX, name.range, "expected a block's name after `^`")));
        }
        if c.eat(SyntaxKind::LParen) {
            c.list(")", |c| {
                let mut argument = DraftArgument { name: value_name(c)?, ty: Type::Unknown, location: None };
                let read = c.expect_text(":").and_then(|()| {
                    argument.ty = self.literals.ty(c)?;
                    argument.location = self.literals.location(c)?;
                    Ok(())
                });
                self.add_argument(block, argument);
                read
            })?;
        }
        c.expect_text(":")
    }

    fn add_argument(&mut self, block: BlockId, DraftArgument { name, ty, location }: DraftArgument<'a>) {
        let value = self.push_value(ty, Origin::Argument(block), SmolStr::default(), name.range);
        self.define(name, value.0..value.0 + 1);
        let block = &mut self.body.blocks[block];
        if location.is_some() || !block.argument_locations.is_empty() {
            block.argument_locations.resize(block.arguments.len(), None);
            block.argument_locations.push(location);
        }
        block.arguments.push(value);
    }

    /// Notes the first region whose `}` stands left of its op: that brace was meant for an outer region.
    fn note_alignment(&mut self, region: Term<'a>, lead: Option<&str>) {
        let indent = |space: &str| space.rsplit_once('\n').map(|(_, blanks)| blanks.len());
        let before_last = region.node.and_then(|node| node.children().nth_back(1)?.into_token());
        if let (Some(op), Some(closer)) = (lead.and_then(indent), before_last.and_then(|space| indent(space.text())))
            && closer < op
        {
            self.body.source.misaligned_brace.get_or_insert(TextRange::at(region.range.start(), 1.into()));
        }
    }
}

/// Reports a missing `}` at the brace most likely to lack it. Inner bodies must be attached.
pub(super) fn report_unclosed(body: &mut Body) {
    let Some(unclosed) = body.source.unclosed_brace else { return };
    let last_inner = body.inners().last();
    if last_inner.is_some_and(|inner| inner.body.has_unclosed_region()) {
        return;
    }
    let in_last_inner = || last_inner.and_then(|inner| Some(inner.body.source.misaligned_brace? + inner.offset));
    let brace = body.source.misaligned_brace.or_else(in_last_inner).unwrap_or(unclosed);
    body.source.diagnostics.push(Diagnostic::error(SYNTAX, brace, "this `{` is never closed"));
}
