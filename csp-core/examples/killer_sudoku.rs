//! A sudoku with no given digits. Instead each cage has a total, and no digit repeats in it.
//! This is the example in Wikipedia's article "Killer sudoku".

use csp_core::{Error, Model, all_different, sum};

/// The cage of each cell.
const CAGES: &str = "\
    aabbbcdef\
    gghhccdef\
    ggiicjkkf\
    lmminjkof\
    lppqnjoor\
    sptqnuvvr\
    sttqwuuxx\
    syzwwAAxx\
    syzwBBBCC";
/// The total of each cage, from `a` to `z` and then from `A`.
const TOTALS: [i64; 29] = [
    3, 15, 22, 4, 16, 15, 25, 17, 9, 8, 20, 6, 14, 17, 17, 13, 20, 12, 27, 6, 20, 6, 10, 14, 8, 16,
    15, 13, 17,
];

/// Each solution, as lines of digits.
fn solve() -> Result<Vec<String>, Error> {
    let mut model = Model::new();
    let cells: [_; 81] = model.int_vars(1..=9);
    for unit in 0..9 {
        let corner = unit / 3 * 27 + unit % 3 * 3;
        model.post(all_different((0..9).map(|column| cells[unit * 9 + column])));
        model.post(all_different((0..9).map(|row| cells[row * 9 + unit])));
        model.post(all_different((0..9).map(|at| cells[corner + at / 3 * 9 + at % 3])));
    }
    for (name, total) in ('a'..='z').chain('A'..='Z').zip(TOTALS) {
        let cage: Vec<_> = CAGES.match_indices(name).map(|(at, _)| cells[at]).collect();
        model.post(all_different(&cage));
        model.post(sum(&cage).equals(total));
    }

    let problem = model.compile()?;
    let grids = problem.solutions().map(|solution| {
        let digits = cells.map(|cell| solution[cell].to_string());
        digits.chunks(9).map(|row| row.concat() + "\n").collect()
    });
    Ok(grids.collect())
}

fn main() -> Result<(), Error> {
    print!("{}", solve()?.join("\n"));
    Ok(())
}

#[test]
fn has_the_published_answer_alone() {
    let answer = "215647398 368952174 794381652 586274931 142593867 973816425 821739546 \
        659428713 437165289 ";
    assert_eq!(solve().unwrap(), [answer.replace(' ', "\n")]);
}
