//! Solving as a person does: one named rule at a time, in rounds.
//!
//! All the rules of a round read the same board, and only then is what they found written on it.
//! So nothing depends on their order.

mod across;
mod board;
mod closure;
mod course;
mod isolated;
mod journal;
mod permutation;
mod reader;
mod rules;
mod trial;

use fixedbitset::FixedBitSet;

pub(super) use self::board::on_board;
pub(super) use self::closure::Closure;
pub(super) use self::course::{Aim, Ending};
pub(super) use self::journal::{By, Entry, Journal};
pub(super) use self::reader::{Reader, Strength};
use self::rules::{Rule, Rules};
use super::Impasse;
use super::facts::Fact;
use super::oracle::Clock;
use crate::kernel::{Conflict, Installer, Network, Store, Var};
use crate::terms::{Meter, Set, Sorting};
use crate::{Domain, Error, IntVar, Model, Problem};

/// The board's level while a puzzle is being solved. Above it, as in a trial, a variable counts
/// as filled in as soon as it has one value left.
const MAIN_LEVEL: u32 = 1;

pub(super) struct Reasoner {
    pub rules: Vec<Rule>,
    pub readers: Vec<Reader>,
    /// By variable: its values on an empty board.
    pub domains: Vec<Domain>,
    pub answer: Vec<IntVar>,
    /// See [`Setter::expert`](super::Setter::expert).
    pub is_expert: bool,
    /// The variables of the answer, and the others that take pencil marks.
    pub guessable: FixedBitSet,
    /// What has happened, if that is wanted.
    pub journal: Option<Journal>,
    /// The variables of the answer that are worth working on, once a search has had to tell.
    decided: Option<Vec<IntVar>>,
    /// It has no propagators, and is a network only for its levels.
    board: Network,
    /// The variables that are filled in. One whose other values were merely struck out is not,
    /// until a round notices it.
    written: FixedBitSet,
    /// See [`Rules::idle`].
    idle: FixedBitSet,
    /// By variable: its readers, each with its place there.
    watchers: Vec<Vec<(usize, usize)>>,
    /// By strength: the readers that have not seen the board as it is.
    awake: [Vec<usize>; Strength::COUNT],
    is_awake: FixedBitSet,
    /// The readers that have run above the main level.
    tried: Vec<usize>,
    /// The variables that have changed above it, with repeats.
    changed: Vec<Var>,
    /// The values that an expert's trials have ruled out in this puzzle.
    refuted: Set<(Var, i64)>,
    /// The sizes of all the readers that have run.
    work: usize,
    /// What the round under way has found: a reader, and the place of one of its variables.
    offers: Vec<(usize, usize)>,
}

impl Reasoner {
    pub fn new(problem: &Problem, answer: &[IntVar]) -> Result<Self, Error> {
        let domains = rules::domains(problem);
        let Rules { rules, readers, idle } = rules::rules(&problem.model, &domains, answer)?;
        let mut guessable = FixedBitSet::with_capacity(domains.len());
        guessable.extend(answer.iter().map(|var| var.index()));
        let mut reasoner = Self {
            board: Network::new(Installer::new(Store::new(&domains, Meter::unlimited()))),
            written: FixedBitSet::with_capacity(domains.len()),
            is_awake: FixedBitSet::new(),
            answer: answer.to_vec(),
            is_expert: false,
            guessable,
            changed: Vec::new(),
            work: 0,
            refuted: Set::default(),
            journal: None,
            decided: None,
            awake: Default::default(),
            tried: Vec::new(),
            offers: Vec::new(),
            rules,
            readers: Vec::new(),
            watchers: vec![Vec::new(); domains.len()],
            domains,
            idle,
        };
        readers.into_iter().for_each(|reader| reasoner.add(reader));
        Ok(reasoner)
    }

    /// See [`Setter::expert`](super::Setter::expert).
    pub fn make_expert(&mut self, model: &Model, noted: &[IntVar]) {
        self.guessable.extend(noted.iter().map(|var| var.index()).filter(|&it| !self.idle[it]));
        if std::mem::replace(&mut self.is_expert, true) {
            return;
        }
        for rule in across::rules(model) {
            let says = Vec::from_iter(&rule.says);
            let Ok((problem, scope)) = rules::compile(&rule.name, &says, &self.domains, |_| true)
            else {
                continue;
            };
            self.add(Reader::isolated(self.rules.len(), Strength::Across, &problem, &scope));
            self.rules.push(rule);
        }
    }

    fn add(&mut self, reader: Reader) {
        let id = self.readers.len();
        (0..).zip(&reader.vars).for_each(|(at, var)| self.watchers[var.index()].push((id, at)));
        self.readers.push(reader);
        self.is_awake.grow(id + 1);
    }

    /// Makes the propagators that it does not have yet. Nothing is read before that.
    fn set_up(&mut self, clock: &Clock) -> Result<(), Impasse> {
        self.readers.iter_mut().try_for_each(|reader| reader.set_up(clock))
    }

    /// Empties the board.
    pub fn clear(&mut self) {
        while self.board.store.level() > 0 {
            self.board.pop_level();
        }
        self.readers.iter_mut().for_each(|reader| reader.retreat(0));
        self.tried.clear();
        self.changed.clear();
    }

    /// Sets the board up with facts that have a solution.
    fn begin(&mut self, facts: &[Fact]) {
        self.clear();
        self.board.push_level();
        let store = &mut self.board.store;
        for (var, left) in facts {
            store.intersect(on_board(*var).into(), left).expect("facts with a solution");
        }
        (0..self.domains.len()).for_each(|it| self.written.set(it, store.is_fixed(Var(it as u32))));
        self.awake.iter_mut().for_each(Vec::clear);
        for (id, reader) in self.readers.iter().enumerate() {
            self.awake[reader.strength as usize].push(id);
        }
        self.is_awake.insert_range(..);
    }

    /// By variable: what the facts leave of it.
    pub fn domains_with(&self, facts: &[Fact]) -> Vec<Domain> {
        let mut domains = self.domains.clone();
        for (var, left) in facts {
            domains[var.index()] = domains[var.index()].intersection(left);
        }
        domains
    }

    /// The variables of the answer that are not filled in.
    pub fn blanks(&self) -> impl Iterator<Item = IntVar> {
        self.answer.iter().copied().filter(|var| !self.written[var.index()])
    }

    /// Whether a reader finds no dead end on an empty board with just these premises. It can then
    /// be asked what it leaves.
    pub fn consult<'a, T>(
        &mut self,
        reader: usize,
        premises: impl IntoIterator<Item = (Var, &'a Domain)>,
        ask: impl FnOnce(&Reader, bool) -> T,
    ) -> T {
        self.board.push_level();
        let (store, reader) = (&mut self.board.store, &mut self.readers[reader]);
        let is_viable = (premises.into_iter())
            .try_for_each(|(var, left)| store.intersect(var.into(), left))
            .and_then(|()| reader.read(store, None));
        let answer = ask(reader, is_viable.is_ok());
        reader.retreat(0);
        self.board.pop_level();
        answer
    }

    fn wake(&mut self, var: Var) {
        self.changed.extend((self.board.store.level() > MAIN_LEVEL).then_some(var));
        for &(id, place) in &self.watchers[var.index()] {
            self.readers[id].hear(place);
            if !self.is_awake.put(id) {
                self.awake[self.readers[id].strength as usize].push(id);
            }
        }
    }

    /// Lets the readers of some strengths read the board, and then narrows it by what they found.
    /// Tells whether that was anything.
    fn round(&mut self, strengths: &[Strength]) -> Result<bool, Conflict> {
        let is_trial = self.board.store.level() > MAIN_LEVEL;
        let sees = self.journal.as_ref().map_or(0, |journal| journal.entries.len());
        self.offers.clear();
        for &strength in strengths {
            if self.journal.is_some() {
                self.awake[strength as usize].order_by(|a, b| b.cmp(a));
            }
            while let Some(id) = self.awake[strength as usize].pop() {
                self.is_awake.set(id, false);
                self.tried.extend(is_trial.then_some(id));
                let (reader, board) = (&mut self.readers[id], &self.board.store);
                self.work += reader.vars.len();
                if reader.read(board, (!is_trial).then_some(&self.written)).is_err() {
                    self.journal.iter_mut().for_each(|it| it.add(By::Reader(id), sees, Vec::new()));
                    return Err(Conflict);
                }
                reader.offers(board, |place| {
                    let is_useful = !self.idle[reader.vars[place].index()];
                    self.offers.extend(is_useful.then_some((id, place)));
                });
            }
        }
        self.note_offers(sees);
        for at in 0..self.offers.len() {
            let (id, place) = self.offers[at];
            let (reader, board) = (&self.readers[id], &mut self.board.store);
            let var = reader.vars[place];
            if reader.narrow(place, board).is_err() {
                self.journal.iter_mut().for_each(|journal| journal.blame(id, sees));
                return Err(Conflict);
            }
            if !is_trial && reader.strength != Strength::Strike && board.is_fixed(var) {
                self.written.insert(var.index());
            }
            self.wake(var);
        }
        Ok(!self.offers.is_empty())
    }

    fn note_offers(&mut self, sees: usize) {
        let Some(journal) = &mut self.journal else { return };
        let is_one_entry = |a: &(usize, usize), b: &(usize, usize)| {
            a.0 == b.0 && self.readers[a.0].strength != Strength::Place
        };
        for offers in self.offers.chunk_by(is_one_entry) {
            let reader = &self.readers[offers[0].0];
            let removals = offers.iter().map(|&(_, place)| {
                let (var, left) = (reader.vars[place], reader.left(place));
                let before = if left.len() == 1 && reader.strength != Strength::Strike {
                    self.domains[var.index()].clone()
                } else {
                    self.board.store.domain(var)
                };
                (var, before.difference(&left))
            });
            journal.add(By::Reader(offers[0].0), sees, removals.collect());
        }
    }
}
