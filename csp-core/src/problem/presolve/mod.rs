//! From a model to a problem, by one pipeline of passes. None takes more than about linear time,
//! so compiling needs no time limit; propagation to a fixpoint is left to the engines.

mod aliases;
mod bounds;
mod chains;
mod cliques;
mod complements;
mod differences;
mod distances;
pub(crate) mod elimination;
mod functional;
mod helpers;
mod locals;
mod lower;
mod normalise;
mod objective;
mod occurrences;
mod pairs;
mod permutations;
mod rewrite;
mod tabulate;
#[cfg(test)]
mod tests;

use self::bounds::Narrowing;
pub(crate) use self::helpers::Owner;
use self::lower::Lowering;
use self::normalise::{Claims, Fault, Normaliser};
use self::tabulate::Tabulator;
use super::graph::{Graph, Origins, Statement, Sum};
use crate::model::Words;
use crate::terms::{Call, Expr, Relation, Walk};
use crate::{Constraint, ConstraintId, Domain, Error, IntVar, Model, Problem};

/// Explaining reads all that lies below each part, so it gives up on an expression that is deeper.
const MAX_EXPLAINED_DEPTH: usize = 256;
/// It also gives each constraint its own copy of a shared part: so many in all, and for each part.
const BASE_COPIES: usize = 1 << 14;
const COPIES_PER_PART: usize = 16;

/// A pass that changes only the speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Lets constraints share their equal parts.
    Share,
    /// Narrows the model's variables, and makes views of them.
    Narrow,
    /// Does away with variables that no question is about.
    Eliminate,
    Distances,
    Occurrences,
    Tabulate,
    Complements,
    /// Makes one lookup of a nested function of one small variable.
    Lookups,
    Cliques,
    Permutations,
    Differences,
}

impl Pass {
    pub const ALL: [Self; 11] = [
        Self::Share,
        Self::Narrow,
        Self::Eliminate,
        Self::Distances,
        Self::Occurrences,
        Self::Tabulate,
        Self::Complements,
        Self::Lookups,
        Self::Cliques,
        Self::Permutations,
        Self::Differences,
    ];
}

impl Model {
    /// Checks and simplifies the model, giving a problem that can be solved any number of times.
    ///
    /// # Errors
    ///
    /// If arithmetic could overflow, a variable comes from another model, or a constraint's
    /// arguments do not fit together.
    pub fn compile(&self) -> Result<Problem, Error> {
        self.compile_with(&Pass::ALL, None)
    }

    /// Compiles for questions that are all projected on some of `kept`, and name no other variable.
    /// In a solution the others have values that mean nothing. It is no part of the API.
    #[doc(hidden)]
    pub fn compile_keeping(
        &self,
        kept: impl IntoIterator<Item = IntVar>,
    ) -> Result<Problem, Error> {
        let mut is_kept = vec![false; self.domains().len()];
        kept.into_iter().for_each(|var| is_kept[var.index()] = true);
        self.compile_with(&Pass::ALL, Some(&is_kept[..]).filter(|it| it.contains(&false)))
    }

    /// Compiles constraints that are known to be valid, each by itself. The variable `i` becomes
    /// `Var(i + 1)`. It serves only to explain, and so takes it that no operand goes beyond the
    /// range of a variable.
    pub(crate) fn compile_as_written(&self) -> Option<Problem> {
        self.is_explainable().then_some(())?;
        let problem = self.compile_with(&[Pass::Tabulate], None).ok()?;
        Some(Problem { implied: Vec::new().into(), ..problem })
    }

    fn is_explainable(&self) -> bool {
        let all = Walk::of(self.constraints().iter().flat_map(|it| &it.operands));
        let mut depths = Vec::<usize>::with_capacity(all.calls.len());
        for call in &all.calls {
            let depth = |inner: &Call| depths[all.place(inner)] + 1;
            depths.push(call.operands.iter().flat_map(Expr::calls).map(depth).max().unwrap_or(0));
        }
        let mut copies = self.constraints().iter().map(|it| Walk::of(&it.operands).calls.len());
        let most = BASE_COPIES + COPIES_PER_PART * all.calls.len();
        depths.iter().all(|&depth| depth <= MAX_EXPLAINED_DEPTH)
            && copies.try_fold(most, usize::checked_sub).is_some()
    }

    pub(crate) fn compile_with(
        &self,
        passes: &[Pass],
        is_kept: Option<&[bool]>,
    ) -> Result<Problem, Error> {
        if let Some(misuse) = self.misuse() {
            return Err(misuse.clone());
        }
        let fits = |it: &Domain| {
            it.is_empty() || (it.min() >= Some(Domain::MIN) && it.max() <= Some(Domain::MAX))
        };
        if let Some(var) = self.vars().find(|var| !fits(&self.domains()[var.index()])) {
            return Err(Error::DomainTooWide { variable: self.variable_name(var) });
        }
        let runs = |pass| passes.contains(&pass);
        let constraints = Vec::from_iter(self.constraint_ids().zip(self.constraints()));
        let (mut graph, mut claims) = self.graph(&constraints, runs(Pass::Share))?;

        if runs(Pass::Occurrences) {
            // It may fix Booleans, so it comes before the narrowing.
            occurrences::one_hot::restate(&graph, &mut claims.statements);
        }
        let (mut deductions, var_count) = (Vec::new(), graph.var_count());
        if runs(Pass::Narrow) {
            let may_narrow = &|slot: super::graph::Slot| slot.index() < var_count;
            let (domains, deductions) = (&mut graph.domains, &mut deductions);
            let mut narrowing = Narrowing { domains, deductions, may_narrow };
            claims.statements.retain(|statement| !narrowing.fold(statement));
        }

        restate(&mut graph, &mut claims.statements, passes, is_kept);

        let mut flat = helpers::flatten(&mut graph, claims, &[], &|_| false, runs(Pass::Lookups));
        let mut narrowing = Narrowing {
            domains: &mut flat.domains,
            deductions: &mut deductions,
            may_narrow: &|slot| runs(Pass::Narrow) || !graph.is_var(slot),
        };
        flat.statements.retain(|it| it.1.is_some() || !narrowing.fold(&it.0));
        narrowing.infer(&flat.statements, &graph);
        narrowing.follow_chains(&flat.statements);
        let overflow = |statement: &Statement| self.blame(Fault::Overflow, statement.origins[0]);
        let merged = if runs(Pass::Narrow) {
            flat.overflowing().map(overflow).map_or(Ok(()), Err)?;
            aliases::merge(&mut flat, &mut deductions)
        } else {
            flat.clip().map(overflow).map_or(Ok(()), Err)?;
            aliases::keep_apart(&mut flat)
        };

        let lowering = Lowering { views: &merged.views, domains: &merged.domains };
        let mut constraints = Vec::with_capacity(flat.statements.len());
        for (statement, _) in flat.statements {
            lowering.add(&statement, &mut constraints).ok_or_else(|| overflow(&statement))?;
        }
        let (views, helpers) = merged.views.split_at(var_count);
        let mut problem = Problem {
            model: self.share(),
            graph,
            views: views.iter().copied().flatten().collect(),
            helpers: helpers.iter().zip(flat.owners).map(|(view, owner)| view.zip(owner)).collect(),
            domains: merged.domains,
            hidden: merged.hidden,
            constraints,
            implied: Default::default(),
            deductions,
            aliases: merged.aliases,
            size: 0,
            cache: Default::default(),
            thresholds: Default::default(),
        };
        if runs(Pass::Cliques) {
            cliques::restate(&mut problem);
        }
        if runs(Pass::Tabulate) && runs(Pass::Share) {
            pairs::merge(&mut problem);
        }
        if runs(Pass::Permutations) {
            permutations::settle(&mut problem);
        }
        if runs(Pass::Differences) {
            differences::add(&mut problem);
        }
        Ok(problem.measured())
    }

    /// An overflow is best seen in what the constraint says, if that can be told.
    fn blame(&self, fault: Fault, id: ConstraintId) -> Error {
        let constraint = &self.constraints()[id.index()];
        let inner = Walk::of(&constraint.operands).calls.into_iter().flat_map(|it| &it.operands);
        let is_readable = matches!(fault, Fault::Overflow)
            && constraint.scope().all(|var| self.owns(var))
            && !constraint.operands.iter().chain(inner).any(|it| it.overflowed);
        let name =
            if is_readable { Words::new(self).constraint(id) } else { self.constraint_name(id) };
        fault.in_constraint(name)
    }

    /// The constraints with a variable for each node, and the domains of all the variables.
    pub(super) fn flat(&self) -> Option<(Vec<Statement>, Vec<Domain>)> {
        let constraints = Vec::from_iter(self.constraint_ids().zip(self.constraints()));
        let (mut graph, claims) = self.graph(&constraints, true).ok()?;
        let flat = helpers::flatten(&mut graph, claims, &[], &|_| false, true);
        Some((flat.statements.into_iter().map(|it| it.0).collect(), flat.domains))
    }

    fn graph(
        &self,
        constraints: &[(ConstraintId, &Constraint)],
        shares: bool,
    ) -> Result<(Graph, Claims), Error> {
        let (mut graph, mut all) = (Graph::new(self.domains().to_vec()), Claims::default());
        // The engines rely on domains that are not empty, so a failing statement stands in.
        if graph.domains.iter().any(Domain::is_empty) {
            graph.domains.iter_mut().filter(|it| it.is_empty()).for_each(|it| *it = [0].into());
            all.statements.push(Statement::compare(
                Sum::constant(1),
                Relation::Equal,
                Origins::new(),
            ));
        }
        let owns = |var| self.owns(var);
        for group in constraints.chunks(if shares { usize::MAX } else { 1 }) {
            let operands = group.iter().map(|it| &it.1.operands[..]);
            let mut normaliser = Normaliser::new(&mut graph, &owns, operands, all);
            for &(id, constraint) in group {
                let entered = normaliser.constraint(id, constraint);
                entered.map_err(|fault| self.blame(fault, id))?;
            }
            all = normaliser.claims;
            if !shares {
                graph.stop_sharing();
            }
        }
        Ok((graph, all))
    }
}

/// The passes that put better statements in the place of others, while the rules are still whole.
fn restate(
    graph: &mut Graph,
    statements: &mut Vec<Statement>,
    passes: &[Pass],
    is_kept: Option<&[bool]>,
) {
    let is_kept = is_kept.filter(|_| passes.contains(&Pass::Eliminate));
    let mut tabulator = Tabulator::new(statements);
    if let Some(is_kept) = is_kept {
        functional::substitute(graph, statements, is_kept, &mut tabulator);
        locals::eliminate(graph, statements, is_kept, &mut tabulator);
    }
    if passes.contains(&Pass::Distances) {
        distances::restate(graph, statements, &mut tabulator);
    }
    if passes.contains(&Pass::Occurrences)
        && occurrences::recognise(graph, statements, is_kept)
        && let Some(is_kept) = is_kept
    {
        // Booleans that spelled out a permutation may be needed no more.
        locals::eliminate(graph, statements, is_kept, &mut tabulator);
        locals::retire_unused(graph, statements, is_kept);
    }
    if passes.contains(&Pass::Tabulate) {
        tabulator.run(graph, statements, passes.contains(&Pass::Share));
    }
    if passes.contains(&Pass::Complements) {
        complements::add(graph, statements);
    }
}
