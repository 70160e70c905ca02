//! Random models of many constraints, tight enough that search meets conflicts.

use fastrand::Rng;

use super::Nester;
use crate::{
    Automaton, Condition, Conflict, Constraint, Domain, Expr, IntVar, Model, Operands, Problem,
    Propagator, Task, abs, all_different, circuit, clause, count, cumulative, custom, disjunctive,
    element, forbidden, global_cardinality, graph, inverse, lex_less, maximum, modulo, parity,
    predicate, regular, subcircuit, sum, table, times,
};

pub(crate) struct Sample {
    pub rng: Rng,
    pub model: Model,
    /// By brute force and in ascending order, each with a value for every variable.
    pub solutions: Vec<Vec<i64>>,
    seed: u64,
}

impl Drop for Sample {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}:\n{}", self.seed, self.model);
        }
    }
}

pub(crate) fn samples(count: u64) -> impl Iterator<Item = Sample> {
    super::seeds(count).map(sample)
}

/// A model gets constraints until it has at most so many solutions.
const FEW: [usize; 4] = [0, 3, 20, 150];

fn sample(seed: u64) -> Sample {
    let (mut rng, mut model) = (Rng::with_seed(seed), Model::new());
    let mut solutions = vec![Vec::new()];
    while solutions.len() < 400 {
        // Spread values make a domain wide, with or without a table of its holes.
        let spread = if seed.is_multiple_of(4) { pick(&mut rng, &[1, 1, 40, 100_000]) } else { 1 };
        let values: Vec<_> =
            (0..rng.i64(2..=4)).map(|it| it * if it > 1 { spread } else { 1 }).collect();
        model.int_var(&values[..]);
        let longer =
            |row: &Vec<i64>| Vec::from_iter(values.iter().map(|&it| [&row[..], &[it]].concat()));
        solutions = solutions.iter().flat_map(longer).collect();
    }
    let (vars, few): (Vec<_>, _) = (model.vars().collect(), pick(&mut rng, &FEW));
    for _ in 0..40 {
        // Products of spread values could overflow.
        let constraint = match seed % 4 == 1 && rng.bool() {
            true => Nester::new(&mut rng, &vars).rule(),
            false => draw(&mut rng, &vars, model.domains()),
        };
        let holds = |row: &&Vec<i64>| constraint.is_satisfied(|var| row[var.index()]);
        let left: Vec<_> = solutions.iter().filter(holds).cloned().collect();
        // One that decides much by itself would leave search nothing to learn.
        if solutions.len() > few && (left.len() + 2) * 8 >= solutions.len() {
            model.post(constraint);
            solutions = left;
        }
    }
    Sample { rng, model, solutions, seed }
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.u32(..items.len() as u32) as usize]
}

impl Sample {
    /// Mostly with tiny thresholds.
    pub fn compile(&mut self) -> Problem {
        let mut problem = self.model.compile().unwrap();
        if self.rng.u32(..4) > 0 {
            problem.thresholds = super::TINY;
        }
        problem
    }

    /// A condition on one variable.
    pub fn condition(&mut self) -> Condition {
        let var = pick(&mut self.rng, &Vec::from_iter(self.model.vars()));
        let value = self.rng.i64(0..=3);
        match self.rng.u32(..6) {
            0 => var.equals(value),
            1 => var.differs_from(value),
            2 => var.at_most(value),
            3 => (2 * var).at_least(value),
            4 => !var.is_in(value..=value + 1_000),
            _ => var.is_in([0, value + 1, 120, 300_000]),
        }
    }
}

/// The middle one of three is not above both of the others.
struct NoPeak;

impl Propagator for NoPeak {
    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[1] <= values[0].max(values[2])
    }

    fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
        operands.set_max(1, operands.max(0).max(operands.max(2)))
    }
}

fn draw(rng: &mut Rng, vars: &[IntVar], domains: &[Domain]) -> Constraint {
    let [a, b, c, d, e] = [(); 5].map(|()| pick(rng, vars));
    let booleans: Vec<_> = vars.iter().filter(|it| domains[it.index()].len() == 2).collect();
    let mut literal = || {
        let var = (!booleans.is_empty()).then(|| *pick(rng, &booleans))?;
        Some(crate::BoolVar { var, negated: rng.bool() })
    };
    let literals: Vec<_> = (0..3).filter_map(|_| literal()).collect();
    let rows: Vec<[i64; 3]> = (0..30).map(|_| [(); 3].map(|()| rng.i64(0..4))).collect();
    let weighted: Expr = sum([a, b, c].map(|var| pick(rng, &[1, 1, -1, -1, 2, -3]) * var));
    let small = rng.i64(0..=2);
    let condition = match rng.u32(..6) {
        0 => weighted.equals(d - e + small),
        1 => weighted.at_most(small),
        2 => weighted.differs_from(small),
        3 => a.equals(b + small - 1),
        4 => a.equals(small),
        _ => (a + 1).at_most(b + small),
    };
    let square = || graph::Graph::new(4, [(0, 1), (1, 2), (2, 3), (3, 0)]);
    let task = |start| Task::new(start, 1 + small % 2);
    let constraint = match (rng.u32(..29), &literals[..]) {
        (0 | 1, _) => all_different([a + 0, b + 0, c + small]),
        (2, _) => element([a, b, c, d], e, pick(rng, vars)),
        (3, _) => maximum([a, b], c),
        (4, _) => table([a, b, c], rows),
        (5, _) => forbidden([a, b, c], &rows[..12]),
        (6, _) => count([a, b, c, d], small, e),
        (7, _) => global_cardinality([a, b, c], [(0, d), (1, e)]),
        (8, _) => lex_less([a, b, c], [d, e, a]),
        (9, _) => times(a, b, c + d),
        (10, _) => abs(a - b, c),
        (11, _) => modulo(a + b, 2, c),
        (12, _) => predicate([a, b, c], move |[a, b, c]| (a ^ b ^ c) % 3 != small),
        (13, _) => disjunctive([a, b].map(task)),
        (14, _) => cumulative([(task(a), d), (task(b), e), (Task::new(c, d), a)], 2),
        (15, _) => regular(
            [a, b, c, d],
            &Automaton::new(
                0,
                rows.iter().map(|it| (it[0] as usize, it[1], it[2] as usize % 3)),
                [0],
            ),
        ),
        (16, _) if rng.bool() => circuit([a, b, c]),
        (16, _) => inverse([a, b], [c, d]),
        (17, [_, ..]) => clause(&literals),
        (18, [_, ..]) => parity(&literals, true),
        (21, _) => subcircuit([a, b, c]),
        (22, _) => custom([a, b, c], NoPeak),
        (23, _) => graph::regions_by_size(&square(), [a, b, c, d]),
        (24, _) => graph::regions(&square(), [a, b, c, d], [e]),
        (25, _) => graph::connected(&square(), [a, b, c, d].map(|var| var.at_most(small))),
        (19 | 20, [literal, ..]) => return literal.iff(condition),
        _ => condition.into(),
    };
    match literals.last() {
        Some(guard) if rng.u32(..4) == 0 => guard.implies(constraint),
        _ => constraint,
    }
}
