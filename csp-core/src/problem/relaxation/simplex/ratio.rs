//! Which variable enters the basis: the long-step ratio test, with Harris's tolerance.

/// A variable that could enter.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub variable: u32,
    /// The magnitudes of its reduced cost, and of its entry in the leaving row.
    pub cost: f64,
    pub entry: f64,
    /// How far its bounds are apart.
    pub span: f64,
}

/// A smaller entry is taken only if no other will do, even at the price of a shorter step.
const SOUND_ENTRY: f64 = 1e-5;
/// A step ends after so many groups of candidates, which keeps the test linear in the row.
const MAX_PASSES: u32 = 24;

/// Candidates are passed over, to flip to their other bound, for as long as that leaves some of the
/// `breach`. There is none if they cannot mend it between them. It tells the work too.
pub(super) fn entering(
    candidates: &mut Vec<Candidate>,
    mut breach: f64,
    (primal_tolerance, dual_tolerance): (f64, f64),
) -> (Option<u32>, usize) {
    let (mut best, mut work, mut passes) = (None::<Candidate>, 0, 0);
    while breach > primal_tolerance {
        let reach = |it: &Candidate| (it.cost + dual_tolerance) / it.entry;
        let Some(step) = candidates.iter().map(reach).reduce(f64::min) else { return (None, work) };
        (work, passes) = (work + 3 * candidates.len(), passes + 1);
        let earlier = best.take();
        candidates.retain(|it| {
            let is_reached = it.cost <= step * it.entry || reach(it) == step;
            if is_reached {
                breach -= it.entry * it.span;
                best = best.filter(|best| best.entry >= it.entry).or(Some(*it));
            }
            !is_reached
        });
        best = best
            .filter(|it| it.entry >= SOUND_ENTRY)
            .or(earlier.filter(|it| it.entry >= SOUND_ENTRY))
            .or(best);
        if passes == MAX_PASSES {
            break;
        }
    }
    (best.map(|it| it.variable), work)
}
