//! Two permutations that undo each other.

mod residue;

use std::iter::successors;
use std::sync::Arc;

use super::algorithms::ones;
use super::linear::{self, Linear};
use super::{Constraint, Global, all_different, exprs};
use crate::Domain;
use crate::constraints::residue::Residue;
use crate::kernel::{
    Cell, Change, Conflict, Filter, Installer, Priority, Propagated, Rest, Store, View,
};
use crate::{Consistency, Expr};

/// `forward[i] = j` exactly when `backward[j] = i`, counting from 0. With arrays of different
/// lengths there is no solution.
///
/// It offers [`Consistency::Domain`].
///
/// ```
/// use csp_core::{Model, inverse};
///
/// let mut model = Model::new();
/// let guest_in_seat: [_; 3] = model.int_vars(0..3);
/// model.post(inverse([2, 0, 1], guest_in_seat));
/// let solution = model.compile()?.solutions().next().unwrap();
/// assert_eq!(guest_in_seat.map(|guest| solution[guest]), [1, 2, 0]);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn inverse(
    forward: impl IntoIterator<Item = impl Into<Expr>>,
    backward: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let forward: Vec<_> = exprs(forward).collect();
    let length = forward.len();
    Constraint::global(Inverse { length }, forward.into_iter().chain(exprs(backward)))
}

struct Inverse {
    length: usize,
}

impl Global for Inverse {
    fn kind(&self) -> &'static str {
        "inverse"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (forward, backward) = values.split_at(self.length);
        let leads_back = |(i, &j)| usize::try_from(j).is_ok_and(|j| backward.get(j) == Some(&i));
        backward.len() == self.length && (0..).zip(forward).all(leads_back)
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(residue::Promises { length: self.length }))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (forward, backward) = views.split_at(self.length);
        if forward.len() != backward.len() {
            return linear::install(&Linear::FALSE, installer);
        }
        // Only a limit can get in the way, and then the network is never run.
        let Ok(channel) = Channel::new(forward, backward, &mut installer.store) else { return };
        installer.add(Priority::Linear, channel).watch(views, Change::Domain);
        if installer.consistency == Consistency::Domain {
            all_different::install(forward, installer);
        }
    }
}

/// Keeps `j` in `forward[i]` just as long as `i` is in `backward[j]`.
struct Channel {
    sides: [Box<[Operand]>; 2],
    is_mirrored: Cell,
}

/// It remembers the values that the other side knows of, so that only losses are passed on.
struct Operand {
    view: View,
    size: Cell,
    /// Each mask with the value of its lowest bit.
    words: Box<[(i64, Cell)]>,
}

impl Channel {
    fn new(forward: &[View], backward: &[View], store: &mut Store) -> Result<Self, Conflict> {
        let length = forward.len() as i64;
        let mut operand = |&view: &View| {
            let starts =
                successors(store.first_from(view, 0), |at| store.first_from(view, at + 64));
            let starts: Vec<_> = starts.take_while(|&start| start < length).collect();
            store.spend(64 * starts.len())?;
            let words = starts.into_iter().map(|start| {
                let within = u64::MAX >> (start + 64 - length).max(0);
                (start, store.new_cell((store.bits(view, start) & within) as i64))
            });
            Ok(Operand { view, words: words.collect(), size: store.new_cell(0) })
        };
        let mut side = |views: &[View]| views.iter().map(&mut operand).collect::<Result<_, _>>();
        Ok(Self { sides: [side(forward)?, side(backward)?], is_mirrored: store.new_cell(0) })
    }
}

impl Operand {
    /// Drops the values that the other side lacks.
    fn mirror(&self, index: i64, others: &[Self], store: &mut Store) -> Result<(), Conflict> {
        store.set_bounds(self.view, 0, others.len() as i64 - 1)?;
        store.spend(store.size(self.view) as usize)?;
        store.retain(self.view, |store, value| store.contains(others[value as usize].view, index))
    }

    fn pass_on(&self, index: i64, others: &[Self], store: &mut Store) -> Result<(), Conflict> {
        let size = store.size(self.view) as i64;
        if size == store.cell(self.size) {
            return Ok(());
        }
        store.set_cell(self.size, size);
        for &(start, word) in &self.words {
            let known = store.cell(word) as u64;
            let lost = known & !store.bits(self.view, start);
            store.spend(8)?;
            if lost != 0 {
                store.set_cell(word, (known ^ lost) as i64);
                let others = &others[start as usize..];
                ones(lost).try_for_each(|place| store.remove(others[place].view, index))?;
            }
        }
        store.value(self.view).map_or(Ok(()), |value| store.fix(others[value as usize].view, index))
    }
}

impl Filter for Channel {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let is_mirrored = store.cell(self.is_mirrored) == 1;
        let [forward, backward] = &self.sides;
        for (side, others) in [(forward, backward), (backward, forward)] {
            for (index, operand) in (0..).zip(side) {
                if !is_mirrored {
                    operand.mirror(index, others, store)?;
                }
                operand.pass_on(index, others, store)?;
            }
        }
        store.set_cell(self.is_mirrored, 1);
        Ok(Rest::Unsettled)
    }
}

#[cfg(test)]
mod tests {
    use super::inverse;
    use crate::testing::{Draw, Harness, Strength, narrowed};
    use crate::{Consistency, Constraint, Domain, Model, ValueChoice, VariableChoice};

    fn draw_inverse(draw: &mut Draw) -> Constraint {
        let length = draw.length(0..=4) as u32;
        let other = length + u32::from(draw.one_in(20));
        let values = -i64::from(draw.one_in(4))..=i64::from(length.max(1) - draw.rng.u32(0..=1));
        inverse(
            draw.operands(length..=length, values.clone()),
            draw.operands(other..=other, values),
        )
    }

    #[test]
    fn the_sides_mirror_each_other() {
        let invariant = |domains: &[Vec<i64>]| {
            let (forward, backward) = domains.split_at(domains.len() / 2);
            [(forward, backward), (backward, forward)].into_iter().all(|(side, others)| {
                (0..).zip(side).all(|(i, values)| {
                    let mut partners = values.iter().map(|&j| &others[j as usize]);
                    partners.all(|it| it.contains(&i) && (values.len() > 1 || it.len() == 1))
                })
            })
        };
        Harness { invariant, space: 1500, ..Harness::new(Strength::Forward) }.check(draw_inverse);
    }

    #[test]
    fn is_domain_consistent_on_request() {
        Harness { space: 1500, ..Harness::new(Strength::Domain) }
            .check(|draw| draw_inverse(draw).with_consistency(Consistency::Domain));
    }

    #[test]
    fn follows_arrays_longer_than_a_word() {
        let mut model = Model::new();
        let [forward, backward] = [(); 2].map(|()| model.int_var_vec(150, -5..200));
        model.post(inverse(&forward, &backward));
        let problem = model.compile().unwrap();
        let solver = problem.solver().strategy(VariableChoice::Random, ValueChoice::Random);
        let outcome = solver.first();
        assert_eq!(outcome.statistics.failures, 0);
        let solution = outcome.value.unwrap();
        assert!((0..).zip(forward).all(|(i, j)| solution[backward[solution[j] as usize]] == i));
    }

    #[test]
    fn only_domain_consistency_sees_a_hall_set() {
        let domains = [2, 2, 4, 4, 4, 4, 4, 4].map(|end| Domain::from(0..end));
        let third = |level| {
            let build = |vars: &[_]| inverse(&vars[..4], &vars[4..]).with_consistency(level);
            narrowed(&domains, build).unwrap()[2].len()
        };
        assert_eq!([Consistency::Auto, Consistency::Domain].map(third), [4, 2]);
    }
}
