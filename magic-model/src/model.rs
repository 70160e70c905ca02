//! A puzzle as named variables and constraints.

use csp_core::{Domain, IntVar, Model, Solution, all_different, sum};

use crate::symmetry::Condition;
use crate::{Cell, Grid, Part, Puzzle};

/// A puzzle's constraint model, with the variable of each cell.
#[derive(Debug)]
pub struct SquareModel {
    model: Model,
    cells: Grid<IntVar>,
}

impl Puzzle {
    /// States the puzzle for the engine.
    pub fn model(&self) -> SquareModel {
        let mut model = Model::new();
        let values = Domain::from(self.values().as_slice());
        let cells = Grid::from_fn(self.order(), |cell| {
            let var = model.int_var(&values);
            model.set_name(var, cell.name(self.order()));
            var
        });

        model.post(all_different(cells.entries())).named("each number once");
        for group in self.groups() {
            let total = sum(group.cells.iter().map(|&cell| cells[cell]));
            let (numerator, denominator) = self.fraction(group.cells.len());
            model.post((denominator * total).equals(numerator)).named(&group.name);
        }
        for (cell, value) in self.givens() {
            model
                .post(cells[cell].equals(value))
                .named(format_args!("given {} = {value}", cell.name(self.order())));
        }
        SquareModel { model, cells }
    }
}

impl SquareModel {
    /// Keeps only the solutions in `part`, which must be a part of the same puzzle.
    pub fn within(mut self, part: &Part) -> Self {
        let cells = &self.cells;
        let name = |cell: Cell| cell.name(cells.order());
        for &condition in &part.conditions {
            let (constraint, text) = match condition {
                Condition::Less(a, b) => {
                    (cells[a].less_than(cells[b]), format!("{} < {}", name(a), name(b)))
                }
                Condition::SumBelow(a, b, sum) => (
                    (cells[a] + cells[b]).less_than(sum),
                    format!("{} + {} < {sum}", name(a), name(b)),
                ),
                Condition::SumIs(a, b, sum) => (
                    (cells[a] + cells[b]).equals(sum),
                    format!("{} + {} = {sum}", name(a), name(b)),
                ),
            };
            self.model.post(constraint).named(format_args!("symmetry {text}"));
        }
        self
    }

    /// The model, to compile or to explain.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The variable of each cell.
    pub fn cells(&self) -> &Grid<IntVar> {
        &self.cells
    }

    /// The numbers that a solution of this model puts in the cells, row by row.
    pub fn values_in<'a>(&self, solution: &'a Solution) -> &'a [i64] {
        // The cells are the model's only variables, and were made in this order.
        solution.values()
    }
}
