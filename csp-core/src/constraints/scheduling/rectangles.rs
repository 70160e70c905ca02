//! Rectangles that do not overlap.

use std::sync::Arc;

use super::resource::Resource;
use super::spacing::{Item, Spacing};
use super::{apart, orders};
use crate::constraints::parts::{Parts, compare};
use crate::constraints::{Constraint, Global, linear};
use crate::kernel::{Installer, View};
use crate::terms::words::listed;
use crate::terms::{Phrases, Relation};
use crate::{Domain, Expr};

/// It covers from `x` until just before `x + width`, and from `y` until just before `y + height`.
#[derive(Clone, Debug)]
pub struct Rectangle([Expr; 4]);

impl Rectangle {
    /// No solution gives it a negative width or height.
    pub fn new(
        x: impl Into<Expr>,
        y: impl Into<Expr>,
        width: impl Into<Expr>,
        height: impl Into<Expr>,
    ) -> Self {
        Self([x.into(), y.into(), width.into(), height.into()])
    }
}

/// No two of `rectangles` overlap. One with a side of 0 covers nothing, so it fits anywhere.
///
/// ```
/// use csp_core::{Model, Rectangle, no_overlap};
///
/// // A square of side 2 and a bar of 3 by 1, in a box of 3 by 3.
/// let mut model = Model::new();
/// let pieces = [(2, 2), (3, 1)].map(|(width, height)| {
///     Rectangle::new(model.int_var(0..=3 - width), model.int_var(0..=3 - height), width, height)
/// });
/// model.post(no_overlap(pieces));
/// assert_eq!(model.compile()?.solutions().count(), 4);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn no_overlap(rectangles: impl IntoIterator<Item = Rectangle>) -> Constraint {
    Constraint::global(Rectangles, rectangles.into_iter().flat_map(|it| it.0))
}

/// The operands are the x, y, width and height of each.
struct Rectangles;

impl Global for Rectangles {
    fn kind(&self) -> &'static str {
        "no_overlap"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let all = listed(operands.as_chunks::<4>().0, ", ", |it| {
            let [x, y, width, height] = it.each_ref().map(|it| words.expr(it));
            format!("{width} by {height} at ({x}, {y})")
        });
        Some(format!("no_overlap([{all}])"))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let all = values.as_chunks::<4>().0;
        let meet = |a: &[i64; 4], b: &[i64; 4], axis: usize| {
            let end = |it: &[i64; 4]| it[axis].saturating_add(it[axis + 2]);
            a[axis].max(b[axis]) < end(a).min(end(b))
        };
        let fits = |(place, a): (usize, &[i64; 4])| {
            a[2] >= 0 && a[3] >= 0 && !all[..place].iter().any(|b| meet(a, b, 0) && meet(a, b, 1))
        };
        all.iter().enumerate().all(fits)
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        let spacing = spacing(views);
        spacing
            .items
            .iter()
            .flat_map(|it| it.needs)
            .all(|side| parts.domain(side).bounds().0 > 0)
            .then_some(())?;
        for (a, b) in (0..spacing.items.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let ways = spacing.ways(a, b).flatten().map(|it| parts.reify(it.inequality()));
            let ways = ways.collect::<Option<Vec<_>>>()?;
            parts.require(compare([View::constant(1)], Relation::AtMost, ways))?;
        }
        Some(())
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let all = views.as_chunks::<4>().0;
        for &side in all.iter().flat_map(|it| &it[2..]) {
            if installer.store.min(side) < 0 {
                linear::install_sum([(-1, side)], Relation::AtMost, 0, installer);
            }
        }
        let spacing = spacing(views);
        if installer.learns() && all.len() <= orders::MAX_ITEMS {
            orders::install(&spacing, installer);
        } else {
            apart::install(spacing, installer);
        }
        (0..2).for_each(|axis| _ = share_width(all, axis, installer));
    }
}

fn spacing(views: &[View]) -> Spacing {
    let item = |&[x, y, width, height]: &[View; 4]| Item {
        extents: [[x, width], [y, height]].into(),
        needs: [width, height],
    };
    Spacing { items: views.as_chunks().0.iter().map(item).collect(), gaps: None }
}

/// Those that one line across this axis meets are no wider in all than the room that they lie in.
fn share_width(all: &[[View; 4]], axis: usize, installer: &mut Installer) -> Option<()> {
    let (store, across) = (&installer.store, 1 - axis);
    let end =
        |it: &[View; 4]| i128::from(store.max(it[across])) + i128::from(store.max(it[across + 2]));
    let room =
        all.iter().map(end).max()? - i128::from(all.iter().map(|it| store.min(it[across])).min()?);
    let widths: i128 = all.iter().map(|it| i128::from(store.max(it[across + 2]))).sum();
    (room < widths && (0..=Domain::MAX.into()).contains(&room)).then_some(())?;
    let tasks = all.iter().flat_map(|it| [it[axis], it[axis + 2], it[across + 2]]);
    let views = Vec::from_iter([View::constant(room as i64)].into_iter().chain(tasks));
    Arc::new(Resource { kind: "cumulative", tasks: all.len(), setups: None })
        .install(&views, installer);
    Some(())
}
