//! Calls of functions and classes that are known only by their stubs.

use ruff_python_ast as ast;

use super::symbols::StubFunction;
use crate::infer::annotations::{Assignable, Form, Namespace, Solution};
use crate::infer::classes::{ClassKind, Member};
use crate::infer::functions::{Arguments, Matched};
use crate::infer::log::{Failure, ProblemKind};
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, ClassId, StubId, Ty};
use crate::syntax::last_name;

/// The methods that put their arguments into a container. No signature says so.
const ADDING: [&str; 13] = [
    "append",
    "appendleft",
    "add",
    "insert",
    "extend",
    "extendleft",
    "update",
    "setdefault",
    "symmetric_difference_update",
    "__setitem__",
    "__iadd__",
    "__ior__",
    "__ixor__",
];
/// The methods that take elements out or move them.
const REARRANGING: [&str; 12] = [
    "pop",
    "popleft",
    "popitem",
    "remove",
    "discard",
    "clear",
    "sort",
    "reverse",
    "rotate",
    "__delitem__",
    "__imul__",
    "__next__",
];

pub type StubCall<'a> = (StubId, Arguments<'a>);

/// An overload that takes the arguments.
struct Candidate<'a> {
    fit: Assignable,
    result: Ty<'a>,
    solution: Solution<'a>,
    /// The annotations of the parameters whose arguments are unknown.
    guessed: Vec<Form<'a>>,
}

impl<'a> Machine<'a> {
    pub fn call_stub(&mut self, id: StubId, arguments: &Arguments<'a>) -> Result<Ty<'a>, Failure> {
        let function = self.stubs[id];
        if let Some(result) = self.call_modelled(function, arguments) {
            return Ok(result);
        }
        // A package's function that takes a class may be a decorator that is called by hand.
        if !self.files[function.file].is_typeshed
            && let Some(Atom::Class(class)) =
                arguments.positional.first().and_then(|it| it.single())
            && !self.classes[class].is_stub
        {
            self.classes.note_unknown_part(class);
        }
        let is_pure = !arguments.all().any(Ty::is_mutable);
        let key = is_pure.then(|| (id, arguments.clone()));
        let result = match key.as_ref().and_then(|key| self.stubs.results.get(key)) {
            Some(&known) => known,
            None => self.choose_overload(function, arguments)?,
        };
        if let Some(key) = key.filter(|_| !self.budget.is_spent()) {
            self.stubs.results.insert(key, result);
        }
        Ok(self.materialise(result))
    }

    /// Calls a class that has no constructor in source.
    pub fn construct_from_stub(
        &mut self,
        class: ClassId,
        arguments: &Arguments<'a>,
    ) -> Result<Ty<'a>, Failure> {
        let order = self.classes[class].mro.iter();
        let order: Vec<_> = order
            .copied()
            // The constructor of `NamedTuple` itself makes a class.
            .take_while(|&base| base == class || self.classes[base].name != "NamedTuple")
            .filter(|&base| base != self.known.object)
            .collect();
        let constructor = order.into_iter().find_map(|base| {
            let member = self
                .own_member(base, "__init__")
                .or_else(|| self.own_member(base, "__new__"))?;
            let Member::Value(slot) = member else {
                return None;
            };
            match slot.ty.single()? {
                Atom::StaticMethod(function) => function.single(),
                other => Some(other),
            }
        });
        let Some(Atom::Stub(constructor)) = constructor else {
            return Ok(self.instance(class, &[]));
        };
        let arguments = arguments.after(self.values.one(Atom::Class(class)));
        let result = self.choose_overload(self.stubs[constructor], &arguments)?;
        Ok(self.materialise(result))
    }

    fn choose_overload(
        &mut self,
        function: StubFunction<'a>,
        arguments: &Arguments<'a>,
    ) -> Result<Ty<'a>, Failure> {
        let mut candidates: Vec<Candidate<'a>> = Vec::new();
        // Why the first overload has no place for the arguments, if none has.
        let (mut mismatch, mut has_places) = (None, false);
        for &overload in function.overloads {
            let candidate = match arguments.match_to(&overload.parameters) {
                Ok(matched) => {
                    has_places = true;
                    self.try_overload(function, overload, arguments, &matched)
                }
                Err(error) => {
                    mismatch.get_or_insert(error);
                    None
                }
            };
            let Some(candidate) = candidate else { continue };
            let is_shadowed = |earlier: &Candidate<'a>| {
                earlier.fit == Assignable::Yes && earlier.guessed == candidate.guessed
            };
            if !candidates.iter().any(is_shadowed) {
                let is_decisive = candidate.fit == Assignable::Yes && candidate.guessed.is_empty();
                candidates.push(candidate);
                if is_decisive {
                    break;
                }
            }
        }
        let Some(first) = candidates.first() else {
            return self.no_matching_overload(
                function,
                arguments,
                mismatch
                    .filter(|_| !has_places)
                    .map(|error| error.describe(&self.stub_name(function))),
            );
        };
        self.change_receiver(function, arguments, &first.solution);
        let result = self
            .values
            .join_all(candidates.iter().map(|candidate| candidate.result));
        let is_guess = candidates
            .iter()
            .any(|candidate| candidate.result != result);
        let is_blind = candidates
            .iter()
            .any(|candidate| !candidate.guessed.is_empty());
        Ok(match (is_guess, is_blind) {
            (true, true) => Ty::UNKNOWN,
            (true, false) => self.values.open(result),
            _ => result,
        })
    }

    fn no_matching_overload(
        &mut self,
        function: StubFunction<'a>,
        arguments: &Arguments<'a>,
        mismatch: Option<String>,
    ) -> Result<Ty<'a>, Failure> {
        let is_bound = function.owner.is_some() && !function.is_static;
        let given: Vec<_> = arguments.all().skip(usize::from(is_bound)).collect();
        // A library often accepts any object with the right methods, where its stub names one
        // class.
        let is_own = |atom| {
            self.purpose != Purpose::Flow
                && self
                    .class_of(atom)
                    .is_some_and(|class| !self.classes[class].is_stub)
        };
        if mismatch.is_none()
            && given
                .iter()
                .any(|ty| ty.is_incomplete() || ty.iter().any(is_own))
        {
            return Ok(Ty::UNKNOWN);
        }
        // A protocol gives the least that a method accepts. Outside the builtins, most functions
        // are written in Python and accept more types than their stubs name. A parameter that is
        // declared `bool` takes any value by its truth.
        let mut parameters = function
            .overloads
            .iter()
            .flat_map(|it| it.parameters.iter());
        let takes_flag = parameters.any(|it| it.annotation().and_then(last_name) == Some("bool"));
        let is_guess = function
            .owner
            .is_some_and(|owner| self.classes[owner].kind == ClassKind::Protocol)
            || (mismatch.is_none()
                && (takes_flag
                    || function.file != self.known.builtins
                    || given
                        .iter()
                        .flat_map(|ty| ty.iter())
                        .any(|atom| self.may_be_of_subclass(atom))));
        Err(ProblemKind::WrongArguments
            .because(mismatch.unwrap_or_else(|| {
                let types: Vec<_> = given.into_iter().map(|ty| self.show(ty)).collect();
                format!(
                    "`{}` does not accept ({})",
                    self.stub_name(function),
                    types.join(", ")
                )
            }))
            .guess_if(is_guess))
    }

    pub fn stub_name(&self, function: StubFunction<'a>) -> String {
        match (
            function.owner.map(|owner| self.classes[owner].name),
            function.name,
        ) {
            (Some(class), "__init__" | "__new__") => class.to_owned(),
            (Some(class), name) => format!("{class}.{name}"),
            (None, name) => name.to_owned(),
        }
    }

    fn try_overload(
        &mut self,
        function: StubFunction<'a>,
        overload: &'a ast::StmtFunctionDef,
        arguments: &Arguments<'a>,
        matched: &Matched<'a>,
    ) -> Option<Candidate<'a>> {
        let names = Namespace::Stub(function.file);
        let receiver = (arguments.positional.first().copied())
            .filter(|_| function.owner.is_some() && !function.is_static);
        let made = match (receiver.and_then(Ty::single), function.owner) {
            (Some(Atom::Class(class)), Some(owner))
                if self.is_subclass(class, owner) && owner != self.known.object =>
            {
                Some(class)
            }
            (Some(Atom::Class(class)), _) if function.name == "__new__" => Some(class),
            _ => None,
        };
        let mut solution = match (receiver.and_then(Ty::single), function.owner, made) {
            (Some(atom), Some(owner), None) => self.solution_for(atom, owner),
            _ => Solution::default(),
        };
        solution.receiver = Some(receiver.unwrap_or(Ty::UNKNOWN));

        let mut pairs = self.annotated_arguments(&overload.parameters, names, arguments, matched);
        let is_initialiser = made.is_some() && function.name == "__init__";
        let first = overload
            .parameters
            .iter()
            .next()
            .and_then(ast::AnyParameterRef::annotation);
        let declared_self = first.filter(|_| is_initialiser).map(|_| pairs.remove(0).1);
        // Callbacks go last, since the other arguments decide what they are called with.
        pairs.sort_by_key(|(_, form)| takes_callback(*form));
        let (mut fit, mut guessed) = (Assignable::Yes, Vec::new());
        for (ty, form) in pairs {
            fit = fit.min(self.assignable(ty, form, &mut solution));
            if fit == Assignable::No {
                return None;
            }
            if ty.has_unknown() || ty == Ty::OPEN {
                guessed.push(form);
            }
            if matches!(form, Form::Class(class, _) if self.is_container(class))
                && Some(ty) != receiver
                && !function.name.starts_with("__")
            {
                self.escape(ty);
            }
        }
        if let Some(class) = made {
            let unsolved = if arguments.all().count() == 1 && self.is_container(class) {
                Ty::NEVER
            } else {
                Ty::UNKNOWN
            };
            let parameters = self.generics(class).0.iter();
            let solved: Vec<_> = parameters
                .map(|name| solution.get(name).unwrap_or(unsolved))
                .collect();
            solution.receiver = Some(self.instance(class, &solved));
        }
        let returns = match (declared_self, &overload.returns) {
            (Some(form @ Form::Class(class, _)), _) if Some(class) == made => form,
            _ if is_initialiser => Form::Receiver,
            (_, Some(returns)) => self.form(returns, names),
            (_, None) => Form::Any,
        };
        let mut result = self.instantiate(returns, &solution);
        if returns != Form::Never {
            result = result.or(Ty::OPEN);
        }
        if overload.is_async {
            result = self.coroutine(result);
        }
        Some(Candidate {
            fit,
            result,
            solution,
            guessed,
        })
    }

    /// Pairs each argument with the annotation of its parameter, if that has one.
    fn annotated_arguments(
        &mut self,
        parameters: &'a ast::Parameters,
        names: Namespace,
        arguments: &Arguments<'a>,
        matched: &Matched<'a>,
    ) -> Vec<(Ty<'a>, Form<'a>)> {
        let listed = parameters.iter_non_variadic_params().zip(&matched.named);
        let listed = listed.filter_map(|(parameter, ty)| Some(((*ty)?, parameter.annotation()?)));
        let rest = matched
            .extra_positional
            .iter()
            .copied()
            .chain(arguments.more_positional);
        let rest = rest.filter_map(|ty| Some((ty, parameters.vararg.as_ref()?.annotation()?)));
        let keywords = matched.extra_keywords.iter();
        let keywords =
            keywords.filter_map(|pair| Some((pair.1, parameters.kwarg.as_ref()?.annotation()?)));
        let all = listed.chain(rest).chain(keywords);
        all.map(|(ty, annotation)| (ty, self.form(annotation, names)))
            .collect()
    }

    fn change_receiver(
        &mut self,
        function: StubFunction<'a>,
        arguments: &Arguments<'a>,
        solution: &Solution<'a>,
    ) {
        let receiver = arguments
            .positional
            .first()
            .and_then(|receiver| receiver.single());
        let (Some(owner), Some(Atom::Object(class, object))) = (function.owner, receiver) else {
            return;
        };
        if REARRANGING.contains(&function.name) {
            self.forget_shape(object);
        } else if ADDING.contains(&function.name) {
            let mut solved = self
                .generics(owner)
                .0
                .iter()
                .map(|name| solution.get(name).unwrap_or(Ty::OPEN));
            let is_mapping = self.is_subclass(class, self.known.mapping);
            let keys = if is_mapping {
                solved.next()
            } else {
                Some(Ty::NEVER)
            };
            self.add_unordered(
                object,
                keys.unwrap_or(Ty::OPEN),
                solved.next().unwrap_or(Ty::OPEN),
            );
        }
    }

    pub fn coroutine(&self, result: Ty<'a>) -> Ty<'a> {
        self.instance(self.known.coroutine, &[Ty::UNKNOWN, Ty::UNKNOWN, result])
    }
}

fn takes_callback(form: Form) -> bool {
    match form {
        Form::Callable(..) => true,
        Form::Union(members) => members.iter().copied().any(takes_callback),
        _ => false,
    }
}
