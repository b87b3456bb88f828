//! Which blocks every path must pass through to reach another.
//!
//! This is the Semi-NCA algorithm of Georgiadis and Tarjan, without recursion, as a chain of blocks may
//! be as long as the file.

use crate::{BlockId, Body, Region};

const NONE: u32 = u32::MAX;

/// The dominator trees of all of a body's regions.
pub struct Dominance {
    /// For each block, the preorder numbers of its subtree. Empty if the block is unreachable.
    subtrees: Vec<std::ops::Range<u32>>,
}

/// A reachable block, at its position in a depth-first walk.
#[derive(Clone, Copy)]
struct Node {
    block: BlockId,
    /// The parent in the walk, and later the immediate dominator.
    above: u32,
    ancestor: u32,
    semi: u32,
    /// The least `semi` on the compressed path to `ancestor`.
    least: u32,
    last_edge: u32,
    size: u32,
    next_number: u32,
}

#[derive(Default)]
struct Scratch {
    nodes: Vec<Node>,
    position: Vec<u32>,
    /// The source of each edge, and the edge to the same block before it.
    edges: Vec<(u32, u32)>,
    to_visit: Vec<(BlockId, u32)>,
    path: Vec<u32>,
}

impl Dominance {
    pub fn of(body: &Body) -> Dominance {
        let mut dominance = Dominance { subtrees: vec![0..0; body.block_bound()] };
        let mut scratch = Scratch { position: vec![NONE; body.block_bound()], ..Scratch::default() };
        for region in body.regions.indices() {
            scratch.walk(body.region(region));
            scratch.find_dominators();
            dominance.number(&mut scratch.nodes);
        }
        dominance
    }

    /// Whether a path leads to the block from the entry of its region.
    pub fn is_reachable(&self, block: BlockId) -> bool {
        !self.subtrees[block.index()].is_empty()
    }

    /// For blocks of one region. Each dominates itself, and all dominate one that is unreachable.
    pub fn dominates(&self, first: BlockId, second: BlockId) -> bool {
        !self.is_reachable(second) || self.subtrees[first.index()].contains(&self.subtrees[second.index()].start)
    }

    /// A reachable block's place in an order of its region in which dominators come first.
    pub fn preorder(&self, block: BlockId) -> Option<u32> {
        self.is_reachable(block).then(|| self.subtrees[block.index()].start)
    }

    fn number(&mut self, nodes: &mut [Node]) {
        for n in (1..nodes.len()).rev() {
            nodes[nodes[n].above as usize].size += nodes[n].size;
        }
        for n in 0..nodes.len() {
            let Node { block, above, size, .. } = nodes[n];
            let start = nodes.get_mut(above as usize).map_or(0, |dominator| {
                dominator.next_number += size;
                dominator.next_number - size
            });
            nodes[n].next_number = start + 1;
            self.subtrees[block.index()] = start..start + size;
        }
    }
}

impl Scratch {
    fn walk(&mut self, region: Region<'_>) {
        self.nodes.clear();
        self.edges.clear();
        self.to_visit.extend(region.entry().map(|entry| (entry.id, NONE)));
        while let Some((block, from)) = self.to_visit.pop() {
            if self.position[block.index()] == NONE {
                let n = self.nodes.len() as u32;
                self.position[block.index()] = n;
                let (above, ancestor) = (from, from);
                self.nodes.push(Node {
                    block,
                    above,
                    ancestor,
                    semi: n,
                    least: n,
                    last_edge: NONE,
                    size: 1,
                    next_number: 0,
                });
                let successors = region.body.block(block).successors().filter(|each| each.region() == region);
                self.to_visit.extend(successors.map(|successor| (successor.id, n)));
            }
            if from != NONE {
                let node = &mut self.nodes[self.position[block.index()] as usize];
                self.edges.push((from, std::mem::replace(&mut node.last_edge, self.edges.len() as u32)));
            }
        }
    }

    fn find_dominators(&mut self) {
        for n in (1..self.nodes.len()).rev() {
            let mut edge = self.nodes[n].last_edge;
            while let Some(&(from, earlier)) = self.edges.get(edge as usize) {
                let semi = self.least_semi(from, n as u32);
                self.nodes[n].semi = self.nodes[n].semi.min(semi);
                edge = earlier;
            }
            self.nodes[n].least = self.nodes[n].semi;
        }
        for n in 1..self.nodes.len() {
            while self.nodes[n].above > self.nodes[n].semi {
                self.nodes[n].above = self.nodes[self.nodes[n].above as usize].above;
            }
        }
    }

    /// The least semidominator on the path up from `from` through the nodes after `current`.
    fn least_semi(&mut self, from: u32, current: u32) -> u32 {
        if from <= current {
            return from;
        }
        let mut top = from;
        while self.nodes[top as usize].ancestor > current {
            self.path.push(top);
            top = self.nodes[top as usize].ancestor;
        }
        while let Some(below) = self.path.pop() {
            let Node { ancestor, least, .. } = self.nodes[top as usize];
            let node = &mut self.nodes[below as usize];
            (node.ancestor, node.least) = (ancestor, node.least.min(least));
            top = below;
        }
        self.nodes[from as usize].least
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Whether `target` can be reached from the entry without passing through `removed`.
    fn reaches(edges: &[Vec<usize>], removed: Option<usize>, target: usize) -> bool {
        let (mut seen, mut to_visit) = (vec![false; edges.len()], vec![0]);
        while let Some(block) = to_visit.pop() {
            if Some(block) != removed && !std::mem::replace(&mut seen[block], true) {
                to_visit.extend(&edges[block]);
            }
        }
        seen[target]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn agrees_with_the_definition(edges in prop::collection::vec(prop::collection::vec(1..12usize, 1..4), 12)) {
            let block = |(n, targets): (usize, &Vec<usize>)| {
                let targets: Vec<_> = targets.iter().map(|target| format!("^b{target}")).collect();
                format!("^b{n}:\n\"a.branch\"()[{}] : () -> ()\n", targets.join(", "))
            };
            let text = format!("a.op {{\n{}}}", edges.iter().enumerate().map(block).collect::<String>());
            let file = crate::File::read(&spirl_syntax::Tree::parse(&text), None);
            let body = &file.parts[0].body;
            let blocks: Vec<_> = body.root().children().flat_map(|op| op.regions()).flat_map(Region::blocks).collect();
            prop_assert_eq!(blocks.len(), 12);
            let dominance = Dominance::of(body);
            for (a, first) in blocks.iter().enumerate() {
                prop_assert_eq!(dominance.is_reachable(first.id), reaches(&edges, None, a));
                for (b, second) in blocks.iter().enumerate() {
                    prop_assert_eq!(dominance.dominates(first.id, second.id), !reaches(&edges, Some(a), b));
                }
            }
        }
    }
}
