//! The one graph search that calls and branches both need.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The nodes that `roots` reach, each before those that it leads to. `edges` gives a node's targets with
/// a label each, and `close_cycle` is told of every edge that goes against the order.
pub(super) fn reverse_postorder<Node: Copy + Eq + Hash, Label, Edges: Iterator<Item = (Node, Label)>>(
    roots: impl IntoIterator<Item = Node>,
    edges: impl Fn(Node) -> Edges,
    mut close_cycle: impl FnMut(Node, Label),
) -> Vec<Node> {
    let (mut order, mut stack, mut is_open) = (Vec::new(), Vec::new(), FxHashMap::default());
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
