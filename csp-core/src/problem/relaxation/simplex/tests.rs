use fastrand::Rng;

use super::inverse::Sparse;
use super::{Simplex, Status};

struct Program {
    costs: Vec<f64>,
    bounds: Vec<(f64, f64)>,
    rows: Vec<(Sparse, f64, f64)>,
}

impl Program {
    /// What multipliers prove of the least that so many times the costs can come to.
    fn bound(&self, multipliers: &[f64], times: f64) -> f64 {
        let (mut costs, mut bound) = (Vec::from_iter(self.costs.iter().map(|it| times * it)), 0.0);
        for ((terms, lower, upper), &times) in self.rows.iter().zip(multipliers) {
            terms.iter().for_each(|it| costs[it.0 as usize] += times * it.1);
            bound -= times * if times > 0.0 { upper } else { lower };
        }
        bound + costs.iter().zip(&self.bounds).map(|(c, it)| (c * it.0).min(c * it.1)).sum::<f64>()
    }

    /// Each answer comes with its proof, so no other solver is needed to judge it.
    fn check(&self, simplex: &mut Simplex) -> Status {
        let status = simplex.solve(f64::INFINITY, simplex.work + 10_000_000);
        if status == Status::Infeasible {
            assert!(self.bound(simplex.ray(), 0.0) > 1e-9);
            return status;
        }
        assert_eq!(status, Status::Optimal);
        let is_within =
            |value: f64, lower: f64, upper: f64| value > lower - 1e-6 && value < upper + 1e-6;
        assert!(self.bounds.iter().enumerate().all(|(at, it)| is_within(
            simplex.value(at),
            it.0,
            it.1
        )));
        for (terms, lower, upper) in &self.rows {
            let total = terms.iter().map(|it| it.1 * simplex.value(it.0 as usize)).sum();
            assert!(is_within(total, *lower, *upper));
        }
        let cost: f64 = self.costs.iter().enumerate().map(|(at, it)| it * simplex.value(at)).sum();
        assert!((cost - simplex.cost()).abs() < 1e-6);
        assert!((cost - self.bound(&Vec::from_iter(simplex.multipliers()), 1.0)).abs() < 1e-6);
        status
    }
}

#[test]
fn each_answer_is_proved_as_bounds_change_and_rows_come_and_go() {
    let mut answers = [0; 2];
    for mut rng in crate::testing::seeds(200).map(Rng::with_seed) {
        let count = rng.usize(2..40);
        let costs = Vec::from_iter((0..count).map(|_| f64::from(rng.i8(-4..=4))));
        let mut simplex = Simplex::new(&costs);
        (0..count).for_each(|column| simplex.set_bounds(column, -2.0, 3.0));
        let mut program = Program { costs, bounds: vec![(-2.0, 3.0); count], rows: Vec::new() };
        for _ in 0..80 {
            match rng.u8(..8) {
                0..3 => {
                    let mut terms =
                        Vec::from_iter((0..count as u32).map(|it| (it, f64::from(rng.i8(-3..=3)))));
                    terms.retain(|it| it.1 != 0.0 && rng.usize(..count) < 5);
                    let upper = f64::from(rng.i8(0..=6));
                    let lower = upper - f64::from(rng.choice([0, 6, 50, 50]).unwrap());
                    simplex.add_row(terms.clone(), lower, upper);
                    program.rows.push((terms, lower, upper));
                }
                3 => {
                    let stays = Vec::from_iter(
                        (0..program.rows.len()).map(|it| !simplex.is_slack(it) || rng.bool()),
                    );
                    simplex.retain_rows(&stays);
                    let mut stays = stays.into_iter();
                    program.rows.retain(|_| stays.next().unwrap());
                }
                _ => {
                    let (column, lower) = (rng.usize(..count), rng.i8(-3..=1));
                    program.bounds[column] = (lower.into(), (lower + rng.i8(0..6)).into());
                    simplex.set_bounds(column, program.bounds[column].0, program.bounds[column].1);
                }
            }
            answers[usize::from(program.check(&mut simplex) == Status::Optimal)] += 1;
        }
    }
    assert!(answers.iter().all(|&it| it > 1000), "{answers:?}");
}
