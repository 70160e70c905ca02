//! Numbers for the literals that clauses mention, and a table of their truth that follows the log.
//!
//! A literal gets its number when it is first needed, so a domain of any width costs nothing, and
//! a clause still reads each truth with one load.

use std::ops::Not;

use crate::kernel::{Cause, Entry, Fact, Literal, Position, Sense, Store};

/// A numbered literal. An even one says `x ≥ v` or `x = v`, and the next is its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Atom(pub u32);

impl Atom {
    pub const TRUE: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn unless(self, is_opposite: bool) -> Self {
        Self(self.0 ^ u32::from(is_opposite))
    }

    /// The index that it shares with its opposite.
    #[inline]
    pub fn pair(self) -> usize {
        self.0 as usize / 2
    }
}

impl Not for Atom {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The position of what holds whatever search decides.
const ROOT: Position = Position::MAX;

/// A variable's even atoms, each with its value, in ascending order.
#[derive(Clone, Default)]
struct Shelf {
    bounds: Vec<(i64, Atom)>,
    values: Vec<(i64, Atom)>,
}

/// Where a value is in a list, or would be. Most lists have one value, or all within their range.
#[inline]
fn place(list: &[(i64, Atom)], value: i64) -> Result<usize, usize> {
    let Some(&(first, _)) = list.first().filter(|it| it.0 <= value) else { return Err(0) };
    let guess = value.abs_diff(first) as usize;
    match list.get(guess) {
        Some(it) if it.0 == value => Ok(guess),
        _ => list.binary_search_by_key(&value, |it| it.0),
    }
}

#[derive(Default)]
struct Truths {
    /// By atom.
    known: Vec<Option<bool>>,
    /// By pair: the entry that decided it.
    positions: Vec<Position>,
    /// The true atoms, in the order of the log.
    trail: Vec<Atom>,
    /// Atoms of lists that were read, since this was last taken.
    work: usize,
}

impl Truths {
    #[inline]
    fn set(&mut self, atom: Atom, position: Position) {
        self.known[atom.index()] = Some(true);
        self.known[(!atom).index()] = Some(false);
        self.positions[atom.pair()] = position;
    }

    #[inline]
    fn assign(&mut self, atom: Atom, position: Position) {
        if self.known[atom.index()].is_none() {
            self.set(atom, position);
            self.trail.push(atom);
        }
    }

    /// Decides the atoms of a list whose values lie in `first..=last`.
    #[inline]
    fn assign_all(&mut self, list: &[(i64, Atom)], range: (i64, i64), holds: bool, at: Position) {
        let (Ok(start) | Err(start)) = place(list, range.0);
        for &(_, atom) in list[start..].iter().take_while(|it| it.0 <= range.1) {
            self.assign(if holds { atom } else { !atom }, at);
            self.work += 1;
        }
    }

    #[inline]
    fn clear(&mut self, atom: Atom) {
        (self.known[atom.index()], self.known[(!atom).index()]) = (None, None);
    }
}

pub(super) struct Atoms {
    truths: Truths,
    /// By atom.
    literals: Vec<Literal>,
    /// By variable, like the next. That of a Boolean stays empty.
    shelves: Vec<Shelf>,
    /// For a Boolean: that it has the greater value, once that has a number.
    booleans: Vec<Atom>,
    /// True atoms that were made after their entry, and so are not on the trail.
    latecomers: Vec<Atom>,
    /// The entries before this are reflected in the truths.
    synced: Position,
    /// The clauses have seen the trail up to here.
    announced: usize,
}

impl Atoms {
    pub fn new(store: &Store) -> Self {
        let always = Literal::at_least(crate::kernel::Var::ZERO, 0);
        let known = vec![Some(true), Some(false)];
        Self {
            truths: Truths { known, positions: vec![ROOT], ..Truths::default() },
            literals: vec![always, !always],
            shelves: vec![Shelf::default(); store.var_count()],
            booleans: vec![Atom::TRUE; store.var_count()],
            latecomers: Vec::new(),
            synced: 0,
            announced: 0,
        }
    }

    /// Takes in the variables that the store has gained.
    pub fn extend(&mut self, store: &Store) {
        self.shelves.resize(store.var_count(), Shelf::default());
        self.booleans.resize(store.var_count(), Atom::TRUE);
    }

    /// How many atoms there are, opposites included.
    pub fn count(&self) -> usize {
        self.literals.len()
    }

    #[inline]
    pub fn truth(&self, atom: Atom) -> Option<bool> {
        self.truths.known[atom.index()]
    }

    #[inline]
    pub fn literal(&self, atom: Atom) -> Literal {
        self.literals[atom.index()]
    }

    /// Since when a true atom has held, unless it does at the root.
    #[inline]
    pub fn fact(&self, atom: Atom) -> Option<Fact> {
        let position = self.truths.positions[atom.pair()];
        (position != ROOT).then(|| Fact { literal: self.literal(atom), position })
    }

    pub fn always_holds(&self, atom: Atom) -> bool {
        self.truth(atom) == Some(true) && self.fact(atom).is_none()
    }

    /// The atom of a literal whose value lies within its variable's declared bounds.
    #[inline]
    pub fn intern(&mut self, literal: Literal, store: &Store) -> Atom {
        let Literal { var, sense, value } = literal;
        let (min, max) = store.log.declared(var);
        if store.log.is_boolean(var) {
            if self.booleans[var.index()] == Atom::TRUE {
                self.booleans[var.index()] = self.add(Literal::at_least(var, max), store);
            }
            return self.booleans[var.index()].unless(!literal.allows(max));
        }
        // At either end, a value is a bound.
        let (even, is_even) = match sense {
            Sense::AtLeast => (literal, true),
            Sense::AtMost => (!literal, false),
            _ if value == min => (Literal::at_least(var, min + 1), sense == Sense::Different),
            _ if value == max => (Literal::at_least(var, max), sense == Sense::Equal),
            _ => (Literal::equal(var, value), sense == Sense::Equal),
        };
        let shelf = &self.shelves[var.index()];
        let list = if even.sense == Sense::AtLeast { &shelf.bounds[..] } else { &shelf.values };
        let atom = match place(list, even.value) {
            Ok(place) => list[place].1,
            Err(place) => self.shelve(even, place, store),
        };
        atom.unless(!is_even)
    }

    fn shelve(&mut self, literal: Literal, place: usize, store: &Store) -> Atom {
        let (atom, shelf) = (self.add(literal, store), &mut self.shelves[literal.var.index()]);
        match literal.sense {
            Sense::AtLeast => shelf.bounds.insert(place, (literal.value, atom)),
            _ => shelf.values.insert(place, (literal.value, atom)),
        }
        atom
    }

    fn add(&mut self, literal: Literal, store: &Store) -> Atom {
        let atom = Atom(self.count() as u32);
        self.literals.extend([literal, !literal]);
        self.truths.known.extend([None; 2]);
        self.truths.positions.push(ROOT);
        if let Some(holds) = store.truth(literal) {
            let known = if holds { atom } else { !atom };
            let fact = store.fact(self.literal(known));
            self.truths.set(known, fact.map_or(ROOT, |fact| fact.position));
            self.latecomers.extend(fact.map(|_| known));
        }
        atom
    }

    /// Decides the atoms that the log's new entries decide.
    #[inline]
    pub fn sync(&mut self, store: &Store) {
        while self.synced < store.log.len() {
            let (at, truths) = (self.synced, &mut self.truths);
            let &Entry { literal: Literal { var, sense, value }, other, .. } = store.log.entry(at);
            self.synced += 1;
            let boolean = self.booleans[var.index()];
            if boolean != Atom::TRUE {
                truths.assign(boolean.unless(sense == Sense::AtMost), at);
                continue;
            }
            let Shelf { bounds, values } = &self.shelves[var.index()];
            let (decided, holds) = match sense {
                Sense::AtLeast => {
                    truths.assign_all(bounds, (other + 1, value), true, at);
                    ((other, value - 1), false)
                }
                Sense::AtMost => {
                    truths.assign_all(bounds, (value + 1, other), false, at);
                    ((value + 1, other), false)
                }
                _ => ((value, other), sense == Sense::Equal),
            };
            if !values.is_empty() {
                truths.assign_all(values, decided, holds, at);
            }
        }
    }

    /// Makes an open atom true. The truths must be in step with the log.
    #[inline(always)]
    pub fn make_true(&mut self, atom: Atom, cause: Cause, store: &mut Store) {
        let literal = self.literal(atom);
        if self.booleans[literal.var.index()] == Atom::TRUE {
            store.log.cause = Some(cause);
            store.impose(literal).expect("an open atom is possible");
            return self.sync(store);
        }
        store.decide(literal.var, literal.sense == Sense::AtLeast, cause);
        self.truths.set(atom, self.synced);
        self.truths.trail.push(atom);
        self.synced += 1;
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.truths.work)
    }

    /// The next true atom that the clauses have not seen.
    #[inline]
    pub fn announce(&mut self) -> Option<Atom> {
        let atom = *self.truths.trail.get(self.announced)?;
        self.announced += 1;
        Some(atom)
    }

    /// Follows the log back to this length, showing each atom that was true.
    #[inline]
    pub fn backtrack(&mut self, length: Position, mut undone: impl FnMut(Atom)) {
        let truths = &mut self.truths;
        while let Some(atom) = truths.trail.pop_if(|it| truths.positions[it.pair()] >= length) {
            truths.clear(atom);
            undone(atom);
        }
        self.latecomers.retain(|&atom| {
            let stays = truths.positions[atom.pair()] < length;
            if !stays {
                truths.clear(atom);
                undone(atom);
            }
            stays
        });
        self.synced = self.synced.min(length);
        self.announced = self.announced.min(truths.trail.len());
    }

    /// Follows [`Store::settle_log`]. The clauses must have seen every atom.
    pub fn settle(&mut self) {
        for atom in self.truths.trail.drain(..).chain(self.latecomers.drain(..)) {
            self.truths.positions[atom.pair()] = ROOT;
        }
        (self.synced, self.announced) = (0, 0);
    }
}
