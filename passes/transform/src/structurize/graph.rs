//! A function's reachable blocks, their loops, and which block or loop each must follow.

use std::ops::Index;

use rustc_hash::FxHashMap;
use spirl_ir::{BlockId, Dominance, OpId, OpKind, Region};

use crate::context::fail;
use crate::pass::Attempt;

/// Each loop takes two levels of nesting, and text and binaries allow about a thousand.
const MOST_LOOP_DEPTH: usize = 256;

/// A block's position in reverse postorder, in which only the edges that close loops lead backward.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(pub(super) usize);

impl Node {
    pub(super) const ENTRY: Node = Node(0);
}

pub(super) struct Graph {
    vertices: Vec<Vertex>,
    pub(super) returns: Vec<OpId>,
}

pub(super) struct Vertex {
    pub(super) block: BlockId,
    pub(super) ending: OpId,
    /// One for each edge. A block with no successor leads to the [exit](Graph::exit).
    pub(super) targets: Vec<Node>,
    /// How many edges come from earlier nodes, and how many close the loop that this one heads.
    pub(super) ways_in: usize,
    pub(super) ways_back: usize,
    /// Its immediate dominator, unless it comes after a loop.
    pub(super) follows: Option<Node>,
    /// The nodes that follow this one, in order.
    pub(super) children: Vec<Node>,
    /// The nodes that come after the loop that this one heads, in order.
    pub(super) after_loop: Vec<Node>,
}

impl Vertex {
    pub(super) fn has_one_way_in(&self) -> bool {
        self.ways_in + self.ways_back == 1
    }
}

impl Index<Node> for Graph {
    type Output = Vertex;

    fn index(&self, node: Node) -> &Vertex {
        &self.vertices[node.0]
    }
}

impl Graph {
    pub(super) fn of(region: Region<'_>, dominance: &Dominance) -> Attempt<Graph> {
        let body = region.body;
        let blocks = region.reverse_postorder();
        let nodes: FxHashMap<BlockId, Node> = blocks.iter().copied().zip((0..).map(Node)).collect();
        let mut graph = Graph { vertices: Vec::new(), returns: Vec::new() };
        for &block in &blocks {
            let ending = body.block(block).last_op().expect("a verified block has a terminator");
            let mut targets: Vec<Node> = ending.successors().map(|edge| nodes[&edge.block.id]).collect();
            match ending.kind() {
                OpKind::Branch | OpKind::BranchConditional | OpKind::Switch | OpKind::Unreachable => {}
                OpKind::Return | OpKind::ReturnValue | OpKind::FuncReturn | OpKind::GpuReturn | OpKind::ScfYield => {
                    graph.returns.push(ending.id);
                }
                _ => return fail(ending, format!("branches cannot be given structure around `{}`", ending.name())),
            }
            targets.extend(targets.is_empty().then_some(Node(blocks.len())));
            let (ways_in, ways_back, follows, children, after_loop) = Default::default();
            let ending = ending.id;
            graph.vertices.push(Vertex { block, ending, targets, ways_in, ways_back, follows, children, after_loop });
        }
        let sources = graph.count_edges(region, dominance)?;
        let headers = graph.enclosing_headers(&sources);
        graph.attach(region, &headers, &graph.immediate_dominators(dominance))?;
        Ok(graph)
    }

    /// Where returns lead. It has no vertex.
    pub(super) fn exit(&self) -> Node {
        Node(self.vertices.len())
    }

    /// Gives the sources of each node's edges, or refuses a loop that can be entered past its header.
    fn count_edges(&mut self, region: Region<'_>, dominance: &Dominance) -> Attempt<Vec<Vec<Node>>> {
        let mut sources = vec![Vec::new(); self.vertices.len()];
        for (n, vertex) in self.vertices.iter().enumerate() {
            for &target in vertex.targets.iter().filter(|&&target| target != self.exit()) {
                if target.0 <= n && !dominance.dominates(self[target].block, vertex.block) {
                    let name = region.body.block(self[target].block).name();
                    let message = format!(
                        "this branch closes a loop that can be entered both at `^{name}` and elsewhere, and a loop \
                         of SPIR-V has one way in"
                    );
                    return fail(region.body.op(vertex.ending), message);
                }
                sources[target.0].push(Node(n));
            }
        }
        for (n, (vertex, sources)) in self.vertices.iter_mut().zip(&sources).enumerate() {
            vertex.ways_in = sources.iter().filter(|source| source.0 < n).count();
            vertex.ways_back = sources.len() - vertex.ways_in;
        }
        Ok(sources)
    }

    /// For each node, the header of the innermost loop around it, other than a loop that it heads itself.
    fn enclosing_headers(&self, sources: &[Vec<Node>]) -> Vec<Option<Node>> {
        let mut headers = vec![None; sources.len()];
        // Inner loops are found first, and from then on each stands for all its nodes.
        let mut outermost: Vec<usize> = (0..sources.len()).collect();
        for header in (0..sources.len()).rev() {
            let mut pending: Vec<Node> = sources[header].iter().copied().filter(|source| source.0 >= header).collect();
            while let Some(Node(mut member)) = pending.pop() {
                while outermost[member] != member {
                    outermost[member] = outermost[outermost[member]];
                    member = outermost[member];
                }
                if member != header {
                    (headers[member], outermost[member]) = (Some(Node(header)), header);
                    pending.extend(&sources[member]);
                }
            }
        }
        headers
    }

    fn immediate_dominators(&self, dominance: &Dominance) -> Vec<Node> {
        let mut in_preorder: Vec<Node> = (0..self.vertices.len()).map(Node).collect();
        in_preorder.sort_by_key(|&node| dominance.preorder(self[node].block));
        let mut dominators = vec![Node::ENTRY; self.vertices.len()];
        let mut path = Vec::<Node>::new();
        for node in in_preorder {
            while path.pop_if(|above| !dominance.dominates(self[*above].block, self[node].block)).is_some() {}
            dominators[node.0] = path.last().copied().unwrap_or(Node::ENTRY);
            path.push(node);
        }
        dominators
    }

    /// Puts each node after its immediate dominator, or after the outermost loop that holds that but not the node.
    fn attach(&mut self, region: Region<'_>, headers: &[Option<Node>], dominators: &[Node]) -> Attempt {
        let mut depths = vec![0; headers.len()];
        for node in (1..headers.len()).map(Node) {
            let (home, dominator) = (headers[node.0], dominators[node.0]);
            depths[node.0] = home.map_or(0, |header| depths[header.0] + 1);
            if depths[node.0] > MOST_LOOP_DEPTH {
                let message = format!("loops are nested more than {MOST_LOOP_DEPTH} deep here");
                return fail(region.body.op(self[node].ending), message);
            }
            let innermost = if self[dominator].ways_back > 0 { Some(dominator) } else { headers[dominator.0] };
            let around = std::iter::successors(innermost, |header| headers[header.0]);
            match around.take_while(|&header| Some(header) != home).last() {
                Some(left) => self.vertices[left.0].after_loop.push(node),
                None => {
                    self.vertices[node.0].follows = Some(dominator);
                    self.vertices[dominator.0].children.push(node);
                }
            }
        }
        Ok(())
    }
}
