//! The inequalities of a linear relaxation, in integers.

use crate::Problem;
use crate::constraints::clause::Clause;
use crate::constraints::linear::Linear;
use crate::constraints::{Form, Relaxer};
use crate::kernel::{Var, View};
use crate::terms::{Link, Map, Relation, Terms};

/// A variable with at most so many values may get a column for each.
const MAX_VALUES: u64 = 32;
/// A row with a number beyond this is left out, as floating point would not do it justice.
const MAX_NUMBER: i128 = 1 << 32;

/// What a search knows to hold in every solution that it has yet to find.
pub(crate) trait Knowledge {
    fn bounds(&self, var: Var) -> (i64, i64);

    /// See [`Relaxer::bounds_if`].
    fn bounds_if(&mut self, boolean: View, var: Var) -> Option<(i64, i64)>;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Column {
    Var(Var),
    /// 1 if the variable has this value, and else 0. Its least value has no column.
    Value(Var, i64),
}

/// `Σ coefficient · column ≤ limit`
pub(super) struct Row {
    pub terms: Vec<(i64, usize)>,
    pub limit: i64,
    pub is_load: bool,
    /// Whether it is half of an equation, and so has no slack.
    pub is_equation: bool,
    /// The place of the compiled constraint that it came from.
    pub constraint: usize,
}

#[derive(Default)]
pub(super) struct Rows {
    pub rows: Vec<Row>,
    /// Each with its bounds.
    pub columns: Vec<(Column, (i64, i64))>,
    pub places: Map<Column, usize>,
}

/// An expression over columns.
#[derive(Clone, Default)]
struct Sum {
    terms: Vec<(i128, Column)>,
    constant: i128,
}

impl Sum {
    fn plus(mut self, factor: i128, view: View) -> Self {
        self.terms.push((if view.negated { -factor } else { factor }, Column::Var(view.var)));
        self.constant += factor * i128::from(view.offset);
        self
    }

    fn negative(&self) -> Self {
        let terms = self.terms.iter().map(|&(factor, column)| (-factor, column));
        Self { terms: terms.collect(), constant: -self.constant }
    }

    fn of(linear: &Linear) -> Self {
        let terms = linear.terms.iter().map(|&(factor, var)| (factor.into(), Column::Var(var)));
        Self { terms: terms.collect(), constant: -linear.rhs }
    }
}

struct Builder<'a> {
    problem: &'a Problem,
    knowledge: &'a mut dyn Knowledge,
    rows: Rows,
    /// The one that is being relaxed.
    constraint: usize,
    /// The values of the variables that have been given columns for them.
    values: Map<Var, Vec<i64>>,
}

impl Rows {
    /// There are none if they would be more than `most`.
    pub fn of(problem: &Problem, knowledge: &mut dyn Knowledge, most: usize) -> Option<Self> {
        let mut builder = Builder {
            problem,
            knowledge,
            rows: Self::default(),
            constraint: 0,
            values: Map::default(),
        };
        for (place, constraint) in
            problem.constraints.iter().enumerate().filter(|it| !it.1.is_implied)
        {
            builder.constraint = place;
            builder.relax(&constraint.form);
            if builder.rows.rows.len() > most {
                return None;
            }
        }
        Some(builder.rows)
    }

    /// If just one row keeps `sign · column` from falling: that, and the column's coefficient there.
    pub fn only_support(&self, column: usize, sign: i64) -> Option<(usize, i64)> {
        let support = |(place, row): (usize, &Row)| {
            Some((place, row.terms.iter().find(|it| it.1 == column && it.0 * sign < 0)?.0))
        };
        let mut supports = self.rows.iter().enumerate().filter_map(support);
        supports.next().filter(|it| supports.next().is_none() && !self.rows[it.0].is_load)
    }
}

impl Builder<'_> {
    fn relax(&mut self, form: &Form) {
        match form {
            Form::Linear(linear) => self.relate(Sum::of(linear), linear.relation),
            &Form::Reified { ref linear, literal, link } => {
                if linear
                    .vars()
                    .map(|var| self.knowledge.bounds(var))
                    .all(|it| it.1.abs_diff(it.0) <= 1)
                {
                    self.imply(literal, linear);
                    if link == Link::Iff {
                        self.imply(
                            View { offset: 1 - literal.offset, ..literal.negative() },
                            &linear.negation(),
                        );
                    }
                } else if let [(factor, var)] = linear.terms[..] {
                    let passes = |value| {
                        linear.relation.holds(i128::from(factor) * i128::from(value), linear.rhs)
                    };
                    let mut sum = Sum::default();
                    if self.add_test(&mut sum, var, passes).is_some() {
                        let relation =
                            if link == Link::Iff { Relation::Equal } else { Relation::AtMost };
                        self.relate(sum.negative().plus(1, literal), relation);
                    }
                }
            }
            Form::Global(global, views) if global.is::<Clause>() => {
                let one = Sum { constant: 1, ..Sum::default() };
                self.push(&views.iter().fold(one, |sum, &view| sum.plus(-1, view)), false);
            }
            Form::Global(global, views) => global.relax(views, self),
            Form::AllDifferent(_) => {}
        }
    }

    /// The sum stands in this relation to 0.
    fn relate(&mut self, sum: Sum, relation: Relation) {
        let known = self.rows.rows.len();
        if relation != Relation::Different {
            self.push(&sum, false);
        }
        if relation == Relation::Equal {
            self.push(&sum.negative(), false);
            self.rows.rows[known..].iter_mut().for_each(|row| row.is_equation = true);
        }
    }

    /// Where the Boolean is false, a row is eased by just as much as it could be exceeded.
    fn imply(&mut self, boolean: View, linear: &Linear) {
        let sides = match linear.relation {
            Relation::AtMost => vec![Sum::of(linear)],
            Relation::Equal => vec![Sum::of(linear), Sum::of(linear).negative()],
            Relation::Different => Vec::new(),
        };
        for mut side in sides {
            let greatest = |&(factor, column): &(i128, Column)| {
                let (min, max) = self.column_bounds(column);
                factor * i128::from(if factor > 0 { max } else { min })
            };
            let excess = side.constant + side.terms.iter().map(greatest).sum::<i128>();
            if (1..MAX_NUMBER).contains(&excess) {
                side.constant -= excess;
                self.push(&side.plus(excess, boolean), false);
            }
        }
    }

    /// Adds what is 1 where the variable passes a test, and else 0, if it has few values.
    fn add_test(&mut self, sum: &mut Sum, var: Var, passes: impl Fn(i64) -> bool) -> Option<()> {
        if !self.values.contains_key(&var) {
            self.encode(var)?;
        }
        let (&least, others) = self.values[&var].split_first()?;
        let base = i128::from(passes(least));
        sum.constant += base;
        sum.terms.extend(
            others.iter().map(|&it| (i128::from(passes(it)) - base, Column::Value(var, it))),
        );
        Some(())
    }

    fn encode(&mut self, var: Var) -> Option<()> {
        let (min, max) = self.knowledge.bounds(var);
        let domain = self.problem.domains[var.index()].intersection(&(min..=max).into());
        let values: Vec<_> = Some(domain).filter(|it| it.len() <= MAX_VALUES)?.iter().collect();
        let (&least, others) = values.split_first()?;
        let weighted = |weight: &dyn Fn(i64) -> i128, constant: i64| {
            let terms = others.iter().map(|&value| (weight(value), Column::Value(var, value)));
            Sum { terms: terms.collect(), constant: constant.into() }
        };
        self.push(&weighted(&|_| 1, -1), false);
        let value = weighted(&|value| value.abs_diff(least).into(), least);
        self.relate(value.plus(-1, var.into()), Relation::Equal);
        self.values.insert(var, values);
        Some(())
    }

    fn column_bounds(&self, column: Column) -> (i64, i64) {
        match column {
            Column::Var(var) => self.knowledge.bounds(var),
            Column::Value(..) => (0, 1),
        }
    }

    /// The sum is at most 0. It is left out if its numbers are too great, or if it cannot fail.
    fn push(&mut self, sum: &Sum, is_load: bool) -> Option<()> {
        let modest = |number: i128| (number.abs() <= MAX_NUMBER).then_some(number as i64);
        let (mut limit, mut greatest, mut open) = (-sum.constant, 0, Vec::new());
        for (factor, column) in Terms::new(sum.terms[..].into(), 0).terms {
            let (min, max) = self.column_bounds(column);
            modest(factor)?;
            if min == max {
                limit -= factor * i128::from(min);
            } else {
                greatest += factor * i128::from(if factor > 0 { max } else { min });
                open.push((factor as i64, column, (modest(min.into())?, modest(max.into())?)));
            }
        }
        let limit = modest(limit).filter(|_| greatest > limit && !open.is_empty())?;
        let Rows { rows, columns, places } = &mut self.rows;
        let mut place = |column, bounds| {
            *places.entry(column).or_insert_with(|| {
                columns.push((column, bounds));
                columns.len() - 1
            })
        };
        let terms =
            open.into_iter().map(|(factor, column, bounds)| (factor, place(column, bounds)));
        rows.push(Row {
            terms: terms.collect(),
            limit,
            is_load,
            is_equation: false,
            constraint: self.constraint,
        });
        Some(())
    }
}

impl Relaxer for Builder<'_> {
    fn bounds(&self, view: View) -> (i64, i64) {
        through(view, self.knowledge.bounds(view.var))
    }

    fn bounds_if(&mut self, boolean: View, view: View) -> Option<(i64, i64)> {
        self.knowledge.bounds_if(boolean, view.var).map(|bounds| through(view, bounds))
    }

    fn load(&mut self, terms: &[(i128, View)], room: i128) {
        if terms.iter().all(|term| term.0 <= MAX_NUMBER) {
            let spare = Sum { constant: -room, ..Sum::default() };
            self.push(
                &terms.iter().fold(spare, |sum, &(amount, view)| sum.plus(amount, view)),
                true,
            );
        }
    }

    fn tally(&mut self, items: &[View], value: i64, total: View) {
        let mut sum = Sum::default().plus(-1, total);
        let mut add = |item: &View| self.add_test(&mut sum, item.var, |it| item.outer(it) == value);
        if items.iter().try_for_each(&mut add).is_some() {
            self.relate(sum, Relation::Equal);
        }
    }
}

fn through(view: View, (min, max): (i64, i64)) -> (i64, i64) {
    let ends = (view.outer(min), view.outer(max));
    (ends.0.min(ends.1), ends.0.max(ends.1))
}
