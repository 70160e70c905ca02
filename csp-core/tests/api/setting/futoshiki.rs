//! A genre that needs every technique: a Latin square with a few signs and sums.

use csp_core::setting::{Generated, Setter, Technique};
use csp_core::{IntVar, Model, all_different};
use fastrand::Rng;

use crate::case::Case;

pub struct Futoshiki {
    pub case: Case,
    /// By constraint: its name, and its cells.
    pub rules: Vec<(String, Vec<usize>)>,
}

impl Futoshiki {
    /// The signs and sums are read from a shuffled cyclic square, so there is a solution.
    pub fn new(size: usize, rng: &mut Rng) -> Self {
        let [mut rows, mut columns] = [(); 2].map(|()| Vec::from_iter(0..size));
        rng.shuffle(&mut rows);
        rng.shuffle(&mut columns);
        let planted = |cell: usize| ((rows[cell / size] + columns[cell % size]) % size) as i64 + 1;
        let (mut case, mut rules) = (Case::default(), Vec::new());
        let vars: Vec<_> = (0..size * size).map(|_| case.var(1..=size as i64)).collect();
        for line in 0..size {
            for (kind, start, step) in [("row", line * size, 1), ("column", line, size)] {
                let cells: Vec<_> = (0..size).map(|place| start + place * step).collect();
                rules.push((format!("{kind} {line}"), cells.clone()));
                case.post(all_different(cells.iter().map(|&it| vars[it])), move |row| {
                    (0..size).all(|a| (0..a).all(|b| row[cells[a]] != row[cells[b]]))
                });
            }
        }
        for number in 0..size {
            let mut pair = [rng.usize(..size * (size - 1)); 2];
            pair[1] += size;
            pair.sort_by_key(|&cell| planted(cell));
            let ([a, b], total) = (pair, planted(pair[0]) + planted(pair[1]));
            rules.push((format!("pair {number}"), pair.into()));
            if rng.bool() {
                case.post(vars[a].less_than(vars[b]), move |row| row[a] < row[b]);
            } else {
                case.post((vars[a] + vars[b]).equals(total), move |row| row[a] + row[b] == total);
            }
        }
        Self { case, rules }
    }

    pub fn setter(&self) -> Setter {
        Setter::new(&self.case.model, &self.case.vars).unwrap()
    }

    /// A puzzle that needs a trial, combinations or whatever comes, in turn by the seed.
    pub fn puzzle(&self, setter: &mut Setter, seed: u64) -> Generated {
        let least =
            [Technique::Trial, Technique::Combinations, Technique::OneRule][seed as usize % 3];
        let generator = setter.generator(&self.case.vars).unwrap().seed(seed);
        generator.techniques(least..=Technique::Search).generate().unwrap()
    }

    /// The same rules under their names, with variables and constraints made in a random order.
    pub fn shuffled(&self, size: usize, rng: &mut Rng) -> (Setter, Vec<IntVar>) {
        let solution = self.case.compile().solutions().next().unwrap();
        let mut model = Model::new();
        let mut vars = model.int_var_vec(size * size, 1..=size as i64);
        rng.shuffle(&mut vars);
        let mut rules: Vec<_> = self.rules.iter().enumerate().collect();
        rng.shuffle(&mut rules);
        for (place, (name, cells)) in rules {
            let mut own: Vec<_> = cells.iter().map(|&cell| vars[cell]).collect();
            let constraint = if name.starts_with("pair") {
                let total: i64 = cells.iter().map(|&cell| solution.values()[cell]).sum();
                let mut swapped: Vec<_> = solution.values().iter().map(|&it| vec![it]).collect();
                swapped.swap(cells[0], cells[1]);
                let is_sign = self.case.solutions_of(&[place], &swapped).is_empty();
                if is_sign { own[0].less_than(own[1]) } else { (own[1] + own[0]).equals(total) }
                    .into()
            } else {
                rng.shuffle(&mut own);
                all_different(own)
            };
            model.post(constraint).named(name);
        }
        (Setter::new(&model, &vars).unwrap(), vars)
    }
}
