//! The open variables and live constraints, in groups that share nothing.

use std::borrow::Cow;

use crate::Domain;
use crate::constraints::Form;
use crate::constraints::residue::Residue;
use crate::kernel::{Store, Var, View};
use crate::problem::systems::connected;
use crate::terms::{Map, Meter, Sorting, Stopped, ascending};

/// What a component, its order and its diagram keep for each constraint, for each operand or
/// variable and its ranges, and for each [listed pair](Residue::pairs_listed).
const BYTES_PER_PART: usize = 512;
const BYTES_PER_OPERAND: usize = 256;
const BYTES_PER_RANGE: usize = 24;
const BYTES_PER_PAIR: usize = 48;
/// Listing more takes about a second, and no diagram of such a constraint would be finished.
const MAX_PAIRS: u64 = 1 << 22;

/// Variables that constraints connect. Within it a variable is known by its place in `vars`.
#[derive(Default)]
pub(super) struct Component {
    pub vars: Vec<Var>,
    pub domains: Vec<Domain>,
    pub parts: Vec<Part>,
    /// By variable: the parts that have it.
    pub parts_of: Vec<Vec<usize>>,
}

/// One constraint of a component.
pub(super) struct Part {
    pub residue: Box<dyn Residue>,
    /// By operand: its view, and its variable unless that is fixed.
    pub operands: Vec<(View, Option<usize>)>,
    /// By operand.
    pub domains: Vec<Domain>,
    /// The open variables, each once, and whether the others determine it.
    pub vars: Vec<(usize, bool)>,
    /// Whether it determines all its variables alike, so that none is plainly its result.
    pub is_symmetric: bool,
}

/// Groups `vars`, which are open and ascending, with the forms over them. Small groups come first.
/// A group also gets each of the `implied` forms that has no open variable outside it.
pub(super) fn groups<'a>(
    vars: &[Var],
    forms: impl Iterator<Item = &'a Form>,
    implied: impl Iterator<Item = &'a Form>,
) -> Vec<(Vec<Var>, Vec<&'a Form>)> {
    let open = |form: &&Form| {
        Vec::from_iter(form.vars().into_iter().filter(|var| vars.binary_search(var).is_ok()))
    };
    let mut systems = connected(forms.collect(), open);
    let owners: Map<_, _> = systems
        .iter()
        .enumerate()
        .flat_map(|(place, it)| it.vars.iter().map(move |&var| (var, place)))
        .collect();
    for form in implied {
        if let [Some(&place)] = ascending(open(&form).iter().map(|var| owners.get(var)))[..] {
            systems[place].items.push(form);
        }
    }
    let free =
        vars.iter().filter(|var| !owners.contains_key(*var)).map(|&var| (vec![var], Vec::new()));
    let mut groups =
        Vec::from_iter(free.chain(systems.into_iter().map(|it| (ascending(it.vars), it.items))));
    groups.order_by_key(|group| group.0.len());
    groups
}

impl Component {
    /// Charges `memory` for it and for a diagram of it, until its first state.
    pub fn new(
        vars: &[Var],
        forms: &[Cow<Form>],
        store: &Store,
        memory: &mut Meter,
    ) -> Result<Self, Stopped> {
        let parts = forms.iter().map(|form| Part::new(form, vars, store, memory));
        let parts: Vec<_> = parts.collect::<Result<_, _>>()?;
        let mut parts_of = vec![Vec::new(); vars.len()];
        for (id, part) in parts.iter().enumerate() {
            part.vars.iter().for_each(|&(var, _)| parts_of[var].push(id));
        }
        let domains = copy_domains(vars.iter().map(|&var| var.into()), store, memory)?;
        Ok(Self { vars: vars.to_vec(), domains, parts, parts_of })
    }
}

impl Part {
    fn new(form: &Form, vars: &[Var], store: &Store, memory: &mut Meter) -> Result<Self, Stopped> {
        let views = form.operands();
        let domains = copy_domains(views.iter().copied(), store, memory)?;
        let residue = form.residue(&domains);
        let pairs =
            Some(residue.pairs_listed(&domains)).filter(|&it| it <= MAX_PAIRS).ok_or(Stopped)?;
        memory.reserve(BYTES_PER_PART + BYTES_PER_PAIR * pairs as usize)?;
        let operands: Vec<_> =
            views.into_iter().map(|view| (view, vars.binary_search(&view.var).ok())).collect();
        let mut determined = Map::default();
        for (place, var) in operands.iter().enumerate().filter_map(|(at, it)| Some((at, it.1?))) {
            let is_determined = residue.determines(place);
            // One that is also among the arguments is not a function of the others.
            determined.entry(var).and_modify(|it| *it = false).or_insert(is_determined);
        }
        let mut vars: Vec<_> = determined.into_iter().collect();
        vars.order();
        let is_symmetric = vars.iter().all(|it| it.1);
        Ok(Self { residue, operands, domains, vars, is_symmetric })
    }
}

fn copy_domains(
    views: impl Iterator<Item = View>,
    store: &Store,
    memory: &mut Meter,
) -> Result<Vec<Domain>, Stopped> {
    let copy = |view| {
        let domain = store.domain(view);
        memory
            .reserve(BYTES_PER_OPERAND + BYTES_PER_RANGE * domain.ranges().count())
            .map(|()| domain)
    };
    views.map(copy).collect()
}

/// Follows which variables are functions of those that are known.
pub(super) struct Known<'a> {
    component: &'a Component,
    pub vars: Vec<bool>,
    /// By part: how many of its variables are not known.
    missing: Vec<usize>,
    /// The known variables in order, each with the part that determined it, if one did.
    pub history: Vec<(usize, Option<usize>)>,
}

impl<'a> Known<'a> {
    pub fn new(component: &'a Component) -> Self {
        let missing = component.parts.iter().map(|part| part.vars.len()).collect();
        Self { component, vars: vec![false; component.vars.len()], missing, history: Vec::new() }
    }

    /// Adds those of `vars` that are new, and then all that follow.
    pub fn learn(&mut self, vars: impl IntoIterator<Item = usize>) {
        let mut next = self.history.len();
        vars.into_iter().for_each(|var| self.note(var, None));
        while let Some(&(var, _)) = self.history.get(next) {
            next += 1;
            for &id in &self.component.parts_of[var] {
                self.missing[id] -= 1;
                if self.missing[id] == 1
                    && let Some(&(last, true)) =
                        self.component.parts[id].vars.iter().find(|it| !self.vars[it.0])
                {
                    self.note(last, Some(id));
                }
            }
        }
    }

    fn note(&mut self, var: usize, part: Option<usize>) {
        if !std::mem::replace(&mut self.vars[var], true) {
            self.history.push((var, part));
        }
    }
}
