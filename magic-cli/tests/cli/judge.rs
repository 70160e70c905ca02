//! Judging squares from the wording of the rules, with no code from the engine or the model.

pub type Square = Vec<Vec<i64>>;

/// Reads squares in the format of `magic.out`, strictly.
pub fn squares(text: &str) -> Vec<Square> {
    let body = text.strip_suffix('\n').expect("the last line ends");
    let row = |line: &str| line.split(' ').map(|number| number.parse().unwrap()).collect();
    body.split("\n\n").map(|square| square.split('\n').map(row).collect()).collect()
}

/// Whether `square` holds `values` and obeys `rules`, a list as for `--rules`.
pub fn obeys(square: &Square, values: impl IntoIterator<Item = i64>, rules: &str) -> bool {
    let n = square.len();
    let at = |row: usize, column: usize| square[row % n][column % n];
    let line = |cell: &dyn Fn(usize) -> i64| (0..n).map(cell).sum::<i64>();
    let block = |r, c| at(r, c) + at(r, c + 1) + at(r + 1, c) + at(r + 1, c + 1);
    let everywhere_same =
        |sum: &dyn Fn(usize, usize) -> i64| (0..n * n).all(|k| sum(k / n, k % n) == sum(0, 0));
    let magic = line(&|k| at(0, k));
    let is_semi = rules.contains("semi");
    let lines_agree = |of: &dyn Fn(usize, usize) -> i64| {
        let first = line(&|k| of(0, k));
        (0..n).all(|i| [line(&|k| of(i, k)), line(&|k| of(k, i))] == [first; 2])
            && (is_semi || [line(&|k| of(k, k)), line(&|k| of(k, n - 1 - k))] == [first; 2])
    };

    let mut numbers = square.concat();
    numbers.sort_unstable();
    numbers.into_iter().eq(values)
        && square.iter().all(|row| row.len() == n)
        && lines_agree(&at)
        && rules.split_terminator(',').all(|rule| match rule {
            "blocks" => {
                let corners = at(0, 0) + at(0, 3) + at(3, 0) + at(3, 3);
                [block(0, 0), block(0, 2), block(2, 0), block(2, 2), block(1, 1), corners]
                    == [magic; 6]
            }
            "pandiagonal" => {
                (0..n).all(|i| [line(&|k| at(k, i + k)), line(&|k| at(k, i + n - k))] == [magic; 2])
            }
            "associative" => everywhere_same(&|r, c| at(r, c) + at(n - 1 - r, n - 1 - c)),
            "most-perfect" => {
                everywhere_same(&block)
                    && everywhere_same(&|r, c| at(r, c) + at(r + n / 2, c + n / 2))
            }
            "semi" => true,
            "bimagic" => lines_agree(&|r, c| at(r, c).pow(2)),
            _ => panic!("no rule is called {rule}"),
        })
}

/// [`obeys`], for the numbers 1 to N².
pub fn is_normal(square: &Square, rules: &str) -> bool {
    obeys(square, 1..=square.len().pow(2) as i64, rules)
}

/// The eight rotations and reflections.
pub fn turns(square: &Square) -> Vec<Square> {
    let transposed = |square: &Square| {
        (0..square.len()).map(|c| square.iter().map(|row| row[c]).collect()).collect()
    };
    let mut turns = vec![square.clone()];
    for step in 0..7 {
        turns.push(if step % 2 == 0 {
            transposed(&turns[step])
        } else {
            turns[step].iter().rev().cloned().collect()
        });
    }
    turns
}
