//! What a constraint tells the linear relaxation.

use crate::kernel::{Literal, Var, View};
use crate::terms::{Domain, Relation};

/// An unknown of the relaxation. In a solution each is an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Column {
    Var(Var),
    /// 1 where the literal holds, and else 0.
    Test(Literal),
    /// A 0 or 1 that search knows nothing of, such as whether a table's row is the one in use.
    Extra(u32),
}

/// `Σ factor · column + constant`
#[derive(Clone, Default)]
pub(crate) struct Affine {
    pub terms: Vec<(i128, Column)>,
    pub constant: i128,
}

impl Affine {
    pub fn number(constant: impl Into<i128>) -> Self {
        Self { terms: Vec::new(), constant: constant.into() }
    }

    pub fn total<T: Into<Self>>(parts: impl IntoIterator<Item = T>) -> Self {
        parts.into_iter().fold(Self::default(), |sum, part| sum.plus(1, part))
    }

    pub fn plus(mut self, factor: impl Into<i128>, other: impl Into<Self>) -> Self {
        self.add(factor.into(), &other.into());
        self
    }

    /// A number that saturates is too great for the relaxation, which then leaves the row out.
    pub fn add(&mut self, factor: i128, other: &Self) {
        self.terms.extend(other.terms.iter().map(|it| (factor.saturating_mul(it.0), it.1)));
        self.constant = self.constant.saturating_add(factor.saturating_mul(other.constant));
    }
}

impl From<Column> for Affine {
    fn from(column: Column) -> Self {
        Self { terms: vec![(1, column)], constant: 0 }
    }
}

impl From<Literal> for Affine {
    fn from(literal: Literal) -> Self {
        Column::Test(literal).into()
    }
}

impl From<View> for Affine {
    fn from(View { var, negated, offset }: View) -> Self {
        Self {
            terms: vec![(if negated { -1 } else { 1 }, Column::Var(var))],
            constant: offset.into(),
        }
    }
}

/// A directed graph in which chosen arcs lead from node 0 to every chosen node.
pub(crate) struct Reach<T> {
    /// Each is 1 if chosen, and else 0.
    pub nodes: Vec<T>,
    pub arcs: Vec<(usize, usize, T)>,
    /// If the nodes are on routes from node 0: the demand of each, and the most that a route carries.
    pub loads: Option<(Vec<i64>, i64)>,
}

/// Takes linear consequences of constraints. It may leave any of them out.
pub(crate) trait Relaxer {
    fn bounds(&self, view: View) -> (i64, i64);

    /// Bounds that hold wherever a Boolean is true, unless it is found that it cannot be.
    fn bounds_if(&mut self, boolean: View, view: View) -> Option<(i64, i64)>;

    /// Its values, if they are few enough to have a column each.
    fn small_domain(&self, view: View) -> Option<Domain>;

    /// Whether a constraint may add about so many terms, which are then taken as added.
    fn affords(&mut self, terms: usize) -> bool;

    fn extra(&mut self) -> Column;

    /// The sum stands in this relation to 0.
    fn require(&mut self, sum: Affine, relation: Relation);

    /// The sum is at most 0 wherever the literal holds.
    fn require_if(&mut self, literal: Literal, sum: Affine);

    /// The sum is at most 0, and is an excess of work that could as well go elsewhere.
    fn load(&mut self, excess: Affine);

    /// Exactly one of the cases is 1, and the view has the value that goes with that.
    fn choice(&mut self, view: View, cases: &[(Column, i64)]);

    fn reach(&mut self, graph: Reach<Affine>);
}

impl dyn Relaxer + '_ {
    pub fn at_most(&mut self, less: impl Into<Affine>, more: impl Into<Affine>) {
        self.require(less.into().plus(-1, more), Relation::AtMost);
    }

    pub fn equal(&mut self, one: impl Into<Affine>, other: impl Into<Affine>) {
        self.require(one.into().plus(-1, other), Relation::Equal);
    }

    /// The view's values, if the relaxation has room for so many terms for each.
    pub fn afforded_values(&mut self, view: View, terms: usize) -> Option<Vec<i64>> {
        let domain = self.small_domain(view)?;
        self.affords(terms * domain.len() as usize).then(|| domain.iter().collect())
    }

    /// The values of each, if the relaxation has room for a column for all of them.
    pub fn all_values(&mut self, views: &[View]) -> Option<Vec<Vec<i64>>> {
        let all = views.iter().map(|&view| self.small_domain(view)).collect::<Option<Vec<_>>>()?;
        self.affords(all.iter().map(|it| it.len() as usize).sum())
            .then(|| all.iter().map(|it| it.iter().collect()).collect())
    }

    /// `total` is the number of `items` that equal `value`.
    pub fn tally(&mut self, items: &[View], value: i64, total: View) {
        self.equal(Affine::total(items.iter().map(|&it| Literal::equal(it, value))), total);
    }
}
