//! Puzzles with a layout of their own: a row of lamps in rooms, each of which says how many are lit.

use std::ops::ControlFlow;
use std::time::Duration;

use csp_core::setting::{Designer, Dice, Impasse, Layout, Separate};
use csp_core::{Error, IntVar, Model, Status, clause, sum};

const LAMPS: usize = 10;

/// No two neighbours are lit.
#[derive(Clone, Debug, PartialEq)]
struct Lamps {
    lit: u32,
    /// Each a set of lamps. They may overlap.
    rooms: Vec<Option<u32>>,
    has_switches: bool,
}

impl Lamps {
    fn sketch(dice: &mut Dice) -> Option<Self> {
        let lit = dice.below(1 << LAMPS);
        let rooms = (0..6).map(|_| Some(dice.below(1 << LAMPS))).collect();
        (lit & lit >> 1 == 0).then_some(Self { lit, rooms, has_switches: false })
    }

    fn solutions(&self) -> Vec<u32> {
        let fits = |lit: u32| {
            self.rooms
                .iter()
                .flatten()
                .all(|it| (it & lit).count_ones() == (it & self.lit).count_ones())
        };
        (0..1 << LAMPS).filter(|&lit| lit & lit >> 1 == 0 && fits(lit)).collect()
    }

    fn stated(&self) -> Separate {
        let mut model = Model::new();
        let lamps = model.bool_var_vec(LAMPS);
        lamps.windows(2).for_each(|pair| _ = model.post(clause([!pair[0], !pair[1]])));
        let post = |room: &u32| {
            let own = (0..LAMPS).filter(|it| room >> it & 1 == 1).map(|it| lamps[it]);
            vec![model.post(sum(own).equals(i64::from((room & self.lit).count_ones()))).id()]
        };
        let clues = self.rooms.iter().flatten().map(post).collect();
        let solution =
            (0..LAMPS).map(|it| (lamps[it].var(), i64::from(self.lit >> it & 1))).collect();
        Separate { model, solution, clues }
    }

    fn clues(&self) -> f64 {
        self.rooms.iter().flatten().count() as f64
    }
}

impl Layout for Lamps {
    fn rules(&self) -> Result<(Model, Vec<(IntVar, i64)>), Error> {
        let Separate { model, solution, .. } = self.stated();
        Ok((model, solution))
    }

    /// Lighting a lamp may break the rule.
    fn changed(&self, place: usize, dice: &mut Dice) -> Option<Self> {
        let mut next = self.clone();
        *next
            .rooms
            .get_mut(dice.below(7) as usize)
            .map_or(Some(&mut next.lit), Option::as_mut)? ^= 1 << place;
        Some(next)
    }

    fn loose_clues(&self, _: &mut Dice) -> Vec<usize> {
        (0..self.rooms.len()).collect()
    }

    fn remove(&mut self, clue: usize) {
        self.rooms[clue] = None;
    }

    fn separate(&self, _: &[usize]) -> Option<Separate> {
        self.has_switches.then(|| self.stated())
    }
}

fn series(designer: Designer<Lamps>, count: usize) -> Vec<(Lamps, f64)> {
    let mut all = Vec::new();
    let ending = designer.series(|made| {
        all.push((made.layout, made.miss));
        if all.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    ending.map(|()| all).unwrap()
}

#[test]
fn each_design_has_just_its_own_solution_and_threads_change_nothing() {
    let all = series(Designer::new(Lamps::sketch).seed(3), 40);
    for (lamps, _) in &all {
        assert_eq!(lamps.solutions(), [lamps.lit]);
    }
    assert!(all.iter().any(|it| it.0.clues() < 5.0));
    assert_eq!(series(Designer::new(Lamps::sketch).seed(3).threads(3), 40), all);
    assert_ne!(series(Designer::new(Lamps::sketch).seed(4), 1)[0], all[0]);
}

#[test]
fn separate_clues_are_thinned_out_as_far_as_others() {
    let clues = |has_switches| {
        let sketch = |dice: &mut Dice| Some(Lamps { has_switches, ..Lamps::sketch(dice)? });
        let all = series(Designer::new(sketch), 40);
        assert!(all.iter().all(|it| it.0.solutions() == [it.0.lit]));
        all.iter().map(|it| it.0.clues()).sum::<f64>() / 40.0
    };
    let (plain, switched) = (clues(false), clues(true));
    assert!(switched < 5.0 && (plain - switched).abs() < 0.3, "{plain} and {switched}");
}

#[test]
fn clues_stay_for_the_sake_of_the_difficulty_and_a_miss_is_told() {
    let with_clues =
        |wanted: f64| Designer::new(Lamps::sketch).difficulty(move |it| Some(wanted - it.clues()));
    for (wanted, clues, miss) in [(5.0, 5.0, 0.0), (8.0, 6.0, 2.0)] {
        for (lamps, own) in series(with_clues(wanted), 3) {
            assert_eq!((lamps.clues(), own, lamps.solutions().len()), (clues, miss, 1));
        }
    }
}

#[test]
fn a_layout_without_loose_clues_is_changed_towards_the_difficulty() {
    #[derive(Clone)]
    struct Dial(i64);

    impl Layout for Dial {
        fn rules(&self) -> Result<(Model, Vec<(IntVar, i64)>), Error> {
            let mut model = Model::new();
            let hand = model.int_var(0..=20);
            model.post(hand.equals(self.0));
            Ok((model, vec![(hand, self.0)]))
        }

        fn changed(&self, _: usize, dice: &mut Dice) -> Option<Self> {
            Some(Self(self.0 + dice.pick(&[-1, 1])?))
        }
    }

    let designer = Designer::new(|_| Some(Dial(0))).difficulty(|it| Some((it.0 - 15) as f64));
    assert_eq!(designer.generate().unwrap().layout.0, 15);
}

#[test]
fn it_says_why_there_is_no_puzzle() {
    for threads in [1, 2] {
        let hopeless = Designer::new(|_| None::<Lamps>).threads(threads);
        assert_eq!(hopeless.generate().unwrap_err(), Impasse::GivenUp("no sketch was made"));
        let wrong = Designer::new(|dice| Some(Lamps { lit: 3, ..Lamps::sketch(dice)? }));
        assert!(wrong.threads(threads).generate().unwrap_err().to_string().contains("refute"));
        let hurried = Designer::new(Lamps::sketch).threads(threads).time_limit(Duration::ZERO);
        assert_eq!(hurried.generate().unwrap_err(), Impasse::Stopped(Status::TimeLimit));
    }
}

#[test]
#[should_panic(expected = "no sketch")]
fn a_panic_on_another_thread_reaches_the_caller() {
    _ = Designer::<Lamps>::new(|_| panic!("no sketch")).threads(2).generate();
}
