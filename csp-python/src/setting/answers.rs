//! A setter's answers, each as the fields of the package's class of that name, in order.
//! A variable is its index.

use csp_core::setting::{Deduction, Generated, Grade, Impasse, Review, Step, Walkthrough};
use csp_core::{Domain, IntVar};

use crate::answers::{Solution, status_name};
use crate::job::{Parcel, parcel};
use crate::terms::{Ranges, indices, ranges};

pub fn step(it: &Step) -> Parcel {
    parcel((
        it.to_string(),
        values(&it.fixes),
        it.technique.to_string(),
        it.rules().into_iter().map(str::to_owned).collect::<Vec<_>>(),
        indices(&it.vars()),
        it.open,
        it.deductions.iter().map(deduction).collect::<Vec<_>>(),
    ))
}

fn deduction(it: &Deduction) -> Parcel {
    parcel((
        it.sentence.clone(),
        it.technique.to_string(),
        it.rule.clone(),
        domains(&it.premises),
        domains(&it.conclusions),
        values(it.supposition.as_slice()),
        it.consequences.iter().map(deduction).collect::<Vec<_>>(),
    ))
}

pub fn grade(it: &Grade) -> Parcel {
    parcel((it.to_string(), it.value, it.hardest.to_string(), it.longest_trial, it.rounds, it.open))
}

pub fn walkthrough(it: Walkthrough) -> Parcel {
    parcel((
        it.to_string(),
        it.steps.iter().map(step).collect::<Vec<_>>(),
        indices(&it.undecided),
        it.grade.as_ref().map(grade),
        Solution(it.solution.clone()),
        super::walkthrough::Walkthrough(it.into()),
    ))
}

pub fn review(it: Review) -> Parcel {
    let Review { solution, spare, differences, settling, .. } = it;
    parcel((Solution(solution), indices(&spare), domains(&differences), values(&settling)))
}

pub fn generated(it: Generated) -> Parcel {
    let (clues, grade) = (values(&it.clues), it.grade.as_ref().map(grade));
    parcel((clues, Solution(it.solution), grade, it.is_in_range, it.is_minimal))
}

/// The value and the impasse, of which one is `None`.
pub fn either(answer: Result<Parcel, Impasse>) -> Parcel {
    match answer {
        Ok(value) => parcel((value, None::<()>)),
        Err(it) => parcel((None::<()>, impasse(it))),
    }
}

/// Its kind, its words and the variables to blame.
fn impasse(it: Impasse) -> Parcel {
    let (kind, vars) = match &it {
        Impasse::NoSolution => ("no_solution", vec![]),
        Impasse::Mistakes { vars, .. } => ("mistakes", indices(vars)),
        Impasse::Stopped(status) => (status_name(*status), vec![]),
        Impasse::Ambiguous => ("ambiguous", vec![]),
        _ => ("other", vec![]),
    };
    parcel((kind, it.to_string(), vars))
}

fn values(pairs: &[(IntVar, i64)]) -> Vec<(usize, i64)> {
    pairs.iter().map(|&(var, value)| (var.index(), value)).collect()
}

fn domains(pairs: &[(IntVar, Domain)]) -> Vec<(usize, Ranges)> {
    pairs.iter().map(|(var, domain)| (var.index(), ranges(domain))).collect()
}
