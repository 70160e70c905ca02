//! Builds one component's diagram in several orders by turns, as the estimate that ranks them can be
//! far out.
//!
//! Each is charged the work that it has in sight. One in a bad order soon grows wide and is left
//! standing, having cost about as much as a few layers of the good one.

use super::component::Component;
use super::diagram::{Diagram, Halt};
use super::order::Order;
use super::pause::Pace;
use super::role::Role;
use crate::method::{Scheduler, Tally, TallyRequest};
use crate::terms::{Meter, Rng, Stopped};

/// A vector that grows holds its old and its new memory at once, which is three times the old.
const GROWTH: usize = 3;
/// Another order joins when there is a value in sight for each so many steps spent on setting up.
const SETUP_STEPS_PER_VALUE: u64 = 2;
/// About what trying one value in one state takes at the least. The latest layer may show more.
const STEPS_PER_VALUE: f64 = 8.0;
/// A hundred times more states than any memory holds.
const HOPELESS_WIDTH: f64 = 7e10;

pub(super) enum Ending {
    Counted(Tally),
    /// The states do not fit in memory, and this variable is the one to split on.
    Crowded(usize),
}

pub(super) struct Rivals<'a> {
    /// Makes the component afresh, as a diagram uses it up.
    pub build: &'a mut (dyn FnMut(&mut Meter) -> Result<Component, Stopped> + Send),
    /// By variable.
    pub roles: &'a [Role],
    pub request: TallyRequest,
}

/// The second order goes on only while it looks over twice as good as the first, and each later one
/// must do better still. Otherwise orders that are as good as each other would all go far.
fn share(rank: usize) -> f64 {
    if rank == 0 { 1.0 } else { 2.0 / (4 + rank) as f64 }
}

/// A diagram that looks hopeless is given up at this width. Looks can deceive, so it is the greater
/// the longer enumeration would take. But memory is wasted even where time would be negligible.
fn last_hopeless_width(rival_forecast: Option<f64>) -> usize {
    (rival_forecast.unwrap_or(f64::INFINITY) as u64 >> 24).clamp(1 << 14, 1 << 20) as usize
}

impl Rivals<'_> {
    /// The `orders` are best first.
    pub async fn run(
        self,
        component: Component,
        orders: Vec<Order>,
        rng: &mut Rng,
        pace: &mut Pace,
    ) -> Result<Ending, Stopped> {
        let (mut component, mut waiting) = (Some(component), orders.into_iter().enumerate());
        let (mut diagrams, mut scheduler) = (Vec::<Diagram>::new(), Scheduler::default());
        let (mut memory, mut setup) = (pace.meter.sibling(), 0);
        let mut steps_per_value = STEPS_PER_VALUE;
        loop {
            let next = scheduler.next();
            if next.is_none_or(|next| scheduler.work(next) > setup / SETUP_STEPS_PER_VALUE)
                && let Some((rank, order)) = waiting.next()
            {
                let (before, meter) = (pace.meter.spent(), &mut pace.meter);
                let component = component.take().map_or_else(|| (self.build)(meter), Ok)?;
                let diagram = match Diagram::new(component, order, self.roles, self.request, meter)
                {
                    Ok(diagram) => diagram,
                    Err(Halt::Empty) => return Ok(Ending::Counted(Tally::default())),
                    Err(_) => return Err(Stopped),
                };
                scheduler.push(share(rank), diagram.outlook() as u64);
                diagrams.push(diagram);
                setup += meter.spent() - before;
                continue;
            }
            let place = next.ok_or(Stopped)?;
            let all: usize = diagrams.iter().map(Diagram::bytes).sum();
            memory.hold(all)?;
            let diagram = &mut diagrams[place];
            let (left, width) = (diagram.order.values_left[diagram.depth], diagram.width());
            let values = left - diagram.order.values_left.get(diagram.depth + 1).unwrap_or(&0.0);
            let tries = values * width as f64;
            let forecast = diagram.is_telling().then(|| steps_per_value * diagram.widest() * left);
            pace.pause((steps_per_value * tries) as u64, forecast).await;
            if width > last_hopeless_width(pace.notes.open().rival_forecast)
                && diagram.widest() > HOPELESS_WIDTH
            {
                // The others look no better, or it would not be its turn.
                return Err(Stopped);
            }
            pace.effort.nodes += width as u64;
            let room = (memory.capacity() / GROWTH).saturating_sub(all - diagram.bytes());
            let before = pace.meter.spent();
            match diagram.advance(room, &mut pace.meter) {
                Ok(()) => log::trace!(
                    "order {place}: layer {} has {} states",
                    diagram.depth,
                    diagram.width()
                ),
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::Empty) => return Ok(Ending::Counted(Tally::default())),
                Err(Halt::Crowded) => return Ok(Ending::Crowded(pivot(diagram, self.roles))),
            }
            if diagram.is_telling() {
                steps_per_value = STEPS_PER_VALUE.max((pace.meter.spent() - before) as f64 / tries);
            }
            if diagram.is_over() {
                let tally = diagrams.swap_remove(place).into_tally(rng, &mut pace.meter);
                return tally.map(Ending::Counted);
            }
            scheduler.set_work(place, diagram.outlook() as u64);
            if diagrams[..place].iter().any(|earlier| diagrams[place].follows(earlier)) {
                diagrams.remove(place);
                scheduler.remove(place);
            }
        }
    }
}

/// A chosen variable, if there is one. Those read last are the likeliest to tell the states apart.
fn pivot(diagram: &Diagram, roles: &[Role]) -> usize {
    let (read, unread) = diagram.order.vars.split_at(diagram.depth);
    let chosen = read.iter().rev().chain(unread).find(|&&var| roles[var] == Role::Chosen);
    *chosen.unwrap_or(&diagram.order.vars[0])
}
