//! Translates a problem into a program, or says why the lanes cannot run it.
//!
//! ```text
//! problem ──root──► parts ──sources──► rows and images ──the other modules──► operations
//! ```

mod distance;
mod functions;
mod groups;
mod linear;
mod operands;
mod order;
mod root;
mod shapes;
mod sources;
mod tabulate;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub(super) use self::root::Liberty;
use self::root::Root;
use self::sources::Sources;
use super::cover;
use super::opening::Peers;
use super::program::{Home, Image, Program, RowId, RowInfo, Span};
use super::strategy::MAX_ROWS;
use crate::constraints::Form;
use crate::constraints::parts::Part;
use crate::kernel::Var;
use crate::terms::Limits;
use crate::{Domain, Problem};

/// What keeps a problem out of the lanes.
pub(crate) type Unfit = &'static str;

const TOO_LARGE: Unfit = "it is too large";
const TOO_WIDE: Unfit = "its numbers are too large";

struct Compiler<'a> {
    program: Program,
    limits: &'a Limits,
    /// By `Var`, like the next three, with the helpers of the parts after the problem's own.
    domains: Vec<Domain>,
    row_of: Vec<Option<RowId>>,
    /// Its value at each place of its row. It is empty for a span.
    tables: Vec<Vec<i64>>,
    /// Room for an assignment, in which the fixed variables have their values.
    values: Vec<i64>,
    /// The rows made for functions of other rows: whether it is a span, its source and its places.
    derived: HashMap<(bool, RowId, Vec<u64>), RowId>,
    constant_row: Option<RowId>,
    tabulator: tabulate::Tabulator,
}

pub(super) fn compile(
    problem: &Problem,
    liberty: Liberty,
    limits: &Limits,
) -> Result<Program, Unfit> {
    let fuses = liberty != Liberty::Plain;
    if fuses && let Some(program) = cover::compile(problem) {
        return Ok(program);
    }
    let Some(Root { mut parts, fusions, loose }) = root::parts(problem, liberty)? else {
        return Ok(Program::default());
    };
    let mut sources = Sources::new(&parts.domains, &fusions);
    if !sources.absorb(&mut parts.list, &parts.domains, fuses, limits) {
        return Ok(Program::default());
    }
    let mut compiler = Compiler::new(parts.domains, problem.domains.len(), limits);
    compiler.add_rows(sources, &fusions)?;
    if fusions.iter().any(|fusion| compiler.add_distance(fusion).is_none()) {
        return compile(problem, Liberty::Plain, limits);
    }
    for part in &parts.list {
        compiler.add(part)?;
        compiler.check_size()?;
    }
    let mut program = Program { loose, ..compiler.program };
    program.is_wide |= program.rows.iter().any(|row| row.mask > u32::MAX.into());
    program.equations.iter_mut().for_each(|equation| equation.note_groups(&program.groups));
    program.bounded.retain(|&row| !program.rows[row as usize].is_span);
    program.bounded.sort_unstable();
    program.bounded.dedup();
    program.closing_order = order::closing_order(&program);
    program.peers = Peers::new(&program);
    Ok(program)
}

impl<'a> Compiler<'a> {
    fn new(domains: Vec<Domain>, own_vars: usize, limits: &'a Limits) -> Self {
        let values: Vec<_> = domains.iter().map(|domain| domain.bounds().0).collect();
        let (homes, constants) = (vec![Home::Constant; own_vars], values[..own_vars].to_vec());
        Self {
            program: Program { is_viable: true, homes, constants, ..Program::default() },
            limits,
            row_of: vec![None; domains.len()],
            tables: Vec::new(),
            domains,
            values,
            derived: HashMap::new(),
            constant_row: None,
            tabulator: Default::default(),
        }
    }

    fn add_rows(&mut self, sources: Sources, fusions: &[distance::Fusion]) -> Result<(), Unfit> {
        let own_vars = self.program.homes.len();
        let is_own = |var: &Var| var.index() < own_vars;
        self.tables = sources.tables;
        for source in sources.list.iter().filter(|source| !source.members.is_empty()) {
            let (var, base) = source.dense.unzip();
            let row = self.add_row(var.filter(is_own), base.unwrap_or(0), source.mask);
            source.members.iter().for_each(|var| self.row_of[var.index()] = Some(row));
            for &member in source.members.iter().filter(|var| is_own(var)) {
                let Program { homes, images, .. } = &mut self.program;
                homes[member.index()] = Home::Row(row);
                if Some(member) != var {
                    homes[member.index()] = Home::Image(images.len());
                    images.push(Image {
                        var: member,
                        row,
                        values: self.tables[member.index()].clone(),
                    });
                }
            }
        }
        for fusion in fusions {
            self.program.homes[fusion.difference.var.index()] = Home::Difference;
        }
        if self.program.rows.is_empty() && !sources.wide.is_empty() {
            return Err("every domain has more than 64 values");
        }
        for var in sources.wide {
            let (min, max) = self.domains[var.index()].bounds();
            if is_own(&var) {
                self.program.homes[var.index()] = Home::Span(self.program.spans.len());
            }
            let row = self.add_span(Some(var).filter(is_own), min, max.abs_diff(min))?;
            self.row_of[var.index()] = Some(row);
            self.add_holes(var)?;
        }
        self.check_size()
    }

    fn check_size(&self) -> Result<(), Unfit> {
        if self.program.rows.len() > MAX_ROWS { Err(TOO_LARGE) } else { Ok(()) }
    }

    fn add_row(&mut self, var: Option<Var>, base: i64, mask: u64) -> RowId {
        self.program.rows.push(RowInfo { var, base, mask, is_span: false });
        self.program.rows.len() as RowId - 1
    }

    fn add_span(&mut self, var: Option<Var>, base: i64, width: u64) -> Result<RowId, Unfit> {
        self.make_room(width.into())?;
        let row = self.add_row(None, base, Span::mask(0, width));
        self.program.rows[row as usize].is_span = true;
        self.program.spans.push(Span { row, var, width });
        Ok(row)
    }

    /// Sees to it that a word can hold the sum or difference of a few numbers of this size.
    fn make_room(&mut self, magnitude: u128) -> Result<(), Unfit> {
        (magnitude < 1 << 61).then_some(()).ok_or(TOO_WIDE)?;
        self.program.is_wide |= magnitude >= 1 << 29;
        Ok(())
    }

    fn row(&self, var: Var) -> Option<RowId> {
        self.row_of[var.index()]
    }

    fn info(&self, row: RowId) -> RowInfo {
        self.program.rows[row as usize]
    }

    fn add(&mut self, part: &Part) -> Result<(), Unfit> {
        let mut rows: Vec<_> = part.vars().into_iter().filter_map(|var| self.row(var)).collect();
        rows.sort_unstable();
        rows.dedup();
        match part {
            Part::Form(Form::AllDifferent(views)) => self.add_group(views)?,
            Part::Form(Form::Linear(linear)) => self.add_linear(part, &rows, linear, None)?,
            Part::Form(Form::Reified { linear, literal, link }) => {
                self.add_linear(part, &rows, linear, Some((*literal, *link)))?;
            }
            Part::Form(Form::Global(..)) => (self.tabulate(part, &rows))
                .ok_or("a global constraint has too many assignments to tabulate")?,
            _ => self.add_function(part, &rows)?,
        }
        self.program.scopes.push(rows);
        Ok(())
    }
}
