//! An all-different that uses every value, taken one glance at a time.
//!
//! Its propagator runs on to a fixpoint, where a person sees one consequence after another. And
//! people find the last place of a value far more easily than the last value of a cell: telling
//! the two apart is what makes the grade agree with their times.

use fixedbitset::FixedBitSet;

use crate::constraints::Form;
use crate::kernel::{Conflict, Store, Var, View};
use crate::{Domain, Problem};

#[derive(Clone)]
pub(super) struct Permutation {
    /// In a mask of values, bit `i` stands for `base + i`.
    pub base: i64,
    /// By place.
    pub masks: Vec<u64>,
    all: u64,
    /// The values of the operands that are numbers.
    constants: u64,
    /// Masks of places.
    written: u64,
    pub found: u64,
}

impl Permutation {
    /// If that is all that a rule over copies of `scope` says: it, and its variables.
    pub fn of(problem: &Problem, scope: &[Var]) -> Option<(Self, Vec<Var>)> {
        let [only] = &problem.constraints[..] else { return None };
        let Form::AllDifferent(views) = &only.form else { return None };
        let domain = |view: &View| view.outer_domain(&problem.domains[view.var.index()]);
        let domains: Vec<_> = views.iter().map(domain).collect();
        let values = Domain::from_ranges(domains.iter().flat_map(Domain::ranges));
        let base = values.min()?;
        if values.len() != views.len() as u64 || values.max()?.abs_diff(base) >= 64 {
            return None;
        }
        let open = scope.iter().zip(&problem.views).filter(|(_, view)| view.var != Var::ZERO);
        let constants = views.iter().filter(|view| view.var == Var::ZERO).map(|view| view.offset);
        let is_plain = problem.deductions.is_empty()
            && problem.aliases.is_empty()
            && open.clone().all(|(_, view)| views.contains(view))
            && open.clone().count() + constants.clone().count() == views.len();
        let vars: Vec<_> = open.map(|(&var, _)| var).collect();
        let add = |mask: u64, value: i64| mask | 1 << (value - base);
        let (all, constants) = (values.iter().fold(0, add), constants.fold(0, add));
        let masks = vec![0; vars.len()];
        is_plain.then_some((Self { base, masks, all, constants, written: 0, found: 0 }, vars))
    }

    pub fn load(&mut self, vars: &[Var], board: &Store, written: Option<&FixedBitSet>) {
        (self.written, self.found) = (0, 0);
        for (place, (mask, &var)) in self.masks.iter_mut().zip(vars).enumerate() {
            *mask = board.bits(var.into(), self.base);
            let is_written = written.map_or(mask.is_power_of_two(), |it| it[var.index()]);
            self.written |= u64::from(is_written) << place;
        }
    }

    pub fn strike(&mut self) -> Result<(), Conflict> {
        let mut taken = self.constants;
        for (_, mask) in self.masks.iter().enumerate().filter(|it| self.written >> it.0 & 1 == 1) {
            if taken & mask != 0 {
                return Err(Conflict);
            }
            taken |= mask;
        }
        self.narrow(|mask| (mask & taken != 0).then_some(mask & !taken))
    }

    pub fn place(&mut self) -> Result<(), Conflict> {
        let (once, twice) = self.census();
        if once != self.all {
            return Err(Conflict);
        }
        // A cell that is the only place of two values can keep neither.
        let only = |lonely: u64| if lonely.is_power_of_two() { lonely } else { 0 };
        self.narrow(|mask| (mask & !twice != 0).then(|| only(mask & !twice)))
    }

    /// The values that have a place, and those that have several.
    fn census(&self) -> (u64, u64) {
        let count = |(once, twice): (u64, u64), mask: &u64| (once | mask, twice | once & mask);
        self.masks.iter().fold((self.constants, 0), count)
    }

    fn narrow(&mut self, left: impl Fn(u64) -> Option<u64>) -> Result<(), Conflict> {
        for (place, mask) in self.masks.iter_mut().enumerate() {
            match left(*mask).filter(|_| self.written >> place & 1 == 0) {
                Some(0) => return Err(Conflict),
                Some(left) => (*mask, self.found) = (left, self.found | 1 << place),
                None => {}
            }
        }
        Ok(())
    }

    pub fn homeless(&self) -> Domain {
        // Once it has narrowed something, the masks are no longer the board's.
        self.values(if self.found == 0 { self.all & !self.census().0 } else { 0 })
    }

    pub fn values(&self, mask: u64) -> Domain {
        (0..64).filter(|bit| mask >> bit & 1 == 1).map(|bit| self.base + bit).collect()
    }
}
