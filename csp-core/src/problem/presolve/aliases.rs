//! Turns each equation `y = ±x + c` into a view, so that `x` and `y` share one domain.

use crate::kernel::{Var, View};
use crate::terms::Relation;
use crate::terms::Terms;
use crate::{ConstraintId, Domain, Model};

pub(super) struct Merged {
    pub views: Vec<View>,
    pub domains: Vec<Domain>,
    pub aliases: Vec<ConstraintId>,
}

/// `sign · var + offset`, where `var` is the index of a model variable.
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

/// Takes the equations that views now express out of `pending`. Fixed variables become constants.
pub(super) fn merge(
    model: &Model,
    pending: &mut Vec<ConstraintId>,
    mut domains: Vec<Domain>,
) -> Merged {
    let mut forest =
        Forest((0..domains.len()).map(|var| Image { var, sign: 1, offset: 0 }).collect());
    let mut aliases = Vec::new();
    pending.retain(|&cause| {
        let constraint = &model.constraints()[cause.index()];
        let Some((sum, Relation::Equal)) = Terms::of_comparison(constraint) else { return true };
        let [(a @ (1 | -1), x), (b @ (1 | -1), y)] = sum.terms[..] else { return true };
        let mut term = |sign, var| Image { var, sign, offset: 0 }.of(forest.root_image(var));
        let mut pair = [term(a as i8, x.index()), term(b as i8, y.index())];
        // The earlier variable stays the root, since models declare what matters first.
        pair.sort_by_key(|image| image.var);
        let [root, child] = pair;
        let offset = -i128::from(child.sign) * (root.offset + child.offset + sum.constant);
        let image = Image { var: root.var, sign: -root.sign * child.sign, offset };
        let allowed = domains[child.var].moved(image.sign < 0, -i128::from(image.sign) * offset);
        let shared = domains[root.var].intersection(&allowed);
        if root.var == child.var || shared.is_empty() {
            return true;
        }
        (domains[root.var], forest.0[child.var]) = (shared, image);
        aliases.push(cause);
        false
    });

    let mut merged = Merged { views: Vec::new(), domains: vec![[0].into()], aliases };
    merged.views.reserve_exact(domains.len());
    for (var, domain) in domains.into_iter().enumerate() {
        let image = forest.root_image(var);
        let view = if image.var != var {
            let root: View = merged.views[image.var];
            let offset = image.offset + i128::from(image.sign) * i128::from(root.offset);
            // The view and its variable both have two values or more within ±2^62, or it is constant.
            let offset = i64::try_from(offset).expect("an offset between two values of variables");
            View { var: root.var, negated: image.sign < 0 && root.var != Var::ZERO, offset }
        } else if let Some(value) = domain.value() {
            View::constant(value)
        } else {
            merged.domains.push(domain);
            Var(merged.domains.len() as u32 - 1).into()
        };
        merged.views.push(view);
    }
    merged
}
