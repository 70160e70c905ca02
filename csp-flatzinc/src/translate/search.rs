//! How to search: by the solve item's annotations, or freely.

use csp_core::{Error, IntVar, Model, Restarts, Solver, ValueChoice, VariableChoice};
use foldhash::HashSet;

use super::Variables;
use super::settings::Settings;
use crate::program::{Annotation, Goal, Program, Term, Type, Value};
use crate::stderr::warn;

/// The restarts of free search.
const FREE_RESTARTS: Restarts = Restarts::Luby(100);

#[derive(Clone, Copy)]
pub struct Objective {
    pub variable: IntVar,
    pub maximize: bool,
}

impl Objective {
    pub(super) fn new(goal: Goal, variables: &Variables, model: &mut Model) -> Option<Self> {
        let (Goal::Minimize(term) | Goal::Maximize(term)) = goal else { return None };
        let variable = variables.int_or_constant(term, model);
        Some(Self { variable, maximize: matches!(goal, Goal::Maximize(_)) })
    }
}

type Phase = (Vec<IntVar>, VariableChoice, ValueChoice);

#[derive(Default)]
pub struct Strategy {
    annotated: Vec<Phase>,
    /// For the model's own variables that no annotation names. Functions of them come last.
    free: Vec<Phase>,
    /// Whether the solver may search in other ways too.
    is_advice: bool,
    restarts: Option<Restarts>,
    hints: Vec<(IntVar, i64)>,
    /// The objectives of `goal_hierarchy`, from the most important.
    pub goals: Vec<Objective>,
}

impl Strategy {
    pub(super) fn new(
        program: &Program,
        variables: &Variables,
        objective: Option<Objective>,
        settings: Settings,
    ) -> Self {
        let mut strategy = Self::default();
        program.search.iter().for_each(|annotation| strategy.follow(annotation, variables));
        if objective.is_some() && !std::mem::take(&mut strategy.goals).is_empty() {
            warn("ignoring `goal_hierarchy`, which belongs on `solve satisfy`");
        }
        strategy.is_advice = settings.free_search || strategy.annotated.is_empty();

        if settings.has_assumed_bounds && strategy.annotated.is_empty() {
            // Otherwise a variable that nothing limits would show the end of its assumed range.
            let unbounded = settings.ranges.iter().enumerate().filter(|(_, it)| it.is_some());
            strategy.hints.splice(..0, unbounded.map(|(index, _)| (variables.int(index), 0)));
        }

        let mut placed: HashSet<_> =
            strategy.annotated.iter().flat_map(|it| &it.0).copied().collect();
        placed.extend(objective.map(|objective| objective.variable));
        let own = program.variables.iter().enumerate().filter(|(_, variable)| !variable.defined);
        let own = own.filter_map(|(index, _)| variables.get(index));
        let rest: Vec<_> = own.filter(|variable| !placed.contains(variable)).collect();
        if !rest.is_empty() {
            strategy.free.push((rest, VariableChoice::DomWDeg, ValueChoice::Auto));
        }
        if let Some(Objective { variable, maximize }) = objective
            && settings.ranges.iter().any(Option::is_some)
        {
            let half = if maximize { ValueChoice::ReverseSplit } else { ValueChoice::Split };
            // Improving by one step at a time would never cross an assumed range.
            let at = if settings.is_objective_unlimited { 0 } else { strategy.free.len() };
            strategy.free.insert(at, (vec![variable], VariableChoice::InputOrder, half));
        }
        strategy
    }

    /// With `any_order`, the engine's own choice replaces that of free search.
    pub fn steer<'p>(&self, mut solver: Solver<'p>, any_order: bool) -> Result<Solver<'p>, Error> {
        let is_free = self.annotated.is_empty();
        let free = self.free.iter().filter(|_| !any_order);
        for (variables, variable_choice, value_choice) in self.annotated.iter().chain(free) {
            solver = solver.branch(variables.iter().copied(), *variable_choice, *value_choice)?;
        }
        if any_order {
            return Ok(solver.any_order());
        }
        let restarts = if is_free { FREE_RESTARTS } else { Restarts::Never };
        solver =
            solver.restarts(self.restarts.unwrap_or(restarts)).hint(self.hints.iter().copied())?;
        solver = if self.is_advice { solver.any_order() } else { solver };
        Ok(if is_free { solver.solution_guided() } else { solver })
    }

    fn follow(&mut self, annotation: &Annotation, variables: &Variables) {
        let Annotation::Call(name, arguments) = annotation else { return };
        if self.read(name, arguments, variables).is_none() {
            ignore(name);
        }
    }

    fn read(&mut self, name: &str, arguments: &[Annotation], variables: &Variables) -> Option<()> {
        let variable = |term: Term| term.variable().map(|index| variables.int(index));
        match (name, arguments) {
            ("seq_search" | "warm_start_array", [Annotation::List(parts)]) => {
                parts.iter().for_each(|part| self.follow(part, variables));
            }
            ("int_search" | "bool_search", [array, select, choice, ..]) => {
                let array = terms(array)?.into_iter().filter_map(variable).collect();
                self.annotated.push((array, variable_choice(select)?, value_choice(choice)?));
            }
            ("goal_hierarchy", [Annotation::List(goals)]) => {
                let goals = goals.iter().map(goal).collect::<Option<Vec<_>>>()?;
                // A goal that MiniZinc has found to be a constant has no variable.
                let objective =
                    |(term, maximize)| Some(Objective { variable: variable(term)?, maximize });
                self.goals = goals.into_iter().filter_map(objective).collect();
            }
            ("warm_start", [array, values]) => {
                let pairs = terms(array)?.into_iter().zip(terms(values)?);
                self.hints.extend(pairs.filter_map(|(x, value)| variable(x).zip(value.constant())));
            }
            _ => self.restarts = Some(restarts(name, arguments)?),
        }
        Some(())
    }
}

/// What a goal of `goal_hierarchy` is about, and whether that is to be great.
fn goal(annotation: &Annotation) -> Option<(Term, bool)> {
    let Annotation::Call(name, arguments) = annotation else { return None };
    let place = ["min_goal", "max_goal", "sat_goal"].iter().position(|it| name.ends_with(it));
    if let (Some(place), [Annotation::Value(Value::Scalar(Type::Int | Type::Bool, term))]) =
        (place, &arguments[..])
    {
        return Some((*term, place > 0));
    }
    warn(format_args!(
        "`{}` is no goal about an integer or a Boolean",
        crate::error::excerpt(name)
    ));
    None
}

fn ignore(name: &str) {
    warn(format_args!("ignoring the search annotation `{}`", crate::error::excerpt(name)));
}

fn terms(array: &Annotation) -> Option<Vec<Term>> {
    match array {
        Annotation::Value(Value::Array(_, terms)) => Some(terms.to_vec()),
        Annotation::List(items) => items.iter().map(term).collect(),
        _ => None,
    }
}

fn term(scalar: &Annotation) -> Option<Term> {
    if let Annotation::Value(Value::Scalar(_, term)) = scalar { Some(*term) } else { None }
}

fn restarts(name: &str, arguments: &[Annotation]) -> Option<Restarts> {
    let scale = |scale| u64::try_from(term(scale)?.constant()?).ok();
    Some(match (name, arguments) {
        ("restart_none", []) => Restarts::Never,
        ("restart_constant", [failures]) => Restarts::Constant(scale(failures)?),
        ("restart_linear", [failures]) => Restarts::Linear(scale(failures)?),
        ("restart_luby", [failures]) => Restarts::Luby(scale(failures)?),
        ("restart_geometric", [Annotation::Value(Value::Scalar(Type::Float, base)), failures]) => {
            Restarts::Geometric {
                first: scale(failures)?,
                factor: f64::from_bits(base.constant()? as u64),
            }
        }
        _ => return None,
    })
}

fn variable_choice(choice: &Annotation) -> Option<VariableChoice> {
    let Annotation::Call(name, _) = choice else { return None };
    Some(match *name {
        "input_order" => VariableChoice::InputOrder,
        "first_fail" => VariableChoice::SmallestDomain,
        "anti_first_fail" => VariableChoice::LargestDomain,
        "smallest" => VariableChoice::SmallestMin,
        "largest" => VariableChoice::LargestMax,
        "occurrence" => VariableChoice::MostConstraints,
        "most_constrained" => VariableChoice::MostConstrained,
        "max_regret" => VariableChoice::MaxRegret,
        "dom_w_deg" => VariableChoice::DomWDeg,
        _ => {
            ignore(name);
            VariableChoice::DomWDeg
        }
    })
}

fn value_choice(choice: &Annotation) -> Option<ValueChoice> {
    let Annotation::Call(name, _) = choice else { return None };
    Some(match *name {
        "indomain" | "indomain_min" => ValueChoice::Min,
        "indomain_max" => ValueChoice::Max,
        "indomain_middle" => ValueChoice::Middle,
        "indomain_median" => ValueChoice::Median,
        "indomain_random" => ValueChoice::Random,
        "indomain_split" | "indomain_interval" => ValueChoice::Split,
        "indomain_reverse_split" => ValueChoice::ReverseSplit,
        "outdomain_min" => ValueChoice::ExcludeMin,
        "outdomain_max" => ValueChoice::ExcludeMax,
        _ => {
            ignore(name);
            ValueChoice::Auto
        }
    })
}
