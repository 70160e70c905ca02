//! Puts each item in one of its bins, within each bin's least and greatest load, and tells which
//! other choices could be made as well. This is Régin's method: one assignment by augmenting
//! paths, and then the components of the graph of possible moves.

use super::{Components, Graph, refill};
use crate::constraints::known::Known;
use crate::kernel::{Conflict, Peak, Store};

/// What the searches keep for an item or a bin.
const BYTES_PER_NODE: usize = 96;

#[derive(Default)]
pub(in crate::constraints) struct Flow {
    /// By item: the bins that it may go in. The caller fills this and `loads`.
    pub choices: Graph,
    /// By bin: the least and the greatest number of items.
    pub loads: Vec<(usize, usize)>,
    /// By item: its bin, and its place among the bin's `members`.
    seats: Vec<Option<(usize, usize)>>,
    members: Vec<Vec<usize>>,
    /// The items that a search has met, each with the place here of the one that wants its seat.
    queue: Vec<(usize, usize)>,
    /// By bin: the last search that met it.
    met_in: Vec<usize>,
    search: usize,
    moves: Graph,
    components: Components,
    peak: Peak,
}

/// Why there is no assignment.
pub(in crate::constraints) struct Obstacle {
    /// In ascending order.
    pub bins: Vec<usize>,
    pub items: Vec<usize>,
}

impl Flow {
    pub fn solve(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (items, bins) = (self.choices.node_count(), self.loads.len());
        store.reserve_scratch(&mut self.peak, BYTES_PER_NODE * (items + bins))?;
        self.unseat_all();
        // Seating an item never lowers a load, so the least loads are met first, for good.
        let least = self.loads.iter().map(|load| load.0).sum();
        self.seat_more(least, |load| load.0, store)?;
        self.seat_more(items - least, |load| load.1, store)?;

        // An edge leads to where an item of the bin could go. The last node stands for slack: it
        // takes an item from a bin with room for it, and gives one to a bin that can spare one.
        self.moves.clear();
        for (members, load) in self.members.iter().zip(&self.loads) {
            let others = members.iter().flat_map(|&item| self.choices.targets(item)).copied();
            self.moves.add_node(others.chain((members.len() < load.1).then_some(bins as u32)));
            self.moves.charge(store)?;
        }
        let can_spare = |&bin: &usize| self.members[bin].len() > self.loads[bin].0;
        self.moves.add_node((0..bins).filter(can_spare).map(|bin| bin as u32));
        self.components.find(&self.moves, store)
    }

    /// The item's choices that no assignment makes.
    pub fn impossible(&self, item: usize) -> impl Iterator<Item = usize> {
        let (home, _) = self.seats[item].expect("a solved flow");
        let choices = self.choices.targets(item).iter().map(|&bin| bin as usize);
        choices.filter(move |&bin| !self.components.joins(home, bin))
    }

    /// Whether every assignment fills the bin. Least loads must be 0.
    pub fn is_always_full(&self, bin: usize) -> bool {
        self.members[bin].len() == self.loads[bin].1
            && !self.components.joins(bin, self.loads.len())
    }

    /// Bins that more items are confined to than they can hold, if there are any.
    pub fn find_crowd(&mut self, known: &impl Known) -> Option<Obstacle> {
        self.unseat_all();
        (0..self.seats.len()).find(|&item| {
            self.search += 1;
            self.seat(item, |load| load.1, |work| known.may_scan(work).ok_or(Conflict)) == Ok(false)
        })?;
        Some(Obstacle {
            bins: (0..self.loads.len()).filter(|&bin| self.met_in[bin] == self.search).collect(),
            items: self.queue.iter().map(|&(item, _)| item).collect(),
        })
    }

    /// Bins that too few items can go in, if there are any, with the items that cannot.
    pub fn find_shortage(&mut self, known: &impl Known) -> Option<Obstacle> {
        self.unseat_all();
        self.search += 1;
        for item in 0..self.seats.len() {
            let is_seated =
                self.seat(item, |load| load.0, |work| known.may_scan(work).ok_or(Conflict));
            self.search += usize::from(is_seated.ok()?);
        }
        let short =
            (0..self.loads.len()).find(|&bin| self.members[bin].len() < self.loads[bin].0)?;
        let (mut bins, mut items) = (vec![short], (0..self.seats.len()).collect::<Vec<_>>());
        // An item that could help is needed where it sits, so its bin joins the set.
        let mut done = 0;
        while let Some(&bin) = bins.get(done) {
            known.may_scan(items.len())?;
            items.retain(|&item| {
                let could_help = self.choices.targets(item).contains(&(bin as u32));
                let home = self.seats[item].map(|seat| seat.0);
                bins.extend(home.filter(|home| could_help && !bins.contains(home)));
                !could_help
            });
            done += 1;
        }
        bins.sort_unstable();
        Some(Obstacle { bins, items })
    }

    fn unseat_all(&mut self) {
        let bins = self.loads.len();
        refill(&mut self.seats, self.choices.node_count(), None);
        refill(&mut self.met_in, bins, 0);
        self.members.resize_with(bins.max(self.members.len()), Vec::new);
        self.members[..bins].iter_mut().for_each(Vec::clear);
    }

    fn seat_more(
        &mut self,
        mut wanted: usize,
        capacity: fn((usize, usize)) -> usize,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.search += 1;
        for item in 0..self.seats.len() {
            // The bins that a failed search has met stay hopeless, so the next one skips them.
            if wanted > 0
                && self.seats[item].is_none()
                && self.seat(item, capacity, |work| store.spend(work))?
            {
                wanted -= 1;
                self.search += 1;
            }
        }
        if wanted == 0 { Ok(()) } else { Err(Conflict) }
    }

    /// Searches breadth first for a chain of items that can each move over to make room.
    fn seat(
        &mut self,
        newcomer: usize,
        capacity: fn((usize, usize)) -> usize,
        mut spend: impl FnMut(usize) -> Result<(), Conflict>,
    ) -> Result<bool, Conflict> {
        self.queue.clear();
        self.queue.push((newcomer, 0));
        let mut place = 0;
        while let Some(&(item, _)) = self.queue.get(place) {
            let choices = self.choices.targets(item);
            spend(choices.len())?;
            let bins = || choices.iter().map(|&bin| bin as usize);
            if let Some(bin) = bins().find(|&b| self.members[b].len() < capacity(self.loads[b])) {
                self.move_over(place, bin);
                return Ok(true);
            }
            for bin in bins() {
                if std::mem::replace(&mut self.met_in[bin], self.search) != self.search {
                    self.queue.extend(self.members[bin].iter().map(|&member| (member, place)));
                }
            }
            place += 1;
        }
        Ok(false)
    }

    /// Moves the item at `place` in the queue to `bin`, and each one before it to the freed seat.
    fn move_over(&mut self, mut place: usize, bin: usize) {
        let mut free = Some((bin, self.members[bin].len()));
        self.members[bin].push(0);
        while let Some((bin, seat)) = free {
            let (item, follower) = self.queue[place];
            self.members[bin][seat] = item;
            free = self.seats[item].replace((bin, seat));
            place = follower;
        }
    }
}
