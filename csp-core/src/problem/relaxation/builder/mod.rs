//! From the constraints of a problem to rows.

mod links;

use super::rows::{MAX_NUMBER, Objective, Rows, Terms};
use crate::Problem;
use crate::constraints::{Affine, Column, Reach, Relaxer};
use crate::kernel::{Literal, Sense, Var, View};
use crate::problem::Costs;
use crate::terms::{self, Domain, Map, Relation};

/// A variable with at most so many values may get a column for each.
const MAX_VALUES: u64 = 512;

/// What a search knows to hold in every solution that it has yet to find.
pub(crate) trait Knowledge {
    fn bounds(&self, var: Var) -> (i64, i64);

    /// See [`Relaxer::bounds_if`].
    fn bounds_if(&mut self, boolean: View, var: Var) -> Option<(i64, i64)>;
}

struct Builder<'a> {
    problem: &'a Problem,
    knowledge: &'a mut dyn Knowledge,
    rows: Rows,
    /// The one that is being relaxed.
    constraint: usize,
    /// How many more terms the global constraints may add.
    room: usize,
    extras: u32,
    /// Each test that a row may name, as `x = v` or `x ≥ v`, with the first constraint to do so. A
    /// Boolean of the problem that says the same stands in for it.
    tests: Map<Literal, (Option<View>, usize)>,
    choices: Vec<Choice>,
}

/// See [`Relaxer::choice`].
struct Choice {
    view: View,
    cases: Vec<(Column, i64)>,
    constraint: usize,
}

impl Rows {
    /// About the most memory that they take, and a solver beside them.
    pub fn bytes(problem: &Problem, room: usize) -> usize {
        256 * (problem.size as usize + room)
    }

    /// Global constraints are relaxed for as long as they add no more than `room` terms in all. There
    /// are no rows if the objective has numbers that are too great.
    pub fn of(
        problem: &Problem,
        objective: Option<View>,
        knowledge: &mut dyn Knowledge,
        room: usize,
    ) -> Option<Self> {
        let costs = objective.map(|view| (view, problem.costs(view, &|var| knowledge.bounds(var))));
        let (rows, constraint, extras, tests, choices) = Default::default();
        let mut builder =
            Builder { problem, knowledge, rows, constraint, room, extras, tests, choices };
        // The costs say all that the objective's own equation does.
        let skipped = costs.as_ref().and_then(|it| it.1.definitions.first().copied());
        let mut left = Vec::new();
        for (place, constraint) in problem.constraints.iter().enumerate() {
            builder.constraint = place;
            let is_alias = constraint.form.as_test().is_some_and(|it| builder.alias(it.0, it.1));
            left.extend(
                (!is_alias && !constraint.is_implied && Some(place) != skipped).then_some(place),
            );
        }
        for place in left {
            builder.constraint = place;
            problem.constraints[place].form.relax(&mut builder);
        }
        builder.link_tests();
        if let Some((view, costs)) = costs {
            let is_needed = builder.rows.columns.contains_key(&Column::Var(view.var));
            if let Some(place) = skipped.filter(|_| is_needed) {
                builder.constraint = place;
                problem.constraints[place].form.relax(&mut builder);
            }
            builder.rows.objective = Some(builder.objective(view, costs)?);
        }
        Some(builder.rows)
    }
}

impl Builder<'_> {
    fn objective(&mut self, view: View, costs: Costs) -> Option<Objective> {
        let terms = costs.terms.iter().map(|&(weight, var)| (weight.into(), Column::Var(var)));
        let (terms, constant) = self.placed(&Affine { terms: terms.collect(), constant: 0 })?;
        let bounds = self.knowledge.bounds(view.var);
        let column = self.rows.columns.insert_full(Column::Var(view.var), bounds).0 as u32;
        Some(Objective {
            terms,
            constant: constant + costs.constant,
            own: (if view.negated { -1 } else { 1 }, column),
            offset: view.offset,
            definitions: costs.definitions,
        })
    }

    fn domain(&self, var: Var) -> Domain {
        let (min, max) = self.knowledge.bounds(var);
        self.problem.domains[var.index()].intersection(&(min..=max).into())
    }

    /// The literal as one that is kept in `tests`, and whether it is the opposite of that. The error
    /// is what it comes to if it needs no column.
    fn upright(&self, literal: Literal) -> Result<(Literal, bool), Affine> {
        let is_opposite = matches!(literal.sense, Sense::AtMost | Sense::Different);
        let test @ Literal { var, sense, value } = if is_opposite { !literal } else { literal };
        let (min, max) = self.knowledge.bounds(var);
        let [low, high] = [min, max].map(|end| i64::from(literal.allows(end)));
        if max.abs_diff(min) <= 1 {
            let slope = i128::from(high - low);
            return Err(Affine::number(i128::from(low) - slope * i128::from(min))
                .plus(slope, View::from(var)));
        }
        let is_open = match sense {
            Sense::Equal => {
                (min..=max).contains(&value) && self.problem.domains[var.index()].contains(value)
            }
            _ => low != high,
        };
        if is_open { Ok((test, is_opposite)) } else { Err(Affine::number(low)) }
    }

    /// Lets a Boolean stand for a literal, and tells whether it now does.
    fn alias(&mut self, boolean: View, literal: Literal) -> bool {
        let Ok((test, is_opposite)) = self.upright(literal) else { return false };
        let opposite = View { offset: 1 - boolean.offset, ..boolean.negative() };
        let is_new = !self.tests.contains_key(&test);
        if is_new {
            self.rows.aliases.insert(Column::Var(boolean.var), self.constraint);
            self.tests.insert(
                test,
                (Some(if is_opposite { opposite } else { boolean }), self.constraint),
            );
        }
        is_new
    }

    fn column_bounds(&self, column: Column) -> (i64, i64) {
        if let Column::Var(var) = column { self.knowledge.bounds(var) } else { (0, 1) }
    }

    /// The sum over open columns, each once. There is none if a number in it is too great.
    fn reduced(&mut self, sum: &Affine) -> Option<Affine> {
        let is_modest = |number: i128| number.unsigned_abs() <= MAX_NUMBER as u128;
        let mut plain = Affine::number(i64::try_from(sum.constant).ok()?);
        for &(factor, column) in &sum.terms {
            is_modest(factor).then_some(())?;
            let Column::Test(literal) = column else {
                plain.terms.push((factor, column));
                continue;
            };
            match self.upright(literal) {
                Err(known) => plain.add(factor, &known),
                Ok((test, is_opposite)) => {
                    let alias = self.tests.entry(test).or_insert((None, self.constraint)).0;
                    plain.constant += factor * i128::from(is_opposite);
                    let factor = if is_opposite { -factor } else { factor };
                    match alias {
                        Some(boolean) => plain.add(factor, &boolean.into()),
                        None => plain.terms.push((factor, Column::Test(test))),
                    }
                }
            }
        }
        let mut open = Affine::number(plain.constant);
        for (factor, column) in terms::Terms::new(plain.terms.into(), 0).terms {
            let (min, max) = self.column_bounds(column);
            if min == max {
                open.constant += factor * i128::from(min);
            } else {
                [factor, min.into(), max.into()].into_iter().all(is_modest).then_some(())?;
                open.terms.push((factor, column));
            }
        }
        Some(open)
    }

    /// The same over the places of the columns, which are given one if they had none.
    fn placed(&mut self, sum: &Affine) -> Option<(Terms, i128)> {
        let Affine { terms, constant } = self.reduced(sum)?;
        let terms = terms.into_iter().map(|(factor, column)| {
            let bounds = self.column_bounds(column);
            (factor as i64, self.rows.columns.insert_full(column, bounds).0 as u32)
        });
        Some((terms.collect(), constant))
    }

    fn push(&mut self, sum: &Affine, is_equation: bool) -> Option<()> {
        let (terms, constant) = self.placed(sum)?;
        let row = self.rows.row(terms, -constant, is_equation, self.constraint)?;
        self.rows.rows.push(row);
        Some(())
    }
}

impl Relaxer for Builder<'_> {
    fn bounds(&self, view: View) -> (i64, i64) {
        view.outer_bounds(self.knowledge.bounds(view.var))
    }

    fn bounds_if(&mut self, boolean: View, view: View) -> Option<(i64, i64)> {
        self.knowledge.bounds_if(boolean, view.var).map(|bounds| view.outer_bounds(bounds))
    }

    fn small_domain(&self, view: View) -> Option<Domain> {
        let domain = view.outer_domain(&self.domain(view.var));
        (domain.len() <= MAX_VALUES.min(self.room as u64)).then_some(domain)
    }

    fn affords(&mut self, terms: usize) -> bool {
        self.room.checked_sub(terms).map(|room| self.room = room).is_some()
    }

    fn extra(&mut self) -> Column {
        self.extras += 1;
        Column::Extra(self.extras)
    }

    fn require(&mut self, sum: Affine, relation: Relation) {
        if relation != Relation::Different {
            self.push(&sum, relation == Relation::Equal);
        }
    }

    /// Where the literal is false, the row is eased by just as much as it could be exceeded.
    fn require_if(&mut self, literal: Literal, sum: Affine) {
        let Some(sum) = self.reduced(&sum) else { return };
        let greatest = |&(factor, column): &(i128, Column)| {
            let (min, max) = self.column_bounds(column);
            factor * i128::from(if factor > 0 { max } else { min })
        };
        let excess = sum.constant + sum.terms.iter().map(greatest).sum::<i128>();
        // Over wide variables it is seldom tight, so it is left out unless there is room to spare.
        let is_boolean = |it: &(i128, Column)| {
            self.column_bounds(it.1).1.abs_diff(self.column_bounds(it.1).0) == 1
        };
        if excess > 0 && (sum.terms.iter().all(is_boolean) || self.affords(sum.terms.len())) {
            self.push(&sum.plus(-excess, !literal), false);
        }
    }

    fn load(&mut self, excess: Affine) {
        if self.push(&excess, false).is_some() {
            self.rows.rows.last_mut().expect("the new row").is_load = true;
        }
    }

    fn choice(&mut self, view: View, cases: &[(Column, i64)]) {
        let Some(least) = cases.iter().map(|it| i128::from(it.1)).min() else { return };
        let terms = cases.iter().map(|&(case, value)| (i128::from(value) - least, case));
        self.push(&Affine { terms: terms.collect(), constant: least }.plus(-1, view), true);
        self.choices.push(Choice { view, cases: cases.to_vec(), constraint: self.constraint });
    }

    fn reach(&mut self, Reach { nodes, arcs, loads }: Reach<Affine>) {
        let mut place = |sum: &Affine| self.placed(sum).map(|it| (it.0, it.1 as i64));
        let nodes = nodes.iter().map(&mut place).collect::<Option<_>>();
        let arcs = arcs.iter().map(|it| Some((it.0, it.1, place(&it.2)?))).collect::<Option<_>>();
        let graph =
            nodes.zip(arcs).map(|(nodes, arcs)| (Reach { nodes, arcs, loads }, self.constraint));
        self.rows.graphs.extend(graph);
    }
}
