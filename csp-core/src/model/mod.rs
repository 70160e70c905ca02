//! What the user states: named variables, and constraints as plain data.

mod display;
mod excerpt;
mod meanings;
mod names;
mod words;

use std::fmt;
use std::sync::Arc;

pub(crate) use excerpt::Excerpt;
use names::{Names, ValueNames};
pub(crate) use words::{MOST_CITED, Words};

use crate::constraints::Rule;
use crate::terms::{Lineage, ModelId, Sorting, Walk};
use crate::{BoolVar, Condition, Constraint, ConstraintId, Domain, Error, Expr, IntVar, Variable};

/// Variables and the constraints on them. [`compile`](Self::compile) it to solve it.
///
/// ```
/// use csp_core::{Model, all_different};
///
/// let mut model = Model::new();
/// let runners @ [ann, bob, _] = model.int_vars(1..=3);
/// model.post(all_different(runners)).named("no ties");
/// model.post(ann.less_than(bob)).named("Ann beat Bob");
/// assert_eq!(model.compile()?.solutions().count(), 3);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub struct Model {
    id: ModelId,
    lineage: Lineage,
    /// Shared with compiled problems, and copied only if the model grows while they live.
    parts: Arc<Parts>,
}

#[derive(Clone, Default)]
struct Parts {
    domains: Vec<Domain>,
    constraints: Vec<Constraint>,
    variable_names: Names,
    constraint_names: Names,
    value_names: ValueNames,
    /// Each variable that `reify` made, and its constraint, in ascending order.
    reified: Vec<(IntVar, ConstraintId)>,
    /// The constraints that form no rule with others of their name, in ascending order.
    apart: Vec<ConstraintId>,
    misuse: Option<Error>,
}

/// A constraint that has just been posted. It holds whether or not you do anything with this.
#[derive(Debug)]
pub struct Posted<'a> {
    model: &'a mut Model,
    id: ConstraintId,
}

impl Posted<'_> {
    /// Names the constraint in errors, traces and explanations.
    pub fn named(self, name: impl fmt::Display) -> Self {
        self.model.parts_mut().constraint_names.set(self.id.index(), name);
        self
    }

    /// Makes it a rule by itself in [hints and grades](crate::setting), though others have its name.
    /// That suits a rule that holds all over a board, and that a player applies in one place at a time.
    pub fn apart(self) -> Self {
        self.model.parts_mut().apart.push(self.id);
        self
    }

    /// The identifier by which traces and explanations refer to the constraint.
    pub fn id(&self) -> ConstraintId {
        self.id
    }
}

impl Model {
    /// A model with no variables and no constraints.
    pub fn new() -> Self {
        let id = ModelId::fresh();
        Self { id, lineage: Lineage::new(id), parts: Arc::default() }
    }

    /// A new variable over a range such as `1..=9`, or a set such as `[2, 3, 5]`.
    pub fn int_var(&mut self, domain: impl Into<Domain>) -> IntVar {
        let domains = &mut self.parts_mut().domains;
        let index = u32::try_from(domains.len()).expect("fewer than 2^32 variables");
        domains.push(domain.into());
        self.lineage.extend(self.id, index)
    }

    /// As many new variables as the array or pattern that receives them has places.
    pub fn int_vars<const N: usize>(&mut self, domain: impl Into<Domain>) -> [IntVar; N] {
        let domain = domain.into();
        std::array::from_fn(|_| self.int_var(&domain))
    }

    /// `count` new variables.
    pub fn int_var_vec(&mut self, count: usize, domain: impl Into<Domain>) -> Vec<IntVar> {
        let domain = domain.into();
        (0..count).map(|_| self.int_var(&domain)).collect()
    }

    /// A new Boolean variable.
    pub fn bool_var(&mut self) -> BoolVar {
        let var = self.int_var(0..=1);
        self.parts_mut().value_names.set_truth(var.index());
        BoolVar { var, negated: false }
    }

    /// As many new Boolean variables as the array or pattern that receives them has places.
    pub fn bool_vars<const N: usize>(&mut self) -> [BoolVar; N] {
        std::array::from_fn(|_| self.bool_var())
    }

    /// `count` new Boolean variables.
    pub fn bool_var_vec(&mut self, count: usize) -> Vec<BoolVar> {
        (0..count).map(|_| self.bool_var()).collect()
    }

    /// A variable with one value, for arrays that mix variables and numbers.
    pub fn constant(&mut self, value: i64) -> IntVar {
        self.int_var(value..=value)
    }

    /// A new variable that equals `expr`.
    pub fn define(&mut self, expr: impl Into<Expr>) -> IntVar {
        let var = self.int_var(Domain::MIN..=Domain::MAX);
        self.post(Constraint::definition(var, expr.into()));
        var
    }

    /// A new Boolean variable that is true exactly when `condition` holds. Unless it is given a
    /// name, explanations call it by that condition.
    pub fn reify(&mut self, condition: impl Into<Condition>) -> BoolVar {
        let holds = self.bool_var();
        let id = self.post(holds.iff(condition)).id();
        self.parts_mut().reified.push((holds.var, id));
        holds
    }

    /// Names a variable in errors, traces and explanations. `b` and `!b` share one name.
    pub fn set_name(&mut self, var: impl Variable, name: impl fmt::Display) {
        let (var, _) = var.parts();
        if self.owns(var) {
            self.parts_mut().variable_names.set(var.index(), name);
        } else {
            let used_in = format!("the name {:?}", name.to_string());
            self.parts_mut().misuse.get_or_insert(Error::ForeignVariable { used_in });
        }
    }

    /// Names the values of some variables in traces, explanations and hints. Those of a Boolean are
    /// otherwise called `false` and `true`.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let door = model.int_var(0..3);
    /// model.set_name(door, "the door");
    /// model.name_values([door], (0..).zip(["red", "green", "blue"]));
    /// model.post(door.differs_from(1));
    /// assert_eq!(model.to_string(), "the door is red, green or blue\nthe door ≠ green\n");
    /// ```
    pub fn name_values(
        &mut self,
        vars: impl IntoIterator<Item = impl Variable>,
        names: impl IntoIterator<Item = (i64, impl fmt::Display)>,
    ) {
        let vars = Vec::from_iter(vars.into_iter().map(|var| var.parts().0));
        if vars.iter().all(|&var| self.owns(var)) {
            self.parts_mut().value_names.set(vars.iter().map(|var| var.index()), names);
        } else {
            let used_in = "`name_values`".to_owned();
            self.parts_mut().misuse.get_or_insert(Error::ForeignVariable { used_in });
        }
    }

    /// The [name](Self::name_values) of one of a variable's values, if it has one.
    pub fn value_name(&self, var: IntVar, value: i64) -> Option<&str> {
        let names = self.value_names(var).filter(|_| self.owns(var))?;
        Some(&names[names.binary_search_by_key(&value, |it| it.0).ok()?].1)
    }

    /// In ascending order of the values.
    pub(crate) fn value_names(&self, var: IntVar) -> Option<&[(i64, String)]> {
        self.parts.value_names.get(var.index())
    }

    /// Adds a constraint, a [`Condition`] or a Boolean that every solution must satisfy.
    pub fn post(&mut self, constraint: impl Into<Constraint>) -> Posted<'_> {
        let constraints = &mut self.parts_mut().constraints;
        let id = u32::try_from(constraints.len()).expect("fewer than 2^32 constraints");
        constraints.push(constraint.into());
        Posted { model: self, id: ConstraintId(id) }
    }

    /// Lets a posted constraint hold only where `condition` is true.
    pub(crate) fn make_conditional(&mut self, id: ConstraintId, condition: BoolVar) {
        let constraint = &mut self.parts_mut().constraints[id.index()];
        *constraint = condition.implies(constraint.clone());
    }

    /// A mistake that could not be reported when it was made.
    pub(crate) fn misuse(&self) -> Option<&Error> {
        self.parts.misuse.as_ref()
    }

    /// A copy that stands for this very model, and so must be given no variables.
    pub(crate) fn share(&self) -> Self {
        Self { id: self.id, lineage: self.lineage.clone(), parts: Arc::clone(&self.parts) }
    }

    #[cfg(feature = "trace-files")]
    pub(crate) fn id(&self) -> ModelId {
        self.id
    }

    pub(crate) fn lineage(&self) -> &Lineage {
        &self.lineage
    }

    pub(crate) fn owns(&self, var: IntVar) -> bool {
        self.lineage.has(var) && var.index() < self.domains().len()
    }

    pub(crate) fn vars(&self) -> impl ExactSizeIterator<Item = IntVar> + use<> {
        let lineage = self.lineage.clone();
        (0..self.domains().len() as u32).map(move |index| lineage.var(index))
    }

    /// The declared domain of each variable.
    pub(crate) fn domains(&self) -> &[Domain] {
        &self.parts.domains
    }

    pub(crate) fn constraints(&self) -> &[Constraint] {
        &self.parts.constraints
    }

    pub(crate) fn constraint_ids(&self) -> impl Iterator<Item = ConstraintId> + use<> {
        (0..self.constraints().len() as u32).map(ConstraintId)
    }

    /// Whether the constraint only says what a variable from `define` or `reify` stands for.
    pub(crate) fn is_definition(&self, id: ConstraintId) -> bool {
        matches!(self.constraints()[id.index()].rule, Rule::Defines) || self.reifies(id).is_some()
    }

    /// The variable for which `reify` posted the constraint, if it did.
    fn reifies(&self, id: ConstraintId) -> Option<IntVar> {
        let reified = &self.parts.reified;
        Some(reified[reified.binary_search_by_key(&id, |it| it.1).ok()?].0)
    }

    /// The variables of some constraints, each once, in order of creation.
    pub(crate) fn scope_of(&self, ids: &[ConstraintId]) -> Vec<IntVar> {
        let operands = || ids.iter().flat_map(|id| &self.constraints()[id.index()].operands);
        let all = operands().chain(Walk::of(operands()).operands());
        let mut vars: Vec<_> = all.flat_map(Expr::own_vars).collect();
        vars.order_by_key(|var| var.index);
        vars.dedup();
        vars
    }

    /// The variable's name, or `x7` for the unnamed one at index 7.
    pub(crate) fn variable_name(&self, var: IntVar) -> String {
        let name = self.parts.variable_names.get(var.index());
        name.map_or_else(|| format!("x{}", var.index), str::to_owned)
    }

    /// The constraint's name, or `table #7` for an unnamed table at index 7.
    pub(crate) fn constraint_name(&self, id: ConstraintId) -> String {
        let unnamed = || format!("{} #{}", self.constraints()[id.index()].kind(), id.0);
        self.parts.constraint_names.get(id.index()).map_or_else(unnamed, str::to_owned)
    }

    pub(crate) fn is_apart(&self, id: ConstraintId) -> bool {
        self.parts.apart.binary_search(&id).is_ok()
    }

    fn parts_mut(&mut self) -> &mut Parts {
        Arc::make_mut(&mut self.parts)
    }
}

/// A clone has the variables and constraints made so far, and grows apart from there. Neither
/// model accepts a variable that the other makes afterwards.
impl Clone for Model {
    fn clone(&self) -> Self {
        Self { id: ModelId::fresh(), ..self.share() }
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("variables", &self.domains().len())
            .field("constraints", &self.constraints().len())
            .finish()
    }
}
