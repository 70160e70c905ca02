//! A puzzle as named variables and constraints.

use csp_core::{Domain, IntVar, Model, Solution, all_different, pow, sum};

use crate::symmetry::Condition;
use crate::{Cell, Grid, Part, Puzzle, Rule};

/// A puzzle's constraint model, with the variable of each cell.
///
/// The cells determine any other variables, so the model has one solution for each square.
#[derive(Debug)]
pub struct SquareModel {
    model: Model,
    cells: Grid<IntVar>,
    /// The magic sum, where solutions differ in it.
    magic_sum: Option<IntVar>,
    /// In a bimagic square, the square of each cell.
    squares: Option<Grid<IntVar>>,
    /// The sum of the squares in a line, where solutions may differ in it.
    bimagic_sum: Option<IntVar>,
}

impl Puzzle {
    /// States the puzzle for the engine.
    pub fn model(&self) -> SquareModel {
        let mut model = Model::new();
        let values = Domain::from(self.values().as_slice());
        let cells = Grid::from_fn(self.order(), |cell| {
            named_var(&mut model, &values, &cell.name(self.order()))
        });

        model.post(all_different(cells.entries())).named("each number once");
        let magic_sum = self.post_sums(&mut model, &cells);
        let squares = self.has_rule(Rule::Bimagic).then(|| self.squares_of(&mut model, &cells));
        let bimagic_sum = squares.as_ref().and_then(|it| self.post_sums_of_squares(&mut model, it));
        for (cell, value) in self.givens() {
            model
                .post(cells[cell].equals(value))
                .named(format_args!("given {} = {value}", cell.name(self.order())));
        }
        SquareModel { model, cells, magic_sum, squares, bimagic_sum }
    }

    /// Returns the variable for the magic sum, if it takes one.
    fn post_sums(&self, model: &mut Model, cells: &Grid<IntVar>) -> Option<IntVar> {
        let order = self.order() as i64;
        let groups = self.groups().into_iter();
        let sums = groups.map(|group| (sum(group.cells.iter().map(|&cell| cells[cell])), group));
        if let Some(total) = self.total() {
            for (sum, group) in sums {
                let (numerator, denominator) = self.share(total, group.cells.len());
                model.post((denominator * sum).equals(numerator)).named(&group.name);
            }
            return None;
        }
        let (least, most) = self.possible_totals().into_inner();
        // Widening by the rounding keeps the domain from being empty: that would name no rule.
        let magic_sum = named_var(model, least.div_euclid(order)..=most.div_euclid(order), "sum");
        for (sum, group) in sums {
            let size = group.cells.len() as i64;
            let (lines, groups) = if size == order { (1, 1) } else { (size, order) };
            model.post((groups * sum).equals(lines * magic_sum)).named(&group.name);
        }
        Some(magic_sum)
    }

    fn squares_of(&self, model: &mut Model, cells: &Grid<IntVar>) -> Grid<IntVar> {
        let largest = self.largest_square();
        Grid::from_fn(self.order(), |cell| {
            let name = cell.name(self.order());
            let square = named_var(model, 0..=largest, &format!("{name}²"));
            model.post(pow(cells[cell], 2, square)).named(format_args!("the square of {name}"));
            square
        })
    }

    /// Returns the variable for the common sum, if it takes one.
    fn post_sums_of_squares(&self, model: &mut Model, squares: &Grid<IntVar>) -> Option<IntVar> {
        let order = self.order() as i64;
        let known = self.total_of_squares().filter(|total| total % order == 0);
        let common = known
            .is_none()
            .then(|| named_var(model, 0..=order * self.largest_square(), "sum of squares"));
        for line in self.squared_lines() {
            let found = sum(line.cells.iter().map(|&cell| squares[cell]));
            let wanted = sum(common) + known.map_or(0, |total| total / order);
            model.post(found.equals(wanted)).named(format_args!("squares in {}", line.name));
        }
        common
    }

    fn largest_square(&self) -> i64 {
        self.values().as_slice().iter().map(|value| value * value).max().unwrap_or(0)
    }
}

fn named_var(model: &mut Model, domain: impl Into<Domain>, name: &str) -> IntVar {
    let var = model.int_var(domain);
    model.set_name(var, name);
    var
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
        // The cells are the model's first variables, and were made in this order.
        &solution.values()[..self.cells.entries().len()]
    }

    /// Each variable of the model with its value in `solution`, which must solve the puzzle.
    pub fn assignment(&self, solution: &Grid<i64>) -> Vec<(IntVar, i64)> {
        let first_row = || solution.entries()[..solution.order()].iter();
        let cells = self.cells.iter().map(|(cell, &var)| (var, solution[cell]));
        let squares = self.squares.iter().flat_map(Grid::iter);
        cells
            .chain(squares.map(|(cell, &var)| (var, solution[cell].pow(2))))
            .chain(self.magic_sum.map(|var| (var, first_row().sum())))
            .chain(self.bimagic_sum.map(|var| (var, first_row().map(|it| it * it).sum())))
            .collect()
    }
}
