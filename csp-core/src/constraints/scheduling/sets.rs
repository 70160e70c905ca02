//! Runs the rules about sets of tasks, in both directions of time.

use super::Usage;
use super::edge_finding::{check_total, find_edges};
use super::precedences::{follow_predecessors, rule_out_last};
use super::tree::{Load, Loads, Tree};
use super::windows::Windows;
use crate::kernel::{Filter, Propagated, Rest, Store, View};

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
}
