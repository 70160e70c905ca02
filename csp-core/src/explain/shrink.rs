//! From a model with no solution to a small set of its constraints with none.

use std::collections::{BTreeSet, HashMap};

use super::blame::Blame;
use super::chain::{Replayer, Supposition};
use super::effort::{Effort, Patience};
use super::{Chain, Deduction, Member, MinimalConflict};
use crate::model::Words;
use crate::{ConstraintId, Error, IntVar, Solution, Status, ValueChoice, VariableChoice};

/// The nodes allowed for each test in the first round. Tests that need more wait for the next,
/// so that one hard test does not hold up the easy ones.
const FIRST_BUDGET: u64 = 2_000;
const BUDGET_GROWTH: u64 = 8;
/// Blame slows a search severalfold, so longer ones go without.
const BLAMED_BUDGET: u64 = FIRST_BUDGET * BUDGET_GROWTH;
/// For a conflict up to this size, each member is left out in turn to look for a smaller one.
const MOST_RIVALS: usize = 24;

/// Indices into `Shrinker::groups`.
pub(super) type Groups = BTreeSet<usize>;

pub(super) enum Verdict {
    Solvable(Solution),
    /// These groups are enough to leave no solution.
    Refuted(Groups),
    Unknown,
}

pub(super) struct Shrinker<'a> {
    words: Words<'a>,
    background: Vec<ConstraintId>,
    /// The constraints of each name, in order of posting.
    groups: Vec<Vec<ConstraintId>>,
    /// By constraint, unless it is in the background.
    group_of: Vec<Option<usize>>,
    supposition: Option<Supposition>,
    patience: Patience<'a>,
}

impl<'a> Shrinker<'a> {
    pub fn new(words: Words<'a>, granted: &[ConstraintId], patience: Patience<'a>) -> Self {
        let mut group_of = vec![Some(0); words.model.constraints().len()];
        let is_new =
            |id: &ConstraintId| group_of.get_mut(id.index()).and_then(Option::take).is_some();
        let background = granted.iter().copied().filter(is_new).collect();
        let (mut groups, mut by_name) = (Vec::new(), HashMap::new());
        for (id, group) in words.model.constraint_ids().zip(&mut group_of) {
            let Some(group) = group else { continue };
            *group = *by_name.entry(words.model.constraint_name(id)).or_insert(groups.len());
            groups.resize(groups.len().max(*group + 1), Vec::new());
            groups[*group].push(id);
        }
        Self { words, background, groups, group_of, supposition: None, patience }
    }

    pub fn supposing(self, id: ConstraintId, var: IntVar, value: i64) -> Self {
        Self { supposition: Some(Supposition { id, var, value }), ..self }
    }

    /// Solves the whole model. If propagation refutes it, the groups are few and it refutes them.
    pub fn refute(&self) -> Result<Verdict, Error> {
        let all: Groups = (0..self.groups.len()).collect();
        for effort in Effort::PROPAGATIONS {
            if let Verdict::Refuted(groups) = self.test(&all, effort)? {
                return Ok(Verdict::Refuted(self.smallest(&all, groups, effort)));
            }
        }
        match self.test(&all, Effort::Search(BLAMED_BUDGET))? {
            Verdict::Unknown => self.test(&all, Effort::Search(u64::MAX)),
            verdict => Ok(verdict),
        }
    }

    /// Shrinks refuted groups until each is needed, or patience ends.
    pub fn minimal_conflict(&self, mut groups: Groups) -> MinimalConflict {
        let mut settled = HashMap::new();
        let mut budget = FIRST_BUDGET;
        while groups.iter().any(|it| !settled.contains_key(it)) && !self.patience.is_spent() {
            groups = self.shrink(groups, Effort::Search(budget), &mut settled);
            budget = budget.saturating_mul(BUDGET_GROWTH);
        }
        MinimalConflict {
            members: groups.iter().map(|&group| self.member(group)).collect(),
            is_minimal: groups.iter().all(|group| settled.get(group) == Some(&true)),
            chain: self.chain(&groups),
        }
    }

    /// The simplest way in which propagation refutes the groups, if it does.
    pub fn chain(&self, groups: &Groups) -> Option<Chain> {
        let Self { words, supposition, patience, .. } = *self;
        let chains = Effort::PROPAGATIONS.into_iter().filter_map(|effort| {
            let problem = effort.compile(words.model, &self.constraints(groups)).ok()?;
            let mut blame = Blame::default();
            patience.solver(&problem).observe(&mut blame).propagate();
            Replayer { words, supposition, patience, effort }.chain(blame.inferences())
        });
        // A step that rests on several constraints at once is much the hardest to follow.
        let toil = |step: &Deduction| step.constraints.len().pow(2);
        chains.min_by_key(|chain| chain.deductions.iter().map(toil).sum::<usize>())
    }

    fn member(&self, group: usize) -> Member {
        let constraints = self.groups[group].clone();
        Member {
            name: self.words.constraint(constraints[0]),
            statement: (constraints.len() == 1).then(|| self.words.statement(constraints[0])),
            vars: self.words.model.scope_of(&constraints),
            constraints,
        }
    }

    /// The first failure that propagation meets need not be the simplest. Any other conflict lacks
    /// some member of this one, so it looks for one without each member in turn.
    fn smallest(&self, all: &Groups, first: Groups, effort: Effort) -> Groups {
        let shrink = |groups| self.shrink(groups, effort, &mut HashMap::new());
        let mut best = shrink(first);
        let mut tried = Groups::new();
        while (2..=MOST_RIVALS).contains(&best.len())
            && !self.patience.is_spent()
            && let Some(&member) = best.difference(&tried).next()
        {
            tried.insert(member);
            if let Ok(Verdict::Refuted(rival)) = self.test(&(all - &[member].into()), effort) {
                best = std::cmp::min_by_key(best, shrink(rival), Groups::len);
            }
        }
        best
    }

    /// Drops blocks of groups, halving the block size down to one, while the rest stay refuted.
    ///
    /// `settled` notes the groups that need no more tests: `true` for one that is needed, and `false`
    /// for one that cannot be judged, since without it the arithmetic could overflow.
    fn shrink(
        &self,
        mut groups: Groups,
        effort: Effort,
        settled: &mut HashMap<usize, bool>,
    ) -> Groups {
        let mut block_size = groups.len();
        loop {
            block_size = (block_size / 2).max(1);
            let open: Vec<_> =
                groups.iter().copied().filter(|it| !settled.contains_key(it)).collect();
            for block in open.chunks(block_size) {
                if self.patience.is_spent() {
                    return groups;
                }
                let rest = &groups - &block.iter().copied().collect();
                if rest.len() == groups.len() {
                    continue;
                }
                match (self.test(&rest, effort), block) {
                    (Ok(Verdict::Refuted(fewer)), _) => groups = fewer,
                    (Ok(Verdict::Solvable(_)), &[only]) => drop(settled.insert(only, true)),
                    (Err(_), &[only]) => drop(settled.insert(only, false)),
                    _ => {}
                }
            }
            if block_size == 1 {
                return groups;
            }
        }
    }

    fn constraints(&self, groups: &Groups) -> Vec<ConstraintId> {
        let chosen = groups.iter().flat_map(|&group| &self.groups[group]);
        self.background.iter().chain(chosen).copied().collect()
    }

    fn test(&self, groups: &Groups, effort: Effort) -> Result<Verdict, Error> {
        let kept = self.constraints(groups);
        let problem = effort.compile(self.words.model, &kept)?;
        let nodes = if let Effort::Search(nodes) = effort { nodes } else { 0 };
        let mut blame = (nodes <= BLAMED_BUDGET).then(Blame::default);
        // Branching on a variable that nothing constrains would only repeat the refutation.
        let constrained = self.words.model.scope_of(&kept);
        let outcome = (self.patience.solver(&problem).observe(&mut blame).node_limit(nodes))
            .branch(constrained, VariableChoice::DomWDeg, ValueChoice::Auto)?
            .first();
        Ok(match (outcome.value, outcome.status) {
            (Some(solution), _) => Verdict::Solvable(solution),
            (None, Status::Complete) => {
                Verdict::Refuted(match blame.as_ref().and_then(Blame::constraints) {
                    Some(blamed) => blamed.filter_map(|id| self.group_of[id.index()]).collect(),
                    None => groups.clone(),
                })
            }
            (None, _) => Verdict::Unknown,
        })
    }
}
