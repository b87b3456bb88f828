//! A region as a sequence of labels and ops, of which some stay, some go and some arrive.

use rustc_hash::FxHashMap;
use spirl_ir::print::Excerpts;
use spirl_ir::{Block, BlockId, Op, OpId, Place, Region};
use spirl_syntax::{TextEdit, TextRange, TextSize};

use super::Writer;
use super::layout::{Indent, Line};
use super::names::NewNames;

#[derive(Clone, Copy)]
enum RegionItem<'a> {
    Label(Block<'a>),
    Op(Op<'a>),
}

impl RegionItem<'_> {
    fn id(self) -> Result<OpId, BlockId> {
        match self {
            RegionItem::Op(op) => Ok(op.id),
            RegionItem::Label(block) => Err(block.id),
        }
    }
}

fn items<'a>(region: Region<'a>, labels_entry: impl Fn(Block<'a>) -> bool) -> Vec<RegionItem<'a>> {
    let of_block = |(position, block): (usize, Block<'a>)| {
        let label = (position > 0 || labels_entry(block)).then_some(RegionItem::Label(block));
        label.into_iter().chain(block.ops().map(RegionItem::Op))
    };
    region.blocks().enumerate().flat_map(of_block).collect()
}

pub(super) fn needs_label(entry: Block<'_>) -> bool {
    entry.arguments().len() > 0 || entry.ops().len() == 0
}

/// The indentation of what stands in one region.
struct Margins {
    labels: String,
    ops: Indent,
}

impl Writer<'_> {
    /// `may_label` is false if the op's form accounts for the first block. `outer` is the op's indentation.
    pub(super) fn edit_region(
        &self,
        old: Region<'_>,
        new: Region<'_>,
        may_label: bool,
        outer: &Indent,
        edits: &mut Vec<TextEdit>,
    ) {
        let labelled_entry = old.entry().filter(|entry| !entry.name().is_empty()).map(|entry| entry.id);
        let before = items(old, |_| labelled_entry.is_some());
        let after = items(new, |entry| Some(entry.id) == labelled_entry || may_label && needs_label(entry));
        let has_braces = old.op().find_range(Place::Name).is_some();
        let margins = self.margins(&before, outer, has_braces);

        let mut end_of_previous = has_braces.then(|| old.range().start() + self.base + TextSize::of('{'));
        let (mut next_before, mut next_after) = (0, 0);
        for (from, to) in staying(&before, &after).into_iter().chain([(before.len(), after.len())]) {
            let going = &before[next_before..from];
            let arriving = &after[next_after..to];
            let range = before.get(from).map(|&item| self.range_of(item));
            let enter = |item: Option<&RegionItem<'_>>| {
                if let Some(&item) = item.filter(|_| !has_braces) {
                    self.aliases.enter(self.range_of(item).start());
                }
            };
            // What arrives with nothing to replace follows the last item that was entered, if there is one.
            enter(going.first().or(before.first().filter(|_| next_before == 0)));
            if !going.is_empty() {
                self.exchange(going, arriving, &margins, edits);
            } else if !arriving.is_empty() {
                let lines: Vec<Line> = arriving.iter().map(|&item| self.line_of(item, &margins)).collect();
                let follower = if range.is_some() { &margins.ops.own } else { &outer.own };
                match (end_of_previous, range) {
                    (None, Some(first)) => self.layout.replace(TextRange::empty(first.start()), &lines, edits),
                    (at, _) => {
                        self.layout.insert_after(at.unwrap_or(old.range().end() + self.base), &lines, follower, edits)
                    }
                }
            }
            enter(before.get(from));
            match (before.get(from), after.get(to), range) {
                (Some(&RegionItem::Op(old)), Some(&RegionItem::Op(new)), Some(range)) => {
                    self.edit_op(old, new, &margins.ops.at(self.layout.indent_before(range.start())), edits);
                }
                (Some(&RegionItem::Label(old)), Some(&RegionItem::Label(new)), Some(range)) => {
                    let old = self.label(old, &self.old_names);
                    let new = self.label(new, &self.new_names);
                    self.merge(range, &old, &new, &margins.labels, edits);
                }
                _ => {}
            }
            (end_of_previous, next_before, next_after) = (range.map(TextRange::end), from + 1, to + 1);
        }
    }

    /// From `{` to `}`, for a region that has no text yet.
    pub(super) fn printed_region(&self, region: Region<'_>, may_label: bool, outer: &Indent) -> String {
        let margins = self.margins(&[], outer, true);
        let items = items(region, |entry| may_label && needs_label(entry));
        let mut lines: Vec<Line> = items.into_iter().map(|item| self.line_of(item, &margins)).collect();
        lines.push(Line::new(&outer.own, "}".to_owned()));
        format!("{{{}", self.layout.joined(&lines))
    }

    fn margins(&self, items: &[RegionItem<'_>], outer: &Indent, has_braces: bool) -> Margins {
        let first = |is_op: bool| {
            let mut wanted = items.iter().filter(|item| item.id().is_ok() == is_op);
            wanted.find_map(|&item| self.layout.indent_before(self.range_of(item).start()))
        };
        let ops = if has_braces { outer.inner(first(true)) } else { outer.at(first(true)) };
        Margins { labels: first(false).unwrap_or(&outer.own).to_owned(), ops }
    }

    /// Each arrival takes the place of the item that it was made from, so that comments stay near their subject.
    fn exchange(
        &self,
        going: &[RegionItem<'_>],
        arriving: &[RegionItem<'_>],
        margins: &Margins,
        edits: &mut Vec<TextEdit>,
    ) {
        let mut arriving = arriving.iter().copied().peekable();
        for (n, &item) in going.iter().enumerate() {
            let (range, mut lines) = match item {
                RegionItem::Op(op) if self.moves(op) => (self.layout.with_comments(op.range() + self.base), Vec::new()),
                RegionItem::Op(op) => (op.range() + self.base, self.orphaned_comments(op, &margins.ops.own)),
                RegionItem::Label(_) => {
                    (self.range_of(item), self.layout.comments(self.range_of(item), &margins.labels))
                }
            };
            let limit = going.get(n + 1).map(|&next| self.range_of(next).start());
            let belongs_here = |item: &RegionItem<'_>| match item {
                RegionItem::Op(op) => limit.is_none_or(|limit| op.range().start() + self.base < limit),
                RegionItem::Label(_) => true,
            };
            lines.extend(std::iter::from_fn(|| arriving.next_if(belongs_here)).map(|item| self.line_of(item, margins)));
            self.layout.replace(range, &lines, edits);
        }
    }

    /// Whether an op that leaves its place takes its text elsewhere.
    fn moves(&self, old: Op<'_>) -> bool {
        self.is_live[old.id.index()] && self.earlier(old).is_some()
    }

    /// The comments inside an op whose text goes, less those that the ops in it take along.
    pub(super) fn orphaned_comments(&self, old: Op<'_>, indent: &str) -> Vec<Line> {
        let whole = old.range() + self.base;
        let mut comments = Vec::new();
        let (mut start, mut pending): (_, Vec<Op<'_>>) = (whole.start(), old.children().rev().collect());
        while let Some(op) = pending.pop() {
            if self.moves(op) {
                let taken = self.layout.with_comments(op.range() + self.base);
                comments.append(&mut self.comments_left(TextRange::new(start, taken.start()), indent));
                start = taken.end();
            } else {
                pending.extend(op.children().rev());
            }
        }
        comments.append(&mut self.comments_left(TextRange::new(start, whole.end()), indent));
        comments
    }

    fn range_of(&self, old: RegionItem<'_>) -> TextRange {
        match old {
            RegionItem::Op(op) => op.range() + self.base,
            RegionItem::Label(block) => self.layout.label_at(block.range().start() + self.base),
        }
    }

    fn line_of(&self, new: RegionItem<'_>, margins: &Margins) -> Line {
        match new {
            RegionItem::Op(op) => Line::new(&margins.ops.own, self.rendered(op, &margins.ops)),
            RegionItem::Label(block) => Line::new(&margins.labels, self.label(block, &self.new_names)),
        }
    }

    fn label(&self, block: Block<'_>, names: &NewNames) -> String {
        Excerpts { values: &names.values, blocks: &names.blocks, aliases: self.aliases }.label(block)
    }
}

/// The positions on both sides of as many items as can stay where they are: a longest increasing subsequence.
fn staying(before: &[RegionItem<'_>], after: &[RegionItem<'_>]) -> Vec<(usize, usize)> {
    let positions: FxHashMap<_, usize> = before.iter().map(|item| item.id()).zip(0..).collect();
    let pairs: Vec<(usize, usize)> =
        after.iter().zip(0..).filter_map(|(item, to)| Some((*positions.get(&item.id())?, to))).collect();
    // For each length, the pair that ends the best run of that length; and for each pair, the one before it.
    let mut ends = Vec::<usize>::new();
    let mut previous = Vec::new();
    for (n, &(from, _)) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].0 < from);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = n,
            None => ends.push(n),
        }
    }
    let mut run: Vec<_> = std::iter::successors(ends.last().copied(), |&n| previous[n]).map(|n| pairs[n]).collect();
    run.reverse();
    run
}
