//! One run of a function's body: its parameters, its annotations and its result.

use ruff_python_ast::{self as ast, AnyParameterRef};
use ruff_text_size::Ranged;

use super::arguments::{Arguments, Mismatch};
use super::fit::Fit;
use super::form::{Form, Names, Solution};
use super::function::{Closure, Code};
use super::heap::Items;
use super::log::{Culprit, ProblemKind, Role};
use super::machine::{Frame, Machine, Mode, Purpose};
use super::slot::Slot;
use super::value::{Atom, ClosureId, Ty};

/// Methods that are given the class without being marked so.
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
    /// A value for each parameter. That of `**` is a tuple of pairs, so that equal calls are equal.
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
        let matched = arguments.match_to(parameters)?;
        let mut inputs = Vec::new();
        for (place, parameter) in parameters.iter_non_variadic_params().enumerate() {
            let given = matched.named[place];
            if let (Some(given), Some(annotation)) = (given, parameter.annotation()) {
                let form = self.form(annotation, Names::Scope(parent));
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
        if ty.is_vague() || !self.is_reporting() {
            return;
        }
        let culprit = ty
            .iter()
            .find(|&atom| self.fit_atom(atom, form, &mut Solution::default()) == Fit::No);
        let is_marker = |atom| matches!(atom, Atom::Instance(class, _) if class == self.known.ellipsis || self.classes[class].name.contains("NotImplemented"));
        let Some(culprit) = culprit.filter(|&atom| !is_marker(atom)) else {
            return;
        };
        let is_partial = self.fit(ty, form, &mut Solution::default()) != Fit::No;
        let (declared, given) = (self.show_form(form), self.show(self.values.one(culprit)));
        let message = format!("{} is declared `{declared}` but gets `{given}`", what());
        self.blame(
            ProblemKind::BrokenAnnotation.because(message),
            Culprit::of(culprit, is_partial),
        );
    }

    /// What a function may be given by a caller that is not in sight.
    pub fn general_inputs(&mut self, closure: ClosureId) -> Vec<Ty<'a>> {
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
            // The body runs later, if at all.
            mode.epoch = self.new_epoch();
        }
        let declared = self.declared_return(closure);
        let activation = self.activate(span.file, Some(code.range()), Some(parent));
        self.activations[activation].qualified = qualified;
        self.activations[activation].receiver = inputs.first().copied().unwrap_or(Ty::UNKNOWN);
        let epochs = self.epochs;
        let mut solution = Solution::default();
        let frame = self.in_frame(activation, mode, |machine| {
            machine.frame.declared_return = declared.filter(|_| !is_generator);
            for ((parameter, star), &input) in in_order(code).zip(inputs) {
                machine.frame.at = parameter.range;
                let form = parameter
                    .annotation()
                    .map(|annotation| machine.form(annotation, Names::Scope(parent)));
                let ty = machine.parameter_value(input, star, form, &mut solution);
                machine.bind(&parameter.name, &parameter.name, Role::Parameter, ty);
            }
            machine.run_body(code, is_placeholder);
        });
        self.release(activation);

        let receiver = inputs.first().filter(|_| self.owner_at(parent).is_some());
        solution.receiver = receiver.map(|&receiver| self.as_instances(receiver));
        let mut result = if is_generator {
            self.generator(frame, is_async, epochs == self.epochs)
        } else {
            frame.returned
        };
        if let Some(declared) = declared {
            result = self.reconcile(result, declared, &solution);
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

    fn run_body(&mut self, code: Code<'a>, is_placeholder: bool) {
        match code {
            Code::Lambda(node) => self.frame.returned = self.evaluate(&node.body),
            Code::Def(_) if is_placeholder => self.frame.returned = Ty::UNKNOWN,
            Code::Def(node) => {
                self.block(&node.body);
                if self.frame.is_live {
                    self.frame.at = node
                        .returns
                        .as_ref()
                        .map_or(node.name.range, |returns| returns.range());
                    self.fall_off_the_end();
                }
                // Closures see the variables as any way out left them.
                let at_return = self.frame.at_return.take();
                self.resume(at_return);
            }
        }
    }

    fn fall_off_the_end(&mut self) {
        // After an undecided `match` or `if` chain, the author may know that no case is left.
        if self
            .frame
            .declared_return
            .is_some_and(|declared| self.frame.jumps > 0 || declared == Form::Never)
        {
            let declared = self.frame.declared_return.take().unwrap_or(Form::Any);
            if self.fit(Ty::NONE, declared, &mut Solution::default()) == Fit::No {
                self.frame.returned = self.values.open(self.frame.returned);
                self.frame.at_return = self.gather(self.frame.at_return.clone());
                return;
            }
        }
        self.give_back(Ty::NONE);
    }

    pub fn give_back(&mut self, value: Ty<'a>) {
        if !self.frame.is_live {
            return;
        }
        if let Some(declared) = self.frame.declared_return {
            self.check_annotation(value, declared, || "the result".to_owned());
        }
        self.frame.returned = self.values.join(self.frame.returned, value);
        if self.activations[self.frame.activation].is_captured {
            let earlier = self.frame.at_return.take();
            self.frame.at_return = self.gather(earlier);
        }
        self.frame.jumps += 1;
        self.frame.is_live = false;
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
                let fit = self.fit(input, form, solution);
                // A wrong argument is the caller's fault, and is reported there.
                if fit == Fit::No || input.has_unknown() {
                    return declared(self).or(Ty::OPEN);
                }
                self.reconcile(input, form, &Solution::default())
            }
            (Star::One, _) if input.is_vague() => {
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

    /// What to go on with when a value is both inferred and declared.
    pub fn reconcile(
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
            // `Any` asks for no complaints.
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
            machine.fit_atom(atom, declared, &mut Solution::default()) != Fit::No
        };
        if self.purpose == Purpose::Flow
            || inferred.is_vague()
            || !inferred.iter().all(|atom| fits(self, atom))
        {
            return admitted;
        }
        inferred
    }

    fn generator(&mut self, frame: Frame<'a>, is_async: bool, is_exact: bool) -> Ty<'a> {
        let yielded = Items::Exactly(frame.yielded);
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
            self.set_field(object, Self::GENERATOR_RESULT, Slot::of(frame.returned));
        }
        generator
    }

    /// The field in which a generator keeps what its function returned.
    pub const GENERATOR_RESULT: &'static str = "<result>";

    /// Instances for classes; anything else as it is.
    fn as_instances(&self, ty: Ty<'a>) -> Ty<'a> {
        self.values.join_all(ty.iter().map(|atom| match atom {
            Atom::Class(class) => self.instance(class, &[]),
            other => self.values.one(other),
        }))
    }
}
