use csp_core::IntVar;
use csp_core::setting::{Impasse, Technique};
use fastrand::Rng;

use super::futoshiki::Futoshiki;

#[test]
fn a_grade_does_not_depend_on_the_order_of_posting_or_on_earlier_searches() {
    let mut hardest = Technique::OneRule;
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let genre = Futoshiki::new(5, rng);
        let mut setter = genre.setter();
        let made = genre.puzzle(&mut setter, seed);
        let grade = setter.puzzle(made.clues.clone()).unwrap().grade().unwrap();
        let walkthrough = setter.puzzle(made.clues.clone()).unwrap().walkthrough().unwrap();
        assert_eq!(walkthrough.grade, Some(grade));
        for _ in 0..3 {
            let (mut other, vars) = genre.shuffled(5, rng);
            let clues = made.clues.iter().rev().map(|&(var, value)| (vars[var.index()], value));
            assert_eq!(other.puzzle(clues).unwrap().grade(), Ok(grade), "seed {seed}");
        }
        hardest = hardest.max(grade.hardest);
    }
    assert!(hardest >= Technique::Trial);
}

#[test]
fn a_puzzle_with_several_solutions_has_no_grade_and_a_full_one_has_zero() {
    let genre = Futoshiki::new(5, &mut Rng::with_seed(1));
    let mut setter = genre.setter();
    assert_eq!(setter.puzzle::<IntVar>([]).unwrap().grade(), Err(Impasse::Ambiguous));
    let solution = genre.case.compile().solutions().next().unwrap();
    let full = genre.case.vars.iter().map(|&var| (var, solution[var]));
    assert_eq!(setter.puzzle(full).unwrap().grade().unwrap().value, 0.0);
}
