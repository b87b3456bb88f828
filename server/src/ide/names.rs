//! What a name refers to, and where else it is used. Navigation, highlighting and renaming share this.

use smol_str::SmolStr;
use spirl_ir::ops::Traits;
use spirl_ir::{Block, Op, OpKind, Origin, Place, Value, keys, name_in};
use spirl_syntax::{SyntaxKind, SyntaxToken, TextRange, TextSize};

use super::Snapshot;
use super::locate::{PlacedOp, tokens_before};

/// Something that has a name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Named<'a> {
    /// The results of `%pair:2` share a name, and count as one here. `root` is that of the value's body.
    Value {
        value: Value<'a>,
        root: PlacedOp<'a>,
    },
    Block {
        block: Block<'a>,
        root: PlacedOp<'a>,
    },
    Symbol {
        definition: PlacedOp<'a>,
        table: PlacedOp<'a>,
    },
    Alias {
        definition: TextRange,
        part: TextRange,
    },
}

impl Snapshot {
    /// What the name at an offset refers to, and the range of that name.
    pub(crate) fn named_at(&self, offset: TextSize) -> Option<(Named<'_>, TextRange)> {
        let token = self.token_at(offset)?;
        let range = token.text_range();
        let path = self.ops_at(range.start());
        let innermost = *path.last()?;
        let root = PlacedOp { op: innermost.op.body.root(), ..innermost };
        let local = range.checked_sub(innermost.base)?;
        let named = match token.kind() {
            SyntaxKind::Value => Named::Value { value: value_at(innermost.op, local)?, root },
            SyntaxKind::Caret => Named::Block { block: block_at(innermost.op, local)?, root },
            SyntaxKind::Symbol => symbol_at(&token, &path, None)?,
            SyntaxKind::String if self.symbol_range(innermost) == Some(range) => {
                Named::Symbol { definition: innermost, table: *path.iter().nth_back(1)? }
            }
            SyntaxKind::Bang | SyntaxKind::Hash => alias_of(&token)?,
            _ => return None,
        };
        Some((named, if token.kind() == SyntaxKind::Value { without_number(token.text(), range) } else { range }))
    }

    /// The name where it is defined.
    pub(crate) fn definition_range(&self, named: Named<'_>) -> TextRange {
        match named {
            Named::Value { value, root } => value.range() + root.base,
            Named::Block { block, root } => block.range() + root.base,
            Named::Symbol { definition, .. } => {
                self.symbol_range(definition).unwrap_or(definition.range_of(Place::Name))
            }
            Named::Alias { definition, .. } => definition,
        }
    }

    /// The `@name` that an op defines, or in generic form the string of its `sym_name`.
    pub(crate) fn symbol_range(&self, definition: PlacedOp<'_>) -> Option<TextRange> {
        definition.op.symbol_name()?;
        let marked = definition.op.find_range(Place::attr(keys::SYM_NAME)).map(|range| range + definition.base);
        if let Some(marked) = marked {
            return self.token_before(marked.end()).map(|token| token.text_range());
        }
        let op = self.tree.root().covering_element(definition.range()).into_node()?;
        let header = op.descendants_with_tokens().take_while(|each| each.kind() != SyntaxKind::Region);
        let mut follows_key = false;
        let name = header.filter_map(|each| each.into_token()).find(|token| {
            follows_key |= token.text() == keys::SYM_NAME;
            token.kind() == SyntaxKind::Symbol || follows_key && token.kind() == SyntaxKind::String
        });
        name.map(|name| name.text_range())
    }

    /// Every use of a name, without its definition, in the order of the text.
    pub(crate) fn uses(&self, named: Named<'_>) -> Vec<TextRange> {
        let mut found = Vec::new();
        match named {
            Named::Value { value, root } => root.op.walk(&mut |op| {
                if op.uses().iter().any(|&used| op.body.value(used).range() == value.range()) {
                    let is_use = |place| used_value(op, place).is_some_and(|used| used.range() == value.range());
                    let ranges = op.marks().filter(|&(place, _)| is_use(place)).map(|(_, range)| range + root.base);
                    found.extend(ranges.map(|range| TextRange::at(range.start(), value.range().len())));
                }
            }),
            Named::Block { block, root } => {
                for op in block.region().op().children().filter(|op| op.successors().len() > 0) {
                    let edges = (0..).zip(op.successors()).filter(|(_, successor)| successor.block == block);
                    found.extend(edges.map(|(n, _)| op.range_of(Place::Successor(n)) + root.base));
                }
            }
            Named::Symbol { definition, table } => {
                let name = definition.op.symbol_name().map_or("", SmolStr::as_str);
                self.for_each_token(self.part_range(table.base), &mut |token| {
                    let may_match = || token.text[1..] == *name || token.text.ends_with('"');
                    let refers = |token: SyntaxToken| {
                        let path = self.ops_at(token.text_range().start());
                        name_in(&token).is_some_and(|written| written == name)
                            && symbol_at(&token, &path, Some(named)) == Some(named)
                    };
                    if token.kind == SyntaxKind::Symbol
                        && may_match()
                        && self.token_before(token.range.end()).is_some_and(refers)
                    {
                        found.push(token.range);
                    }
                });
            }
            Named::Alias { definition, part } => {
                let name = self.slice(definition);
                self.for_each_token(part, &mut |token| found.extend((token.text == name).then_some(token.range)));
            }
        }
        let definition = self.definition_range(named);
        found.retain(|&range| range != definition);
        found.sort_by_key(|range| range.start());
        found.dedup();
        found
    }

    fn part_range(&self, offset: TextSize) -> TextRange {
        self.part_at(offset).and_then(|part| Some(part.op.regions().next()?.range() + part.base)).unwrap_or_default()
    }
}

/// The `%x` of `%x#1`.
fn without_number(text: &str, range: TextRange) -> TextRange {
    TextRange::at(range.start(), TextSize::of(text.split('#').next().unwrap_or(text)))
}

fn used_value(op: Op<'_>, place: Place) -> Option<Value<'_>> {
    let Place::Operand(index) = place else { return None };
    op.uses().get(index as usize).map(|&value| op.body.value(value))
}

/// The value that is used or defined at `range`, in the text of `op`.
fn value_at(op: Op<'_>, range: TextRange) -> Option<Value<'_>> {
    let used = op.marks().filter(|&(_, each)| each == range).find_map(|(place, _)| used_value(op, place));
    let blocks = op.regions().flat_map(|region| [region.entry(), region.block_at(range.start())]).flatten();
    let mut defined = op.results().chain(blocks.flat_map(Block::arguments));
    let in_header = || op.body.values().find(|value| value.origin() == Origin::Header(op.id) && value.range() == range);
    let value = used.or_else(|| defined.find(|value| value.range() == range)).or_else(in_header)?;
    (value.origin() != Origin::Undefined).then_some(value)
}

fn block_at(op: Op<'_>, range: TextRange) -> Option<Block<'_>> {
    let used = (0..).zip(op.successors()).find(|(n, _)| op.find_range(Place::Successor(*n)) == Some(range));
    let is_labelled = |block: &Block<'_>| block.region().block_at(block.range().start()) == Some(*block);
    let defined =
        || op.regions().filter_map(|region| region.block_at(range.start())).find(|block| block.range() == range);
    used.map(|(_, successor)| successor.block).filter(is_labelled).or_else(defined)
}

/// The op directly in `table` that defines a symbol. An op with a row is trusted over an opaque one.
pub(crate) fn defined_in<'a>(table: PlacedOp<'a>, name: &str) -> Option<PlacedOp<'a>> {
    let candidates = table.op.children().filter(|op| op.symbol_name().is_some_and(|each| each == name));
    candidates.min_by_key(|op| op.kind() == OpKind::Opaque).map(|op| table.with(op))
}

/// The ops of `path` whose symbols its last op can see, innermost first.
pub(crate) fn tables<'a>(path: &[PlacedOp<'a>]) -> Vec<PlacedOp<'a>> {
    let outer = &path[..path.len().saturating_sub(1).max(1).min(path.len())];
    let module = outer.iter().rposition(|each| each.op.is(Traits::MODULE)).unwrap_or(0);
    outer[module..].iter().rev().filter(|each| spirl_verify::holds_symbols(each.op)).copied().collect()
}

/// Resolves `@name`, or the last name of `@outer::@name`. `likely` saves searching its table.
fn symbol_at<'a>(token: &SyntaxToken, path: &[PlacedOp<'a>], likely: Option<Named<'a>>) -> Option<Named<'a>> {
    let mut names = vec![name_in(token)?];
    let mut before = tokens_before(token);
    while let (Some(SyntaxKind::Colon), Some(SyntaxKind::Colon)) =
        (before.next().map(|t| t.kind()), before.next().map(|t| t.kind()))
    {
        names.push(name_in(&before.next()?)?);
    }
    let look_up = |table: PlacedOp<'a>, name: &str| match likely {
        Some(Named::Symbol { definition, table: its }) if its == table && definition.op.symbol_name()? == name => {
            likely
        }
        _ => defined_in(table, name).map(|definition| Named::Symbol { definition, table }),
    };
    let outermost = names.pop()?;
    let in_alias = || {
        token.parent_ancestors().find(|node| node.kind() == SyntaxKind::Alias)?;
        let mut found = modules_in(*path.first()?).into_iter().filter_map(|module| look_up(module, &outermost));
        found.next().filter(|_| found.next().is_none())
    };
    let first = tables(path).into_iter().find_map(|table| look_up(table, &outermost)).or_else(in_alias)?;
    names.iter().rev().try_fold(first, |outer, name| match outer {
        Named::Symbol { definition, .. } => look_up(definition, name),
        _ => None,
    })
}

/// The `spirv.module`s of a part. A symbol in an alias belongs to the one that defines it, if only one does.
fn modules_in(part: PlacedOp<'_>) -> Vec<PlacedOp<'_>> {
    let mut modules = Vec::new();
    let mut pending = vec![part];
    while let Some(holder) = pending.pop() {
        if holder.op.kind() == OpKind::Module {
            modules.push(holder);
        } else {
            pending.extend(holder.op.children().filter(|op| op.is(Traits::MODULE)).map(|op| holder.with(op)));
        }
    }
    modules
}

/// The names of the aliases that the part around a token defines.
pub(crate) fn aliases(token: &SyntaxToken) -> impl Iterator<Item = SyntaxToken> + use<> {
    let part = token.parent_ancestors().find(|node| node.kind() == SyntaxKind::Part);
    let definitions = part.into_iter().flat_map(|part| part.children()).filter(|node| node.kind() == SyntaxKind::Alias);
    definitions.filter_map(|alias| alias.children_with_tokens().find(|each| !each.kind().is_trivia())?.into_token())
}

fn alias_of<'a>(token: &SyntaxToken) -> Option<Named<'a>> {
    let definition = aliases(token).find(|name| name.text() == token.text())?;
    Some(Named::Alias { definition: definition.text_range(), part: definition.parent()?.parent()?.text_range() })
}
