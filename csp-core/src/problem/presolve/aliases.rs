//! Turns each equation `y = ±x + c` into a view, so that `x` and `y` share one domain.

use super::helpers::Flat;
use crate::Domain;
use crate::constraints::Rule;
use crate::kernel::{Var, View};
use crate::problem::graph::{Slot, Statement, Sum};
use crate::problem::{Alias, Deduction};
use crate::terms::{Relation, Sorting};

pub(super) struct Merged {
    /// By slot, unless it is a node that has no helper.
    pub views: Vec<Option<View>>,
    /// By `Var`.
    pub domains: Vec<Domain>,
    /// The node of each variable that stands for none of the model's.
    pub hidden: Vec<Slot>,
    pub aliases: Vec<Alias>,
}

/// `sign · var + offset`, where `var` is the index of a slot.
#[derive(Clone, Copy)]
struct Image {
    var: usize,
    sign: i8,
    offset: i128,
}

impl Image {
    /// This image with its variable replaced by `inner`.
    fn of(self, inner: Self) -> Self {
        let offset = self.offset + i128::from(self.sign) * inner.offset;
        Self { var: inner.var, sign: self.sign * inner.sign, offset }
    }
}

/// A union-find forest: each variable as an image of its parent, and a root as itself.
struct Forest(Vec<Image>);

impl Forest {
    fn root_image(&mut self, var: usize) -> Image {
        let mut image = Image { var, sign: 1, offset: 0 };
        while self.0[image.var].var != image.var {
            let parent = self.0[image.var];
            self.0[image.var] = parent.of(self.0[parent.var]);
            image = image.of(self.0[image.var]);
        }
        image
    }
}

/// The equation that a statement is, if it has two terms of ±1. Beside a helper, a fixed
/// variable counts as its value.
fn equation(statement: &Statement, domains: &[Domain], var_count: usize) -> Option<Sum> {
    let mut sum = match (&statement.rule, &statement.operands[..]) {
        (Rule::Defines, [var, sum]) => sum.minus(var),
        _ => statement.comparison().filter(|it| it.1 == Relation::Equal)?.0.clone(),
    };
    if sum.terms.len() > 2 && sum.terms.last()?.1.index() >= var_count {
        for (factor, slot) in std::mem::take(&mut sum.terms) {
            match domains[slot.index()].value() {
                Some(value) => {
                    sum.constant = sum.constant.checked_add(factor * i128::from(value))?
                }
                None => sum.terms.push((factor, slot)),
            }
        }
        sum.terms.last().filter(|term| term.1.index() >= var_count)?;
    }
    let is_near = sum.constant.unsigned_abs() <= u64::MAX.into();
    (is_near && matches!(sum.terms[..], [(1 | -1, _), (1 | -1, _)])).then_some(sum)
}

/// Takes the equations that views now express out of the statements.
pub(super) fn merge(flat: &mut Flat, deductions: &mut Vec<Deduction>) -> Merged {
    let Flat { statements, domains, owners } = flat;
    let var_count = domains.len() - owners.len();
    let mut forest =
        Forest((0..domains.len()).map(|var| Image { var, sign: 1, offset: 0 }).collect());
    let mut aliases = Vec::new();
    statements.retain(|(statement, _)| {
        let sum = equation(statement, domains, var_count);
        let Some((sum, &[cause])) = sum.zip(Some(&statement.origins[..])) else { return true };
        let mut pair = [0, 1].map(|place| {
            let (sign, slot) = sum.terms[place];
            Image { var: slot.index(), sign: sign as i8, offset: 0 }
                .of(forest.root_image(slot.index()))
        });
        // The earlier variable stays the root, since models declare what matters first.
        pair.order_by_key(|image| image.var);
        let [root, child] = pair;
        let offset = -i128::from(child.sign) * (root.offset + child.offset + sum.constant);
        let image = Image { var: root.var, sign: -root.sign * child.sign, offset };
        let allowed = domains[child.var].moved(image.sign < 0, -i128::from(image.sign) * offset);
        let shared = domains[root.var].intersection(&allowed);
        // A trace could not show that two of the model's variables are one by way of a helper.
        let has_helper = sum.terms[1].1.index() >= var_count;
        if root.var == child.var || shared.is_empty() || (has_helper && child.var < var_count) {
            return true;
        }
        if has_helper && shared != domains[root.var] {
            let (slot, origins) = (Slot(root.var as u32), statement.origins.clone());
            deductions.push(Deduction { slot, allowed, origins });
        }
        (domains[root.var], forest.0[child.var]) = (shared, image);
        aliases.push(Alias { sum, cause });
        false
    });
    Merged { aliases, ..number(flat, |var| forest.root_image(var), true) }
}

/// A variable for each of the model's and each helper, even if it is fixed.
pub(super) fn keep_apart(flat: &mut Flat) -> Merged {
    number(flat, |var| Image { var, sign: 1, offset: 0 }, false)
}

fn number(flat: &mut Flat, mut image_of: impl FnMut(usize) -> Image, folds: bool) -> Merged {
    let var_count = flat.domains.len() - flat.owners.len();
    let views = Vec::with_capacity(flat.domains.len());
    let mut merged =
        Merged { views, domains: vec![[0].into()], hidden: Vec::new(), aliases: Vec::new() };
    for (var, domain) in std::mem::take(&mut flat.domains).into_iter().enumerate() {
        let image = image_of(var);
        let view = if var >= var_count && flat.owners[var - var_count].is_none() {
            None
        } else if image.var != var {
            let root: View = merged.views[image.var].expect("an earlier variable");
            let offset = image.offset + i128::from(image.sign) * i128::from(root.offset);
            // The view and its variable both have two values or more within ±2^62, or it is constant.
            let offset = i64::try_from(offset).expect("an offset between two values of variables");
            Some(View { var: root.var, negated: image.sign < 0 && root.var != Var::ZERO, offset })
        } else if let Some(value) = domain.value().filter(|_| folds) {
            Some(View::constant(value))
        } else {
            merged.hidden.extend((var >= var_count).then_some(Slot(var as u32)));
            merged.domains.push(domain);
            Some(Var(merged.domains.len() as u32 - 1).into())
        };
        merged.views.push(view);
    }
    merged
}
