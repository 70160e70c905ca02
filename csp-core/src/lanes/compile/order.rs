use crate::lanes::program::{Program, RowId};

/// How strongly a constraint with so many open rows draws each of them.
fn pull_of(open: usize) -> u64 {
    (1 << 20) / (open * open).max(1) as u64
}

/// Takes next the row that brings its constraints nearest to being closed, so that they prune early.
pub(super) fn closing_order(program: &Program) -> Vec<RowId> {
    let rows = program.rows.len();
    let (mut pulls, mut scopes_of) = (vec![0; rows], vec![Vec::new(); rows]);
    for (place, scope) in program.scopes.iter().enumerate() {
        for &row in scope {
            pulls[row as usize] += 1 + pull_of(scope.len());
            scopes_of[row as usize].push(place);
        }
    }
    let mut open: Vec<_> = program.scopes.iter().map(Vec::len).collect();
    // Each row that others determine, with those of them that it may still be waiting for.
    let mut waiting: Vec<_> = program.functions.iter().map(|it| (it.0, &it.1[..])).collect();
    let (mut is_placed, mut order, mut next) = (vec![false; rows], Vec::new(), Vec::new());
    while order.len() < rows {
        waiting.retain_mut(|(row, others)| {
            let ready = others.iter().take_while(|&it| it == row || is_placed[*it as usize]);
            *others = &others[ready.count()..];
            next.extend((others.is_empty() && !is_placed[*row as usize]).then_some(*row));
            !others.is_empty() && !is_placed[*row as usize]
        });
        if next.is_empty() {
            let left = (0..rows as RowId).rev().filter(|&row| !is_placed[row as usize]);
            next.extend(left.max_by_key(|&row| pulls[row as usize]));
        }
        for row in next.drain(..) {
            if std::mem::replace(&mut is_placed[row as usize], true) {
                continue;
            }
            order.push(row);
            for &scope in &scopes_of[row as usize] {
                let gain = pull_of(open[scope] - 1) - pull_of(open[scope]);
                program.scopes[scope].iter().for_each(|&row| pulls[row as usize] += gain);
                open[scope] -= 1;
            }
        }
    }
    order
}
