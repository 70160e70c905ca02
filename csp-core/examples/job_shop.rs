//! Six jobs each visit six machines in their own order. How soon can all be finished?
//! This is the instance ft06 (Fisher and Thompson, 1963).

use csp_core::{Error, Model, Task, disjunctive};

/// The steps of each job, as a machine and a duration.
const JOBS: [[(usize, i64); 6]; 6] = [
    [(2, 1), (0, 3), (1, 6), (3, 7), (5, 3), (4, 6)],
    [(1, 8), (2, 5), (4, 10), (5, 10), (0, 10), (3, 4)],
    [(2, 5), (3, 4), (5, 8), (0, 9), (1, 1), (4, 7)],
    [(1, 5), (0, 5), (2, 5), (3, 3), (4, 8), (5, 9)],
    [(2, 9), (1, 3), (4, 5), (5, 4), (0, 3), (3, 1)],
    [(1, 3), (3, 3), (5, 9), (0, 10), (4, 4), (2, 1)],
];

/// The earliest finish, and when each step starts to achieve it.
fn solve() -> Result<(i64, [[i64; 6]; 6]), Error> {
    let horizon = JOBS.iter().flatten().map(|(_, duration)| duration).sum();
    let mut model = Model::new();
    let finish = model.int_var(0..=horizon);
    let starts = JOBS.map(|_| model.int_vars::<6>(0..=horizon));
    let mut machines: [Vec<Task>; 6] = Default::default();
    for (job, starts) in JOBS.into_iter().zip(starts) {
        for (step, (machine, duration)) in job.into_iter().enumerate() {
            let next = starts.get(step + 1).unwrap_or(&finish);
            model.post((starts[step] + duration).at_most(next));
            machines[machine].push(Task::new(starts[step], duration));
        }
    }
    for tasks in machines {
        model.post(disjunctive(tasks));
    }

    let problem = model.compile()?;
    let outcome =
        problem.solver().minimize(finish, |better| println!("found {}", better[finish]))?;
    let best = outcome.value.expect("the steps fit the horizon one after another");
    Ok((best[finish], starts.map(|job| job.map(|start| best[start]))))
}

fn main() -> Result<(), Error> {
    let (finish, starts) = solve()?;
    println!("{finish} is the optimum, with these start times:");
    starts.iter().for_each(|job| println!("{job:2?}"));
    Ok(())
}

#[test]
fn has_the_published_optimum() {
    assert_eq!(solve().unwrap().0, 55);
}
