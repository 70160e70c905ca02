//! Skyscrapers as most people first state them, to show what the encoding is worth.

use csp_core::setting::Setter;
use csp_core::{Expr, Model, all_different, maximum, sum};

pub fn generate(size: usize, count: usize) -> crate::Result<()> {
    let mut model = Model::new();
    let (towers, mut clues) = (model.int_var_vec(size * size, 1..=size as i64), Vec::new());
    for (start, step) in (0..size).flat_map(|at| [(at * size, 1), (at, size)]) {
        let mut line: Vec<_> = (0..size).map(|place| towers[start + place * step]).collect();
        model.post(all_different(&line));
        for _ in ["forth", "back"] {
            let seen = (1..size).map(|place| {
                let tallest = model.int_var(1..=size as i64);
                model.post(maximum(&line[..place], tallest));
                model.reify(line[place].greater_than(tallest))
            });
            let seen: Expr = sum(seen) + 1;
            clues.push(model.define(seen));
            line.reverse();
        }
    }
    let mut setter = Setter::new(&model, &towers)?;
    let mut generator = setter.generator(clues)?.last_resort(towers)?;
    for _ in 0..count {
        println!("{} clues", generator.generate()?.clues.len());
    }
    Ok(())
}
