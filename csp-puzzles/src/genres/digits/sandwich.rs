//! The sandwich clue of a sudoku.

use csp_core::{Automaton, Constraint, IntVar, regular};

/// More fillings are not told apart, and only their total is followed. A side of 10 has up to 14.
const MAX_FILLINGS: usize = 16;
const START: usize = 0;

/// In a line that has each digit once, those between the least and the greatest have this total.
pub(super) fn sandwich(line: &[IntVar], total: i64) -> Constraint {
    let top = line.len() as i64;
    let mut ways = Ways { top, states: START + 1, steps: Vec::new(), accepting: Vec::new() };
    let mut fillings = Vec::new();
    gather(top - 1, total, &mut Vec::new(), &mut fillings);
    if fillings.len() > MAX_FILLINGS {
        let inner = Vec::from_iter((2..top).map(|it| (it, it as usize)));
        ways.add(&Vec::from_iter(2..top), &inner, total as usize);
    } else {
        for filling in fillings {
            // As they differ, so many digits of the filling are all of it.
            let outer = Vec::from_iter((2..top).filter(|it| !filling.contains(it)));
            ways.add(&outer, &Vec::from_iter(filling.iter().map(|&it| (it, 1))), filling.len());
        }
    }
    regular(line, &Automaton::new(START, ways.steps, ways.accepting))
}

/// Adds the sets of digits from 2 to `most` that come to `rest`, until there are too many.
fn gather(most: i64, rest: i64, taken: &mut Vec<i64>, fillings: &mut Vec<Vec<i64>>) {
    if rest == 0 {
        return fillings.push(taken.clone());
    }
    for digit in (2..=most.min(rest)).rev().take_while(|it| it * (it + 1) / 2 > rest) {
        if fillings.len() <= MAX_FILLINGS {
            taken.push(digit);
            gather(digit - 1, rest - digit, taken, fillings);
            taken.pop();
        }
    }
}

/// An automaton that chooses one way through the line.
struct Ways {
    top: i64,
    states: usize,
    steps: Vec<(usize, i64, usize)>,
    accepting: Vec<usize>,
}

impl Ways {
    /// Each `inner` digit comes with what it adds to a tally, which must reach the goal.
    fn add(&mut self, outer: &[i64], inner: &[(i64, usize)], goal: usize) {
        let Self { top, states, steps, accepting } = self;
        let (before, after) = (*states, *states + 1);
        *states += 2;
        for &digit in outer {
            steps.extend([(START, digit, before), (before, digit, before), (after, digit, after)]);
        }
        for (opening, closing) in [(1, *top), (*top, 1)] {
            let (empty, full) = (*states, *states + goal);
            steps.extend([
                (START, opening, empty),
                (before, opening, empty),
                (full, closing, after),
            ]);
            for state in empty..full {
                let fitting = inner.iter().filter(|it| state + it.1 <= full);
                steps.extend(fitting.map(|it| (state, it.0, state + it.1)));
            }
            *states = full + 1;
        }
        accepting.push(after);
    }
}

#[cfg(test)]
mod tests {
    use csp_core::Model;

    use super::sandwich;

    #[test]
    fn a_line_passes_for_its_own_total_alone() {
        let mut rng = fastrand::Rng::with_seed(1);
        for top in (2..=16).cycle().take(150) {
            let mut digits = Vec::from_iter(1..=top);
            rng.shuffle(&mut digits);
            let is_filling = |it: &&i64| (2..top).contains(*it);
            let total: i64 =
                digits.iter().skip_while(is_filling).skip(1).take_while(is_filling).sum();
            for clue in [-1, 0, total - 1, total, total + 1, i64::MAX] {
                let mut model = Model::new();
                let line = Vec::from_iter(digits.iter().map(|&it| model.constant(it)));
                model.post(sandwich(&line, clue));
                let passes = model.compile().unwrap().solutions().next().is_some();
                assert_eq!(passes, clue == total, "{clue} on {digits:?}");
            }
        }
    }

    #[test]
    fn a_total_that_no_digits_have_fails_without_search() {
        let mut model = Model::new();
        let line = model.int_var_vec(16, 1..=16);
        model.post(sandwich(&line, (2..16).sum::<i64>() - 1));
        let outcome = model.compile().unwrap().solver().node_limit(0).count();
        assert!(outcome.is_complete() && outcome.value == 0);
    }
}
