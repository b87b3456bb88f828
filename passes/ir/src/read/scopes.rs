//! Resolves the names of values and blocks, which may be used before they are defined.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_syntax::TextRange;

use super::codes::{DUPLICATE_NAME, UNDEFINED_NAME};
use super::cursor::Term;
use super::reader::{Reader, Use};
use crate::body::{BlockData, ValueData};
use crate::{BlockId, Diagnostic, OpId, Origin, RegionId, Type, ValueId, closest};

/// Each suggestion looks at every name, so only a body's first mistakes get one.
const MOST_SUGGESTIONS: usize = 16;

#[derive(Default)]
pub(super) struct Scopes<'a> {
    values: FxHashMap<&'a str, Binding>,
    /// What to restore when a nested region ends.
    shadowed: Vec<(&'a str, Option<Binding>)>,
    pending: Vec<EarlyUse<'a>>,
    /// How many opaque ops lie around this point. Each may hide the names outside it.
    pub(super) opaque_depth: u32,
    depth: u32,
    blocks: BlockNames<'a>,
}

#[derive(Clone)]
struct Binding {
    values: Range<u32>,
    opaque_depth: u32,
}

/// A use whose name was not in scope yet.
struct EarlyUse<'a> {
    op: OpId,
    index: u32,
    operand: Use<'a>,
}

#[derive(Default)]
struct BlockNames<'a> {
    region: Option<RegionId>,
    /// Each with whether its label has been read.
    by_name: FxHashMap<&'a str, (BlockId, bool)>,
    early_uses: Vec<(OpId, Term<'a>)>,
}

/// The state outside a scope.
pub(super) struct Outside<'a> {
    shadowed: usize,
    pending: usize,
    blocks: BlockNames<'a>,
}

impl<'a> Scopes<'a> {
    pub(super) fn reserve(&mut self, values: usize) {
        self.values.reserve(values);
    }

    pub(super) fn has_value(&self, text: &str) -> bool {
        self.values.contains_key(split_number(text).0)
    }

    /// How many uses of blocks await their labels.
    pub(super) fn early_block_uses(&self) -> usize {
        self.blocks.early_uses.len()
    }

    /// Forgets those after the first `count`, for text that will be read again.
    pub(super) fn forget_block_uses(&mut self, count: usize) {
        self.blocks.early_uses.truncate(count);
    }

    /// Puts in scope a name that was defined before this reading began.
    pub(super) fn assume_values(&mut self, name: &'a str, values: Range<u32>) {
        self.values.insert(name, Binding { values, opaque_depth: 0 });
    }

    pub(super) fn assume_block(&mut self, name: &'a str, block: BlockId) {
        self.blocks.by_name.insert(name, (block, true));
    }

    /// Whether some use still waits for its value to be defined.
    pub(super) fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Opens a scope for values, and for the blocks of `region`.
    pub(super) fn enter(&mut self, region: Option<RegionId>) -> Outside<'a> {
        self.depth += 1;
        let blocks = std::mem::replace(&mut self.blocks, BlockNames { region, ..BlockNames::default() });
        Outside { shadowed: self.shadowed.len(), pending: self.pending.len(), blocks }
    }
}

/// `%x#1` as `%x` and 1.
#[inline]
fn split_number(text: &str) -> (&str, u32) {
    match text.bytes().position(|byte| byte == b'#') {
        Some(at) => (&text[..at], text[at + 1..].parse().unwrap_or(u32::MAX)),
        None => (text, 0),
    }
}

impl<'a> Reader<'a> {
    /// The type of the value that a name means, if the name is in scope.
    pub(super) fn type_of(&self, text: &str) -> Option<&Type> {
        let (name, number) = split_number(text);
        let id = self.scopes.values.get(name)?.values.clone().nth(number as usize)?;
        Some(&self.body.values[ValueId(id)].ty)
    }

    pub(super) fn leave(&mut self, outside: Outside<'a>) {
        for pending in self.scopes.pending.split_off(outside.pending) {
            let value = self.resolve(pending.op, pending.index, &pending.operand);
            self.body.ops[pending.op].operands[pending.index as usize] = value;
        }
        for (name, binding) in self.scopes.shadowed.drain(outside.shadowed..).rev() {
            match binding {
                Some(binding) => self.scopes.values.insert(name, binding),
                None => self.scopes.values.remove(name),
            };
        }
        self.scopes.depth -= 1;
        let blocks = std::mem::replace(&mut self.scopes.blocks, outside.blocks);
        self.report_undefined_blocks(blocks);
    }

    #[inline]
    pub(super) fn push_value(&mut self, ty: Type, origin: Origin, name: SmolStr, range: TextRange) -> ValueId {
        self.body.values.push(ValueData { ty, origin, name, range })
    }

    /// Gives a name to a run of values.
    #[inline]
    pub(super) fn define(&mut self, name: Term<'a>, values: Range<u32>) {
        for value in &mut self.body.values[ValueId(values.start)..ValueId(values.end)] {
            (value.name, value.range) = (SmolStr::new(&name.text[1..]), name.range);
        }
        let opaque_depth = self.scopes.opaque_depth;
        let earlier = self.scopes.values.insert(name.text, Binding { values, opaque_depth });
        if let Some(earlier) = earlier.as_ref().filter(|earlier| earlier.opaque_depth == opaque_depth) {
            let earlier = &self.body.values[ValueId(earlier.values.start)];
            if !matches!(earlier.origin, Origin::Header(_)) {
                self.report_duplicate(name, earlier.range);
            }
        }
        // The outermost scope's names are never restored.
        if self.scopes.depth > 1 {
            self.scopes.shadowed.push((name.text, earlier));
        }
    }

    fn report_duplicate(&mut self, name: Term<'_>, earlier: TextRange) {
        let error = Diagnostic::error(DUPLICATE_NAME, name.range, format!("`{}` is already defined", name.text));
        self.body.source.diagnostics.push(error.with_related(earlier, "first defined here"));
    }

    /// The value that an operand names. If there is none yet, the operand is filled in later.
    #[inline]
    pub(super) fn resolve(&mut self, op: OpId, index: u32, operand: &Use<'a>) -> ValueId {
        let (name, number) = split_number(operand.text);
        let Some(Binding { values, .. }) = self.scopes.values.get(name) else {
            self.scopes.pending.push(EarlyUse { op, index, operand: operand.clone() });
            return ValueId(u32::MAX);
        };
        let Some(id) = values.clone().nth(number as usize) else {
            let message = format!("there is no `{}`: `{name}` ends at `#{}`", operand.text, values.len() - 1);
            let defined = self.body.values[ValueId(values.start)].range;
            let error = Diagnostic::error(UNDEFINED_NAME, operand.range, message);
            self.report(op, error.with_related(defined, "defined here"));
            return self.undefined(operand);
        };
        let actual = &mut self.body.values[ValueId(id)].ty;
        let agrees = match (operand.class, &*actual) {
            _ if operand.ty.is_unknown() => true,
            (Some(class), Type::Pointer(pointer)) => pointer.class == class && pointer.pointee == operand.ty,
            (class, actual) => class.is_none() && *actual == operand.ty,
        };
        // The first use of an opaque op's value tells its type.
        if !agrees && actual.is_unknown() {
            *actual = written_type(operand);
            self.body.source.inferred.insert(ValueId(id));
        } else if !agrees {
            self.body.ops[op].has_disputed_types = true;
            self.body.disputed_types.insert((op, index), written_type(operand));
        }
        ValueId(id)
    }

    fn undefined(&mut self, operand: &Use<'_>) -> ValueId {
        self.push_value(written_type(operand), Origin::Undefined, SmolStr::new(&operand.text[1..]), operand.range)
    }

    pub(super) fn report_undefined_values(&mut self) {
        let defined = self.body.values.len();
        let mut last = None;
        for (n, EarlyUse { op, index, operand }) in std::mem::take(&mut self.scopes.pending).into_iter().enumerate() {
            self.body.ops[op].operands[index as usize] = self.undefined(&operand);
            if self.body.ops[op].is_broken || last.replace((op, operand.text)) == Some((op, operand.text)) {
                continue;
            }
            let name = split_number(operand.text).0;
            let values = &self.body.values.raw[..if n < MOST_SUGGESTIONS { defined } else { 0 }];
            let error = |message| Diagnostic::error(UNDEFINED_NAME, operand.range, message);
            let error = match values.iter().find(|value| value.name == name[1..]) {
                Some(value) => error(format!("`{name}` is not visible outside the region that defines it"))
                    .with_related(value.range, "defined here"),
                None => {
                    let likely = closest(&name[1..], values.iter().map(|value| value.name.as_str()));
                    let written = TextRange::at(operand.range.start(), spirl_syntax::TextSize::of(name));
                    error(format!("`{name}` is not defined")).suggesting(written, likely.map(|name| format!("%{name}")))
                }
            };
            self.report(op, error);
        }
    }

    pub(super) fn push_block(&mut self, region: RegionId, name: &str, range: TextRange) -> BlockId {
        let (arguments, argument_locations, ops) = Default::default();
        self.body.blocks.push(BlockData {
            parent: region,
            arguments,
            argument_locations,
            ops,
            name: name.into(),
            range,
        })
    }

    /// The block that a successor names. `None` outside every region.
    pub(super) fn use_block(&mut self, op: OpId, name: Term<'a>) -> Option<BlockId> {
        let (block, is_defined) = self.named_block(name)?;
        if !is_defined {
            self.scopes.blocks.early_uses.push((op, name));
        }
        Some(block)
    }

    /// The block that a label starts.
    pub(super) fn define_block(&mut self, region: RegionId, name: Term<'a>) -> BlockId {
        match self.named_block(name) {
            Some((block, false)) => {
                self.scopes.blocks.by_name.insert(name.text, (block, true));
                self.body.blocks[block].range = name.range;
                block
            }
            earlier => {
                let earlier = earlier.map_or(name.range, |(block, _)| self.body.blocks[block].range);
                self.report_duplicate(name, earlier);
                self.push_block(region, &name.text[1..], name.range)
            }
        }
    }

    fn named_block(&mut self, name: Term<'a>) -> Option<(BlockId, bool)> {
        let region = self.scopes.blocks.region?;
        match self.scopes.blocks.by_name.entry(name.text) {
            Entry::Occupied(known) => Some(*known.get()),
            Entry::Vacant(new) => {
                new.insert((self.body.blocks.next_idx(), false));
                Some((self.push_block(region, &name.text[1..], name.range), false))
            }
        }
    }

    fn report_undefined_blocks(&mut self, blocks: BlockNames<'a>) {
        for (op, name) in blocks.early_uses.iter().filter(|(_, name)| !blocks.by_name[name.text].1) {
            let suggests = self.body.source.diagnostics.len() < MOST_SUGGESTIONS;
            let labels = blocks.by_name.iter().take_while(|_| suggests).filter(|(_, (_, is_defined))| *is_defined);
            let error =
                Diagnostic::error(UNDEFINED_NAME, name.range, format!("this region has no block `{}`", name.text));
            self.report(*op, error.suggesting(name.range, closest(name.text, labels.map(|(label, _)| *label))));
            self.body.ops[*op].is_broken = true;
        }
    }
}

fn written_type(operand: &Use<'_>) -> Type {
    match operand.class {
        Some(class) if !operand.ty.is_unknown() => Type::pointer(operand.ty.clone(), class),
        _ => operand.ty.clone(),
    }
}
