//! Why no word is accepted: lost values that cut every path, none of which can be spared. This is
//! the method of Gange, Stuckey and Szymanek, on sets of states.

use super::graph::{Graph, insert};
use crate::constraints::algorithms::refill;
use crate::constraints::citing::MAX_SINGLES;
use crate::constraints::known::Known;
use crate::kernel::{Literal, Peak, Reason, Standing, View};

#[derive(Default)]
pub(super) struct Cut {
    /// By letter and symbol.
    standings: Vec<Standing>,
    /// Before each letter and after the last: the states from which acceptance can be reached.
    leading_on: Vec<u64>,
    /// The states that the start reaches without a cited value, before a letter and after it.
    reached: Vec<u64>,
    next: Vec<u64>,
    cited: Vec<i64>,
    peak: Peak,
}

impl Cut {
    /// Goes forwards from the start, also through lost values, and cites one only where it would
    /// get to a state that leads on.
    pub fn cite(&mut self, graph: &Graph, word: &[View], reason: &mut Reason) -> Option<()> {
        let by_place =
            size_of::<Standing>() * graph.alphabet.len() + size_of_val(&graph.accepting[..]);
        reason.reserve_scratch(&mut self.peak, by_place.saturating_mul(word.len() + 1))?;
        self.mark_leading_on(graph, word, reason)?;
        let Self { standings, leading_on, reached, next, cited, .. } = self;
        let (width, symbols) = (graph.accepting.len(), graph.alphabet.len());
        if leading_on[graph.start / 64] >> (graph.start % 64) & 1 == 1 {
            return None;
        }
        refill(reached, width, 0);
        insert(reached, graph.start);
        for (place, &view) in word.iter().enumerate() {
            reason.may_scan(graph.edges.len())?;
            let standings = &mut standings[place * symbols..][..symbols];
            let leading_on = &leading_on[(place + 1) * width..][..width];
            let words = || graph.bands.iter().zip(&*reached).filter(|it| *it.1 != 0);
            for (bands, &states) in words() {
                for band in bands {
                    if band.forwards(states) & leading_on[band.to as usize] != 0
                        && let standing @ Standing::Lost(_) = &mut standings[band.symbol as usize]
                    {
                        *standing = Standing::Barred;
                        cited.push(graph.alphabet[band.symbol as usize]);
                    }
                }
            }
            if cited.len() > MAX_SINGLES
                && let Some(value) = reason.value(view)
            {
                reason.cite(Literal::equal(view, value));
                standings
                    .iter_mut()
                    .filter(|it| **it != Standing::Present)
                    .for_each(|it| *it = Standing::Barred);
                cited.clear();
            } else if !cited.is_empty() {
                reason.cite_lacking(view, cited.drain(..))?;
            }
            refill(next, width, 0);
            for (bands, &states) in words() {
                // Most bands move nothing, and a write for each would make the next one wait.
                for band in bands.iter().filter(|it| it.forwards(states) != 0) {
                    if standings[band.symbol as usize] != Standing::Barred {
                        next[band.to as usize] |= band.forwards(states);
                    }
                }
            }
            std::mem::swap(reached, next);
            if reached.iter().all(|&states| states == 0) {
                break;
            }
        }
        Some(())
    }

    fn mark_leading_on(&mut self, graph: &Graph, word: &[View], reason: &Reason) -> Option<()> {
        let (width, symbols) = (graph.accepting.len(), graph.alphabet.len());
        self.standings.clear();
        for &view in word {
            self.standings.extend(graph.alphabet.iter().map(|&value| reason.standing(view, value)));
        }
        refill(&mut self.leading_on, width * word.len(), 0);
        self.leading_on.extend(&graph.accepting);
        for place in (0..word.len()).rev() {
            reason.may_scan(graph.edges.len())?;
            let standings = &self.standings[place * symbols..][..symbols];
            let (before, after) = self.leading_on[place * width..].split_at_mut(width);
            for (states, bands) in before.iter_mut().zip(&graph.bands) {
                let open =
                    bands.iter().filter(|it| standings[it.symbol as usize] == Standing::Present);
                *states = open.fold(0, |all, band| all | band.backwards(after[band.to as usize]));
            }
        }
        Some(())
    }
}
