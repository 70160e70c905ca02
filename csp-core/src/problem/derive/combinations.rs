//! Looks for sums and differences of equations in which nearly all terms cancel.
//!
//! ```text
//! a permutation    a + b + c + d + e     = 15
//! two sums         a + b                 =  4
//!                          c + d     + f = 12
//! what is left                     e − f = −1
//! ```
//!
//! It is a beam search. A move adds one equation, and then whichever others make the result shorter.

use smallvec::SmallVec;

use super::equation::Equation;
use super::houses::CellId;
use crate::terms::{Set, Sorting};

/// So many combinations are moved on from in each of so many rounds. Twice either finds little more.
const BEAM_WIDTH: usize = 24;
const ROUNDS: usize = 4;
/// A move may add a sum that makes the combination longer by so many terms, or a permutation that
/// cancels so many.
const MAX_GROWTH: i32 = 2;
const MIN_CANCELLED: u8 = 2;
/// Updates of a count, in all and for each term: about a millisecond on a small model.
const BASE_EFFORT: usize = 1 << 18;
const EFFORT_PER_TERM: usize = 32;
/// This keeps the work for a term bounded, and coefficients within a byte.
const MAX_OCCURRENCES: usize = 16;

pub(super) struct Search<'a> {
    /// The totals of permutations, and then the sums.
    equations: Vec<&'a Equation>,
    total_count: usize,
    /// By cell: its equations, each with its sign there.
    occurrences: Vec<SmallVec<[(u32, i8); 6]>>,
    /// The combination at hand, by cell and by equation, and where either may be other than 0.
    coefficients: Vec<i8>,
    multiples: Vec<i8>,
    cells: Vec<CellId>,
    used: Vec<u32>,
    /// By equation: how many of its terms would cancel if it were subtracted, and if it were added.
    cancelling: Vec<[u8; 2]>,
    seen: Set<SmallVec<[(i8, CellId); 16]>>,
    effort_left: usize,
    /// The most terms that a result may have.
    longest: usize,
}

/// Some multiples of equations, and how long their sum is.
struct Combination {
    multiples: SmallVec<[(u32, i8); 16]>,
    length: usize,
}

impl<'a> Search<'a> {
    /// Of the equations at a cell, only the first few take part.
    pub fn new(sums: &'a [Equation], totals: &'a [Equation], cells: usize, longest: usize) -> Self {
        let mut occurrences = vec![SmallVec::new(); cells];
        let (mut equations, mut total_count, mut terms) = (Vec::new(), 0, 0);
        for (place, equation) in totals.iter().chain(sums).enumerate() {
            if equation.terms.iter().all(|it| occurrences[it.1 as usize].len() < MAX_OCCURRENCES) {
                let id = equations.len() as u32;
                equation.terms.iter().for_each(|it| occurrences[it.1 as usize].push((id, it.0)));
                equations.push(equation);
                total_count += usize::from(place < totals.len());
                terms += equation.terms.len();
            }
        }
        Self {
            multiples: vec![0; equations.len()],
            cancelling: vec![[0; 2]; equations.len()],
            equations,
            total_count,
            occurrences,
            coefficients: vec![0; cells],
            cells: Vec::new(),
            used: Vec::new(),
            seen: Set::default(),
            effort_left: BASE_EFFORT + EFFORT_PER_TERM * terms,
            longest,
        }
    }

    /// The new equations that are short.
    pub fn run(mut self) -> Vec<Equation> {
        for equation in &self.equations {
            let sign = equation.terms[0].0;
            self.seen.insert(equation.terms.iter().map(|it| (sign * it.0, it.1)).collect());
        }
        let (mut found, mut beam) = (Vec::new(), Vec::new());
        let ids = 0..self.equations.len() as u32;
        let all_sums = ids.clone().skip(self.total_count).map(|id| (id, 1)).collect();
        for multiples in [all_sums].into_iter().chain(ids.map(|id| [(id, 1)][..].into())) {
            let seed = Combination { multiples, length: 0 };
            beam.extend(self.reduce(&seed, None, &mut found).or_else(|| {
                let &[(id, _)] = &seed.multiples[..] else { return None };
                ((id as usize) < self.total_count).then(|| Combination {
                    length: self.equations[id as usize].terms.len(),
                    ..seed
                })
            }));
        }
        for _ in 0..ROUNDS {
            beam.order_by_key(|it| it.length);
            let next = beam.len().min(BEAM_WIDTH);
            for parent in Vec::from_iter(beam.drain(..next)) {
                for step in self.moves(&parent) {
                    beam.extend(self.reduce(&parent, Some(step), &mut found));
                }
            }
        }
        found
    }

    /// The equations that cancel enough of a combination to be worth trying.
    fn moves(&mut self, from: &Combination) -> Vec<(u32, i8)> {
        self.load(from);
        let mut moves = Vec::new();
        for &(id, _) in self.cells.iter().flat_map(|&it| &self.occurrences[it as usize]) {
            for (side, sign) in [(0, -1), (1, 1)] {
                let is_promising = match id as usize >= self.total_count {
                    true => {
                        self.gain(id, side) >= -MAX_GROWTH && self.cancelling[id as usize][side] > 0
                    }
                    false => self.cancelling[id as usize][side] >= MIN_CANCELLED,
                };
                if is_promising && self.multiples[id as usize] == 0 && !moves.contains(&(id, sign))
                {
                    moves.push((id, sign));
                }
            }
        }
        moves
    }

    /// By how many terms the combination gets shorter.
    #[inline]
    fn gain(&self, id: u32, side: usize) -> i32 {
        2 * i32::from(self.cancelling[id as usize][side])
            - self.equations[id as usize].terms.len() as i32
    }

    /// Gives the result, if it is new.
    fn reduce(
        &mut self,
        from: &Combination,
        step: Option<(u32, i8)>,
        found: &mut Vec<Equation>,
    ) -> Option<Combination> {
        (self.effort_left > 0).then_some(())?;
        self.load(from);
        step.inspect(|&(id, sign)| self.add(id, sign));
        while let Some((id, sign)) = self.best_step() {
            self.add(id, sign);
        }
        self.cells.sort_unstable();
        self.cells.dedup();
        let terms = self.cells.iter().map(|&cell| (self.coefficients[cell as usize], cell));
        let mut terms = SmallVec::<[_; 16]>::from_iter(terms.filter(|term| term.0 != 0));
        let length = terms.iter().map(|term| usize::from(term.0.unsigned_abs())).sum();
        let lead = terms.first()?.0;
        terms.iter_mut().for_each(|term| term.0 *= lead.signum());
        let is_plain = terms.iter().all(|term| term.0.abs() == lead.abs());
        let multiples =
            SmallVec::from_iter(self.used.iter().map(|&it| (it, self.multiples[it as usize])));
        let (place, is_new) = self.seen.insert_full(terms);
        let terms = Some(&self.seen[place]).filter(|_| is_new)?;
        let parts =
            || multiples.iter().map(|&(id, sign): &(u32, i8)| (self.equations[id as usize], sign));
        let total: i64 = parts().map(|(it, sign)| i64::from(sign) * it.total).sum();
        if is_plain && terms.len() <= self.longest && total % i64::from(lead) == 0 {
            found.push(Equation {
                terms: terms.iter().map(|term| (term.0.signum(), term.1)).collect(),
                total: total / i64::from(lead),
                sources: parts().flat_map(|it| it.0.sources.iter().copied()).collect(),
            });
        }
        Some(Combination { multiples, length })
    }

    /// The unused equation that shortens the combination most, if any does.
    fn best_step(&mut self) -> Option<(u32, i8)> {
        let (mut best, mut most) = (None, 0);
        self.effort_left = self.effort_left.saturating_sub(self.cells.len());
        for &cell in self.cells.iter().filter(|&&it| self.coefficients[it as usize] != 0) {
            let is_positive = self.coefficients[cell as usize] > 0;
            for &(id, sign) in &self.occurrences[cell as usize] {
                let side = usize::from((sign > 0) != is_positive);
                if self.gain(id, side) > most && self.multiples[id as usize] == 0 {
                    (best, most) = (Some((id, 2 * side as i8 - 1)), self.gain(id, side));
                }
            }
        }
        best
    }

    fn load(&mut self, combination: &Combination) {
        for cell in self.cells.drain(..) {
            if std::mem::take(&mut self.coefficients[cell as usize]) != 0 {
                let own = &self.occurrences[cell as usize];
                own.iter().for_each(|it| self.cancelling[it.0 as usize] = [0; 2]);
            }
        }
        self.used.drain(..).for_each(|id| self.multiples[id as usize] = 0);
        combination.multiples.iter().for_each(|&(id, sign)| self.add(id, sign));
    }

    fn add(&mut self, id: u32, multiple: i8) {
        self.multiples[id as usize] = multiple;
        self.used.push(id);
        for &(sign, cell) in &self.equations[id as usize].terms {
            let old = self.coefficients[cell as usize];
            let new = old + multiple * sign;
            self.coefficients[cell as usize] = new;
            self.cells.extend((old == 0).then_some(cell));
            let own = &self.occurrences[cell as usize];
            self.effort_left = self.effort_left.saturating_sub(own.len());
            // One of the two is 0 if its sign changes.
            if old == 0 || new == 0 {
                for &(other, sign) in own {
                    let count =
                        &mut self.cancelling[other as usize][usize::from(sign != old + new)];
                    *count = if old == 0 { *count + 1 } else { *count - 1 };
                }
            }
        }
    }
}
