//! Runs the rules about sets of tasks, in both directions of time.

use super::arguments::Scene;
use super::edge_finding::{check_total, find_edges};
use super::precedences::{follow_predecessors, rule_out_last};
use super::tree::{Load, Loads, Tree};
use super::usage::Usage;
use super::windows::Windows;
use crate::kernel::{Filter, Propagated, Reason, Rest, Store, View};

pub(super) struct SetReasoning {
    tasks: Box<[Usage]>,
    capacity: View,
    windows: Windows,
    edge_tree: Tree<Loads>,
    /// Only for tasks of which no two can overlap.
    precedence_tree: Option<Tree<Load>>,
}

impl SetReasoning {
    pub fn cumulative(tasks: &[Usage], capacity: View) -> Self {
        let (windows, edge_tree) = Default::default();
        Self { tasks: tasks.into(), capacity, windows, edge_tree, precedence_tree: None }
    }

    /// Every demand must be 1.
    pub fn disjunctive(tasks: &[Usage]) -> Self {
        Self {
            precedence_tree: Some(Tree::default()),
            ..Self::cumulative(tasks, View::constant(1))
        }
    }

    pub fn len(&self) -> usize {
        self.tasks.len()
    }

    /// The most that it will hold. Its lists and trees double as they grow.
    pub fn bytes(&self) -> usize {
        let per_task = Windows::BYTES_PER_TASK
            + Tree::<Loads>::BYTES_PER_LEAF
            + self.precedence_tree.as_ref().map_or(0, |_| Tree::<Load>::BYTES_PER_LEAF);
        size_of_val(&self.tasks[..]) + per_task * self.len().next_power_of_two()
    }

    pub fn operands(&self) -> Vec<View> {
        let tasks =
            self.tasks.iter().flat_map(|it| [it.start, it.duration, it.demand, it.presence]);
        tasks.chain([self.capacity]).collect()
    }
}

impl Filter for SetReasoning {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self { tasks, windows, edge_tree, precedence_tree, .. } = self;
        let capacity = store.max(self.capacity).into();
        windows.read(tasks, store)?;
        if windows.tasks.is_empty() {
            let is_decided = |task: &Usage| store.is_fixed(task.start);
            return Ok(if tasks.iter().all(is_decided) { Rest::Entailed } else { Rest::Fixpoint });
        }
        check_total(windows, capacity)?;
        if precedence_tree.is_some() {
            windows.sort_by_cores(store)?;
        }
        for _ in 0..2 {
            find_edges(windows, capacity, edge_tree, store)?;
            if let Some(tree) = precedence_tree {
                follow_predecessors(windows, tree, store)?;
                rule_out_last(windows, tree, store)?;
            }
            windows.mirror();
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        // A failure is explained right after its run.
        let suspect = reason.subject().or(self.windows.moved.get());
        Scene::refute(&self.tasks, self.capacity, suspect, reason)
    }
}
