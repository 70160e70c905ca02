//! A puzzle as a model, and the engine's answers as marks.

use std::time::Duration;

use csp_core::explain::{Explainer, Explanation};
use csp_core::graph::Grid;
use csp_core::{BigUint, Domains, IntVar, Model, Solution, Solver, Uniqueness};

use crate::board::Marks;
use crate::error::Result;
use crate::genre::EdgeAnswer;
use crate::puzzle::Puzzle;
use crate::rules::Stated;

/// A puzzle's rules as a model, with the variables of its answer.
#[derive(Clone, Debug)]
pub struct PuzzleModel {
    pub(crate) stated: Stated,
    cells: Grid,
    lattice: Grid,
    /// A constant, which has no candidate just if there is no solution. An answer may have no other variable.
    witness: IntVar,
}

/// Whether a puzzle has no solution, one or several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is none.
    None,
    /// This is the only one.
    Unique(Marks),
    /// Here are two, and there may be more.
    Several(Marks, Marks),
    /// A limit came first, perhaps after one had been found.
    Unknown(Option<Marks>),
}

impl Puzzle {
    /// States its rules.
    ///
    /// # Errors
    ///
    /// If they would pass a limit on size.
    pub fn model(&self) -> Result<PuzzleModel> {
        let Self { genre, board, .. } = self;
        let lattice = genre.lattice(board);
        let mut stated = Stated::of(board, &lattice, genre.rules)?;
        let Stated { model, cells, edges, hidden_edges, clued, pieces, .. } = &mut stated;
        for (cell, var) in cells.iter().enumerate() {
            var.inspect(|&var| model.set_name(var, board.place(cell)));
        }
        model.name_values(
            cells.iter().flatten().chain(&*clued),
            (0..).zip(genre.cells.value_names()),
        );
        // A bridge has several edges, and the genre names it.
        if genre.edges != EdgeAnswer::Bridges {
            let shown = edges.iter().enumerate().filter_map(|(edge, &var)| Some((edge, var?)));
            let all = shown.chain(hidden_edges.iter().copied());
            for (edge, var) in all.clone() {
                model.set_name(var, genre.edges.name(board, lattice.edges()[edge]));
            }
            model.name_values(all.map(|it| it.1), [(0, "empty"), (1, "drawn")]);
        }
        model.name_values(&*pieces, [(0, "ruled out"), (1, "used")]);
        let witness = model.constant(0);
        Ok(PuzzleModel { stated, witness, cells: board.grid().clone(), lattice })
    }

    /// The name of each of [`Marks::cells`], and then of each of [`Marks::edges`].
    pub fn places(&self) -> Vec<String> {
        let cells = self.board.cells().map(|cell| self.board.place(cell).to_string());
        let lattice = self.genre.lattice(&self.board);
        cells
            .chain(lattice.edges().iter().map(|&ends| self.genre.edges.name(&self.board, ends)))
            .collect()
    }

    /// The names of the places in which two sets of marks differ.
    pub fn differences(&self, one: &Marks, other: &Marks) -> Vec<String> {
        let places = self.places();
        one.differences(other).into_iter().map(|it| places[it].clone()).collect()
    }
}

impl PuzzleModel {
    /// The model.
    pub fn model(&self) -> &Model {
        &self.stated.model
    }

    /// The model, to add rules to. Further variables are no part of the answer.
    pub fn model_mut(&mut self) -> &mut Model {
        self.stated.has_free_helpers = true;
        &mut self.stated.model
    }

    /// The variable of a cell, unless it takes no mark. It panics outside the board.
    pub fn cell(&self, row: usize, column: usize) -> Option<IntVar> {
        self.stated.cells[self.cells.cell(row, column)]
    }

    /// The variables of [`Marks::cells`].
    pub fn cells(&self) -> &[Option<IntVar>] {
        &self.stated.cells
    }

    /// The variables of [`Marks::edges`].
    pub fn edges(&self) -> &[Option<IntVar>] {
        &self.stated.edges
    }

    /// The variable of the edge between two cells, or in slitherlink two dots, each as a row and a
    /// column. There is none unless they are neighbours. It panics outside the board.
    pub fn edge(&self, a: (usize, usize), b: (usize, usize)) -> Option<IntVar> {
        self.stated.edges
            [self.lattice.edge_between(self.lattice.cell(a.0, a.1), self.lattice.cell(b.0, b.1))?]
    }

    /// Whether there is no solution, one or several.
    ///
    /// # Errors
    ///
    /// Like the other questions, only if a rule that was added is at fault.
    pub fn solve(&self) -> Result<Verdict> {
        Ok(self.verdict(self.prepare(self.model().compile()?.solver())?.uniqueness().value))
    }

    /// The number of solutions.
    pub fn count(&self) -> Result<BigUint> {
        Ok(self.prepare(self.model().compile()?.solver())?.count_exact().value)
    }

    /// What all solutions share and what each cell can still be, unless there are none.
    pub fn candidates(&self) -> Result<Option<Marks>> {
        Ok(self
            .shared(&self.model().compile()?.solver().project(self.answer())?.candidates().value))
    }

    /// If there is no solution: clues that cannot all hold, though they can without any one.
    pub fn clashes(&self) -> Result<Option<Vec<String>>> {
        Ok(match self.blaming_clues(self.model().explainer()).conflict()? {
            Explanation::Conflict(conflict) => {
                Some(conflict.members.into_iter().map(|it| it.name).collect())
            }
            _ => None,
        })
    }

    /// How long to give an explainer, after a search that found no solution in this time. Showing
    /// that each clue is needed means solving the puzzle without it, which can be far harder.
    pub fn time_to_explain(search: Duration) -> Duration {
        Duration::from_millis(500) + 4 * search
    }

    /// The variables of the answer.
    pub fn answer(&self) -> impl Iterator<Item = IntVar> {
        self.stated.places().flatten().chain([self.witness])
    }

    /// Has a solver of this model take each answer once. With this and the next four, a question
    /// can have limits, threads and observers.
    pub fn prepare<'a>(&self, solver: Solver<'a>) -> Result<Solver<'a>> {
        Ok(if self.stated.has_free_helpers { solver.project(self.answer())? } else { solver })
    }

    /// Has an explainer of this model take the genre's own rules for granted.
    pub fn blaming_clues(&self, explainer: Explainer) -> Explainer {
        explainer.background(self.stated.general.iter().copied())
    }

    /// A solution as marks.
    pub fn marks(&self, solution: &Solution) -> Marks {
        Marks { is_solution: true, ..self.stated.marks(|var| Some(solution[var])) }
    }

    /// The engine's verdict in marks.
    pub fn verdict(&self, uniqueness: Uniqueness) -> Verdict {
        match uniqueness {
            Uniqueness::None => Verdict::None,
            Uniqueness::Unique(only) => Verdict::Unique(self.marks(&only)),
            Uniqueness::Several(one, other) => {
                Verdict::Several(self.marks(&one), self.marks(&other))
            }
            Uniqueness::Unknown(found) => Verdict::Unknown(found.map(|it| self.marks(&it))),
        }
    }

    /// The engine's candidates as marks, unless there is no solution.
    pub fn shared(&self, domains: &Domains) -> Option<Marks> {
        let open = |var: &Option<IntVar>| {
            let domain = var.map(|var| &domains[var]).filter(|it| it.len() > 1);
            domain.map_or(Vec::new(), |it| it.iter().collect())
        };
        let pencil = self.stated.cells.iter().map(open).collect();
        let is_solvable = !domains[self.witness].is_empty();
        is_solvable.then(|| Marks { pencil, ..self.stated.marks(|var| domains[var].value()) })
    }
}
