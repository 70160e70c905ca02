//! Translates a problem into a program, or says why the lanes cannot run it.

mod distance;
mod linear;
mod order;
mod shapes;
mod tabulate;

use super::program::{Group, Program, RowId, RowInfo};
use super::strategy::MAX_ROWS;
use crate::Problem;
use crate::constraints::Form;
use crate::kernel::{Network, NoHook, Store, Var, View};
use crate::terms::{Limits, Meter};

/// What keeps a problem out of the lanes.
pub(crate) type Unfit = &'static str;

/// Sweeping everything at every node loses to the event engine long before these sizes.
const MAX_VARIABLES: usize = 8 * MAX_ROWS;
const MAX_OPERANDS: usize = 1 << 14;
const TOO_LARGE: Unfit = "it is too large";
const ROOT_BUDGET: u64 = 1 << 20;

struct Compiler<'a> {
    program: Program,
    store: &'a Store,
    limits: &'a Limits,
    /// By `Var`.
    row_of: Vec<Option<RowId>>,
    tabulator: tabulate::Tabulator,
}

/// If it `fuses`, some variables may have no row: see `Program::differences`.
pub(super) fn compile(problem: &Problem, fuses: bool, limits: &Limits) -> Result<Program, Unfit> {
    let operands = problem.constraints.iter().map(|constraint| constraint.form.arity());
    if problem.domains.len() > MAX_VARIABLES || operands.sum::<usize>() > MAX_OPERANDS {
        return Err(TOO_LARGE);
    }
    let meter = Meter::with_budget(ROOT_BUDGET);
    let mut network =
        Network::new(problem.install(&mut problem.constraints.iter(), problem.installer(meter)));
    let is_viable = network.propagate(&mut NoHook).is_ok();
    if network.store.meter.stopped().is_some() {
        return Err("its first propagation is too long");
    }
    let store = &network.store;
    let vars = || (0..problem.domains.len() as u32).map(Var);
    let program = Program {
        constants: vars().map(|var| store.min(var)).collect(),
        is_viable,
        ..Program::default()
    };
    if !is_viable {
        return Ok(program);
    }

    let row_of = vec![None; problem.domains.len()];
    let mut compiler = Compiler { program, store, limits, row_of, tabulator: Default::default() };
    let mut live: Vec<_> = network.live_constraints().collect();
    live.dedup();
    // What is implied has narrowed the root, and is not worth a place in every sweep.
    let live = live.iter().map(|&id| &problem.constraints[id]).filter(|it| !it.is_implied);
    let forms: Vec<_> = live.map(|constraint| &constraint.form).collect();
    let fusions = if fuses { distance::find(&forms, store) } else { Vec::new() };
    let has_row =
        |&var: &Var| !store.is_fixed(var) && fusions.iter().all(|it| it.difference.var != var);
    compiler.add_rows(&vars().filter(has_row).collect::<Vec<_>>())?;
    if fusions.iter().any(|fusion| compiler.add_distance(fusion).is_none()) {
        return compile(problem, false, limits);
    }
    for (place, form) in forms.iter().enumerate() {
        if !fusions.iter().any(|fusion| fusion.replaces.contains(&place)) {
            compiler.add(form)?;
        }
    }
    let mut program = compiler.program;
    if program.rows.len() > MAX_ROWS {
        return Err(TOO_LARGE);
    }
    program.is_wide |= program.rows.iter().any(|row| row.mask > u32::MAX.into());
    program.equations.iter_mut().for_each(|equation| equation.note_groups(&program.groups));
    program.bounded.sort_unstable();
    program.bounded.dedup();
    program.closing_order = order::closing_order(&program);
    program.row_of = compiler.row_of;
    Ok(program)
}

impl Compiler<'_> {
    /// Rows share a base where they can, so that all-different needs no shifts.
    fn add_rows(&mut self, vars: &[Var]) -> Result<(), Unfit> {
        if vars.len() > MAX_ROWS {
            return Err(TOO_LARGE);
        }
        let bounds = || vars.iter().map(|&var| self.store.bounds(var));
        let width = match bounds().map(|(min, max)| max.abs_diff(min)).max() {
            None | Some(..32) => 32,
            Some(..64) => 64,
            Some(_) => return Err("a domain spans more than 64 values"),
        };
        let least = bounds().map(|(min, _)| min).min().unwrap_or(0);
        for &var in vars {
            let (min, max) = self.store.bounds(var);
            let base = if max.abs_diff(least) < width { least } else { min };
            self.row_of[var.index()] = Some(self.add_row(Some(var), var.into(), base));
        }
        Ok(())
    }

    fn add_row(&mut self, var: Option<Var>, view: View, base: i64) -> RowId {
        self.program.rows.push(RowInfo { var, base, mask: self.store.bits(view, base) });
        self.program.rows.len() as RowId - 1
    }

    fn row(&self, var: Var) -> Option<RowId> {
        self.row_of[var.index()]
    }

    fn info(&self, row: RowId) -> RowInfo {
        self.program.rows[row as usize]
    }

    fn add(&mut self, form: &Form) -> Result<(), Unfit> {
        let rows: Vec<_> = form.vars().into_iter().filter_map(|var| self.row(var)).collect();
        let direct = match form {
            Form::Global(global, _) if global.is_custom() => {
                return Err("it has a custom propagator");
            }
            _ if rows.is_empty() => return Ok(()),
            Form::AllDifferent(views) => self.add_group(views),
            // A table of two is exact, which bounds are not, unless it is an inequality.
            Form::Linear(linear) if rows.len() > 2 || linear::suits_bounds(linear) => {
                self.add_linear(linear, None)
            }
            Form::Reified { linear, literal, link } if rows.len() > 2 => {
                self.add_linear(linear, Some((*literal, *link)))
            }
            _ => Err("a global constraint has too many assignments to tabulate"),
        };
        direct.or_else(|reason| self.tabulate(form, &rows).ok_or(reason))?;
        self.program.scopes.push(rows);
        Ok(())
    }

    /// Fixed operands are left out: the root propagation has removed their values.
    fn add_group(&mut self, views: &[View]) -> Result<(), Unfit> {
        let open: Vec<_> = views.iter().copied().filter(|&it| !self.store.is_fixed(it)).collect();
        let least = open.iter().map(|&view| self.store.min(view)).min().unwrap_or(0);
        let span = open.iter().map(|&view| self.store.max(view).abs_diff(least)).max().unwrap_or(0);
        if span >= 64 {
            return Err("an all-different spans more than 64 values");
        }
        let values = open.iter().fold(0, |all, &view| all | self.store.bits(view, least));

        // Each member's row, and the value that its bit 0 has in the group.
        let origin_of = |this: &Self, view: View| {
            let row = this.row(view.var).filter(|_| !view.negated)?;
            Some((row, i128::from(this.info(row).base) + i128::from(view.offset)))
        };
        let origins = open.iter().filter_map(|&view| origin_of(self, view));
        let lowest_origin = origins.map(|it| it.1).min().unwrap_or(least.into()).min(least.into());
        let top = i128::from(least) + i128::from(span);
        let width = if span < 32 { 32 } else { 64 };
        let origin = if top - lowest_origin < width { lowest_origin as i64 } else { least };
        let mut members = Vec::with_capacity(open.len());
        for view in open {
            members.push(match origin_of(self, view).filter(|it| it.1 >= origin.into()) {
                Some((row, own)) => (row, (own - i128::from(origin)) as u32),
                None => (self.add_mirror(view, origin), 0),
            });
        }
        self.program.is_wide |= span >= 32;
        self.program.groups.push(Group {
            is_shifted: members.iter().any(|member| member.1 != 0),
            is_tight: values.count_ones() as usize <= members.len() + members.len() / 4,
            members,
        });
        Ok(())
    }
}
