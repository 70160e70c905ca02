//! The model's clauses and the learned ones, each watched through two of its atoms.

use super::atoms::{Atom, Atoms};
use crate::kernel::{Cause, Entry};
use crate::terms::Sorting;

/// The origin of a clause that no constraint posted.
pub(super) const LEARNED: u32 = u32::MAX >> 1;
/// Marks a watch as all there is of a clause of two. The other bits are its origin.
const PAIR: u32 = !LEARNED;

// A clause in the arena is these words and then its atoms. The first two atoms are watched.
const LENGTH: usize = 0;
const ORIGIN: usize = 1;
/// The number of levels that its atoms had, or 0 if it must be kept.
const GLUE: usize = 2;
/// The conflict in which it last took part.
const USED: usize = 3;
/// Where the last search for an atom to watch ended. Starting there keeps long clauses cheap.
const CURSOR: usize = 4;
const HEADER: usize = 5;

/// Nogoods over so few levels tend to stay useful, and are kept for as long as there is room.
const CORE_GLUE: u32 = 2;
/// Those over this many or fewer count as used more recently, by `MIDDLE_GRACE` conflicts.
const MIDDLE_GLUE: u32 = 6;
const MIDDLE_GRACE: u32 = 10_000;
const CORE_GRACE: u32 = 1_000_000;

#[derive(Clone, Copy)]
struct Watch {
    /// While this atom is true, the clause need not be read.
    blocker: Atom,
    clause: u32,
}

/// A clause with one atom that is not false, or none.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub atom: Atom,
    pub cause: Cause,
    pub origin: u32,
}

#[derive(Default)]
pub(super) struct Clauses {
    arena: Vec<u32>,
    /// By atom: the clauses that watch its opposite.
    watches: Vec<Vec<Watch>>,
    pairs: usize,
    /// How many clauses may be deleted.
    pub disposable: usize,
    /// Watches visited and atoms read, since this was last taken.
    pub work: usize,
}

impl Clauses {
    pub fn bytes(&self) -> usize {
        // A longer clause has two watches for at least eight words, and lists keep spare room.
        6 * self.arena.len() + 24 * self.pairs + 2 * size_of_val(&self.watches[..])
    }

    /// Adds a clause that watches its first two atoms, and tells how it would force the first.
    pub fn add(&mut self, atoms: &[Atom], origin: u32, glue: u32, now: u32) -> Unit {
        let (cause, clause) = match *atoms {
            [atom] => return Unit { atom, cause: Cause::Pair(Atom::TRUE.0), origin },
            [_, other] => {
                self.pairs += 1;
                (Cause::Pair((!other).0), PAIR | origin)
            }
            _ => {
                let clause = u32::try_from(self.arena.len()).expect("the memory limit comes first");
                self.arena.extend([atoms.len() as u32, origin, glue, now, 2]);
                self.arena.extend(atoms.iter().map(|atom| atom.0));
                self.disposable += usize::from(glue > 0);
                (Cause::Clause(clause), clause)
            }
        };
        let greatest = atoms.iter().map(|atom| atom.index() | 1).max().unwrap_or(0);
        if self.watches.len() <= greatest {
            self.watches.resize_with(greatest + 1, Vec::new);
        }
        self.watch(atoms[0], atoms[1], clause);
        Unit { atom: atoms[0], cause, origin }
    }

    fn watch(&mut self, first: Atom, second: Atom, clause: u32) {
        self.watches[(!first).index()].push(Watch { blocker: second, clause });
        self.watches[(!second).index()].push(Watch { blocker: first, clause });
    }

    /// The true atoms that made a clause force its first.
    #[inline]
    pub fn grounds(&self, cause: Cause, mut visit: impl FnMut(Atom)) {
        match cause {
            Cause::Pair(atom) => visit(Atom(atom)),
            Cause::Clause(clause) => {
                let clause = &self.arena[clause as usize..];
                let atoms = &clause[HEADER..][..clause[LENGTH] as usize];
                atoms[1..].iter().for_each(|&atom| visit(!Atom(atom)));
            }
            _ => unreachable!("the cause is a clause"),
        }
    }

    #[inline]
    pub fn note_use(&mut self, cause: Cause, now: u32) {
        if let Cause::Clause(clause) = cause {
            self.arena[clause as usize + USED] = now;
        }
    }

    /// Visits the clauses that lose a watched atom since `atom` is true. `force` makes a unit's atom
    /// true, or says that it is false already, which ends the visit with that unit.
    #[inline(always)]
    pub fn visit(
        &mut self,
        atom: Atom,
        atoms: &mut Atoms,
        mut force: impl FnMut(Unit, &mut Atoms, &Self) -> bool,
    ) -> Result<(), Unit> {
        let Some(list) = self.watches.get_mut(atom.index()).filter(|it| !it.is_empty()) else {
            return Ok(());
        };
        let mut list = std::mem::take(list);
        let (mut kept, mut next, mut result) = (0, 0, Ok(()));
        self.work += list.len();
        while let Some(&Watch { mut blocker, clause }) = list.get(next) {
            next += 1;
            if atoms.truth(blocker) != Some(true) {
                let (cause, origin) = if clause & PAIR != 0 {
                    (Cause::Pair(atom.0), clause ^ PAIR)
                } else if let Some(first) = self.rewatch(clause, !atom, atoms) {
                    blocker = first;
                    (Cause::Clause(clause), self.arena[clause as usize + ORIGIN])
                } else {
                    continue;
                };
                let unit = Unit { atom: blocker, cause, origin };
                if atoms.truth(blocker) != Some(true) && !force(unit, atoms, self) {
                    (result, next) = (Err(unit), next - 1);
                    break;
                }
            }
            list[kept] = Watch { blocker, clause };
            kept += 1;
        }
        list.drain(kept..next);
        self.watches[atom.index()] = list;
        result
    }

    /// Moves a watch from the atom `lost` to another, or else gives the other watched atom.
    #[inline(always)]
    fn rewatch(&mut self, clause: u32, lost: Atom, atoms: &Atoms) -> Option<Atom> {
        let (header, rest) = self.arena[clause as usize..].split_at_mut(HEADER);
        let own = &mut rest[..header[LENGTH] as usize];
        let first = Atom(own[0] ^ own[1] ^ lost.0);
        (own[0], own[1]) = (first.0, lost.0);
        self.work += 4;
        if atoms.truth(first) == Some(true) {
            return Some(first);
        }
        let is_usable = |&atom: &u32| atoms.truth(Atom(atom)) != Some(false);
        let cursor = header[CURSOR] as usize;
        let found = (own[cursor..].iter().position(is_usable).map(|place| cursor + place))
            .or_else(|| own[2..cursor].iter().position(is_usable).map(|place| 2 + place));
        let Some(place) = found else {
            self.work += own.len() / 2;
            return Some(first);
        };
        own.swap(1, place);
        header[CURSOR] = place as u32;
        self.watches[(!Atom(own[1])).index()].push(Watch { blocker: first, clause });
        None
    }

    fn starts(&self) -> impl Iterator<Item = usize> {
        let next =
            |&start: &usize| Some(start + HEADER + *self.arena.get(start + LENGTH)? as usize);
        std::iter::successors(Some(0), next).take_while(|&start| start < self.arena.len())
    }

    /// Deletes the less useful half of the nogoods, and every clause that always holds. Those that
    /// are the cause of an entry stay, and the entry learns their new place.
    pub fn reduce(&mut self, atoms: &Atoms, log: &mut [Entry]) {
        let worth = |clause: &[u32]| match clause[GLUE] {
            0 => u32::MAX,
            glue if glue <= CORE_GLUE => clause[USED].saturating_add(CORE_GRACE),
            glue if glue <= MIDDLE_GLUE => clause[USED].saturating_add(MIDDLE_GRACE),
            _ => clause[USED],
        };
        let starts: Vec<_> = self.starts().collect();
        let worths = starts.iter().map(|&start| worth(&self.arena[start..]));
        let mut worths: Vec<_> = worths.filter(|&worth| worth != u32::MAX).collect();
        let middle = worths.len() / 2;
        let least = if worths.is_empty() { 0 } else { *worths.select_nth_unstable(middle).1 };
        let causes = log.iter_mut().filter_map(|entry| match &mut entry.cause {
            Cause::Clause(clause) => Some(clause),
            _ => None,
        });
        let mut causes: Vec<_> = causes.collect();
        causes.order_by(|a, b| b.cmp(a));

        let is_live =
            |watch: &Watch| watch.clause & PAIR != 0 && !atoms.always_holds(watch.blocker);
        self.watches.iter_mut().for_each(|list| list.retain(is_live));
        self.work += self.arena.len() + self.watches.len();
        let mut end = 0;
        self.disposable = 0;
        for start in starts {
            let clause = &self.arena[start..][..HEADER + self.arena[start + LENGTH] as usize];
            let mut stays = worth(clause) >= least
                && !clause[HEADER..].iter().any(|&atom| atoms.always_holds(Atom(atom)));
            while let Some(cause) = causes.pop_if(|cause| **cause as usize == start) {
                (*cause, stays) = (end as u32, true);
            }
            if stays {
                let (length, first, second) = (clause.len(), clause[HEADER], clause[HEADER + 1]);
                self.disposable += usize::from(clause[GLUE] > 0);
                self.arena.copy_within(start..start + length, end);
                self.watch(Atom(first), Atom(second), end as u32);
                end += length;
            }
        }
        self.arena.truncate(end);
    }
}
