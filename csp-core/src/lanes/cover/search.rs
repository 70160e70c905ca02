//! Depth-first search that covers next the item with the fewest options left.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::instance::Cover;
use super::matrix::{self, BLOCK_BITS, Block, Choice, Matrix};
use crate::kernel::Decision;
use crate::lanes::plan::Plan;
use crate::lanes::resumable::LaneSearch;
use crate::method::Found;
use crate::terms::{Meter, Stopped};
use crate::{Problem, Statistics};

/// Deep in the tree few options are left. Once they fit in sets this many times shorter, a matrix
/// of just those repays its making.
const SHRINKAGE: usize = 3;

#[derive(Default)]
struct Node {
    /// The place in `Tree::matrices` of the one that its sets refer to.
    matrix: usize,
    options: Vec<Block>,
    /// The required items that are not covered yet.
    items: Vec<u32>,
    /// The options of the chosen item that have not been tried.
    untried: Vec<u32>,
    /// The option being tried.
    current: u32,
}

#[derive(Default)]
struct Tree {
    /// The first `depth` are the branch, and the others keep their memory.
    nodes: Vec<Node>,
    depth: usize,
    matrices: Vec<Arc<Matrix>>,
    statistics: Statistics,
}

pub(in crate::lanes) struct CoverSearch {
    plan: Plan,
    tree: Tree,
    meter: Meter,
    /// The values where no option is chosen, and those of the latest solution.
    unchosen: Vec<i64>,
    values: Vec<i64>,
}

fn cover(plan: &Plan) -> &Cover {
    plan.program.cover.as_ref().expect("a program that is a cover")
}

/// The variable of an option, and its value if the option is chosen or not.
fn assignment(plan: &Plan, option: &Choice, is_chosen: bool) -> (usize, i64) {
    let row = &plan.program.rows[option.row as usize];
    let var = row.var.expect("a cover's rows are variables");
    (var.index(), row.base + i64::from(option.place ^ u32::from(!is_chosen)))
}

impl CoverSearch {
    pub fn new(plan: Plan, meter: Meter) -> Self {
        let mut unchosen = plan.program.constants.clone();
        for (var, value) in cover(&plan).options.iter().map(|it| assignment(&plan, it, false)) {
            unchosen[var] = value;
        }
        let matrices = vec![Arc::clone(&cover(&plan).matrix)];
        let tree = Tree { nodes: vec![Node::default()], matrices, ..Tree::default() };
        Self { plan, tree, meter, values: unchosen.clone(), unchosen }
    }
}

impl Tree {
    /// Moves to the next solution, and tells whether it got there before the end or `until`.
    #[inline(always)]
    fn run(&mut self, cover: &Cover, meter: &mut Meter, until: u64) -> Result<bool, Stopped> {
        while self.depth > 0 {
            let node = &self.nodes[self.depth - 1];
            if node.untried.is_empty() {
                self.depth -= 1;
                continue;
            }
            let blocks = node.options.len();
            meter.visit(1)?;
            meter.spend(node.items.len() * blocks / 2)?;
            self.statistics.nodes += 1;
            self.statistics.propagations += node.items.len() as u64;
            // Most nodes have sets of one or two blocks, for which the loops are unrolled.
            let left = match blocks {
                1 => self.descend(cover, 1),
                2 => self.descend(cover, 2),
                _ => self.descend(cover, blocks),
            };
            match left {
                None => self.statistics.failures += 1,
                Some(0) => return Ok(true),
                Some(_) => self.enter(cover),
            }
            if meter.spent() >= until {
                break;
            }
        }
        Ok(false)
    }

    /// Makes the child of the deepest node in which its next option is chosen. Gives how many
    /// items are left, unless one has no option.
    #[inline(always)]
    fn descend(&mut self, cover: &Cover, blocks: usize) -> Option<usize> {
        if self.nodes.len() == self.depth {
            self.nodes.push(Node::default());
        }
        let [node, child] = &mut self.nodes[self.depth - 1..=self.depth] else { unreachable!() };
        let (matrix, bit) = (&*self.matrices[node.matrix], node.untried.pop()? as usize);
        (node.current, child.matrix) = (matrix.options[bit], node.matrix);
        child.options.resize(blocks, Block::default());
        let options = &mut child.options[..blocks];
        options.copy_from_slice(&node.options[..blocks]);
        for &item in &cover.options[node.current as usize].items {
            matrix::remove_all(options, matrix.column(item, blocks));
        }

        child.items.resize(node.items.len(), 0);
        let (items, mut left, mut best) = (&mut child.items[..], 0, u64::MAX);
        for &item in &node.items {
            let column = matrix.column(item, blocks);
            let count = matrix::count_common(options, column);
            // An item that has just been covered has no options either.
            if count | u32::from(matrix::contains(column, bit)) == 0 {
                return None;
            }
            items[left] = item;
            best = best.min(u64::from(count.wrapping_sub(1)) << 32 | left as u64);
            left += usize::from(count != 0);
        }
        if left > 0 {
            items.swap(0, best as u32 as usize);
        }
        child.items.truncate(left);
        Some(left)
    }

    /// Puts the next node on the branch, to try the options of its first item.
    #[inline(always)]
    fn enter(&mut self, cover: &Cover) {
        let node = &mut self.nodes[self.depth];
        if node.options.len() >= SHRINKAGE {
            let left = matrix::count_common(&node.options, &node.options) as usize;
            if left.div_ceil(BLOCK_BITS) * SHRINKAGE <= node.options.len() {
                shrink(node, &mut self.matrices, cover);
            }
        }
        let column = self.matrices[node.matrix].column(node.items[0], node.options.len());
        node.untried.clear();
        matrix::for_common(&node.options, column, |bit| node.untried.push(bit as u32));
        self.depth += 1;
    }
}

/// Gives a node a matrix of only its own options.
fn shrink(node: &mut Node, matrices: &mut Vec<Arc<Matrix>>, cover: &Cover) {
    matrices.resize_with(matrices.len().max(node.matrix + 2), Arc::default);
    let [old, new] = &mut matrices[node.matrix..=node.matrix + 1] else { unreachable!() };
    node.untried.clear();
    matrix::for_common(&node.options, &node.options, |bit| node.untried.push(old.options[bit]));
    Arc::make_mut(new).fill(&cover.options, old.items, node.untried.iter().copied());
    node.options.truncate(new.blocks);
    for (word, bits) in node.options.as_flattened_mut().iter_mut().enumerate() {
        *bits = !u64::MAX.unbounded_shl(new.options.len().saturating_sub(64 * word) as u32);
    }
    node.matrix += 1;
}

impl LaneSearch for CoverSearch {
    fn start(&mut self, assumptions: &[Decision]) {
        self.tree.depth = 0;
        let (cover, root) = (cover(&self.plan), self.plan.root.clone());
        let masks = root.and_then(|root| self.plan.program.narrowed(root, assumptions));
        let Some(masks) = masks else { return };
        let (node, blocks) = (&mut self.tree.nodes[0], cover.matrix.blocks);
        (node.matrix, node.options) = (0, vec![Block::default(); blocks]);
        let mut demanded = Vec::new();
        for (bit, option) in cover.options.iter().enumerate() {
            let mask = masks[option.row as usize];
            node.options.as_flattened_mut()[bit / 64] |= (mask >> option.place & 1) << (bit % 64);
            demanded.extend((mask == 1 << option.place).then_some((bit, option)));
        }
        // An option is sure to be chosen once it is the only one left for its items.
        for (bit, option) in demanded {
            if !matrix::contains(&node.options, bit) {
                return;
            }
            for &item in &option.items {
                matrix::remove_all(&mut node.options, cover.matrix.column(item, blocks));
            }
            node.options.as_flattened_mut()[bit / 64] |= 1 << (bit % 64);
        }
        node.items = (0..cover.required as u32).collect();
        let count =
            |&item: &u32| matrix::count_common(&node.options, cover.matrix.column(item, blocks));
        let scarcest = node.items.iter().copied().min_by_key(count).unwrap_or(0);
        node.items.swap(0, scarcest as usize);
        self.tree.enter(cover);
    }

    fn advance(&mut self, _: &Problem, counts: bool, until: u64) -> Result<Found, Stopped> {
        let Self { plan, tree, meter, unchosen, values } = self;
        let cover = cover(plan);
        if !dispatch!(plan.level, _simd => tree.run(cover, meter, until))? {
            return Ok(if tree.depth > 0 { Found::Paused } else { Found::Nothing });
        }
        if counts {
            return Ok(Found::Count(1));
        }
        values.copy_from_slice(unchosen);
        for node in &tree.nodes[..tree.depth] {
            let (var, value) = assignment(plan, &cover.options[node.current as usize], true);
            values[var] = value;
        }
        Ok(Found::Solution)
    }

    fn has_gathered(&self) -> bool {
        false
    }

    fn statistics(&self) -> Statistics {
        self.tree.statistics
    }

    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }

    fn values(&self) -> &[i64] {
        &self.values
    }

    fn is_partial(&self) -> bool {
        false
    }

    fn spent_tuning(&self) -> u64 {
        0
    }

    fn forecast(&self) -> Option<f64> {
        None
    }

    fn plan(&self) -> &Plan {
        &self.plan
    }
}
