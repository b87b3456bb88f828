//! Where in the text each part of a body came from.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};
use spirl_syntax::{GreenNode, NodeOrToken, SyntaxElement, SyntaxNode, TextRange, TextSize};

use super::{Block, Body, Inner, Op, OpId, Region, ValueId};
use crate::read::ReadAs;
use crate::read::{AliasUse, Aliases, DefaultDialect};
use crate::release::Tally;
use crate::{Diagnostic, Type};

#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    /// The node that the body was read from.
    pub(crate) green: Option<GreenNode>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) expectations: Vec<TextRange>,
    pub(crate) used_aliases: Vec<AliasUse>,
    /// The definitions, in the body of a part.
    pub(crate) aliases: Option<Arc<Aliases>>,
    /// Whether this is the body of a part that follows the header of a pass's dump.
    pub(crate) is_snapshot: bool,
    /// For each region that was read, the dialect of the names in it that have none.
    pub(crate) dialects: Vec<DefaultDialect>,
    /// The values that have their types from a use.
    pub(crate) inferred: FxHashSet<ValueId>,
    pub(crate) named_structs: Vec<(Type, TextRange)>,
    pub(crate) stubs: Vec<OpId>,
    /// The votes of this body and of all inside it.
    pub(crate) spellings: Tally,
    /// The release against which its spellings were checked, if any.
    pub(crate) read_as: ReadAs,
    /// The first `{` with no `}`.
    pub(crate) unclosed_brace: Option<TextRange>,
    /// The first `{` whose `}` stands further left than its op.
    pub(crate) misaligned_brace: Option<TextRange>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) place: Place,
    pub(crate) range: TextRange,
}

/// A part of an op's text. Operands count as in [`Op::uses`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Name,
    Operand(u32),
    OperandType(u32),
    /// The `"Function"` before a pointer.
    OperandClass(u32),
    ResultType(u32),
    Successor(u32),
    /// The type of one of a function's arguments.
    InputType(u32),
    /// Any element of an array that the form lists without brackets.
    Element,
    /// Made by [`Place::attr`].
    Attr(u32),
}

impl Place {
    /// The attribute of this name. A hash keeps places small, and a collision only blurs a range.
    pub fn attr(name: &str) -> Place {
        Place::Attr(FxBuildHasher.hash_one(name) as u32)
    }
}

impl Op<'_> {
    /// Whether it is written in generic form, with its name in quotes.
    pub fn is_generic(self) -> bool {
        self.body.text_of(self.range_of(Place::Name)).is_some_and(|name| name.starts_with('"'))
    }

    /// The op's text, without the trivia before it.
    pub fn range(self) -> TextRange {
        self.data().range
    }

    /// The line break and the indentation before the op, or a space if it does not start its line.
    pub fn space_before(self) -> Option<String> {
        let start = self.range().start();
        let before = self.body.covering(TextRange::new(start.checked_sub(1.into())?, start))?.into_token()?;
        let space = Some(before.text()).filter(|text| text.trim_ascii().is_empty())?;
        let line_break = space.rfind('\n').map(|at| at - usize::from(space[..at].ends_with('\r')));
        Some(space[line_break.unwrap_or(space.len() - 1)..].to_owned())
    }

    /// The range of a part of the op, if the op's form spells that part out.
    pub fn find_range(self, place: Place) -> Option<TextRange> {
        self.marks().find(|&(each, _)| each == place).map(|(_, range)| range)
    }

    /// The ranges of the elements that the op's form lists, such as an entry point's variables.
    pub fn element_ranges(self) -> impl Iterator<Item = TextRange> {
        self.marks().filter(|&(place, _)| place == Place::Element).map(|(_, range)| range)
    }

    /// Every part of the op that is spelled out.
    pub fn marks(self) -> impl Iterator<Item = (Place, TextRange)> {
        let marks = &self.body.source.marks[self.data().marks.start as usize..self.data().marks.end as usize];
        marks.iter().map(|mark| (mark.place, mark.range))
    }

    /// The range of a part of the op, or of the nearest thing to it that is spelled out.
    pub fn range_of(self, place: Place) -> TextRange {
        self.find_range(place).unwrap_or_else(|| match place {
            Place::Name => self.range(),
            Place::OperandType(index) | Place::OperandClass(index) => self.range_of(Place::Operand(index)),
            _ => self.range_of(Place::Name),
        })
    }
}

impl<'a> Region<'a> {
    /// The last block that starts at or before `offset`, in a body that no pass has changed.
    pub fn block_at(self, offset: TextSize) -> Option<Block<'a>> {
        let blocks = &self.body.regions[self.id].blocks;
        self.block(blocks.partition_point(|&block| self.body.block(block).range().start() <= offset).checked_sub(1)?)
    }
}

impl<'a> Block<'a> {
    /// The ops that start at or before `offset`, in a body that no pass has changed.
    pub fn ops_up_to(self, offset: TextSize) -> impl ExactSizeIterator<Item = Op<'a>> + DoubleEndedIterator {
        let ops = &self.body.blocks[self.id].ops;
        let count = ops.partition_point(|&op| self.body.op(op).range().start() <= offset);
        ops[..count].iter().map(move |&op| self.body.op(op))
    }
}

impl Body {
    /// Whether this is a part of a log of passes, whose ops may have been printed without the module around them.
    pub fn is_snapshot(&self) -> bool {
        self.source.is_snapshot
    }

    /// The bodies directly inside this one, in the order of the text.
    pub fn inners(&self) -> impl DoubleEndedIterator<Item = &Inner> {
        self.stubs().filter_map(Op::inner)
    }

    /// The ops that stand for [`inners`](Self::inners). Those that a pass added come last.
    pub fn stubs(&self) -> impl DoubleEndedIterator<Item = Op<'_>> {
        self.source.stubs.iter().map(|&stub| self.op(stub)).filter(|stub| stub.block().is_some())
    }

    /// The node that this body was read from, as a root, so that its offsets are the body's own.
    pub fn syntax(&self) -> Option<SyntaxNode> {
        self.source.green.clone().map(SyntaxNode::new_root)
    }

    /// A short piece of the text that the body was read from.
    pub fn text_of(&self, range: TextRange) -> Option<String> {
        let element = self.covering(range)?;
        let within = range - element.text_range().start();
        Some(match element {
            NodeOrToken::Token(token) => token.text()[within].to_owned(),
            NodeOrToken::Node(node) => node.text().slice(within).to_string(),
        })
    }

    fn covering(&self, range: TextRange) -> Option<SyntaxElement> {
        let root = self.syntax()?;
        (!range.is_empty() && root.text_range().contains_range(range)).then(|| root.covering_element(range))
    }

    /// The mistakes found in reading this body, without those of the bodies inside it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.source.diagnostics
    }

    /// The comments that hold `expected-`, without those of the bodies inside it.
    pub fn expectations(&self) -> &[TextRange] {
        &self.source.expectations
    }

    /// The named structs that this body spells out, each with the range of its name. A part has its aliases' too.
    pub fn named_structs(&self) -> &[(Type, TextRange)] {
        &self.source.named_structs
    }

    /// Whether a `}` is missing, so that ops may not be nested as their author meant.
    pub fn has_unclosed_region(&self) -> bool {
        self.source.unclosed_brace.is_some()
    }
}
