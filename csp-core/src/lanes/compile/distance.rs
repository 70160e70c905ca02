//! Fuses `d = x − y` and `z = |d|` into one operation. The difference then needs no row, and it
//! would be twice as wide as any other.

use super::compiler::Compiler;
use crate::constraints::Form;
use crate::constraints::arithmetic::Absolute;
use crate::kernel::{Store, Var, View};
use crate::lanes::program::{Difference, Distance};
use crate::terms::Relation;

pub(super) struct Fusion {
    pub difference: Difference,
    pub distance: View,
    /// The places of the two constraints that it replaces.
    pub replaces: [usize; 2],
}

pub(super) fn find(forms: &[&Form], store: &Store) -> Vec<Fusion> {
    if !forms.iter().any(|form| as_abs(form).is_some()) {
        return Vec::new();
    }
    let mut users = vec![Vec::new(); store.var_count()];
    for (place, form) in forms.iter().enumerate() {
        form.vars().iter().for_each(|var| users[var.index()].push(place));
    }
    let mut is_fused = vec![false; forms.len()];
    let fuse = |(place, form): (usize, &&Form)| {
        let (signed, distance) = as_abs(form).filter(|(signed, _)| signed.offset == 0)?;
        let [first, second] = users[signed.var.index()][..] else { return None };
        let definition = first + second - place;
        let difference = as_difference(forms[definition], signed.var)?;
        let Difference { var, x, y } = difference;
        let is_plain = !distance.negated
            && ![var, x, y].contains(&distance.var)
            && [var, x, y, distance.var].iter().all(|&var| !store.is_fixed(var));
        let is_new = is_plain
            && has_no_say(difference, distance, store)
            && !std::mem::replace(&mut is_fused[definition], true);
        is_new.then_some(Fusion { difference, distance, replaces: [place, definition] })
    };
    forms.iter().enumerate().filter_map(fuse).collect()
}

fn as_abs(form: &Form) -> Option<(View, View)> {
    match form {
        Form::Global(global, views) if global.is::<Absolute>() => Some((views[0], views[1])),
        _ => None,
    }
}

fn as_difference(form: &Form, var: Var) -> Option<Difference> {
    let Form::Linear(linear) = form else { return None };
    let sign = linear.terms.iter().find(|term| term.1 == var)?.0;
    let other = |sign| linear.terms.iter().find(|term| term.1 != var && term.0 == sign);
    let fits = linear.relation == Relation::Equal && linear.rhs == 0 && linear.terms.len() == 3;
    Some(Difference { var, x: other(-sign)?.1, y: other(sign)?.1 }).filter(|_| fits)
}

/// Whether the difference's own domain rules out nothing that the other three allow.
fn has_no_say(Difference { var, x, y }: Difference, distance: View, store: &Store) -> bool {
    let ((x_min, x_max), (y_min, y_max)) = (store.bounds(x), store.bounds(y));
    let is_near = x_max.max(y_max).abs_diff(x_min.min(y_min)) < 64;
    is_near
        && (x_min - y_max..=x_max - y_min)
            .all(|value| store.contains(var, value) || !store.contains(distance, value.abs()))
}

impl Compiler<'_> {
    /// Fails unless the rows of `x` and `y` have the same base.
    pub(super) fn add_distance(&mut self, fusion: &Fusion) -> Option<()> {
        let Difference { x, y, .. } = fusion.difference;
        let [x, y, z] = [self.row(x)?, self.row(y)?, self.row(fusion.distance.var)?];
        let shift = i32::try_from(self.info(z).base.checked_add(fusion.distance.offset)?).ok()?;
        let (least, greatest) =
            fusion.distance.outer_domain(&self.domains[fusion.distance.var.index()]).bounds();
        let is_dense = [x, y, z].iter().all(|&row| self.info(row).var.is_some());
        if !is_dense || self.info(x).base != self.info(y).base || greatest >= 64 || least < 0 {
            return None;
        }
        self.program.widen(greatest as u32 + 1);
        self.program.distances.push(Distance { x, y, z, shift });
        self.program.differences.push(fusion.difference);
        self.program.functions.push((z, vec![x, y]));
        self.program.scopes.push(vec![x, y, z]);
        Some(())
    }
}
