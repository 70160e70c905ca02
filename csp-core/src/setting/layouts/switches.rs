//! Thins clues out in one model, in which each has a switch.

use super::Separate;
use super::openness::Compiled;
use super::player::{Player, Skill, Trial};
use crate::IntVar;
use crate::kernel::{Conflict, View};
use crate::setting::Impasse;
use crate::setting::draft::{Draft, Judge};
use crate::setting::oracle::Clock;

/// After so many clues are imposed, the known trials are made at once. What they show then serves
/// about as many tests, which for fewer does not pay.
const FEWEST_TO_SHARE_TRIALS: usize = 4;

/// By clue: whether it can go. The `known` trials solve the puzzle with all.
pub(super) fn sift(
    rules: Separate,
    skill: Skill,
    known: Vec<Trial>,
    clock: &Clock,
) -> Result<Vec<bool>, Impasse> {
    let Separate { mut model, solution, clues } = rules;
    let switches = model.bool_var_vec(clues.len());
    for (constraints, &switch) in clues.iter().zip(&switches) {
        constraints.iter().for_each(|&it| model.make_conditional(it, switch));
    }
    let compiled = Compiled::of(&model, solution)?;
    let (player, views) = (compiled.player(skill, clock), &compiled.problem.views);
    let mut judge = Switches { player, views, known, gone: Vec::new(), clock };
    let groups = switches.iter().map(|it| vec![it.var()]).collect();
    let mut draft = Draft::new((), Vec::new(), groups);
    if judge.player.begin().is_ok() {
        draft.sift(&mut judge);
    }
    clock.check()?;
    Ok(draft.is_shown.iter().map(|it| !it).collect())
}

struct Switches<'a> {
    player: Player,
    /// By variable.
    views: &'a [View],
    /// The trials that solve the puzzle as it stands.
    known: Vec<Trial>,
    /// The switches of the clues that have gone. Turned off, they cost nothing.
    gone: Vec<View>,
    clock: &'a Clock,
}

impl Switches<'_> {
    /// The solution has the clues, so only a limit can make the player fail.
    fn checked(&self, result: Result<(), Conflict>) -> Result<(), Impasse> {
        self.clock.check()?;
        result.or(Err(Impasse::NoSolution))
    }
}

/// A clue is there if its switch is 1, so no solution is needed.
impl Judge<()> for Switches<'_> {
    fn impose(&mut self, clues: &[IntVar], (): &()) -> Result<(), Impasse> {
        let on = clues.iter().map(|it| (self.views[it.index()], 1));
        let result = self.player.suppose(self.gone.iter().map(|&it| (it, 0)).chain(on));
        let known = if clues.len() < FEWEST_TO_SHARE_TRIALS { &[] } else { &self.known[..] };
        let result = result.and_then(|()| self.player.repeat(known));
        self.checked(result)
    }

    fn retract(&mut self) {
        self.player.retract();
    }

    fn can_spare(&mut self, clues: &[IntVar], _: &Draft<()>) -> Result<bool, Impasse> {
        let switch = self.views[clues[0].index()];
        let result =
            self.player.suppose([(switch, 0)]).and_then(|()| self.player.solve(&self.known));
        let can_go = self.checked(result).map(|()| self.player.is_done())?;
        if can_go {
            self.known.clone_from(&self.player.trials);
            self.gone.push(switch);
        }
        self.player.retract();
        Ok(can_go)
    }
}
