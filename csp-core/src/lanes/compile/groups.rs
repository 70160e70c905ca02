//! All-different.

use super::compiler::Compiler;
use super::unfit::Unfit;
use crate::kernel::View;
use crate::lanes::program::{Group, RowId, places};
use crate::terms::Sorting;

impl Compiler<'_> {
    /// Fixed operands are left out: the root propagation has removed their values. The others
    /// have at most 64 values between them.
    pub(super) fn add_group(&mut self, views: &[View]) -> Result<(), Unfit> {
        let open: Vec<_> =
            views.iter().filter_map(|&view| Some((view, self.row(view.var)?))).collect();
        let mut values = Vec::new();
        for &(view, row) in &open {
            for value in places(self.info(row).mask).map(|place| self.at(view, place as usize)) {
                values.extend(Some(value).filter(|it| !values.contains(it)));
            }
        }
        values.order();
        let is_near = values[values.len() - 1].abs_diff(values[0]) < 64;

        // Each member's row, and the value that its bit 0 has in the group. Values that lie too
        // far apart stand for their ranks.
        let mut origins = Vec::with_capacity(open.len());
        for &(view, row) in &open {
            let curve = self.curve(view);
            let rank = |place| values.partition_point(|&it| i128::from(it) < curve(place)) as i128;
            origins.push(if is_near { self.masked(view)? } else { self.mirror(row, rank)? });
        }
        let lowest = |&(row, origin): &(RowId, i128)| {
            origin + i128::from(self.info(row).mask.trailing_zeros())
        };
        let least = origins.iter().map(lowest).min().unwrap_or(0);
        let top = origins.iter().map(|it| it.1 + i128::from(self.width(it.0))).max().unwrap_or(0);
        let width = if top - least < 32 { 32 } else { 64 };
        let origin =
            origins.iter().map(|it| it.1).min().filter(|it| top - it < width).unwrap_or(least);
        let mut members = Vec::with_capacity(open.len());
        for ((row, own), (view, _)) in origins.into_iter().zip(open) {
            // A mirror begins at its least value, so it need not be shifted down.
            let (row, own) =
                if own < origin { self.mirror(row, |at| own + at as i128)? } else { (row, own) };
            members.push((row, (own - origin) as u32));
            self.program.places.extend(is_near.then_some((view, (row, own as i64))));
        }
        self.program.widen((top - origin) as u32 + 1);
        self.program.groups.push(Group {
            is_shifted: members.iter().any(|member| member.1 != 0),
            is_tight: values.len() <= members.len() + members.len() / 4,
            members,
        });
        Ok(())
    }
}
