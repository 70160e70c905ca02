//! The items and the counted values, seen as things to put in bins.

use std::iter::from_fn;

use crate::constraints::algorithms::{Flow, Graph};
use crate::constraints::count::reasons::miscounted;
use crate::constraints::known::Known;
use crate::kernel::{Conflict, Literal, Reason, Standing, Store, View};

#[derive(Clone)]
pub(super) struct Scope {
    pub items: Box<[View]>,
    /// The distinct counted values in ascending order, each with its total.
    pub bins: Box<[(i64, View)]>,
}

impl Scope {
    /// The bins that the item can go in, found by leapfrogging. One past the last stands for all
    /// the values that are not counted.
    fn bins_of<'a>(&'a self, item: View, store: &'a Store) -> impl Iterator<Item = usize> {
        let (mut bin, mut uncounted) = (0, store.size(item));
        from_fn(move || {
            while let Some(&(wanted, _)) = self.bins.get(bin)
                && let Some(value) = store.first_from(item, wanted)
            {
                if value == wanted {
                    (bin, uncounted) = (bin + 1, uncounted - 1);
                    return Some(bin - 1);
                }
                bin += self.bins[bin..].partition_point(|other| other.0 < value);
            }
            (std::mem::take(&mut uncounted) > 0).then_some(self.bins.len())
        })
    }

    pub fn list_choices(&self, choices: &mut Graph, store: &mut Store) -> Result<(), Conflict> {
        choices.clear();
        for &item in &self.items {
            store.spend(store.size(item).min(self.bins.len() as u64) as usize)?;
            choices.add_node(self.bins_of(item, store).map(|bin| bin as u32));
            choices.charge(store)?;
        }
        Ok(())
    }

    pub fn exclude(&self, item: View, bin: usize, store: &mut Store) -> Result<(), Conflict> {
        if let Some(&(value, _)) = self.bins.get(bin) {
            return store.remove(item, value);
        }
        store.spend(self.bins.len())?;
        store.keep_listed(item, self.bins.iter().map(|bin| bin.0))
    }

    /// One value is miscounted, or else a set of them has too many items or too few.
    pub fn explain(&self, flow: &mut Flow, reason: &mut Reason) -> Option<()> {
        let Self { items, bins } = self;
        let subject = reason.subject();
        let own = items.iter().find(|item| Some(item.var) == subject);
        let value = own.and_then(|&item| reason.denied(item).or(reason.value(item)));
        let is_suspect =
            |bin: &&(i64, View)| subject.is_none_or(|var| var == bin.1.var) || value == Some(bin.0);
        let (suspects, others) =
            (bins.iter().filter(is_suspect), bins.iter().filter(|bin| !is_suspect(bin)));
        for &(value, total) in suspects.chain(others) {
            reason.may_scan(items.len())?;
            if miscounted(items, value, total, reason).is_some() {
                return Some(());
            }
        }
        self.build_flow(flow, reason)?;
        let values = |chosen: &[usize]| chosen.iter().map(|&bin| bins[bin].0).collect::<Vec<_>>();
        if let Some(crowd) = flow.find_crowd(reason) {
            let values = values(&crowd.bins);
            crowd.bins.iter().for_each(|&bin| reason.cite_max(bins[bin].1));
            crowd.items.iter().for_each(|&item| reason.cite_within(items[item], &values));
            return Some(());
        }
        let shortage = flow.find_shortage(reason)?;
        let values = values(&shortage.bins);
        for &bin in &shortage.bins {
            reason.cite(Literal::at_least(bins[bin].1, flow.loads[bin].0 as i64));
        }
        shortage
            .items
            .iter()
            .try_for_each(|&item| reason.cite_lacking(items[item], values.iter().copied()))
    }

    /// No total may be miscounted, so that each has a value that is not negative.
    fn build_flow(&self, flow: &mut Flow, reason: &mut Reason) -> Option<()> {
        let Self { items, bins } = self;
        let bounds = bins.iter().map(|bin| reason.bounds(bin.1));
        flow.loads.clear();
        flow.loads.extend(bounds.map(|(min, max)| (min.max(0) as usize, max as usize)));
        flow.loads.push((0, items.len()));
        flow.choices.clear();
        let mut choices = Vec::new();
        for &item in items {
            reason.may_scan(bins.len())?;
            let is_choice =
                |&bin: &u32| reason.standing(item, bins[bin as usize].0) == Standing::Present;
            choices.extend((0..bins.len() as u32).filter(is_choice));
            choices.extend(reason.values(item).nth(choices.len()).map(|_| bins.len() as u32));
            flow.choices.add_node(choices.drain(..));
            flow.choices.charge_reason(reason)?;
        }
        Some(())
    }
}
