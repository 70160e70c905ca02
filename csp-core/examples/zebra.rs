//! Who drinks water, and who owns the zebra? (Life International, 1962)

use csp_core::{Error, IntVar, Model, all_different};

const PEOPLE: [&str; 5] = ["Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"];

/// For each solution, the water drinker and the zebra's owner.
fn solve() -> Result<Vec<[&'static str; 2]>, Error> {
    // Each variable is the number of a house, from the left.
    let mut model = Model::new();
    let people @ [english, spaniard, ukrainian, norwegian, japanese] = model.int_vars(1..=5);
    let colours @ [red, green, ivory, yellow, blue] = model.int_vars(1..=5);
    let pets @ [dog, snails, fox, horse, zebra] = model.int_vars(1..=5);
    let drinks @ [coffee, tea, milk, juice, water] = model.int_vars(1..=5);
    let smokes @ [old_gold, kools, chesterfields, lucky_strike, parliaments] =
        model.int_vars(1..=5);
    for group in [people, colours, pets, drinks, smokes] {
        model.post(all_different(group));
    }

    let next_to = |a: IntVar, b: IntVar| (a - b).is_in([-1, 1]);
    model.post(english.equals(red));
    model.post(spaniard.equals(dog));
    model.post(coffee.equals(green));
    model.post(ukrainian.equals(tea));
    model.post(green.equals(ivory + 1));
    model.post(old_gold.equals(snails));
    model.post(kools.equals(yellow));
    model.post(milk.equals(3));
    model.post(norwegian.equals(1));
    model.post(next_to(chesterfields, fox));
    model.post(next_to(kools, horse));
    model.post(lucky_strike.equals(juice));
    model.post(japanese.equals(parliaments));
    model.post(next_to(norwegian, blue));

    let problem = model.compile()?;
    let answers = problem.solutions().map(|house| {
        let who = |thing| people.iter().position(|&person| house[person] == house[thing]);
        [water, zebra].map(|thing| PEOPLE[who(thing).expect("someone lives in each house")])
    });
    Ok(answers.collect())
}

fn main() -> Result<(), Error> {
    for [water, zebra] in solve()? {
        println!("The {water} drinks water, and the {zebra} owns the zebra.");
    }
    Ok(())
}

#[test]
fn has_the_magazines_answer_alone() {
    assert_eq!(solve().unwrap(), [["Norwegian", "Japanese"]]);
}
