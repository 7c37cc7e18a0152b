//! Builds an expression of a wanted type, from the outside in.

use super::api::Api;
use super::operation::Operation;
use super::ty::{Solution, Ty};
use crate::generate::rng::SeededRng;

const PARAMETER_NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
/// How many operations are tried for one expression before a plain value is written.
const TRIES: usize = 4;
/// A type with more parts than this is one that nobody writes.
const LARGEST_TYPE: usize = 9;

pub struct Expression {
    /// A type that a program can name.
    pub ty: Ty,
    pub form: Form,
}

pub enum Form {
    Variable(String),
    Lambda(Vec<Variable>, Box<Expression>),
    Applied {
        texts: Vec<String>,
        /// Each with whether it lies in the scope of a comprehension's variable.
        operands: Vec<(Expression, bool)>,
        is_loose: bool,
    },
}

pub type Variable = (String, Ty);

pub struct Synthesiser<'a> {
    pub api: &'a Api,
    pub rng: &'a mut SeededRng,
}

impl Synthesiser<'_> {
    /// A call of any signature from typeshed, with arguments up to `depth` calls deep.
    pub fn call(&mut self, depth: usize) -> Option<Expression> {
        let calls = &self.api.operations[..self.api.from_typeshed];
        // A function that is not generic says little about a checker's inference.
        let weight =
            |it: &(Operation, _)| it.0.weight * (1 + 2 * it.0.result.variables().count().min(1));
        let (operation, _) = self.rng.pick_weighted(calls, weight)?;
        self.apply(operation, Solution::new(), &[], depth)
    }

    fn expression(&mut self, wanted: &Ty, scope: &[Variable], depth: usize) -> Option<Expression> {
        let fitting = scope
            .iter()
            .filter(|(_, ty)| self.is_assignable(ty, wanted));
        let fitting: Vec<&Variable> = fitting.collect();
        if let Some((name, ty)) = self
            .rng
            .pick(&fitting)
            .filter(|_| depth == 0 || self.rng.percent(60))
        {
            let (ty, form) = (ty.clone(), Form::Variable(name.clone()));
            return Some(Expression { ty, form });
        }
        let chance = if matches!(wanted, Ty::Callable(..)) {
            30
        } else {
            70
        };
        if depth > 0 && self.api.is_public(wanted) && self.rng.percent(chance) {
            let chained = (0..TRIES).find_map(|_| self.operation(wanted, scope, depth - 1));
            if chained.is_some() {
                return chained;
            }
        }
        self.value(wanted, scope, depth)
    }

    fn operation(&mut self, wanted: &Ty, scope: &[Variable], depth: usize) -> Option<Expression> {
        let api = self.api;
        let fitting = api.operations.iter().filter_map(|(operation, results)| {
            Some((
                operation,
                results
                    .iter()
                    .find_map(|it| it.matched(wanted, Solution::new()))?,
            ))
        });
        let fitting: Vec<(&Operation, Solution)> = fitting.collect();
        // What can give any type would otherwise crowd out the rest.
        let weight = |it: &(&Operation, _)| {
            it.0.weight
                * if matches!(it.0.result, Ty::Variable(_)) {
                    1
                } else {
                    4
                }
        };
        let (operation, solution) = self.rng.pick_weighted(&fitting, weight)?.clone();
        self.apply(operation, solution, scope, depth)
    }

    /// A literal, a display or a lambda.
    fn value(&mut self, wanted: &Ty, scope: &[Variable], depth: usize) -> Option<Expression> {
        let api = self.api;
        let inner = depth.saturating_sub(1);
        match wanted {
            Ty::Union(members) => {
                // A display of only `None` leaves a checker nothing to infer from.
                let member = self
                    .rng
                    .pick_weighted(members, |it| if *it == Ty::named("None") { 1 } else { 3 })?;
                self.expression(member, scope, depth)
            }
            Ty::Callable(parameters, result) => self.lambda(parameters, result, scope, depth),
            Ty::Class(name, items) if name == "tuple" => {
                let texts = ["("]
                    .into_iter()
                    .chain(vec![", "; items.len().saturating_sub(1)]);
                let texts = texts
                    .chain([if items.len() == 1 { ",)" } else { ")" }])
                    .map(str::to_owned)
                    .collect();
                let operands = items
                    .iter()
                    .map(|it| Some((self.expression(it, scope, inner)?, false)));
                let form = Form::Applied {
                    texts,
                    operands: operands.collect::<Option<_>>()?,
                    is_loose: false,
                };
                let ty = api.public_supertypes(wanted).swap_remove(0);
                Some(Expression { ty, form })
            }
            _ => {
                if let Some(stand_in) = self.rng.pick(&api.stand_ins(wanted)) {
                    return self.expression(stand_in, scope, depth);
                }
                let fitting = api
                    .values
                    .iter()
                    .filter_map(|it| Some((it, it.result.matched(wanted, Solution::new())?)));
                let (operation, solution) = self.rng.pick(&fitting.collect::<Vec<_>>())?.clone();
                self.apply(operation, solution, scope, inner)
            }
        }
    }

    fn lambda(
        &mut self,
        parameters: &[Ty],
        result: &Ty,
        scope: &[Variable],
        depth: usize,
    ) -> Option<Expression> {
        let free = PARAMETER_NAMES
            .iter()
            .filter(|name| scope.iter().all(|it| it.0 != **name));
        let own: Vec<Variable> = free
            .zip(parameters)
            .map(|(name, ty)| ((*name).to_owned(), ty.clone()))
            .collect();
        (own.len() == parameters.len() && parameters.iter().all(|it| self.api.is_public(it)))
            .then_some(())?;
        let body = self.using(&own, result, scope, depth)?;
        let returned = if self.api.is_public(result) {
            result
        } else {
            &body.ty
        };
        Some(Expression {
            ty: Ty::Callable(parameters.to_vec(), Box::new(returned.clone())),
            form: Form::Lambda(own, Box::new(body)),
        })
    }

    /// An expression that uses one of the new `variables`, if a few tries find one.
    fn using(
        &mut self,
        variables: &[Variable],
        wanted: &Ty,
        scope: &[Variable],
        depth: usize,
    ) -> Option<Expression> {
        let visible = scope
            .iter()
            .filter(|outer| variables.iter().all(|it| it.0 != outer.0));
        let scope: Vec<Variable> = visible.chain(variables).cloned().collect();
        let is_outermost = scope.len() == variables.len();
        let depth = depth.clamp(usize::from(is_outermost), 1);
        let mut last = None;
        for _ in 0..TRIES * 2 {
            let body = self.expression(wanted, &scope, depth);
            if body.as_ref().is_some_and(|body| {
                variables.is_empty() || variables.iter().any(|it| body.uses(&it.0))
            }) {
                return body;
            }
            last = body.or(last);
        }
        last
    }

    /// `solution` holds what the wanted type has decided of the operation's type variables.
    fn apply(
        &mut self,
        operation: &Operation,
        solution: Solution,
        scope: &[Variable],
        depth: usize,
    ) -> Option<Expression> {
        let solution = self.completed(operation, solution, scope)?;
        let is_writable =
            |ty: Ty| ty.walk().len() <= LARGEST_TYPE && self.api.has_hashable_keys(&ty);
        operation
            .types()
            .map(|it| it.solved(&solution))
            .all(is_writable)
            .then_some(())?;
        let mut operands = Vec::new();
        for slot in &operation.slots {
            let wanted = slot.ty.solved(&solution);
            operands.push(match &slot.variable {
                Some((name, ty)) => (
                    self.using(
                        &[(name.clone(), ty.solved(&solution))],
                        &wanted,
                        scope,
                        depth,
                    )?,
                    true,
                ),
                None => (self.expression(&wanted, scope, depth)?, false),
            });
        }
        Some(Expression {
            ty: self
                .api
                .public_supertypes(&operation.result.solved(&solution))
                .swap_remove(0),
            form: Form::Applied {
                texts: operation.texts.clone(),
                operands,
                is_loose: operation.is_loose,
            },
        })
    }

    /// Solves the remaining variables, where it can so that a variable in scope fits a slot.
    fn completed(
        &mut self,
        operation: &Operation,
        mut solution: Solution,
        scope: &[Variable],
    ) -> Option<Solution> {
        let api = self.api;
        if let Some(((_, ty), slot)) = self.rng.pick(scope).zip(self.rng.pick(&operation.slots)) {
            let mut views = api.typeshed.supertypes(ty).into_iter();
            solution = views
                .find_map(|it| slot.ty.matched(&it, solution.clone()))
                .unwrap_or(solution);
        }
        for variable in operation.types().flat_map(Ty::variables) {
            let chosen = match (solution.get(variable), api.limited_choices(variable)) {
                (Some(given), Some(choices)) if !choices.contains(given) => return None,
                (Some(given), _) => given.clone(),
                (None, Some(choices)) => self.rng.pick(&choices)?.clone(),
                (None, None) => {
                    let choices = api.ground_types(self.rng.percent(50));
                    (*self.rng.pick(&choices)?).clone()
                }
            };
            api.is_public(&chosen).then_some(())?;
            solution.insert(variable.to_owned(), chosen);
        }
        Some(solution)
    }

    fn is_assignable(&self, given: &Ty, wanted: &Ty) -> bool {
        let views = self.api.typeshed.supertypes(given);
        given == wanted
            || wanted
                .members()
                .iter()
                .any(|it| views.contains(it) || self.api.stand_ins(it).contains(given))
    }
}

impl Expression {
    fn uses(&self, variable: &str) -> bool {
        match &self.form {
            Form::Variable(name) => name == variable,
            Form::Lambda(_, body) => body.uses(variable),
            Form::Applied { operands, .. } => operands.iter().any(|it| it.0.uses(variable)),
        }
    }
}
