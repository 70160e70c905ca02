//! Reviews, the choice of a hint, and the player's mistakes.

use csp_core::setting::{Impasse, Setter};
use csp_core::{Domain, IntVar, Model, sum};

use super::generating::answers;
use crate::random::{Trial, check, mixed, pick, some_of};

#[test]
fn a_review_agrees_with_brute_force() {
    check(300, mixed, |Trial { mut rng, case, expected, .. }| {
        let Some(planted) = rng.choice(&expected) else { return };
        let [mut answer, mut shown] = [(); 2].map(|()| some_of(&mut rng, &case.vars));
        answer.sort_unstable();
        shown.sort_unstable();
        let clues: Vec<_> = shown.iter().map(|&var| (var, planted[var.index()])).collect();
        let mut setter = Setter::new(&case.model, &answer).unwrap();
        let puzzle = setter.puzzle(clues.clone()).unwrap().possible_clues(&case.vars).unwrap();
        let review = puzzle.review().unwrap();

        let count = |clues: &[_]| answers(&expected, &answer, clues).len();
        let without = |var| Vec::from_iter(clues.iter().copied().filter(|clue| clue.0 != var));
        shown.retain(|&var| count(&without(var)) == count(&clues));
        assert_eq!(review.spare, shown);

        let left = |var| Domain::from_iter(answers(&expected, &[var], &clues).concat());
        let open = answer.iter().map(|&var| (var, left(var))).filter(|it| it.1.len() > 1);
        assert_eq!(review.differences, Vec::from_iter(open));

        let values = |var: IntVar| case.domains[var.index()].iter().map(move |&it| (var, it));
        let mut settling: Vec<_> = case.vars.iter().copied().flat_map(values).collect();
        settling.retain(|&it| count(&clues) > 1 && count(&[&clues[..], &[it]].concat()) == 1);
        assert_eq!(review.settling, settling);
    });
}

#[test]
fn wrong_entries_are_those_in_no_solution_or_else_a_few_that_clash() {
    let mut clashes = 0;
    check(400, mixed, |Trial { mut rng, case, expected, .. }| {
        let filled = some_of(&mut rng, &case.vars).into_iter();
        let entries: Vec<_> =
            filled.map(|it| (it, pick(&mut rng, &case.domains[it.index()]))).collect();
        let mut setter = Setter::new(&case.model, &case.vars).unwrap();
        let is_possible = |entries: &[_]| !answers(&expected, &[], entries).is_empty();
        let solution = setter.puzzle(entries.clone()).unwrap().solution().unwrap();
        assert_eq!(solution.is_some(), is_possible(&entries));
        let hint = setter.puzzle::<IntVar>([]).unwrap().entries(entries.clone()).unwrap().hint();
        let Err(Impasse::Mistakes { vars, .. }) = hint else {
            return assert!(expected.is_empty() || is_possible(&entries));
        };
        let named: Vec<_> = entries.iter().copied().filter(|it| vars.contains(&it.0)).collect();
        let wrong: Vec<_> = entries.iter().copied().filter(|&it| !is_possible(&[it])).collect();
        if wrong.is_empty() {
            let without = |at: usize| [&named[..at], &named[at + 1..]].concat();
            assert!(!is_possible(&named) && (0..named.len()).all(|at| is_possible(&without(at))));
            clashes += 1;
        } else {
            assert_eq!(named, wrong);
        }
    });
    assert!(clashes > 5, "{clashes}");
}

#[test]
fn a_trial_that_is_long_to_tell_gives_way_to_one_of_more_rounds() {
    for (width, is_wide_chosen) in [(2, true), (200, false)] {
        let mut model = Model::new();
        let (fan, chain) = (model.bool_var_vec(1 + width), model.bool_var_vec(6));
        fan[1..].iter().for_each(|&it| _ = model.post(fan[0].implies(it)));
        model.post(sum(&fan[1..]).at_most(width as i64 - 1));
        chain.windows(2).for_each(|it| _ = model.post(it[0].implies(it[1])));
        model.post(chain[5].implies(!chain[0]));
        let mut setter = Setter::new(&model, [fan[0], chain[0]]).unwrap();
        let hint = setter.puzzle([(fan[0], false); 0]).unwrap().hint().unwrap().unwrap();
        assert_eq!(hint.fixes, [(if is_wide_chosen { fan[0] } else { chain[0] }.var(), 0)]);
    }
}
