//! Decides which variables share a row.
//!
//! Flattened models are full of variables that merely restate another: `b = (x = 3)`, `y = x²`, or
//! nine Booleans of which one is true. Each becomes a table of values over the bits of one row, and
//! the constraint that defined it is gone.

mod alternatives;

use super::distance::Fusion;
use crate::Domain;
use crate::constraints::Form;
use crate::constraints::parts::Part;
use crate::kernel::Var;
use crate::lanes::program::{bits_where, places};
use crate::terms::{Limits, Relation};

/// Each pass follows a chain of definitions as far as it is in order, and few need a second.
const MAX_PASSES: usize = 4;

/// What will be a row, unless it has lost its members to another.
#[derive(Default)]
pub(super) struct Source {
    pub mask: u64,
    /// The member whose value is this base plus the place.
    pub dense: Option<(Var, i64)>,
    pub members: Vec<Var>,
    /// Whether an operation counts on it to stay as it is.
    is_pinned: bool,
}

pub(super) struct Sources {
    pub list: Vec<Source>,
    /// By `Var`: its value at each place of its source.
    pub tables: Vec<Vec<i64>>,
    /// The open variables that have no source, as they have too many values.
    pub wide: Vec<Var>,
    /// By `Var`, like the next.
    source_of: Vec<Option<usize>>,
    values: Vec<i64>,
}

impl Sources {
    /// A source for each variable. They share a base where they can, so that all-different needs
    /// no shifts.
    pub fn new(domains: &[Domain], fusions: &[Fusion]) -> Self {
        let mut this = Self {
            list: Vec::new(),
            tables: vec![Vec::new(); domains.len()],
            wide: Vec::new(),
            source_of: vec![None; domains.len()],
            values: domains.iter().map(|domain| domain.bounds().0).collect(),
        };
        let open = (0..).map(Var).zip(domains).filter(|(var, domain)| {
            domain.len() > 1 && fusions.iter().all(|fusion| fusion.difference.var != *var)
        });
        let narrow =
            open.clone().map(|it| it.1.bounds()).filter(|(min, max)| max.abs_diff(*min) < 64);
        let width = if narrow.clone().all(|(min, max)| max - min < 32) { 32 } else { 64 };
        let least = narrow.map(|(min, _)| min).min().unwrap_or(0);
        for (var, domain) in open {
            let (min, max) = domain.bounds();
            let base = if max.abs_diff(least) < width { least } else { min };
            let dense = (max.abs_diff(min) < 64).then_some((var, base));
            let table: Vec<_> = match dense {
                Some(_) => (base..=max).collect(),
                None if domain.len() <= 64 => domain.iter().collect(),
                None => {
                    this.wide.push(var);
                    continue;
                }
            };
            let mask = bits_where(u64::MAX >> (64 - table.len()), |at| domain.contains(table[at]));
            let is_pinned = fusions
                .iter()
                .any(|it| [it.difference.x, it.difference.y, it.distance.var].contains(&var));
            this.list.push(Source { mask, dense, members: Vec::new(), is_pinned });
            this.join(var, this.list.len() - 1, table);
        }
        this
    }

    /// Removes the parts that the sources can stand for, and tells whether a solution is possible.
    /// Unless it `shares`, each variable keeps its source.
    pub fn absorb(
        &mut self,
        parts: &mut Vec<Part>,
        domains: &[Domain],
        shares: bool,
        limits: &Limits,
    ) -> bool {
        let scope = |part: &Part| {
            let mut vars = part.vars();
            vars.retain(|var| domains[var.index()].len() > 1);
            vars
        };
        let mut scoped: Vec<_> = parts.drain(..).map(|part| (scope(&part), part)).collect();
        let mut is_viable = true;
        for is_second in [false, true] {
            if is_second && !(shares && self.gather_alternatives(&scoped)) {
                break;
            }
            for _ in 0..MAX_PASSES {
                let before = scoped.len();
                scoped.retain(|(vars, part)| {
                    let is_possible =
                        is_viable.then(|| self.take(part, vars, domains, shares, limits));
                    is_viable &= is_possible.flatten() != Some(false);
                    is_possible.flatten().is_none()
                });
                if scoped.len() == before {
                    break;
                }
            }
        }
        self.wide.retain(|var| self.source_of[var.index()].is_none());
        parts.extend(scoped.into_iter().map(|(_, part)| part));
        is_viable
    }

    /// If the sources now stand for the part, whether it can hold.
    fn take(
        &mut self,
        part: &Part,
        vars: &[Var],
        domains: &[Domain],
        shares: bool,
        limits: &Limits,
    ) -> Option<bool> {
        let (mut sources, mut wide) = ([None; 2], None);
        for &var in vars {
            match self.source_of[var.index()] {
                None => wide.replace(var).is_none().then_some(())?,
                source => *sources.iter_mut().find(|it| it.is_none() || **it == source)? = source,
            }
        }
        // A closure may take any time. After a limit the program is not used.
        let holds = |values: &[i64]| limits.check().is_ok() && part.is_satisfied(values);
        let source = match (sources, wide) {
            ([None, _], None) => return Some(holds(&self.values)),
            ([Some(source), None], None) => {
                self.list[source].mask = bits_where(self.list[source].mask, |place| {
                    self.assign(vars, source, place);
                    holds(&self.values)
                });
                source
            }
            ([Some(source), None], Some(var)) if shares && can_solve(part, var) => {
                let mut table = vec![domains[var.index()].bounds().0; self.length(source)];
                self.list[source].mask = bits_where(self.list[source].mask, |place| {
                    self.assign(vars, source, place);
                    let value = solve(part, var, &self.values)
                        .filter(|&it| domains[var.index()].contains(it));
                    value.inspect(|&value| table[place] = value).is_some()
                });
                self.join(var, source, table);
                source
            }
            ([Some(a), Some(b)], None) if shares => {
                [(a, b), (b, a)]
                    .into_iter()
                    .find(|&(kept, lost)| self.merge(kept, lost, vars, &holds).is_some())?
                    .0
            }
            _ => return None,
        };
        Some(self.list[source].mask != 0)
    }

    /// Moves the members of `lost` to `kept`, if the constraint makes them a function of it. An
    /// ordinary variable keeps its row, which most operations would otherwise have to make anew.
    fn merge(
        &mut self,
        kept: usize,
        lost: usize,
        vars: &[Var],
        holds: &impl Fn(&[i64]) -> bool,
    ) -> Option<()> {
        let Source { mask, dense, is_pinned, .. } = self.list[lost];
        (!is_pinned && (dense.is_none() || mask.count_ones() <= 2)).then_some(())?;
        let (mut matches, mut supported) = (vec![0; self.length(kept)], 0);
        for place in places(self.list[kept].mask) {
            self.assign(vars, kept, place as usize);
            let partners = bits_where(mask, |other| {
                self.assign(vars, lost, other);
                holds(&self.values)
            });
            (partners.count_ones() <= 1).then_some(())?;
            matches[place as usize] = places(partners).next().unwrap_or(0) as usize;
            supported |= u64::from(partners != 0) << place;
        }
        self.list[kept].mask = supported;
        self.transfer(lost, kept, &matches);
        Some(())
    }

    fn length(&self, source: usize) -> usize {
        self.tables[self.list[source].members[0].index()].len()
    }

    fn assign(&mut self, vars: &[Var], source: usize, place: usize) {
        for var in vars.iter().filter(|var| self.source_of[var.index()] == Some(source)) {
            self.values[var.index()] = self.tables[var.index()][place];
        }
    }

    fn join(&mut self, var: Var, source: usize, table: Vec<i64>) {
        (self.source_of[var.index()], self.tables[var.index()]) = (Some(source), table);
        self.list[source].members.push(var);
    }

    /// `matches` gives a place of `from` for each place of `to`.
    fn transfer(&mut self, from: usize, to: usize, matches: &[usize]) {
        for var in std::mem::take(&mut self.list[from].members) {
            let table = matches.iter().map(|&place| self.tables[var.index()][place]).collect();
            self.join(var, to, table);
        }
    }
}

fn can_solve(part: &Part, var: Var) -> bool {
    match part {
        Part::Form(Form::Linear(linear)) => linear.relation == Relation::Equal,
        _ => part.result().is_some_and(|(_, mut inputs)| inputs.all(|input| input.var != var)),
    }
}

/// The value of `var` that satisfies the part, given those of the others.
fn solve(part: &Part, var: Var, values: &[i64]) -> Option<i64> {
    let Part::Form(Form::Linear(linear)) = part else {
        return Some(part.result()?.0.inner(part.compute(values)?));
    };
    let others = linear.terms.iter().filter(|term| term.1 != var);
    let sum: i128 =
        others.map(|&(weight, var)| i128::from(weight) * i128::from(values[var.index()])).sum();
    let (rest, weight) =
        (linear.rhs - sum, i128::from(linear.terms.iter().find(|term| term.1 == var)?.0));
    (rest % weight == 0).then(|| (rest / weight).try_into().ok())?
}
