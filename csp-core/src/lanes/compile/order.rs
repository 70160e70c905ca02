use crate::lanes::program::{Program, RowId};

/// Takes next the row that brings its constraints nearest to being closed, so that they prune early.
pub(super) fn closing_order(program: &Program) -> Vec<RowId> {
    let degrees = program.degrees();
    let mut is_placed = vec![false; program.rows.len()];
    let mut order = Vec::new();
    while order.len() < program.rows.len() {
        let mut pull: Vec<_> = degrees.iter().map(|&degree| u64::from(degree)).collect();
        for scope in &program.scopes {
            let open = || scope.iter().filter(|&&row| !is_placed[row as usize]);
            let count = open().count() as u64;
            open().for_each(|&row| pull[row as usize] += (1 << 20) / (count * count));
        }
        let is_determined = |(row, others): &&(RowId, Vec<RowId>)| {
            !is_placed[*row as usize]
                && others.iter().all(|it| it == row || is_placed[*it as usize])
        };
        let determined: Vec<_> =
            program.functions.iter().filter(is_determined).map(|it| it.0).collect();
        let open = (0..program.rows.len() as RowId).rev().filter(|&row| !is_placed[row as usize]);
        let best = open.max_by_key(|&row| pull[row as usize]).filter(|_| determined.is_empty());
        for row in determined.into_iter().chain(best) {
            if !std::mem::replace(&mut is_placed[row as usize], true) {
                order.push(row);
            }
        }
    }
    order
}
