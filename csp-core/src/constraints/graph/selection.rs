//! A graph whose parts are chosen by literals.

use std::sync::Arc;

use super::topology::{Graph, Link, Part};
use crate::constraints::known::Known;
use crate::kernel::{Conflict, Literal, Position, Reason, Store, Var};
use crate::terms::Sorting;

#[derive(Clone)]
pub(super) struct Selection {
    pub graph: Graph,
    /// By part. If the edges have none, they are always there to be used.
    pub literals: Arc<[Literal]>,
    /// Sorted.
    by_var: Arc<[(Var, Part)]>,
}

impl Selection {
    pub fn new(graph: Graph, literals: impl IntoIterator<Item = Literal>) -> Self {
        let literals: Arc<[_]> = literals.into_iter().collect();
        let mut by_var: Vec<_> = literals.iter().map(|literal| literal.var).zip(0..).collect();
        by_var.order();
        Self { graph, literals, by_var: by_var.into() }
    }

    /// What it holds besides the graph.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.literals) + size_of_val(&*self.by_var)
    }

    pub fn chooses_edges(&self) -> bool {
        self.literals.len() > self.graph.node_count()
    }

    pub fn parts(&self) -> std::ops::Range<Part> {
        0..self.literals.len() as Part
    }

    /// The parts that a reason is first of all about.
    pub fn subjects(&self, reason: &Reason) -> impl Iterator<Item = Part> + Clone + use<'_> {
        let subject = reason.subject();
        let first = self.by_var.partition_point(|it| Some(it.0) < subject);
        self.by_var[first..].iter().take_while(move |it| Some(it.0) == subject).map(|it| it.1)
    }

    #[inline]
    fn literal(&self, part: Part, is_chosen: bool) -> Literal {
        let literal = self.literals[part as usize];
        if is_chosen { literal } else { !literal }
    }

    #[inline]
    pub fn truth(&self, part: Part, known: &impl Known) -> Option<bool> {
        known.judge(*self.literals.get(part as usize)?)
    }

    #[inline]
    pub fn is_chosen(&self, part: Part, known: &impl Known) -> bool {
        self.truth(part, known) == Some(true)
    }

    #[inline]
    pub fn is_lost(&self, part: Part, known: &impl Known) -> bool {
        self.truth(part, known) == Some(false)
    }

    #[inline]
    pub fn is_passable(&self, link: Link, known: &impl Known) -> bool {
        !self.is_lost(link.to, known) && !self.is_lost(link.edge, known)
    }

    #[inline]
    pub fn age(&self, part: Part, is_chosen: bool, known: &impl Known) -> Position {
        known.age(self.literal(part, is_chosen))
    }

    #[inline]
    pub fn set(&self, part: Part, is_chosen: bool, store: &mut Store) -> Result<(), Conflict> {
        store.impose(self.literal(part, is_chosen))
    }

    pub fn cite(&self, parts: &[Part], are_chosen: bool, reason: &mut Reason) {
        parts.iter().for_each(|&part| reason.cite(self.literal(part, are_chosen)));
    }
}
