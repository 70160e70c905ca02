//! Every line of a walk-through follows, by brute force, from what the lines before it left.

use std::collections::BTreeSet;

use csp_core::setting::{Deduction, Impasse, Setter, Technique, Walkthrough};
use csp_core::{Domain, IntVar, Model, all_different};
use fastrand::Rng;

use super::futoshiki::Futoshiki;
use crate::case::{Case, Row};
use crate::random::{Trial, check, mixed, some_of};

struct Replay<'a> {
    case: &'a Case,
    /// Whether a constraint reads a variable.
    reads: &'a dyn Fn(usize, usize) -> bool,
    /// Those of the whole puzzle.
    solutions: &'a [Row],
    /// Whether a step may end with a pencil mark.
    is_expert: bool,
}

fn keep(known: &mut [Row], (var, left): &(IntVar, Domain)) {
    known[var.index()].retain(|&value| left.contains(value));
}

impl Replay<'_> {
    /// Gives the variables that are left open.
    fn all(&self, walkthrough: &Walkthrough, clues: &[(IntVar, i64)]) -> Vec<Row> {
        let mut known = self.case.domains.clone();
        clues.iter().for_each(|&(var, value)| keep(&mut known, &(var, [value].into())));
        for step in &walkthrough.steps {
            assert!(step.fixes.iter().all(|(var, _)| known[var.index()].len() > 1), "{step}");
            for deduction in &step.deductions {
                let before = known.clone();
                self.one(deduction, &mut known);
                assert_ne!(known, before, "nothing new: {}", deduction.sentence);
            }
            assert!(self.is_expert || !step.fixes.is_empty());
            assert!(step.fixes.iter().all(|&(var, it)| known[var.index()] == [it]), "{step}");
        }
        known
    }

    fn one(&self, deduction: &Deduction, known: &mut [Row]) {
        let Deduction { premises, conclusions, consequences, sentence, .. } = deduction;
        let witnesses = if let Some((var, value)) = deduction.supposition {
            let mut supposed = known.to_vec();
            supposed[var.index()] = vec![value];
            consequences.iter().for_each(|it| self.one(it, &mut supposed));
            assert!(consequences.last().unwrap().conclusions.is_empty(), "{sentence}");
            let left = known[var.index()].iter().copied().filter(|&it| it != value);
            assert_eq!(conclusions, &[(var, left.collect())]);
            Vec::new()
        } else if deduction.technique == Technique::Search {
            self.solutions.to_vec()
        } else {
            let rule: Vec<_> = deduction.constraints.iter().map(|id| id.index()).collect();
            let mut granted = self.case.domains.clone();
            for premise @ (var, left) in premises {
                assert!(known[var.index()].iter().all(|&it| left.contains(it)), "{sentence}");
                keep(&mut granted, premise);
            }
            for (var, values) in granted.iter_mut().enumerate() {
                if !rule.iter().any(|&constraint| (self.reads)(constraint, var)) {
                    values.truncate(1);
                }
            }
            self.case.solutions_of(&rule, &granted)
        };
        assert!(!conclusions.is_empty() || witnesses.is_empty(), "no dead end: {sentence}");
        for conclusion @ (var, left) in conclusions {
            let is_lost = |value: i64| known[var.index()].contains(&value) && !left.contains(value);
            assert!(!witnesses.iter().any(|row| is_lost(row[var.index()])), "wrong: {sentence}");
            keep(known, conclusion);
        }
    }
}

#[test]
fn the_steps_of_any_model_fix_just_what_all_solutions_share() {
    let mut steps = 0;
    check(800, mixed, |Trial { mut rng, case, mut expected, .. }| {
        let answer = if rng.bool() { case.vars.clone() } else { some_of(&mut rng, &case.vars) };
        let (mut setter, is_expert) = (Setter::new(&case.model, &answer).unwrap(), rng.bool());
        if is_expert {
            setter = setter.expert(some_of(&mut rng, &case.vars)).unwrap();
        }
        let Some(planted) = rng.choice(&expected).cloned() else {
            let puzzle = setter.puzzle::<IntVar>([]).unwrap();
            return assert_eq!(puzzle.walkthrough().unwrap_err(), Impasse::NoSolution);
        };
        let shown = some_of(&mut rng, &case.vars).into_iter();
        let clues: Vec<_> = shown.map(|var| (var, planted[var.index()])).collect();
        expected.retain(|row| clues.iter().all(|&(var, value)| row[var.index()] == value));

        let walkthrough = setter.puzzle(clues.clone()).unwrap().walkthrough().unwrap();
        let replay = Replay { case: &case, reads: &|_, _| true, solutions: &expected, is_expert };
        let known = replay.all(&walkthrough, &clues);
        for var in answer {
            let is_open = expected.iter().any(|row| row[var.index()] != planted[var.index()]);
            assert_eq!(known[var.index()].len() > 1, is_open);
            assert_eq!(walkthrough.undecided.contains(&var), is_open);
        }
        assert_eq!(walkthrough.grade.is_some(), walkthrough.undecided.is_empty());
        steps += walkthrough.steps.len();
    });
    assert!(steps > 50, "{steps}");
}

/// A line that ends no step is a premise of a later one, or helps to fix a cell of its step.
fn assert_each_line_is_used(walkthrough: &Walkthrough) {
    let mut read = BTreeSet::new();
    for step in walkthrough.steps.iter().rev() {
        let fixed = step.fixes.iter().map(|fix| fix.0);
        let mut narrowed = BTreeSet::from_iter(fixed);
        for line in step.deductions.iter().rev() {
            let mut vars = line.conclusions.iter().map(|it| it.0);
            assert!(vars.any(|var| read.contains(&var) || narrowed.contains(&var)), "{step}");
            let all = line.consequences.iter().chain([line]);
            read.extend(all.flat_map(|it| &it.premises).map(|it| it.0));
            narrowed.extend(line.consequences.iter().flat_map(|it| &it.conclusions).map(|it| it.0));
        }
    }
}

fn assert_no_hard_step_where_a_plain_one_is_open(
    setter: &mut Setter,
    clues: &[(IntVar, i64)],
    walkthrough: &Walkthrough,
) {
    let mut filled = clues.to_vec();
    for step in &walkthrough.steps {
        let easiest = setter.puzzle(filled.clone()).unwrap().hint().unwrap().unwrap();
        assert!(
            step.technique <= easiest.technique.max(Technique::Elimination),
            "{step}\n{easiest}"
        );
        filled.extend(&step.fixes);
    }
}

#[test]
fn the_steps_of_hard_puzzles_hold_and_all_lead_somewhere() {
    let mut techniques = BTreeSet::new();
    for seed in 0..9 {
        let genre = Futoshiki::new(5, &mut Rng::with_seed(seed));
        let mut setter = genre.setter();
        let made = genre.puzzle(&mut setter, seed);
        let walkthrough = setter.puzzle(made.clues.clone()).unwrap().walkthrough().unwrap();
        let replay = Replay {
            case: &genre.case,
            reads: &|constraint, var| genre.rules[constraint].1.contains(&var),
            solutions: &[made.solution.values().to_vec()],
            is_expert: false,
        };
        assert_eq!(replay.all(&walkthrough, &made.clues).concat(), made.solution.values());
        assert_each_line_is_used(&walkthrough);
        assert_no_hard_step_where_a_plain_one_is_open(&mut setter, &made.clues, &walkthrough);
        let hint = setter.puzzle(made.clues).unwrap().hint().unwrap();
        assert_eq!(hint.as_ref(), walkthrough.steps.first());
        techniques.extend(walkthrough.steps.iter().map(|step| step.technique));
    }
    assert!(techniques.len() >= 4, "{techniques:?}");
}

#[test]
fn an_expert_adds_rules_up() {
    let mut case = Case::default();
    let cells @ [a, b, c, d, e] = [(); 5].map(|()| case.var(1..=5));
    case.post(all_different(cells), |row| BTreeSet::from_iter(row).len() == 5);
    case.post((a + b).equals(6), |row| row[0] + row[1] == 6);
    case.post((c + d).equals(6), |row| row[2] + row[3] == 6);
    let mut setter = Setter::new(&case.model, [e]).unwrap().expert(cells).unwrap();
    let walkthrough = setter.puzzle::<IntVar>([]).unwrap().walkthrough().unwrap();
    let replay = Replay { case: &case, reads: &|_, _| true, solutions: &[], is_expert: true };
    assert_eq!(replay.all(&walkthrough, &[])[4], [3]);
    assert_eq!(walkthrough.steps[0].technique, Technique::Totals, "{walkthrough}");
}

#[test]
fn an_expert_goes_through_cases_within_a_trial() {
    // Unless `roomy` is 1, four pigeons have three holes.
    let mut case = Case::default();
    let roomy = case.var(0..=1);
    let pigeons = [(); 4].map(|()| case.var(0..=3));
    for (a, &pigeon) in (1..).zip(&pigeons) {
        case.post(pigeon.at_most(roomy + 2), move |row| row[a] <= row[0] + 2);
        for b in 1..a {
            case.post(pigeon.differs_from(pigeons[b - 1]), move |row| row[a] != row[b]);
        }
    }
    let mut setter = Setter::new(&case.model, [roomy]).unwrap().expert([roomy]).unwrap();
    let step = setter.puzzle([(pigeons[0], 0)]).unwrap().hint().unwrap().unwrap();
    assert_eq!(step.technique, Technique::Search, "only noted variables are supposed: {step}");

    let mut setter = setter.expert(pigeons).unwrap();
    let walkthrough = setter.puzzle([(pigeons[0], 0)]).unwrap().walkthrough().unwrap();
    let replay = Replay { case: &case, reads: &|_, _| true, solutions: &[], is_expert: true };
    assert_eq!(replay.all(&walkthrough, &[(pigeons[0], 0)])[0], [1]);
    assert_eq!(walkthrough.steps.last().unwrap().technique, Technique::Cases, "{walkthrough}");
}

#[test]
fn what_no_trial_decides_is_put_down_to_search() {
    // Unless `roomy` is 1, five pigeons have four holes, and each pair is a rule of its own.
    let mut model = Model::new();
    let roomy = model.int_var(0..=1);
    let pigeons: [_; 5] = model.int_vars(0..=4);
    for (place, &pigeon) in pigeons.iter().enumerate() {
        model.post(pigeon.at_most(roomy + 3));
        pigeons[..place].iter().for_each(|&other| _ = model.post(all_different([pigeon, other])));
    }
    let mut setter = Setter::new(&model, [roomy]).unwrap();
    let step = setter.puzzle::<IntVar>([]).unwrap().hint().unwrap().unwrap();
    assert_eq!((step.technique, step.fixes), (Technique::Search, vec![(roomy, 1)]));
}
