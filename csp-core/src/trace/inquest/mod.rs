//! Propagates some constraints as they were written, and follows the reasons back from the failure.
//!
//! A search cannot say this itself. Its constraints are presolved, and its reasons leave out what
//! holds at the root, such as a puzzle's clues.

mod proof;
mod prove;

pub(crate) use self::proof::Inference;
use self::proof::Proof;
use super::aliases::Aliases;
use super::source::Source;
use crate::constraints::{Form, Rule};
use crate::kernel::{Cause, Literal, Network, NoHook, Var};
use crate::model::Excerpt;
use crate::problem::graph::allowed_by;
use crate::terms::{Meter, Terms};
use crate::{Consistency, ConstraintId, Domain, IntVar, Model, Problem};

/// It gives up after this many changes, and so many more for each operand. Bounds are then most
/// likely creeping round a loop, in more steps than anybody would read.
const MOST_CHANGES: u64 = 1 << 14;
const CHANGES_PER_OPERAND: u64 = 16;
/// A global constraint with more operands than this is not made any stronger.
const MOST_STRENGTHENED: usize = 256;

/// How much an inquest may deduce.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// What each constraint does alone.
    Written,
    /// Also what presolve derives from several.
    Derived,
    /// The same, with each global constraint at its strongest.
    Thorough,
}

pub(crate) struct Inquest {
    /// The excerpt and then what is derived from it, with nothing merged. Its variable `i` is `Var(i + 1)`.
    problem: Problem,
    originals: Vec<IntVar>,
    /// By constraint of the excerpt: those of the whole model that it stands for.
    origins: Vec<Vec<ConstraintId>>,
    network: Network,
    most_changes: u64,
    /// What the first propagation came to: a fixpoint, a failure, or neither.
    is_viable: Option<bool>,
}

impl Inquest {
    /// Propagates the constraints from the declared domains, none of which may be empty.
    pub fn new(model: &Model, ids: &[ConstraintId], reach: Reach, meter: Meter) -> Option<Self> {
        let Excerpt { model: mut excerpt, originals } = model.excerpt(ids);
        let mut origins: Vec<_> = ids.iter().map(|&id| vec![id]).collect();
        let mut guards = vec![Vec::new(); ids.len()];
        if let Some(Ok(presolved)) = (reach != Reach::Written).then(|| excerpt.compile()) {
            for (source, fixed) in derivations(&presolved) {
                origins.push(source.constraints.iter().map(|id| ids[id.index()]).collect());
                guards.push(fixed);
                excerpt.post(source.restated?);
            }
        }
        let problem = excerpt.compile_as_written()?;

        let mut installer = problem.installer(meter);
        for compiled in &problem.constraints {
            let id = compiled.origins[0];
            let is_strengthened = reach == Reach::Thorough
                && matches!(compiled.form, Form::AllDifferent(_) | Form::Global(..))
                && compiled.form.arity() <= MOST_STRENGTHENED;
            installer.consistency =
                if is_strengthened { Consistency::Domain } else { compiled.consistency };
            (installer.constraint, installer.guards) = (id.0, guards[id.index()].clone());
            compiled.form.install(&mut installer);
        }
        let mut network = Network::new(installer);
        network.store.start_log();
        // Without a level, propagators would take what they deduce for granted.
        network.push_level();
        let most_changes = MOST_CHANGES + CHANGES_PER_OPERAND * problem.size;
        let mut inquest =
            Self { problem, originals, origins, network, most_changes, is_viable: None };
        inquest.apply_tests();
        inquest.is_viable = inquest.propagate();
        Some(inquest)
    }

    /// Has the tests of one variable act before all else, as a reader expects of clues.
    fn apply_tests(&mut self) {
        let (model, store) = (&self.problem.model, &mut self.network.store);
        for (id, constraint) in (0..).zip(model.constraints()) {
            if let (Rule::Holds(test), [expr]) = (&constraint.rule, &constraint.operands[..])
                && self.origins[id as usize].len() == 1
                && let Some(sum) = Terms::of(expr)
                && let Some(var) = sum.only()
                && let Some(allowed) = allowed_by(&sum, test, &model.domains()[var.index()])
                && store.meets(inner(var).into(), &allowed)
            {
                store.log.cause = Some(Cause::Clause(id));
                store.intersect(inner(var).into(), &allowed).expect("a value that is allowed");
            }
        }
    }

    /// Tells whether a solution is still possible, unless it gives up.
    fn propagate(&mut self) -> Option<bool> {
        self.network.wake_watchers();
        while u64::from(self.network.store.log.len()) < self.most_changes {
            match self.network.run_next(&mut NoHook) {
                Ok(true) => {}
                Ok(false) => return Some(true),
                Err(_) => return self.network.store.meter.stopped().is_none().then_some(false),
            }
        }
        None
    }

    /// How the constraints fail within the declared domains, if they do.
    pub fn refutation(mut self) -> Option<Proof> {
        (self.is_viable == Some(false)).then(|| self.prove())
    }

    /// Why they fail within these domains of the whole model, if that can be found.
    pub fn clash(&mut self, domains: &[Domain], meter: Meter) -> Option<Clash> {
        if !self.is_viable? {
            return Some(Clash::Within(Vec::new()));
        }
        let pairs = || (1..).map(Var).zip(&self.originals);
        let store = &self.network.store;
        if let Some((own, &var)) =
            pairs().find(|it| !store.meets(it.0.into(), &domains[it.1.index()]))
        {
            return Some(Clash::Needs(var, store.domain(own)));
        }
        self.network.push_level();
        let store = &mut self.network.store;
        (store.meter, store.log.cause) = (meter, Some(Cause::Choice));
        for (own, var) in pairs() {
            store.intersect(own.into(), &domains[var.index()]).expect("a value in common");
        }
        let proof = (self.propagate() == Some(false)).then(|| self.prove());
        self.network.abandon();
        self.network.pop_level();
        // A bound may have jumped over values that the constraints had ruled out by themselves.
        let widen = |(var, left): (IntVar, Domain)| {
            (var, Domain::from_ranges(left.ranges().chain(domains[var.index()].ranges())))
        };
        proof.map(|proof| Clash::Within(proof.supposed.into_iter().map(widen).collect()))
    }
}

/// What keeps some constraints from holding.
pub(crate) enum Clash {
    /// Whatever the others are, this variable would need one of these values.
    Needs(IntVar, Domain),
    /// They cannot hold while these variables lie within these values.
    Within(Vec<(IntVar, Domain)>),
}

fn inner(var: IntVar) -> Var {
    Var(var.index + 1)
}

/// The rules that presolve has made of several constraints, each with the values that it put in.
fn derivations(problem: &Problem) -> Vec<(Source, Vec<Literal>)> {
    let aliases = Aliases::new(problem);
    let sources =
        (0..problem.all_constraints().count()).map(|id| Source::new(problem, &aliases, id));
    let with_values = |source: Source| {
        let value = |var: IntVar| {
            let view = problem.views[var.index()];
            (view.var == Var::ZERO).then(|| Literal::equal(inner(var), view.offset))
        };
        let fixed =
            problem.model.scope_of(&source.constraints).into_iter().filter_map(value).collect();
        (source, fixed)
    };
    sources.filter(|source| source.restated.is_some()).map(with_values).collect()
}
