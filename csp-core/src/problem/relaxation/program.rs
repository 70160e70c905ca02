//! A relaxation that is kept solved while the bounds of its columns change.
//!
//! The simplex method is given a row only once that is broken, and loses it after it has long played
//! no part. So a pivot costs what the rows that matter cost.

use super::builder::Knowledge;
use super::combination::{Combination, FINEST, Multipliers};
use super::rows::{Row, Rows, activity};
use super::simplex::{Simplex, Status};
use super::{reach, rounding};
use crate::Problem;
use crate::constraints::Column;
use crate::kernel::View;
use crate::terms::{Rng, Sorting};

/// The costs are changed at random so that no two pivots tie, by less than this in all.
const PERTURBATION: f64 = 0.05;
/// A row is broken if the solution is further than this from meeting it.
const MIN_BREACH: f64 = 1e-5;
/// So many broken rows are taken in at a time, or half as many as there are already.
const MIN_BATCH: usize = 64;
/// A row leaves once it has been slack in so many solutions running.
const MAX_IDLE: u32 = 32;
const STEPS_PER_TERM_TO_SET_UP: usize = 64;
const BYTES_PER_ROW: usize = 96;
const BYTES_PER_TERM: usize = 48;

/// How far solving has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solved {
    /// The values meet every row.
    Wholly,
    /// It seems that there is no solution, or none that is good enough.
    Refuted,
    /// It needs more work, but has a bound.
    Partly,
}

/// A row that the simplex method has.
struct Active {
    row: u32,
    /// What it was multiplied by.
    scale: f64,
    idle: u32,
}

/// What is kept for each row, active or not.
#[derive(Clone, Copy)]
struct Standing {
    activity: f64,
    norm: f64,
    is_active: bool,
    is_suspect: bool,
}

pub(crate) struct Program {
    rows: Rows,
    simplex: Simplex,
    status: Status,
    /// What the objective is more than the simplex method's cost.
    constant: f64,
    /// By column: what one unit of the simplex method's comes to, its value, and its rows.
    units: Vec<f64>,
    values: Vec<f64>,
    uses: Vec<Vec<(u32, f64)>>,
    active: Vec<Active>,
    standings: Vec<Standing>,
    /// All rows that may be broken and are not active.
    suspects: Vec<u32>,
    multipliers: Multipliers,
    combination: Combination,
    bytes_held: usize,
}

impl Program {
    /// About the most memory that one takes, if global constraints may add so many terms.
    pub fn bytes(problem: &Problem, room: usize) -> usize {
        2 * Rows::bytes(problem, room)
    }

    /// There is none if the problem has nothing linear about it.
    pub fn new(
        problem: &Problem,
        objective: View,
        knowledge: &mut dyn Knowledge,
        room: usize,
    ) -> Option<Self> {
        let rows =
            Rows::of(problem, Some(objective), knowledge, room).filter(|it| !it.rows.is_empty())?;
        let (mut costs, bounds) = (rows.costs(), Vec::from_iter(rows.columns.values().copied()));
        let spans = bounds.iter().map(|it| (it.1.abs_diff(it.0) as f64).max(1.0));
        let units = Vec::from_iter(spans.clone().map(f64::sqrt));
        let (mut rng, most) = (Rng::with_seed(0), PERTURBATION / costs.len() as f64);
        let mut constant = rows.objective.as_ref().map_or(0.0, |it| it.constant as f64);
        for (((cost, span), unit), ends) in costs.iter_mut().zip(spans).zip(&units).zip(&bounds) {
            let share = f64::from((1 << 19) + rng.below(1 << 19)) / f64::from(1 << 20);
            let change = (share * most / span).copysign(*cost);
            (*cost, constant) = ((*cost + change) * unit, constant - change * ends.0 as f64);
        }
        let mut program = Self {
            simplex: Simplex::new(&costs),
            status: Status::Paused,
            constant,
            units,
            values: vec![0.0; rows.columns.len()],
            uses: vec![Vec::new(); rows.columns.len()],
            active: Vec::new(),
            standings: Vec::new(),
            suspects: Vec::new(),
            multipliers: Multipliers::default(),
            combination: Combination::default(),
            bytes_held: 0,
            rows,
        };
        bounds.into_iter().enumerate().for_each(|(column, it)| program.set_bounds(column, it));
        program.take_in_rows();
        let terms: usize = program.uses.iter().map(|it| 1 + it.len()).sum();
        program.simplex.work += STEPS_PER_TERM_TO_SET_UP * terms;
        Some(program)
    }

    pub fn columns(&self) -> impl ExactSizeIterator<Item = Column> {
        self.rows.columns.keys().copied()
    }

    pub fn set_bounds(&mut self, column: usize, (min, max): (i64, i64)) {
        let unit = self.units[column];
        self.simplex.set_bounds(column, min as f64 / unit, max as f64 / unit);
        self.simplex.work += 2;
    }

    /// By column: its value in the latest solution.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// About the least that the objective can be.
    pub fn bound(&self) -> f64 {
        self.simplex.cost() + self.constant
    }

    /// The steps since this was last called.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.simplex.work)
    }

    /// Solves on for about so many steps, or until the objective is sure to exceed `most`.
    pub fn solve(&mut self, most: f64, budget: usize) -> Solved {
        let cutoff = most + 2.0 * PERTURBATION - self.constant;
        loop {
            self.status = self.simplex.solve(cutoff, budget);
            match self.status {
                Status::Infeasible | Status::TooCostly => return Solved::Refuted,
                Status::Paused => return Solved::Partly,
                Status::Optimal => self.read_values(),
            }
            if !self.activate_broken() {
                return Solved::Wholly;
            }
        }
    }

    /// Adds rows that the latest solution breaks, and no true one does, by the graphs. Tells whether
    /// there were any.
    pub fn cut_by_graphs(&mut self) -> bool {
        let (cuts, work) = reach::cuts(&self.rows, &self.values);
        self.add_cuts(cuts, work)
    }

    /// The same by rounding the tight rows, and sums of them that have one fractional column.
    pub fn cut_by_rounding(&mut self) -> bool {
        let (mut cuts, mut work) = (Vec::new(), 0);
        let tight = (0..self.active.len()).filter(|&it| !self.simplex.is_slack(it));
        for row in tight.map(|it| self.active[it].row) {
            cuts.extend(rounding::of_row(&self.rows, row, &self.values, &mut work));
        }
        for column in rounding::fractional(&self.rows, &self.values) {
            let Some(tableau) = self.simplex.tableau_row(column) else { continue };
            let unit = self.units[column];
            Self::gather(
                &mut self.multipliers,
                0.0,
                tableau.iter().map(|it| it * unit),
                &self.active,
            );
            let scale = self.multipliers.scale(FINEST).min(FINEST).floor();
            work += self.combination.set(&self.rows, &self.multipliers, scale);
            cuts.extend(rounding::of_sum(
                &self.rows,
                &self.combination,
                scale as i128,
                &self.values,
                &mut work,
            ));
        }
        self.add_cuts(rounding::best(cuts, &self.values), work)
    }

    fn add_cuts(&mut self, cuts: Vec<Row>, work: usize) -> bool {
        self.simplex.work += work;
        self.rows.rows.extend(cuts);
        self.take_in_rows();
        self.activate_broken()
    }

    /// About the memory that its rows take.
    pub fn bytes_held(&self) -> usize {
        self.bytes_held
    }

    /// An inequality in integers that shows what [`solve`](Self::solve) last told: its factor for each
    /// column, and its limit.
    pub fn inequality(&mut self) -> (&[i128], i128) {
        match self.status {
            Status::Infeasible => Self::gather(
                &mut self.multipliers,
                0.0,
                self.simplex.ray().iter().copied(),
                &self.active,
            ),
            _ => Self::gather(&mut self.multipliers, 1.0, self.simplex.multipliers(), &self.active),
        }
        self.simplex.work +=
            self.combination.set(&self.rows, &self.multipliers, self.multipliers.scale(FINEST));
        (&self.combination.factors, self.combination.limit)
    }

    fn gather(
        into: &mut Multipliers,
        objective: f64,
        by_row: impl Iterator<Item = f64>,
        active: &[Active],
    ) {
        into.objective = objective;
        into.rows.clear();
        into.rows.extend(
            by_row.zip(active).filter(|it| it.0 != 0.0).map(|(it, row)| (it * row.scale, row.row)),
        );
    }

    fn take_in_rows(&mut self) {
        for (place, row) in (0..).zip(&self.rows.rows).skip(self.standings.len()) {
            row.terms.iter().for_each(|it| self.uses[it.1 as usize].push((place, it.0 as f64)));
            let activity = activity(&row.terms, &self.values);
            self.standings.push(Standing {
                activity,
                norm: row.norm(),
                is_active: false,
                is_suspect: true,
            });
            self.suspects.push(place);
            self.bytes_held += BYTES_PER_ROW + BYTES_PER_TERM * row.terms.len();
        }
    }

    fn read_values(&mut self) {
        let mut work = self.values.len() / 2 + self.active.len() / 2;
        for (column, known) in self.values.iter_mut().enumerate() {
            let value = self.simplex.value(column) * self.units[column];
            if (value - *known).abs() > 1e-9 {
                let change = value - std::mem::replace(known, value);
                work += self.uses[column].len();
                for &(row, factor) in &self.uses[column] {
                    let standing = &mut self.standings[row as usize];
                    standing.activity += change * factor;
                    if !standing.is_active && !std::mem::replace(&mut standing.is_suspect, true) {
                        self.suspects.push(row);
                    }
                }
            }
        }
        for (place, active) in self.active.iter_mut().enumerate() {
            active.idle = if self.simplex.is_slack(place) { active.idle + 1 } else { 0 };
        }
        self.simplex.work += work;
    }

    /// Tells whether there were any.
    fn activate_broken(&mut self) -> bool {
        let mut broken = Vec::new();
        self.simplex.work += self.suspects.len();
        self.suspects.retain(|&place| {
            let (row, standing) =
                (&self.rows.rows[place as usize], &mut self.standings[place as usize]);
            let is_broken =
                |it: &Standing| !it.is_active && row.breach(it.activity) > MIN_BREACH * it.norm;
            // The running total is only near the true one.
            if is_broken(standing) {
                standing.activity = activity(&row.terms, &self.values);
            }
            standing.is_suspect = is_broken(standing);
            broken.extend(
                standing.is_suspect.then(|| (row.breach(standing.activity) / standing.norm, place)),
            );
            standing.is_suspect
        });
        if broken.is_empty() {
            return false;
        }
        let stays = Vec::from_iter(self.active.iter().map(|it| it.idle < MAX_IDLE));
        if stays.contains(&false) {
            self.simplex.retain_rows(&stays);
            let mut stays = stays.into_iter();
            self.active.retain(|it| {
                self.standings[it.row as usize].is_active = stays.next() == Some(true);
                self.standings[it.row as usize].is_active
            });
        }
        self.simplex.work += 16 * broken.len();
        broken.order_by(|a, b| b.0.total_cmp(&a.0));
        broken.truncate(MIN_BATCH.max(self.active.len() / 2));
        broken.into_iter().for_each(|it| self.activate(it.1));
        true
    }

    fn activate(&mut self, place: u32) {
        let row = &self.rows.rows[place as usize];
        let terms = row
            .terms
            .iter()
            .map(|&(factor, column)| (column, factor as f64 * self.units[column as usize]));
        let scale = 1.0 / terms.clone().fold(0.0, |most, it| it.1.abs().max(most));
        let terms = terms.map(|it| (it.0, it.1 * scale)).collect();
        self.simplex.add_row(terms, row.lower as f64 * scale, row.upper as f64 * scale);
        self.simplex.work += 16 + 4 * row.terms.len();
        self.active.push(Active { row: place, scale, idle: 0 });
        self.standings[place as usize].is_active = true;
    }
}
