use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{Rectangle, Task, cumulative, disjunctive, disjunctive_with_setups, no_overlap};
use crate::constraints::algorithms::ones;
use crate::testing::{Draw, Harness, Strength, check, narrowed, stops_within};
use crate::{Consistency, Domain, Expr, Model};

/// Mostly a number, since brute force can afford few variables.
fn amount(draw: &mut Draw, values: RangeInclusive<i64>) -> Expr {
    if draw.one_in(4) { draw.operand(values) } else { draw.rng.i64(1..=*values.end()).into() }
}

fn tasks(draw: &mut Draw, horizon: i64) -> Vec<Task> {
    let times = draw.window(horizon);
    let count = draw.length(0..=4);
    let task = |_| {
        let (start, duration) = (draw.operand(times.clone()), amount(draw, -1..=3));
        if draw.one_in(4) {
            Task::optional(start, duration, draw.literal())
        } else {
            Task::new(start, duration)
        }
    };
    (0..count).map(task).collect()
}

fn harness() -> Harness {
    Harness { own_reasons: 98, ..Harness::new(Strength::Checking) }
}

/// Windows so tight that the rules about sets have work to do.
#[test]
fn crowded_resources_give_reasons() {
    for capacity in [1, 3] {
        Harness { space: 700, instances: 60, ..harness() }.check(|draw| {
            let tasks = [(); 4].map(|()| {
                let (release, duration) = (draw.rng.i64(0..=2), draw.rng.i64(1..=3));
                let latest = release + draw.rng.i64(3..=7);
                let start = draw.var_in(release..=latest);
                let task = if draw.one_in(6) {
                    Task::optional(start, duration, draw.literal())
                } else {
                    Task::new(start, duration)
                };
                (task, draw.rng.i64(1..=capacity))
            });
            cumulative(tasks, capacity).with_consistency(Consistency::Bounds)
        });
    }
}

#[test]
fn an_optional_task_is_absent_where_it_cannot_fit_and_moves_nothing() {
    let left = |others: [RangeInclusive<i64>; 2]| {
        let [first, second] = others.map(Domain::from);
        narrowed(&[first, second, (0..=5).into(), (0..=1).into()], |v| {
            let presence = crate::BoolVar { var: v[3], negated: false };
            disjunctive([Task::new(v[0], 3), Task::new(v[1], 3), Task::optional(v[2], 3, presence)])
        })
        .unwrap()
    };
    assert_eq!(left([1..=1, 5..=5])[3], [0].into());
    assert_eq!(left([0..=5, 0..=5])[3], [0].into());
    assert_eq!(left([0..=0, 3..=9]), [0..=0, 3..=9, 0..=5, 0..=1].map(Domain::from));
}

#[test]
fn disjunctive_keeps_its_solutions() {
    harness().check(|draw| disjunctive(tasks(draw, 8)));
}

#[test]
fn cumulative_keeps_its_solutions() {
    for consistency in [Consistency::Auto, Consistency::Bounds] {
        let is_adaptive = consistency == Consistency::Auto;
        Harness { is_adaptive, ..harness() }.check(|draw| {
            let tasks = tasks(draw, 5).into_iter().map(|task| (task, amount(draw, -1..=3)));
            cumulative(tasks.collect::<Vec<_>>(), amount(draw, -1..=6))
                .with_consistency(consistency)
        });
    }
}

#[test]
fn the_greatest_amounts_do_not_overflow() {
    check(Strength::Checking, |draw| {
        let mut huge = |values: &[i64]| {
            let values = [draw.pick(values), draw.pick(values)];
            draw.var_in(values)
        };
        let times = [Domain::MIN, -1, 0, Domain::MAX - 1, Domain::MAX];
        let amounts = [0, 1, Domain::MAX / 2, Domain::MAX];
        let tasks = [(); 3].map(|()| (Task::new(huge(&times), huge(&amounts)), huge(&amounts)));
        cumulative(tasks, huge(&amounts)).with_consistency(Consistency::Bounds)
    });
    let starts = vec![Domain::from(Domain::MIN..=Domain::MAX); 20];
    let all_of_it = |start: &crate::IntVar| (Task::new(start, Domain::MAX), Domain::MAX / 2);
    assert_eq!(narrowed(&starts, |v| cumulative(v.iter().map(all_of_it), Domain::MAX)), None);
}

#[test]
fn a_task_of_no_duration_fits_anywhere() {
    let mut model = Model::new();
    let start = model.int_var(0..10);
    model.post(cumulative([(Task::new(0, 10), 2), (Task::new(start, 0), 9)], 2));
    assert_eq!(model.compile().unwrap().solver().count().value, 10);
}

#[test]
fn durations_demands_and_the_capacity_are_narrowed() {
    let domains = [0..=3, 0..=99, 0..=99, 0..=7, 0..=99, 0..=99, 0..=99].map(Domain::from);
    let left = narrowed(&domains, |v| {
        let tasks = [
            (Task::new(10, 5), 4.into()),
            (Task::new(v[0], v[1]), 4.into()),
            (Task::new(12, 9), v[2] + 1),
            (Task::new(v[6] + 100, v[4]), 8.into()),
            (Task::new(v[6] + 200, 1), v[5].into()),
        ];
        cumulative(tasks, v[3])
    });
    assert_eq!(
        left.unwrap(),
        [0..=3, 0..=10, 0..=2, 5..=7, 0..=0, 0..=7, 0..=99].map(Domain::from)
    );
}

#[test]
fn a_small_task_that_fits_beside_no_large_one_takes_turns_with_them() {
    // Four tasks of length 3 in a row need 12 steps, though their energy would fit into 11.
    let starts = vec![Domain::from(0..=8); 4];
    let schedule = |smallest| {
        narrowed(&starts, |v| {
            cumulative(v.iter().map(|start| Task::new(start, 3)).zip([smallest, 6, 6, 7]), 10)
        })
    };
    assert!(schedule(5).is_none());
    assert!(schedule(4).is_some());
}

#[test]
fn a_limit_interrupts_a_run() {
    let starts = vec![Domain::from(0..100_000); 1000];
    assert!(stops_within(100_000, &starts, |v| disjunctive(v.iter().map(|it| Task::new(it, 1)))));
}

/// A task with fixed amounts, for checking the rules by their definitions.
#[derive(Clone, Copy, Debug)]
struct Job {
    release: i64,
    deadline: i64,
    duration: i64,
    demand: i64,
}

impl Job {
    fn mirrored(self) -> Self {
        Self { release: -self.deadline, deadline: -self.release, ..self }
    }

    fn latest_start(&self) -> i64 {
        self.deadline - self.duration
    }
}

/// Whether the jobs have a schedule that extends `starts`.
fn can_schedule(jobs: &[Job], capacity: i64, starts: &mut Vec<i64>) -> bool {
    let Some(job) = jobs.get(starts.len()) else { return true };
    (job.release..=job.latest_start()).any(|start| {
        starts.push(start);
        let load = |time: i64| {
            let placed = jobs.iter().zip(&*starts);
            let running =
                placed.filter(|&(job, &start)| (start..start + job.duration).contains(&time));
            running.map(|it| it.0.demand).sum::<i64>()
        };
        let fits = (start..start + job.duration).all(|time| load(time) <= capacity)
            && can_schedule(jobs, capacity, starts);
        starts.pop();
        fits
    })
}

/// Propagates tight random instances. No schedule may be lost, and `is_settled` must hold of each
/// job and each set of the others, in both directions of time.
fn check_rules(capacity: i64, is_settled: impl Fn(&Job, &[Job]) -> bool) {
    let mut rng = Rng::with_seed(1);
    for _ in 0..600 {
        let jobs = [(); 5].map(|()| {
            let (release, duration) = (rng.i64(-4..6), rng.i64(1..=4));
            let deadline = release + duration + rng.i64(0..=9);
            Job { release, deadline, duration, demand: rng.i64(1..=capacity) }
        });
        let domains = jobs.map(|job| Domain::from(job.release..=job.latest_start()));
        let left = narrowed(&domains, |starts| {
            let tasks = jobs.iter().zip(starts);
            cumulative(tasks.map(|(job, at)| (Task::new(at, job.duration), job.demand)), capacity)
                .with_consistency(Consistency::Bounds)
        });
        let Some(left) = left else {
            assert!(!can_schedule(&jobs, capacity, &mut Vec::new()), "failed on {jobs:?}");
            continue;
        };
        let now: [Job; 5] = std::array::from_fn(|place| {
            let (release, latest) = left[place].bounds();
            Job { release, deadline: latest + jobs[place].duration, ..jobs[place] }
        });
        for (jobs, now) in [(jobs, now), (jobs.map(Job::mirrored), now.map(Job::mirrored))] {
            for (place, job) in now.iter().enumerate() {
                let mut earlier = jobs;
                earlier[place].deadline = job.release - 1 + job.duration;
                earlier.swap(0, place);
                assert!(!can_schedule(&earlier, capacity, &mut Vec::new()), "{job:?} of {jobs:?}");
                for set in (1..32).filter(|set| set >> place & 1 == 0) {
                    let others: Vec<_> = ones(set).map(|it| now[it]).collect();
                    assert!(is_settled(job, &others), "{job:?} and {others:?}");
                }
            }
        }
    }
}

/// The first release, the last deadline and the energy.
fn extent(jobs: &[Job]) -> (i64, i64, i64) {
    jobs.iter().fold((i64::MAX, i64::MIN, 0), |(release, deadline, energy), job| {
        (release.min(job.release), deadline.max(job.deadline), energy + job.duration * job.demand)
    })
}

/// Overload checking and edge-finding have nothing to add.
fn has_no_edge(job: &Job, others: &[Job], capacity: i64) -> bool {
    let (release, deadline, energy) = extent(others);
    let room = capacity * (deadline - release.min(job.release));
    let ends_last = energy + job.duration * job.demand > room;
    let excess = energy - (capacity - job.demand) * (deadline - release);
    energy <= capacity * (deadline - release)
        && (!ends_last || excess <= 0 || (job.release - release) * job.demand >= excess)
}

#[test]
fn no_disjunctive_rule_is_left_to_apply() {
    check_rules(1, |job, others| {
        let (release, _, work) = extent(others);
        let last_start = others.iter().map(Job::latest_start).max().unwrap();
        let follows_all = job.release + job.duration > last_start;
        let cannot_be_last = release + work > job.latest_start();
        has_no_edge(job, others, 1)
            && (!follows_all || job.release >= release + work)
            && (!cannot_be_last || job.deadline <= last_start)
    });
}

#[test]
fn no_cumulative_rule_is_left_to_apply() {
    for capacity in [2, 4] {
        check_rules(capacity, |job, others| {
            let load = |time: i64| {
                let is_sure =
                    |it: &&Job| (it.latest_start()..it.release + it.duration).contains(&time);
                others.iter().filter(is_sure).map(|it| it.demand).sum::<i64>()
            };
            (job.release..job.release + job.duration)
                .all(|time| load(time) + job.demand <= capacity)
                && has_no_edge(job, others, capacity)
        });
    }
}

#[test]
fn set_up_times_are_kept() {
    harness().check(|draw| {
        let tasks = tasks(draw, 7);
        let setups = Vec::from_iter(
            tasks.iter().map(|_| Vec::from_iter(tasks.iter().map(|_| draw.rng.i64(0..=2)))),
        );
        disjunctive_with_setups(tasks, setups)
    });
}

#[test]
fn rectangles_do_not_overlap() {
    Harness { space: 700, own_reasons: 95, ..harness() }.check(|draw| {
        let (xs, ys, count) = (draw.window(4), draw.window(3), draw.length(0..=4));
        let rectangle = |_| {
            let (x, y) = (draw.operand(xs.clone()), draw.operand(ys.clone()));
            Rectangle::new(x, y, amount(draw, -1..=3), amount(draw, -1..=2))
        };
        no_overlap((0..count).map(rectangle))
    });
}

#[test]
fn rectangles_with_too_much_area_fail_without_search() {
    let mut model = Model::new();
    let squares =
        [(); 10].map(|()| Rectangle::new(model.int_var(0..=4), model.int_var(0..=4), 2, 2));
    model.post(no_overlap(squares));
    let outcome = model.compile().unwrap().solver().first();
    assert_eq!((outcome.value, outcome.statistics.nodes), (None, 0));
}
