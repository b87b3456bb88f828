//! Searches of any graph, be it of calls, of branches or of data. None recurses, as a path may be as long as the file.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The nodes that `roots` reach, each before those that it leads to. `edges` gives a node's targets with
/// a label each, and `close_cycle` is told of every edge that goes against the order.
pub fn reverse_postorder<Node: Copy + Eq + Hash, Label, Edges: Iterator<Item = (Node, Label)>>(
    roots: impl IntoIterator<Item = Node>,
    edges: impl Fn(Node) -> Edges,
    mut close_cycle: impl FnMut(Node, Label),
) -> Vec<Node> {
    let mut order = Vec::new();
    let mut stack = Vec::new();
    let mut is_open = FxHashMap::default();
    for root in roots {
        if *is_open.entry(root).or_insert(true) {
            stack.push((root, edges(root)));
        }
        while let Some((node, rest)) = stack.last_mut() {
            let node = *node;
            match rest.next().map(|(target, label)| (is_open.get(&target).copied(), target, label)) {
                Some((Some(true), _, label)) => close_cycle(node, label),
                Some((Some(false), ..)) => {}
                Some((None, target, _)) => {
                    is_open.insert(target, true);
                    stack.push((target, edges(target)));
                }
                None => {
                    is_open.insert(node, false);
                    order.push(node);
                    stack.pop();
                }
            }
        }
    }
    order.reverse();
    order
}

/// Carries the facts of `seeds` along `edges`, and joins those that meet. The cost is linear if `join` can change
/// a fact only a few times.
pub fn spread<Node: Clone + Eq + Hash, Fact: Copy + Eq>(
    edges: impl IntoIterator<Item = (Node, Node)>,
    seeds: Vec<(Node, Fact)>,
    join: fn(Fact, Fact) -> Fact,
) -> FxHashMap<Node, Fact> {
    let mut successors: FxHashMap<Node, SmallVec<[Node; 1]>> = FxHashMap::default();
    for (from, to) in edges {
        successors.entry(from).or_default().push(to);
    }
    let mut facts = FxHashMap::default();
    let mut pending = seeds;
    while let Some((node, fact)) = pending.pop() {
        let old = facts.get(&node).copied();
        let new = old.map_or(fact, |old| join(old, fact));
        if old != Some(new) {
            pending.extend(successors.get(&node).into_iter().flatten().map(|next| (next.clone(), new)));
            facts.insert(node, new);
        }
    }
    facts
}
