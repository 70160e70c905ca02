//! SEND + MORE = MONEY, where each letter is a different digit (Henry Dudeney, 1924).

use csp_core::{Error, Model, all_different};

fn solve() -> Result<Vec<[i64; 3]>, Error> {
    let mut model = Model::new();
    let letters @ [s, e, n, d, m, o, r, y] = model.int_vars(0..=9);
    model.post(all_different(letters));
    model.post(s.at_least(1));
    model.post(m.at_least(1));
    let send = model.define(1000 * s + 100 * e + 10 * n + d);
    let more = model.define(1000 * m + 100 * o + 10 * r + e);
    let money = model.define(10000 * m + 1000 * o + 100 * n + 10 * e + y);
    model.post((send + more).equals(money));
    Ok(model.compile()?.solutions().map(|it| [it[send], it[more], it[money]]).collect())
}

fn main() -> Result<(), Error> {
    for [send, more, money] in solve()? {
        println!("{send} + {more} = {money}");
    }
    Ok(())
}

#[test]
fn has_dudeneys_answer_alone() {
    assert_eq!(solve().unwrap(), [[9567, 1085, 10652]]);
}
