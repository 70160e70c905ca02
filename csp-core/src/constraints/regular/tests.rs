use super::{Automaton, regular};
use crate::constraints::Global;
use crate::testing::{Draw, Strength, check_explained};

type Transition = (usize, i64, usize);

/// The meaning, straight from the transitions as given.
fn leads_to_one_of(ends: &[usize], state: usize, word: &[i64], all: &[Transition]) -> bool {
    let Some((&symbol, rest)) = word.split_first() else { return ends.contains(&state) };
    all.iter().any(|it| (it.0, it.1) == (state, symbol) && leads_to_one_of(ends, it.2, rest, all))
}

fn check_with(state_counts: &[usize]) {
    check_explained(Strength::Domain, |draw: &mut Draw| {
        let values = draw.window(3);
        let symbols: Vec<_> = draw.set(values.clone()).iter().chain(values.clone()).collect();
        let states: Vec<_> = (0..draw.pick(state_counts)).map(|it| usize::MAX - 3 * it).collect();
        let transitions: Vec<_> = (0..states.len() * draw.length(0..=4))
            .map(|_| (draw.pick(&states), draw.pick(&symbols), draw.pick(&states)))
            .collect();
        let accepting: Vec<_> = states.iter().copied().filter(|_| draw.one_in(2)).collect();
        let start = draw.pick(&states);
        let automaton = Automaton::new(start, transitions.clone(), accepting.clone());

        let word: Vec<_> = (0..draw.length(0..=3)).map(|_| draw.pick(&symbols)).collect();
        let is_accepted = leads_to_one_of(&accepting, start, &word, &transitions);
        assert_eq!(automaton.is_satisfied(&word), is_accepted);
        regular(draw.operands(0..=5, values), &automaton)
    });
}

#[test]
fn is_domain_consistent() {
    check_with(&[1, 2, 3, 5]);
}

#[test]
fn is_domain_consistent_with_more_states_than_a_word_has_bits() {
    check_with(&[64, 65, 140]);
}

/// Going back, a letter may have lost values through its twin, and that must travel forwards again.
#[test]
fn a_variable_at_two_places_lets_no_word_through_unchecked() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let edge = |_| (rng.u32(..3) as usize, rng.i64(0..3), rng.u32(..3) as usize);
        let automaton = Automaton::new(0, (0..10).map(edge), [0]);
        let mut model = crate::Model::new();
        let [a, b, c] = model.int_vars(0..3);
        model.post(regular([a, b, c, a, b], &automaton));
        let problem = model.compile().unwrap();
        let solver = problem.solver().engine(crate::Engine::Event).unwrap();
        let order = (crate::VariableChoice::Random, crate::ValueChoice::ExcludeMin);
        let count = solver.strategy(order.0, order.1).seed(seed).solutions().count();
        let words = (0..27).map(|code| [code % 3, code / 3 % 3, code / 9, code % 3, code / 3 % 3]);
        assert_eq!(count, words.filter(|word| automaton.0.accepts(word)).count(), "seed {seed}");
    }
}
