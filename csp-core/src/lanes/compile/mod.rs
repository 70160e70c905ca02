//! Translates a problem into a program, or says why the lanes cannot run it.
//!
//! ```text
//! problem ──root──► parts ──sources──► rows and images ──the other modules──► operations
//! ```

mod compiler;
mod diagram;
mod distance;
mod functions;
mod groups;
mod linear;
mod operands;
mod order;
mod peers;
mod root;
mod shapes;
mod sources;
mod tabulate;
#[cfg(test)]
mod tests;
mod unfit;

use self::compiler::Compiler;
pub(super) use self::root::Liberty;
use self::root::Root;
use self::sources::Sources;
pub(crate) use self::unfit::Unfit;
use super::cover;
use super::peers::Peers;
use super::program::{Home, Image, Program};
use crate::Problem;
use crate::constraints::Form;
use crate::constraints::parts::Part;
use crate::kernel::Var;
use crate::problem::Compiled;
use crate::terms::{Limits, Sorting, ascending};

pub(super) fn compile(
    problem: &Problem,
    liberty: Liberty,
    limits: &Limits,
) -> Result<Program, Unfit> {
    if liberty != Liberty::Plain
        && let Some(program) = cover::compile(problem)
    {
        return Ok(program);
    }
    let solved = Vec::from_iter(problem.solved().tight());
    match translate(problem, &solved, liberty, limits) {
        Err(_) if !solved.is_empty() => translate(problem, &[], liberty, limits),
        result => result,
    }
}

fn translate(
    problem: &Problem,
    solved: &[&Compiled],
    liberty: Liberty,
    limits: &Limits,
) -> Result<Program, Unfit> {
    let fuses = liberty != Liberty::Plain;
    let Some(Root { mut parts, fusions, loose }) = root::parts(problem, solved, liberty)? else {
        return Ok(Program::default());
    };
    let mut sources = Sources::new(&parts.domains, &fusions);
    if !sources.absorb(&mut parts.list, &parts.domains, fuses, limits) {
        return Ok(Program::default());
    }
    let mut compiler = Compiler::new(parts.domains, problem.domains.len(), limits);
    compiler.add_rows(sources, &fusions)?;
    if fusions.iter().any(|fusion| compiler.add_distance(fusion).is_none()) {
        return translate(problem, solved, Liberty::Plain, limits);
    }
    for part in &parts.list {
        compiler.add(part)?;
        compiler.check_size()?;
    }
    let mut program = Program { loose, ..compiler.program };
    program.widen(program.rows.iter().fold(1, |all, row| all | row.mask).ilog2() + 1);
    program.equations.iter_mut().for_each(|equation| equation.note_groups(&program.groups));
    program.bounded.retain(|&row| !program.rows[row as usize].is_span);
    program.bounded.order();
    program.bounded.dedup();
    program.closing_order = order::closing_order(&program);
    program.peers = Peers::new(&program);
    Ok(program)
}

impl Compiler<'_> {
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

    fn add(&mut self, part: &Part) -> Result<(), Unfit> {
        let rows = ascending(part.vars().into_iter().filter_map(|var| self.row(var)));
        match part {
            Part::Form(Form::AllDifferent(views)) => self.add_group(views)?,
            Part::Form(Form::Linear(linear)) => self.add_linear(part, &rows, linear, None)?,
            Part::Form(Form::Reified { linear, literal, link }) => {
                self.add_linear(part, &rows, linear, Some((*literal, *link)))?;
            }
            Part::Form(Form::Global(global, views)) => match global.automaton() {
                Some(automaton) if rows.len() > 2 => self.add_diagram(automaton, views),
                _ => self.tabulate(part, &rows),
            }
            .ok_or("a global constraint has too many assignments to tabulate")?,
            _ => self.add_function(part, &rows)?,
        }
        self.program.scopes.push(rows);
        Ok(())
    }
}
