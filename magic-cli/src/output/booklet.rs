//! New puzzles, as grid files or as a page to print.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use csp_core::setting::{Grade, booklet};
use magic_model::{Grid, Puzzle, Rule};

use crate::args::{Difficulty, PuzzleArgs};

pub struct Exercise {
    pub givens: Grid<Option<i64>>,
    pub answer: Grid<i64>,
    pub grade: Grade,
}

/// No text in it is the user's: only numbers, and the names of rules.
pub struct Booklet<'a> {
    puzzle: &'a Puzzle,
    args: &'a PuzzleArgs,
    /// The sum, if a flag or the grid file set one.
    sum: Option<i64>,
    /// From the easiest.
    exercises: Vec<Exercise>,
}

impl<'a> Booklet<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        args: &'a PuzzleArgs,
        sum: Option<i64>,
        mut exercises: Vec<Exercise>,
    ) -> Self {
        exercises.sort_by(|a, b| a.grade.value.total_cmp(&b.grade.value));
        Self { puzzle, args, sum, exercises }
    }

    pub fn grid_files(&self) -> impl Iterator<Item = String> {
        let (flags, width) = (self.flags(), self.widest());
        self.exercises.iter().map(move |Exercise { givens, grade, .. }| {
            let texts = givens.map(|it| format!("{:>width$}", text(it, ".")));
            let rows: String = texts.rows().map(|row| row.join(" ") + "\n").collect();
            format!("# Grade {grade}\n{flags}{rows}")
        })
    }

    /// A comment with what the other commands must be told, as a grid file holds only the givens.
    fn flags(&self) -> String {
        let rules: Vec<_> = self.args.rules.iter().map(|rule| rule.name()).collect();
        let mut flags = String::new();
        flags.extend((!rules.is_empty()).then(|| format!(" --rules {}", rules.join(","))));
        flags.extend(
            self.args.values.is_some().then(|| format!(" --values {}", self.runs(",", ".."))),
        );
        flags.extend(self.sum.map(|sum| format!(" --sum {sum}")));
        if flags.is_empty() { flags } else { format!("# Read it with{flags}\n") }
    }

    /// All the values, with runs of neighbours cut short.
    fn runs(&self, comma: &str, to: &str) -> String {
        let runs =
            self.puzzle.values().as_slice().chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                [first, .., last] => format!("{first}{to}{last}"),
                _ => run[0].to_string(),
            });
        runs.collect::<Vec<_>>().join(comma)
    }

    fn widest(&self) -> usize {
        self.puzzle.values().as_slice().iter().map(|it| it.to_string().len()).max().unwrap_or(1)
    }

    pub fn page(&self) -> String {
        let exercise = |Exercise { givens, answer, grade }: &Exercise| {
            let cells = Grid::from_fn(answer.order(), |cell| {
                let class = if givens[cell].is_some() { "" } else { " class=found" };
                format!("<td{class}>{}", answer[cell])
            });
            booklet::Exercise {
                grade: grade.value,
                word: level(grade).get_name().into(),
                puzzle: table(&givens.map(|it| format!("<td>{}", text(it, "")))),
                answer: table(&cells),
            }
        };
        let (order, digits) = (self.puzzle.order(), self.widest().max(2));
        let booklet = booklet::Booklet {
            title: format!("Magic squares of order {order}"),
            rules: self.rules(),
            words: "names the hardest reasoning that you need",
            key: self.levels(),
            style: format!(
                "
  section {{ --cell: min(calc(4mm + {digits} * 4mm), calc(170mm / {order})); }}
  #answers {{ --cell: min(calc(2mm + {digits} * 3mm), calc(170mm / {order})); }}
  table {{ border: 2px solid; border-collapse: collapse; font-size: calc(var(--cell) * 0.9 / {digits}); }}
  td {{ border: 1px solid; width: var(--cell); height: var(--cell); padding: 0; text-align: center; font-weight: bold; }}
  .found {{ font-weight: normal; }}"
            ),
            exercises: self.exercises.iter().map(exercise).collect(),
        };
        booklet.page()
    }

    /// What each level of difficulty in the booklet asks of the player.
    fn levels(&self) -> Vec<(String, String)> {
        let mut grades: Vec<_> = self.exercises.iter().map(|it| &it.grade).collect();
        grades.sort_by_key(|grade| grade.hardest);
        let mut levels: Vec<_> = grades.into_iter().map(level).collect();
        levels.dedup();
        let line =
            |level: &PossibleValue| Some((level.get_name().into(), level.get_help()?.to_string()));
        levels.iter().filter_map(line).collect()
    }

    fn rules(&self) -> String {
        let (order, rules) = (self.puzzle.order(), &self.args.rules);
        let is_pool = self.puzzle.values().as_slice().len() > order * order;
        let first_row: i64 = self.exercises[0].answer.entries()[..order].iter().sum();
        let lines =
            if rules.contains(&Rule::Semi) { "row and column" } else { "row, column and diagonal" };
        let sum = if is_pool && self.sum.is_none() {
            "the same sum".into()
        } else {
            format!("the sum {first_row}")
        };
        let values = self.runs(", ", " to ");
        let numbers = if is_pool { "different numbers from" } else { "each of the numbers" };
        let more: String = rules.iter().map(|&rule| in_words(rule)).collect();
        format!("Fill the grid with {numbers} {values}, so that every {lines} has {sum}.{more}")
    }
}

fn level(grade: &Grade) -> PossibleValue {
    Difficulty::of(grade.hardest).to_possible_value().expect("no level is hidden")
}

fn in_words(rule: Rule) -> &'static str {
    match rule {
        Rule::Blocks => {
            " The four corner 2×2 blocks, the centre block and the four corners have that sum too."
        }
        Rule::Pandiagonal => " The diagonals that wrap round the edges have that sum too.",
        Rule::Associative => {
            " All pairs of cells that lie opposite through the centre have one common sum."
        }
        Rule::MostPerfect => {
            " All 2×2 blocks, also round the edges, have one common sum. So have all pairs of cells \
             that lie half the grid apart on a diagonal."
        }
        Rule::Bimagic => " With every number squared, the lines again have one common sum.",
        _ => "",
    }
}

fn text(given: &Option<i64>, blank: &str) -> String {
    given.map_or(blank.into(), |value| value.to_string())
}

fn table(cells: &Grid<String>) -> String {
    let rows: String = cells.rows().map(|row| format!("<tr>{}\n", row.concat())).collect();
    format!("<table>\n{rows}</table>")
}
