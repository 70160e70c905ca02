//! The two sides as mirror images.

use std::iter::successors;

use crate::constraints::algorithms::ones;
use crate::constraints::places::Places;
use crate::kernel::{Cell, Conflict, Filter, Literal, Propagated, Reason, Rest, Store, View};

/// Keeps `j` in `forward[i]` just as long as `i` is in `backward[j]`.
pub(super) struct Channel {
    sides: [Box<[Operand]>; 2],
    is_mirrored: Cell,
    /// One side and then the other.
    views: Box<[View]>,
    places: Places,
}

/// It remembers the values that the other side knows of, so that only losses are passed on.
struct Operand {
    view: View,
    size: Cell,
    /// Each mask with the value of its lowest bit.
    words: Box<[(i64, Cell)]>,
}

impl Channel {
    pub fn new(forward: &[View], backward: &[View], store: &mut Store) -> Result<Self, Conflict> {
        let length = forward.len() as i64;
        let mut operand = |&view: &View| {
            let starts =
                successors(store.first_from(view, 0), |at| store.first_from(view, at + 64));
            let starts: Vec<_> = starts.take_while(|&start| start < length).collect();
            store.spend(64 * starts.len())?;
            store.reserve(size_of::<Operand>() + size_of::<(i64, Cell)>() * starts.len())?;
            let words = starts.into_iter().map(|start| {
                let within = u64::MAX >> (start + 64 - length).max(0);
                (start, store.new_cell((store.bits(view, start) & within) as i64))
            });
            Ok(Operand { view, words: words.collect(), size: store.new_cell(0) })
        };
        let mut side = |views: &[View]| views.iter().map(&mut operand).collect::<Result<_, _>>();
        Ok(Self {
            sides: [side(forward)?, side(backward)?],
            is_mirrored: store.new_cell(0),
            views: [forward, backward].concat().into(),
            places: Places::default(),
        })
    }

    /// The operand lacks the partner that has chosen it, or its one value is not returned.
    fn refute(&self, place: usize, reason: &mut Reason) -> Option<()> {
        let length = self.views.len() / 2;
        let (view, index) = (self.views[place], (place % length) as i64);
        let others = &self.views[if place < length { length } else { 0 }..][..length];
        if reason.first_from(view, 0).is_none_or(|value| value >= length as i64) {
            reason.cite_absent(view, 0, length as i64 - 1);
        } else if let Some(value) = reason.value(view) {
            reason.cite_lacking(others[value as usize], [index])?;
            reason.cite(Literal::equal(view, value));
        } else {
            let &partner = others.get(usize::try_from(reason.denied(view)?).ok()?)?;
            reason.is_only(partner, index).then(|| reason.cite(Literal::equal(partner, index)))?;
        }
        Some(())
    }
}

impl Operand {
    /// Drops the values that the other side lacks.
    fn mirror(&self, index: i64, others: &[Self], store: &mut Store) -> Result<(), Conflict> {
        store.set_bounds(self.view, 0, others.len() as i64 - 1)?;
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

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let subject = reason.subject().and_then(|var| self.places.find(&self.views, var));
        let mut places = subject.into_iter().chain(0..self.views.len());
        places.find_map(|place| reason.attempt(|reason| self.refute(place, reason)))
    }
}
