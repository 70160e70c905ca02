//! Bounds a variable that stands for a difference by what chains of inequalities say about it.
//!
//! From `x < y`, `y < z` and `d = z - x` follows `d ≥ 2`, which the bounds of `x` and `z` never show.

use smallvec::smallvec;

use crate::Problem;
use crate::constraints::Form;
use crate::constraints::linear::Linear;
use crate::kernel::Var;
use crate::problem::Compiled;
use crate::terms::{Map, Relation};

/// Steps allowed in all, which also ends a cycle that tightens itself for ever.
const EFFORT: usize = 1 << 16;

/// A chain of inequalities from some `x`, which says `x - end ≤ slack`.
struct Chain {
    end: Var,
    slack: i128,
    /// The chain that is one shorter, and the constraint that extends it.
    last: Option<(usize, usize)>,
}

pub(super) fn add(problem: &mut Problem) {
    // By `x`: each `x - y ≤ rhs`, and each `x - y + sign · d = rhs`, with its constraint.
    let mut steps = Map::<Var, Vec<_>>::default();
    let mut equations = Map::<Var, Vec<_>>::default();
    let linears = || {
        let forms = problem.constraints.iter().map(|constraint| &constraint.form).enumerate();
        forms.filter_map(|(id, form)| match form {
            Form::Linear(linear) if i64::try_from(linear.rhs).is_ok() => Some((id, linear)),
            _ => None,
        })
    };
    for (id, linear) in linears().filter(|(_, linear)| linear.relation == Relation::AtMost) {
        if let [(1, x), (-1, y)] | [(-1, y), (1, x)] = linear.terms[..] {
            steps.entry(x).or_default().push((y, linear.rhs, id));
        }
    }
    for (id, linear) in linears().filter(|(_, it)| it.relation == Relation::Equal && it.is_unit()) {
        let [a, b, c] = linear.terms[..] else { continue };
        for [x, y, d] in [[a, b, c], [b, a, c], [a, c, b], [c, a, b], [b, c, a], [c, b, a]] {
            if x.0 != y.0 && steps.contains_key(&x.1) {
                let equation = (y.1, (x.0 * d.0, d.1), i128::from(x.0) * linear.rhs, id);
                equations.entry(x.1).or_default().push(equation);
            }
        }
    }

    let (mut effort, mut implied) = (EFFORT, Vec::new());
    for (x, equations) in equations {
        let (chains, tightest) = chains_from(x, &steps, &mut effort);
        for (y, (sign, d), rhs, id) in equations {
            let Some(mut chain) = tightest.get(&y).map(|&place| &chains[place]) else { continue };
            let (limit, (min, max)) = (chain.slack - rhs, problem.domains[d.index()].bounds());
            if limit < (-sign * min).max(-sign * max).into() && effort > 0 {
                let mut used = vec![id];
                while let Some((shorter, id)) = chain.last {
                    used.push(id);
                    chain = &chains[shorter];
                }
                effort = effort.saturating_sub(used.len());
                let sources = used.iter().map(|&id| &problem.constraints[id]);
                let form =
                    Form::Linear(Linear::new(smallvec![(-sign, d)], Relation::AtMost, limit));
                implied.push(Compiled::implied(form, sources));
            }
        }
    }
    problem.constraints.extend(implied);
}

/// Chains in breadth-first order, and by variable the place of the tightest that ends there.
fn chains_from(
    start: Var,
    steps: &Map<Var, Vec<(Var, i128, usize)>>,
    effort: &mut usize,
) -> (Vec<Chain>, Map<Var, usize>) {
    let mut chains = vec![Chain { end: start, slack: 0, last: None }];
    let mut tightest = Map::from_iter([(start, 0)]);
    let mut place = 0;
    while let Some(&Chain { end, slack, .. }) = chains.get(place) {
        for &(next, rhs, id) in steps.get(&end).into_iter().flatten().take(*effort) {
            *effort -= 1;
            if tightest.get(&next).is_none_or(|&known| slack + rhs < chains[known].slack) {
                tightest.insert(next, chains.len());
                chains.push(Chain { end: next, slack: slack + rhs, last: Some((place, id)) });
            }
        }
        place += 1;
    }
    (chains, tightest)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::{Constraint, Model};

    #[test]
    fn a_chain_bounds_the_difference_of_its_ends() {
        let mut model = Model::new();
        let [x, y, z, rise, fall] = model.int_vars(-50..=50);
        model.post(x.less_than(y));
        model.post((y + 2).at_most(z));
        model.post(rise.equals(z - x + 10));
        model.post(fall.equals(x - z));
        let domains = model.compile().unwrap().solver().propagate().value;
        assert_eq!((domains[rise].min(), domains[fall].max()), (Some(13), Some(-3)));
    }

    #[test]
    fn no_solution_is_lost() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..150 {
            let mut model = Model::new();
            let vars: [_; 4] = model.int_vars(-2..=2);
            let draw = |is_equation: bool| -> Constraint {
                let [x, y, d] = [(); 3].map(|()| vars[rng.u32(..4) as usize]);
                let difference = x - y + rng.i64(-2..=1);
                let sign = if rng.bool() { 1 } else { -1 };
                if is_equation { difference.equals(sign * d) } else { difference.at_most(0) }.into()
            };
            let constraints = [false, false, false, true].map(draw);
            constraints.iter().for_each(|constraint| _ = model.post(constraint.clone()));
            let holds = |code: &i64| {
                let value = |var: crate::IntVar| code / 5i64.pow(var.index() as u32) % 5 - 2;
                constraints.iter().all(|constraint| constraint.is_satisfied(value))
            };
            let found = model.compile().unwrap().solutions().count();
            assert_eq!(found, (0..625).filter(holds).count(), "{constraints:?}");
        }
    }
}
