//! The names of values and blocks in the edited text.
//!
//! A value keeps its name unless that would now mean another value. A new value that stands in for the one
//! that it was made from takes over that name, which spares its users an edit.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};
use spirl_ir::print::suggested_name;
use spirl_ir::{Body, Fragment, Op, OpKind, OpaqueForm, Origin, Region, Value, ValueId};

use super::region::needs_label;

/// Names as uses spell them, without `%` or `^`, by index. One of several results is `pair#1`.
#[derive(Default)]
pub(super) struct NewNames {
    pub(super) values: Vec<SmolStr>,
    pub(super) blocks: Vec<SmolStr>,
}

/// The values that one name defines: several only for `%pair:2`.
type Group<'a> = smallvec::SmallVec<[Value<'a>; 1]>;

impl NewNames {
    fn blank(body: &Body) -> NewNames {
        let blanks = |count| vec![SmolStr::default(); count];
        NewNames { values: blanks(body.value_bound()), blocks: blanks(body.block_bound()) }
    }

    pub(super) fn as_written(body: &Body) -> NewNames {
        let mut names = NewNames::blank(body);
        for group in groups(body).iter() {
            names.set(group, group[0].name());
        }
        for block in body.live_blocks() {
            names.blocks[block.index()] = body.block(block).name().into();
        }
        names
    }

    /// The names for `new`, which is what became of `old`.
    pub(super) fn chosen(old: Option<&Body>, written: &NewNames, new: &Body) -> NewNames {
        let mut scopes = NameClashes { old_bound: written.values.len(), ..NameClashes::default() };
        scopes.op(new.root(), 0);
        let keeps_name = |group: &Group<'_>| {
            group.iter().all(|it| it.id.index() < scopes.old_bound && !scopes.clashing.contains(&it.id))
        };
        let (kept, mut unnamed): (Vec<_>, Vec<_>) = groups(new).into_iter().partition(keeps_name);

        let mut names = NewNames::blank(new);
        let mut pool = Pool::default();
        for group in &kept {
            pool.taken.insert(group[0].name().into());
            names.set(group, group[0].name());
        }
        let bequests = old.map(|old| bequests(old, new)).unwrap_or_default();
        unnamed.retain(|group| {
            let name = bequests.get(&group[0].id).filter(|&&name| pool.taken.insert(name.into()));
            name.inspect(|name| names.set(group, name)).is_none()
        });
        for group in &unnamed {
            let hint = Some(group[0].name()).filter(|name| !name.is_empty()).map(SmolStr::from);
            names
                .set(group, &pool.fresh(&hint.or_else(|| suggested_name(group[0].defining_op()?)).unwrap_or_default()));
        }
        names.choose_labels(old, new);
        names
    }

    fn choose_labels(&mut self, old: Option<&Body>, new: &Body) {
        let mut pool = Pool::default();
        let mut unnamed = Vec::new();
        for block in new.live_blocks().into_iter().map(|block| new.block(block)) {
            let earlier = old.filter(|old| block.id.index() < old.block_bound()).map(|old| old.block(block.id));
            if earlier.is_some_and(|earlier| earlier.region().id == block.region().id) && !block.name().is_empty() {
                pool.taken.insert(block.name().into());
                self.blocks[block.id.index()] = block.name().into();
            } else if block.region().entry() != Some(block) || needs_label(block) {
                unnamed.push(block);
            }
        }
        for block in unnamed {
            self.blocks[block.id.index()] = pool.fresh(if block.name().is_empty() { "bb0" } else { block.name() });
        }
    }

    fn set(&mut self, group: &[Value<'_>], name: &str) {
        for (position, value) in group.iter().enumerate() {
            let is_numbered = group.len() > 1 && !name.is_empty();
            self.values[value.id.index()] =
                if is_numbered { format_smolstr!("{name}#{position}") } else { name.into() };
        }
    }

    /// `%a, %pair:2 = `, or nothing for an op whose results have no names.
    pub(super) fn definition(&self, op: Op<'_>) -> String {
        let stems: Vec<&str> = op.results().filter_map(|it| self.values[it.id.index()].split('#').next()).collect();
        let defined = stems.chunk_by(PartialEq::eq).filter(|run| !run[0].is_empty()).map(|run| match run {
            [name] => format!("%{name}"),
            _ => format!("%{}:{}", run[0], run.len()),
        });
        let defined = defined.collect::<Vec<_>>().join(", ");
        if defined.is_empty() { defined } else { defined + " = " }
    }
}

fn result_groups(op: Op<'_>) -> Vec<Group<'_>> {
    op.results().collect::<Group<'_>>().chunk_by(|a, b| a.name() == b.name()).map(Group::from).collect()
}

/// The values that an op of another dialect names for its regions.
fn header_values(op: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    let fragments = match op.opaque().map(|opaque| &opaque.form) {
        Some(OpaqueForm::Custom { fragments, .. }) => &fragments[..],
        _ => &[],
    };
    fragments.iter().filter_map(|each| if let Fragment::Defined(id) = each { Some(op.body.value(*id)) } else { None })
}

fn groups(body: &Body) -> Vec<Group<'_>> {
    let mut groups = Vec::new();
    body.root().walk(&mut |op| {
        groups.append(&mut result_groups(op));
        let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments());
        groups.extend(header_values(op).chain(arguments).map(|value| Group::from([value])));
    });
    groups
}

/// For each new value that took the place of the result of the op that it was made from, that result's name.
fn bequests<'a>(old: &'a Body, new: &Body) -> FxHashMap<ValueId, &'a str> {
    let mut bequests = FxHashMap::default();
    new.root().walk(&mut |op| {
        let earlier = if op.id.index() < old.op_bound() { old.op(op.id).uses() } else { &[] };
        for (&before, &after) in earlier.iter().zip(op.uses()).filter(|(_, after)| after.index() >= old.value_bound()) {
            let before = old.value(before);
            let after = new.value(after);
            let cause = after.defining_op().map(Op::range);
            if before.defining_op().is_some_and(|source| Some(source.range()) == cause && source.results().len() == 1) {
                bequests.entry(after.id).or_insert(before.name());
            }
        }
    });
    bequests
}

/// Finds the old values whose names a reader of the new text would refuse, or take for others.
#[derive(Default)]
struct NameClashes<'a> {
    old_bound: usize,
    /// Each with the number of foreign ops around it. Those may hide the names outside them.
    visible: FxHashMap<&'a str, (Value<'a>, usize)>,
    /// What to restore when a region ends.
    hidden: Vec<(&'a str, Option<(Value<'a>, usize)>)>,
    clashing: FxHashSet<ValueId>,
}

impl<'a> NameClashes<'a> {
    fn op(&mut self, op: Op<'a>, depth: usize) {
        for used in op
            .uses()
            .iter()
            .filter(|used| used.index() < self.old_bound)
            .map(|&used| op.body.value(used))
            .collect::<Group<'_>>()
        {
            match self.visible.get(used.name()) {
                _ if used.name().is_empty() => _ = self.clashing.insert(used.id),
                Some(&(other, _)) if !is_same_definition(used, other) => _ = self.clashing.insert(used.id),
                Some(_) => {}
                None => self.define(used, depth),
            }
        }
        let inner_depth = depth + usize::from(op.kind() == OpKind::Opaque);
        self.scoped(|this| {
            for value in header_values(op) {
                this.define(value, inner_depth);
            }
            for region in op.regions() {
                this.scoped(|this| {
                    for block in region.blocks() {
                        for argument in block.arguments() {
                            this.define(argument, inner_depth);
                        }
                        for child in block.ops() {
                            this.op(child, inner_depth);
                        }
                    }
                });
            }
        });
        for result in op.results() {
            self.define(result, depth);
        }
    }

    fn scoped(&mut self, work: impl FnOnce(&mut Self)) {
        let outside = self.hidden.len();
        work(self);
        for (name, earlier) in self.hidden.drain(outside..).rev() {
            _ = match earlier {
                Some(earlier) => self.visible.insert(name, earlier),
                None => self.visible.remove(name),
            };
        }
    }

    fn define(&mut self, value: Value<'a>, depth: usize) {
        let is_rival = |&(other, other_depth): &(Value<'_>, usize)| {
            other_depth == depth && !is_same_definition(value, other) && !matches!(other.origin(), Origin::Header(_))
        };
        if value.id.index() >= self.old_bound || value.name().is_empty() {
            return;
        }
        if self.visible.get(value.name()).is_some_and(is_rival) {
            self.clashing.insert(value.id);
        } else {
            self.hidden.push((value.name(), self.visible.insert(value.name(), (value, depth))));
        }
    }
}

/// The results of `%pair:2` share the range of their name.
fn is_same_definition(a: Value<'_>, b: Value<'_>) -> bool {
    a.range() == b.range()
}

#[derive(Default)]
struct Pool {
    taken: FxHashSet<SmolStr>,
    /// For each stem, the next number to try.
    next: FxHashMap<String, usize>,
}

impl Pool {
    /// An unused name that is as like `hint` as may be: `sum`, then `sum_1`; `bb1`, then `bb2`; `0`, then `1`.
    fn fresh(&mut self, hint: &str) -> SmolStr {
        let mut word = hint.replace(|c: char| !c.is_ascii_alphanumeric() && !"$._-".contains(c), "_");
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let (stem, first) = match letters {
            "" | "bb" | "arg" => (letters.to_owned(), usize::from(letters == "bb")),
            _ if letters.starts_with(|c: char| c.is_ascii_digit()) => return self.fresh(&format!("_{word}")),
            _ => (format!("{}_", letters.strip_suffix('_').unwrap_or(&word)), 1),
        };
        while word.is_empty() || !self.taken.insert(word.as_str().into()) {
            let next = self.next.entry(stem.clone()).or_insert(first);
            word = format!("{stem}{next}");
            *next += 1;
        }
        word.into()
    }
}
