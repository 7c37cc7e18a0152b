//! One run of a function's body: its parameters, its annotations and its result.

use ruff_python_ast::{self as ast, AnyParameterRef};

use super::arguments::{Arguments, Mismatch};
use super::closures::{Closure, Code};
use crate::infer::annotations::{Assignable, Form, Namespace, Solution};
use crate::infer::control::{Frame, Mode};
use crate::infer::heap::Items;
use crate::infer::log::{FailingValue, ProblemKind, Role};
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, ClosureId, Slot, Ty};

/// Methods whose first argument is the class even without `@classmethod`.
const IMPLICIT_CLASS_METHODS: [&str; 3] = ["__new__", "__init_subclass__", "__class_getitem__"];

/// The parameters in the order of a function's inputs: the named ones, then `*` and `**`.
fn in_order(code: Code<'_>) -> impl Iterator<Item = (&ast::Parameter, Star)> {
    code.parameters().into_iter().flat_map(|all| {
        let named = all.iter().filter(|parameter| !parameter.is_variadic());
        let named = named.map(|parameter: AnyParameterRef| (parameter.as_parameter(), Star::None));
        let rest = all
            .vararg
            .as_deref()
            .map(|parameter| (parameter, Star::One));
        named
            .chain(rest)
            .chain(all.kwarg.as_deref().map(|parameter| (parameter, Star::Two)))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Star {
    None,
    One,
    Two,
}

impl<'a> Machine<'a> {
    /// A value for each parameter. `**kwargs` gets a tuple of (name, value) pairs and not a new
    /// dictionary, so that equal calls share a summary.
    pub fn inputs(
        &mut self,
        closure: ClosureId,
        arguments: &Arguments<'a>,
    ) -> Result<Vec<Ty<'a>>, Mismatch<'a>> {
        let Closure { code, parent, .. } = self.closures[closure];
        let Some(parameters) = code.parameters() else {
            return match (arguments.positional.len(), arguments.keywords.first()) {
                (0, None) => Ok(Vec::new()),
                (0, Some(&(name, _))) => Err(Mismatch::Unexpected(name)),
                (count, _) => Err(Mismatch::TooMany(count)),
            };
        };
        self.budget.spend(parameters.len());
        let matched = arguments.match_to(parameters)?;
        let mut inputs = Vec::new();
        for (place, parameter) in parameters.iter_non_variadic_params().enumerate() {
            let given = matched.named[place];
            if let (Some(given), Some(annotation)) = (given, parameter.annotation()) {
                let form = self.form(annotation, Namespace::Scope(parent));
                self.check_annotation(given, form, || format!("parameter `{}`", parameter.name()));
            }
            inputs.push(
                given
                    .unwrap_or(self.closures[closure].defaults[place])
                    .or(Ty::UNKNOWN),
            );
        }
        if parameters.vararg.is_some() {
            let known = Items::Exactly(matched.extra_positional);
            inputs.push(self.tuple_of(match arguments.more_positional {
                Some(more) => Items::Some(self.values.join(more, self.element(&known))),
                None => known,
            }));
        }
        if parameters.kwarg.is_some() {
            let pairs = matched.extra_keywords.iter();
            let pairs: Vec<_> = pairs
                .map(|&(name, ty)| self.values.tuple(&[self.values.str(name), ty]))
                .collect();
            inputs.push(
                arguments
                    .more_keywords
                    .unwrap_or_else(|| self.values.tuple(&pairs)),
            );
        }
        Ok(inputs)
    }

    pub fn check_annotation(&mut self, ty: Ty<'a>, form: Form<'a>, what: impl FnOnce() -> String) {
        if ty.is_incomplete() || !self.is_reporting() {
            return;
        }
        let failing = ty.iter().find(|&atom| {
            self.assignable_atom(atom, form, &mut Solution::default()) == Assignable::No
        });
        let is_marker = |atom| matches!(atom, Atom::Instance(class, _) if class == self.known.ellipsis || self.classes[class].name.contains("NotImplemented"));
        let Some(failing) = failing.filter(|&atom| !is_marker(atom)) else {
            return;
        };
        let is_partial = self.assignable(ty, form, &mut Solution::default()) != Assignable::No;
        let (declared, given) = (self.show_form(form), self.show(self.values.one(failing)));
        let message = format!("{} is declared `{declared}` but gets `{given}`", what());
        let is_guess = self.may_satisfy(failing, form);
        self.report_on(
            ProblemKind::BrokenAnnotation
                .because(message)
                .guess_if(is_guess),
            FailingValue::of(failing, is_partial),
        );
    }

    /// Whether a value that is not assignable to `form` may satisfy it at run time: it may be of a
    /// subclass, or only its elements are at fault, and those are pooled over many writes.
    fn may_satisfy(&mut self, value: Atom<'a>, form: Form<'a>) -> bool {
        let (Atom::Instance(class, _) | Atom::Object(class, _)) = value else {
            return matches!(value, Atom::Tuple(_))
                && self.may_satisfy(Atom::Instance(self.known.tuple, &[]), form);
        };
        let bare = Atom::Instance(class, &[]);
        let has_subclasses =
            matches!(value, Atom::Instance(..)) && !self.classes[class].subclasses.is_empty();
        has_subclasses
            || self.may_be_of_subclass(value)
            || self.assignable_atom(bare, form, &mut Solution::default()) != Assignable::No
    }

    /// The inputs of a function that is called from outside the analysed code: unknown, apart from
    /// `self` and `cls`.
    pub fn unknown_inputs(&mut self, closure: ClosureId) -> Vec<Ty<'a>> {
        let Closure { code, parent, .. } = self.closures[closure];
        let mut inputs = vec![Ty::UNKNOWN; in_order(code).count()];
        for (input, &default) in inputs.iter_mut().zip(&self.closures[closure].defaults) {
            *input = self.values.join(*input, self.values.widen(default));
        }
        if let (Some(class), Some(node), Some((first, Star::None))) =
            (self.owner_at(parent), code.def(), in_order(code).next())
            && !code.is_decorated(&["staticmethod"])
            && first.annotation.is_none()
        {
            let takes_class = code.is_decorated(&["classmethod"])
                || IMPLICIT_CLASS_METHODS.contains(&node.name.as_str());
            if takes_class {
                inputs[0] = self.values.open(self.values.one(Atom::Class(class)));
            } else if first.name.as_str() == "self" {
                inputs[0] = self.instance(class, &[]);
            }
        }
        inputs
    }

    pub fn run_function(
        &mut self,
        closure: ClosureId,
        inputs: &[Ty<'a>],
        mut mode: Mode,
    ) -> Ty<'a> {
        let Closure {
            span, code, parent, ..
        } = self.closures[closure];
        let definition = self.definition_of(closure);
        definition.was_called = true;
        let (qualified, is_generator, is_placeholder) = (
            definition.qualified,
            definition.is_generator,
            definition.is_placeholder,
        );
        let is_async = code.def().is_some_and(|node| node.is_async);
        if is_generator || is_async {
            // The body is interpreted now, though Python runs it later or never, so its writes are
            // weak.
            mode.epoch = self.new_epoch();
        }
        let declared = self.declared_return(closure);
        let activation = self.activate(span.file, Some(code.range()), Some(parent));
        let receiver = inputs.first().copied().unwrap_or(Ty::UNKNOWN);
        self.activations
            .set_function(activation, qualified, receiver);
        let epochs = self.epochs.last();
        let mut solution = Solution::default();
        let frame = self.in_frame(activation, mode, |machine| {
            for ((parameter, star), &input) in in_order(code).zip(inputs) {
                machine.frame.at = parameter.range;
                let form = parameter
                    .annotation()
                    .map(|annotation| machine.form(annotation, Namespace::Scope(parent)));
                let ty = machine.parameter_value(input, star, form, &mut solution);
                machine.bind(&parameter.name, &parameter.name, Role::Parameter, ty);
            }
            machine.run_body(code, is_placeholder, declared.filter(|_| !is_generator));
        });
        self.release(activation);
        if self.budget.is_spent() {
            return Ty::UNKNOWN;
        }

        let receiver = inputs.first().filter(|_| self.owner_at(parent).is_some());
        solution.receiver = receiver.map(|&receiver| self.as_instances(receiver));
        let mut result = if is_generator {
            self.generator(frame, is_async, epochs == self.epochs.last())
        } else {
            frame.returned()
        };
        if let Some(declared) = declared {
            result = self.combine_with_declared(result, declared, &solution);
        }
        if self.definition_of(closure).is_overloaded && result.single().is_none() {
            result = self.values.open(result);
        }
        if is_async && !is_generator {
            result = self.coroutine(result);
        }
        let values = self.values;
        let definition = self.definition_of(closure);
        definition.returned = values.join(definition.returned, values.widen(result));
        result
    }

    fn parameter_value(
        &mut self,
        input: Ty<'a>,
        star: Star,
        form: Option<Form<'a>>,
        solution: &mut Solution<'a>,
    ) -> Ty<'a> {
        let declared = |machine: &mut Self| {
            form.map_or(Ty::UNKNOWN, |form| {
                machine.instantiate(form, &Solution::default())
            })
        };
        match (star, form) {
            (Star::None, Some(form)) => {
                let fit = self.assignable(input, form, solution);
                // A wrong argument is the caller's fault, and is reported there.
                if fit == Assignable::No || input.has_unknown() {
                    return declared(self).or(Ty::OPEN);
                }
                self.combine_with_declared(input, form, &Solution::default())
            }
            (Star::One, _) if input.is_incomplete() => {
                let element = declared(self);
                self.tuple_of(Items::Some(element))
            }
            (Star::None, None) | (Star::One, _) => input,
            (Star::Two, _) => {
                let pair = |pair: Ty<'a>| match pair.single()? {
                    Atom::Tuple(&[name, value]) => Some((name.text()?, value)),
                    _ => None,
                };
                let pairs: Option<Vec<_>> = self
                    .exact_items(input)
                    .and_then(|pairs| pairs.into_iter().map(pair).collect());
                let more = pairs.is_none().then(|| declared(self));
                self.keyword_dictionary(&pairs.unwrap_or_default(), more)
            }
        }
    }

    /// The type to continue with for a value that has both an inferred and a declared type. The
    /// inferred one is kept if it is complete and agrees with the declaration.
    pub fn combine_with_declared(
        &mut self,
        inferred: Ty<'a>,
        declared: Form<'a>,
        solution: &Solution<'a>,
    ) -> Ty<'a> {
        if declared == Form::Never || (inferred.is_never() && self.purpose != Purpose::Flow) {
            return Ty::NEVER;
        }
        let admitted = self.instantiate(declared, solution).or(Ty::OPEN);
        if declared == Form::Any {
            // Nothing is reported about a value that is declared `Any`.
            return if self.purpose == Purpose::Flow {
                admitted
            } else {
                self.values.join(inferred, admitted)
            };
        }
        if admitted.has_unknown() {
            return self.values.open(inferred);
        }
        let fits = |machine: &mut Self, atom| {
            // A summary has forgotten which `str` it was given, but a `Literal` says more.
            let least = match atom {
                Atom::Int(None) | Atom::Str(None) => Assignable::Yes,
                _ => Assignable::Partly,
            };
            machine.assignable_atom(atom, declared, &mut Solution::default()) >= least
        };
        if self.purpose == Purpose::Flow
            || inferred.is_incomplete()
            || !inferred.iter().all(|atom| fits(self, atom))
        {
            return admitted;
        }
        inferred
    }

    fn generator(&mut self, frame: Frame<'a>, is_async: bool, is_exact: bool) -> Ty<'a> {
        let returned = frame.returned();
        let yielded = Items::Exactly(frame.into_yielded());
        if is_async {
            return self.instance(
                self.known.async_generator,
                &[self.element(&yielded), Ty::UNKNOWN],
            );
        }
        let items = if is_exact {
            yielded
        } else {
            Items::Some(self.element(&yielded))
        };
        let generator = self.collection(self.known.generator, items);
        if let Some(Atom::Object(_, object)) = generator.single() {
            self.set_field(object, Self::GENERATOR_RESULT, Slot::of(returned));
        }
        generator
    }

    /// The field in which a generator keeps what its function returned.
    pub const GENERATOR_RESULT: &'static str = "<result>";

    /// Replaces each class in the union with an instance of it.
    fn as_instances(&self, ty: Ty<'a>) -> Ty<'a> {
        self.values.join_all(ty.iter().map(|atom| match atom {
            Atom::Class(class) => self.instance(class, &[]),
            other => self.values.one(other),
        }))
    }
}
