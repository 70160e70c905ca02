//! Each linear constraint becomes the cheapest operation that can stand for it.

use super::compiler::Compiler;
use super::operands::Line;
use super::unfit::Unfit;
use crate::constraints::linear::Linear;
use crate::constraints::parts::Part;
use crate::kernel::View;
use crate::lanes::program::{
    Clause, Equation, Guard, Likeness, Literal, RECIPROCAL_BITS, RowId, Sum, Weighted, bits_where,
    places,
};
use crate::terms::{Link, Relation, Sorting};

/// What the terms on one row add to a sum.
struct Share {
    row: RowId,
    /// By place. It may be left out if there is a line.
    curve: Vec<i128>,
    line: Option<Line>,
    /// If it takes just two values: when it takes the greater, and then both.
    step: Option<(Literal, i128, i128)>,
}

/// When a constraint must hold, and when it must fail.
type Guards = (Guard, Guard);

impl Compiler<'_> {
    pub(super) fn add_linear(
        &mut self,
        part: &Part,
        rows: &[RowId],
        linear: &Linear,
        literal: Option<(View, Link)>,
    ) -> Result<(), Unfit> {
        let mut guards = match literal {
            None => (Guard::Always, Guard::Never),
            Some((literal, Link::Iff)) => (self.guard(literal, 1), self.guard(literal, 0)),
            Some((literal, Link::Implies)) => (self.guard(literal, 1), Guard::Never),
        };
        if linear.relation == Relation::Different {
            guards = (guards.1, guards.0);
        }
        let (shares, total) = self.shares(linear);
        let is_equality = linear.relation != Relation::AtMost;
        let is_direct = if is_equality {
            self.add_likeness(&shares, total, guards)
        } else {
            self.add_clause(&shares, total, guards)
        };
        // A table of two is exact, which bounds are not, unless it is an inequality.
        let wants_table = rows.len() <= 2 && (is_equality || literal.is_some());
        if is_direct.is_none() && wants_table && self.tabulate(part, rows).is_some() {
            return Ok(());
        }
        let is_equation = is_equality && matches!(guards.0, Guard::Always);
        self.note_functions(&shares, rows, is_equation, guards);
        if is_direct.is_none() && !(is_equation && self.add_equation(&shares, total).is_some()) {
            self.add_sum(shares, total, is_equality, guards)?;
        }
        Ok(())
    }

    /// The shares that are not constant, and what they must total.
    fn shares(&self, linear: &Linear) -> (Vec<Share>, i128) {
        let (mut terms, mut total) = (Vec::new(), linear.rhs);
        for &(weight, var) in &linear.terms {
            match self.row(var) {
                Some(row) => terms.push((row, weight, var)),
                None => total -= i128::from(weight) * i128::from(self.values[var.index()]),
            }
        }
        terms.order_by_key(|term| term.0);
        let mut shares = Vec::new();
        for terms in terms.chunk_by(|a, b| a.0 == b.0) {
            let (row, info) = (terms[0].0, self.info(terms[0].0));
            let is_straight = matches!(terms, &[(_, slope, var)]
                if info.var == Some(var) && slope != i64::MIN && info.mask.count_ones() > 2);
            if info.is_span || is_straight {
                let slope = terms[0].1;
                let line = Line { row, slope, offset: i128::from(slope) * i128::from(info.base) };
                shares.push(Share { row, curve: Vec::new(), line: Some(line), step: None });
                continue;
            }
            let mut curve = vec![0; info.mask.ilog2() as usize + 1];
            for place in places(info.mask).map(|place| place as usize) {
                let product = |it: &(_, i64, _)| {
                    i128::from(it.1) * i128::from(self.at(View::from(it.2), place))
                };
                curve[place] = terms.iter().map(product).sum();
            }
            let values = places(info.mask).map(|place| curve[place as usize]);
            let (low, high) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
            if low == high {
                total -= low;
                continue;
            }
            let [no, yes] = [low, high].map(|value| bits_where(info.mask, |at| curve[at] == value));
            let step = (no | yes == info.mask).then_some((Literal { row, yes, no }, low, high));
            shares.push(Share { row, line: self.line(row, |at| curve[at]), curve, step });
        }
        (shares, total)
    }

    fn note_functions(
        &mut self,
        shares: &[Share],
        rows: &[RowId],
        is_equation: bool,
        guards: Guards,
    ) {
        let is_pair = |literal: Literal| (literal.yes | literal.no).count_ones() == 2;
        for share in shares.iter().filter(|_| is_equation) {
            let is_one_to_one = || {
                let mut values: Vec<_> = (places(self.info(share.row).mask))
                    .filter_map(|place| share.curve.get(place as usize))
                    .collect();
                values.order();
                values.windows(2).all(|pair| pair[0] != pair[1])
            };
            if share.line.is_some_and(|line| line.slope != 0 && line.row == share.row)
                || is_one_to_one()
            {
                self.program.functions.push((share.row, rows.to_vec()));
            }
        }
        if let Some(digits) = is_equation.then(|| self.digits(shares)).flatten() {
            let rest: Vec<_> = rows.iter().copied().filter(|row| !digits.contains(row)).collect();
            self.program.functions.extend(digits.into_iter().map(|row| (row, rest.clone())));
        }
        if let (Guard::When(literal), Guard::When(_)) = guards
            && is_pair(literal)
            && literal.yes.is_power_of_two()
            && shares.iter().all(|share| share.row != literal.row)
        {
            self.program.functions.push((literal.row, rows.to_vec()));
        }
    }

    /// The rows of all shares but the widest, if one step of each outweighs all the lighter ones.
    /// They are then its digits, and it determines them.
    fn digits(&self, shares: &[Share]) -> Option<Vec<RowId>> {
        let measure = |share: &Share| {
            let step = u128::from(share.line?.slope.unsigned_abs());
            let info = self.info(share.row);
            let first = if info.is_span { 0 } else { info.mask.trailing_zeros() };
            Some((step, step * u128::from(self.width(share.row) - u64::from(first)), share.row))
        };
        let mut digits: Vec<_> = shares.iter().map(measure).collect::<Option<_>>()?;
        let widest = (0..digits.len()).max_by_key(|&at| digits[at].1)?;
        digits.swap_remove(widest);
        digits.order();
        digits
            .iter()
            .try_fold(0, |below, &(step, reach, _)| (step > below).then(|| below + reach))?;
        Some(digits.into_iter().map(|digit| digit.2).collect())
    }

    /// The shares as places of masks, each added or subtracted, and what those must total.
    fn unit_terms(&self, shares: &[Share], mut total: i128) -> Option<(Vec<(i64, RowId)>, i128)> {
        let term = |share: &Share| {
            let line =
                share.line.filter(|line| line.slope.abs() == 1 && !self.info(line.row).is_span)?;
            total -= line.offset;
            Some((line.slope, line.row))
        };
        Some((shares.iter().map(term).collect::<Option<_>>()?, total))
    }

    fn add_likeness(&mut self, shares: &[Share], total: i128, guards: Guards) -> Option<()> {
        let (terms, total) = self.unit_terms(shares, total)?;
        let ([(1, y), (-1, x)] | [(-1, x), (1, y)]) = terms[..] else { return None };
        let (x, y) = if total < 0 { (y, x) } else { (x, y) };
        let shift = u32::try_from(total.abs()).ok().filter(|&it| u64::from(it) <= self.width(y))?;
        let (must_hold, must_fail) = guards;
        self.program.likenesses.push(Likeness { x, y, shift, must_hold, must_fail });
        Some(())
    }

    /// If the inequality says that not all of some literals are true, or that none is.
    fn add_clause(&mut self, shares: &[Share], total: i128, guards: Guards) -> Option<()> {
        let steps: Vec<_> = shares.iter().map(|share| share.step).collect::<Option<_>>()?;
        let least = steps.iter().map(|step| step.2 - step.1).min()?;
        let room = total - steps.iter().map(|step| step.1).sum::<i128>();
        let excess = steps.iter().map(|step| step.2).sum::<i128>() - total;
        let literals = steps.iter().map(|step| step.0);
        let (literals, (must_hold, must_fail)) = if (1..=least).contains(&excess) {
            (literals.map(Literal::negation).collect(), guards)
        } else {
            (0..least).contains(&room).then(|| (literals.collect(), (guards.1, guards.0)))?
        };
        self.program.clauses.push(Clause { literals, must_hold, must_fail });
        Some(())
    }

    /// Booleans alone are cheaper as literals.
    fn add_equation(&mut self, shares: &[Share], total: i128) -> Option<()> {
        shares.iter().find(|share| share.step.is_none())?;
        let (terms, total) = self.unit_terms(shares, total)?;
        self.program.bounded.extend(terms.iter().map(|term| term.1));
        let reach = terms.iter().map(|term| u128::from(self.width(term.1))).sum();
        self.make_room(reach).ok()?;
        let total = within_reach(total, reach);
        self.program.equations.push(Equation::new(terms.into_iter(), total));
        Some(())
    }

    fn add_sum(
        &mut self,
        shares: Vec<Share>,
        mut total: i128,
        is_equality: bool,
        guards: Guards,
    ) -> Result<(), Unfit> {
        let (mut terms, mut literals, mut reach) = (Vec::new(), Vec::new(), 0);
        for Share { row, curve, line, step } in shares {
            if let Some((literal, low, high)) = step {
                (total, reach) = (total - low, reach + high.abs_diff(low));
                literals.push((literal, (high - low) as i64));
            } else {
                let Line { row, slope, offset } =
                    line.map_or_else(|| self.looked_up(row, |at| curve[at]), Ok)?;
                total -= offset;
                reach += u128::from(slope.unsigned_abs()) * u128::from(self.width(row));
                if slope.abs() != 1 {
                    self.program.widen(RECIPROCAL_BITS);
                }
                terms.push(Weighted::new(row, slope, self.info(row).is_span));
                self.program.bounded.push(row);
            }
            self.make_room(reach)?;
        }
        let ((must_hold, must_fail), total) = (guards, within_reach(total, reach));
        let Self { program, .. } = self;
        let list = if matches!(guards, (Guard::When(_), _) | (_, Guard::When(_))) {
            &mut program.conditions
        } else {
            &mut program.sums
        };
        list.push(Sum { terms, literals, is_equality, total, must_hold, must_fail });
        Ok(())
    }
}

/// A total that the terms cannot reach may be any other such total.
fn within_reach(total: i128, reach: u128) -> i64 {
    let beyond = reach as i128 + 1;
    total.clamp(-beyond, beyond) as i64
}
