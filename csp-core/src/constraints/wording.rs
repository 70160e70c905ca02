//! What a constraint says, and the argument behind a failure or a pruning. It is worked out
//! afresh from the domains, so it is true whatever the propagator did; where it finds no simple
//! argument it gives none, and the caller lists what the propagator's reason cites.

use super::{Constraint, Rule, Scene};
use crate::kernel::{Store, Var};
use crate::terms::words::listed;
use crate::terms::{Link, Meter, Phrases, Terms, ascending};
use crate::{Domain, Expr, IntVar};

/// So many assignments of a compound operand are tried.
const MOST_TRIED: u64 = 16;

pub(crate) struct Why<'a> {
    pub words: Phrases<'a>,
    pub declared: &'a [Domain],
    /// The domains before the step. None is empty.
    pub domains: &'a [Domain],
}

impl Why<'_> {
    /// The values of an operand, unless it is compound or has none.
    pub(super) fn moved<'d>(
        operand: &Expr,
        domain: impl Fn(IntVar) -> &'d Domain,
    ) -> Option<Domain> {
        let operand = Terms::of(operand)?;
        let moved = match operand.terms[..] {
            [] => Domain::from([0]).moved(false, operand.constant),
            [(sign @ (1 | -1), var)] => domain(var).moved(sign < 0, operand.constant),
            _ => return None,
        };
        Some(moved).filter(|moved| !moved.is_empty())
    }

    /// The values of a compound operand over a few small domains, such as `a and b`.
    fn tried<'d>(operand: &Expr, domain: impl Fn(IntVar) -> &'d Domain) -> Option<Domain> {
        let vars = ascending(Expr::scope(std::slice::from_ref(operand)));
        let count = vars.iter().try_fold(1_u64, |count, &var| count.checked_mul(domain(var).len()));
        let value = |code: u64| {
            let value_of = |var: IntVar| {
                let before = vars.iter().take_while(|&&it| it != var).map(|&it| domain(it).len());
                let place = code / before.product::<u64>() % domain(var).len();
                domain(var).iter().nth(place as usize).expect("a place within the domain")
            };
            i32::try_from(operand.evaluate(value_of).ok()?).ok().map(i64::from)
        };
        (0..count.filter(|it| (1..=MOST_TRIED).contains(it))?).map(value).collect()
    }

    /// Unless an operand is too involved. One variable may be supposed to have other values.
    pub(super) fn scene<'a>(
        &'a self,
        operands: &'a [Expr],
        supposed: Option<(IntVar, &Domain)>,
    ) -> Option<Scene<'a>> {
        let domain = |var: IntVar| {
            supposed.filter(|it| it.0 == var).map_or(&self.domains[var.index()], |it| it.1)
        };
        let domains =
            operands.iter().map(|it| Self::moved(it, domain).or_else(|| Self::tried(it, domain)));
        let domains: Vec<_> = domains.collect::<Option<_>>()?;
        let views = (0..domains.len() as u32).map(|place| Var(place).into()).collect();
        let mut store = Store::new(&domains, Meter::unlimited());
        store.start_log();
        Some(Scene { store, views, operands, words: self.words })
    }

    /// Why a constraint cannot hold.
    pub fn fails(&self, constraint: &Constraint) -> Option<String> {
        match &constraint.rule {
            Rule::AllDifferent => self.distinct_fails(&constraint.operands),
            Rule::Global(global) => global.obstacle(&self.scene(&constraint.operands, None)?),
            _ => self.sum_fails(self.of_numbers(constraint)?),
        }
    }

    /// Why a constraint leaves `var` no more than `left`.
    pub fn prunes(&self, constraint: &Constraint, var: IntVar, left: &Domain) -> Option<String> {
        match &constraint.rule {
            Rule::AllDifferent => self.distinct_prunes(&constraint.operands, var, left),
            Rule::Global(global) => {
                let lost = self.domains[var.index()].difference(left);
                let scene = self.scene(&constraint.operands, Some((var, &lost)))?;
                Some(format!("otherwise {}", global.obstacle(&scene)?))
            }
            _ => self.sum_prunes(self.of_numbers(constraint)?, var, left),
        }
    }

    /// Arithmetic on values that have names would explain nothing.
    fn of_numbers<'c>(&self, constraint: &'c Constraint) -> Option<&'c Constraint> {
        let mut vars = constraint.operands.iter().flat_map(Expr::own_vars);
        (!vars.any(|var| self.words.is_symbolic(var, &self.declared[var.index()])))
            .then_some(constraint)
    }

    /// `a is 3; b is 1 or 2`
    pub fn state(&self, vars: impl Iterator<Item = IntVar>) -> Option<String> {
        let vars: Vec<_> = vars.collect();
        (!vars.is_empty()).then(|| listed(vars, "; ", |var| self.is(var)))
    }

    pub(super) fn is(&self, var: IntVar) -> String {
        format!(
            "{} is {}",
            self.words.variable(var),
            self.words.values(var, &self.domains[var.index()])
        )
    }

    pub(super) fn value(&self, var: IntVar) -> Option<i64> {
        self.domains[var.index()].value()
    }
}

impl Phrases<'_> {
    /// What a constraint says, such as `a + b = 10`.
    pub fn statement(&self, constraint: &Constraint) -> String {
        match (&constraint.rule, &constraint.operands[..]) {
            (Rule::Holds(test), [expr]) => self.condition(expr, test),
            (Rule::Reified(test, link), [expr, literal]) => {
                let link = if *link == Link::Iff { "exactly when" } else { "only if" };
                format!("{} {link} {}", self.literal(literal), self.condition(expr, test))
            }
            (Rule::Defines, [var, expr]) => format!("{} = {}", self.expr(var), self.expr(expr)),
            // A global's operands are in its own order, among constants that the user never wrote.
            (Rule::Global(global), operands) => {
                global.statement(operands, self).unwrap_or_else(|| {
                    self.applied(global.kind(), operands.iter().filter(|it| !it.terms.is_empty()))
                })
            }
            (rule, operands) => self.applied(rule.kind(), operands),
        }
    }
}
