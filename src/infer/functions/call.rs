//! Calling any value.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::arguments::Arguments;
use crate::infer::annotations::Form;
use crate::infer::log::{Failure, Operation, ProblemKind};
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, Ty};

impl<'a> Machine<'a> {
    /// Returns the callee, the arguments and the result. Narrowing by `isinstance(x, C)` needs the
    /// first two.
    pub fn call_expression(&mut self, node: &'a ast::ExprCall) -> (Ty<'a>, Arguments<'a>, Ty<'a>) {
        let callee = self.evaluate(&node.func);
        let arguments = self.arguments(&node.arguments);
        self.frame.at = node.range();
        let result = match self.call_with_syntax(callee, node, &arguments) {
            Some(result) => result,
            None if self.frame.is_live() => self.call(callee, &arguments),
            None => Ty::NEVER,
        };
        if result.is_never() && !self.mode().is_unreachable {
            self.throw();
        }
        if let Expr::Attribute(method) = &*node.func {
            self.after_method_call(method, callee, &arguments);
        }
        (callee, arguments, result)
    }

    fn after_method_call(
        &mut self,
        method: &'a ast::ExprAttribute,
        callee: Ty<'a>,
        arguments: &Arguments<'a>,
    ) {
        let place = self.source(&*method.value);
        self.frame.narrowed.forget_elements_of(place);
        // `d.update(a=1)` gives a fact about `d['a']`, as `d['a'] = 1` does.
        if let (Purpose::Facts, "update", Some(Atom::Bound(_, receiver))) =
            (self.purpose, method.attr.as_str(), callee.single())
            && matches!(receiver.single(), Some(Atom::Object(class, _)) if class == self.known.dict)
        {
            let given = arguments
                .positional
                .first()
                .and_then(|&source| self.keyword_pairs(source));
            for (key, value) in given
                .into_iter()
                .flatten()
                .chain(arguments.keywords.iter().copied())
            {
                self.note_variable(method.start(), &format!("{place}['{key}']"), value);
            }
        }
    }

    pub fn call(&mut self, callee: Ty<'a>, arguments: &Arguments<'a>) -> Ty<'a> {
        if callee.has_unknown() || callee == Ty::OPEN {
            arguments.all().for_each(|argument| self.escape(argument));
        }
        self.apply_to_members(Operation::Call, callee, |machine, atom| {
            machine.call_atom(atom, arguments)
        })
    }

    /// A call that other code makes on the program's behalf, any number of times, as `sorted` calls
    /// its `key`. A mismatch of arguments is not reported.
    pub fn call_indirectly(&mut self, callee: Ty<'a>, arguments: &Arguments<'a>) -> Ty<'a> {
        let result = self.conditionally(true, |machine| {
            machine.guessing(true, |machine| machine.try_call(callee, arguments))
        });
        result.unwrap_or(Ty::UNKNOWN)
    }

    /// Like `call`, but returns a failure and does not report it.
    pub fn try_call(
        &mut self,
        callee: Ty<'a>,
        arguments: &Arguments<'a>,
    ) -> Result<Ty<'a>, Failure> {
        let mut result = Ty::NEVER;
        for atom in callee.iter() {
            result = self.values.join(result, self.call_atom(atom, arguments)?);
        }
        Ok(result)
    }

    fn call_atom(
        &mut self,
        callee: Atom<'a>,
        arguments: &Arguments<'a>,
    ) -> Result<Ty<'a>, Failure> {
        match callee {
            _ if !self.budget.spend(1) => Ok(Ty::UNKNOWN),
            Atom::Unknown | Atom::Open => Ok(self.values.one(callee)),
            Atom::Function(closure) => self.call_function(closure, arguments),
            Atom::Stub(function) => self.call_stub(function, arguments),
            Atom::Bound(function, receiver) => self.try_call(function, &arguments.after(receiver)),
            Atom::StaticMethod(function) => self.try_call(function, arguments),
            Atom::Callable(result) => Ok(result),
            Atom::Class(class) | Atom::Form(&Form::Class(class, _)) => {
                let made = self.with_depth_limit(|machine| machine.construct(class, arguments));
                made.unwrap_or(Ok(Ty::UNKNOWN))
            }
            Atom::Form(_) | Atom::Super(..) => Ok(Ty::UNKNOWN),
            _ => match (
                self.partial_call(callee, arguments),
                self.special_method(callee, "__call__"),
            ) {
                (Some((function, all)), _) => self.try_nested_call(function, &all),
                (None, Some(method)) => self.try_nested_call(method, arguments),
                (None, None) => {
                    let message =
                        format!("`{}` is not callable", self.show(self.values.one(callee)));
                    Err(ProblemKind::NotCallable.because(message))
                }
            },
        }
    }

    /// `try_call` with a limit on depth, since an object's `__call__` may be that same object.
    pub fn try_nested_call(
        &mut self,
        callee: Ty<'a>,
        arguments: &Arguments<'a>,
    ) -> Result<Ty<'a>, Failure> {
        self.with_depth_limit(|machine| machine.try_call(callee, arguments))
            .unwrap_or(Ok(Ty::UNKNOWN))
    }

    pub fn is_callable(&mut self, atom: Atom<'a>) -> Option<bool> {
        match atom {
            Atom::Unknown | Atom::Open | Atom::Form(_) => None,
            Atom::Class(_) => Some(true),
            _ => {
                let class = self.class_of(atom)?;
                let has_call = self
                    .find_member(self.classes[class].mro, "__call__")
                    .is_some();
                let may_have = self.is_dynamic(class)
                    || self.subclass_has(atom, "__call__")
                    || class == self.known.object;
                (has_call || !may_have).then_some(has_call)
            }
        }
    }

    /// Calls a special method such as `__len__`. `None` if it is missing or rejects the arguments.
    pub fn call_special(
        &mut self,
        receiver: Atom<'a>,
        name: &'a str,
        arguments: &[Ty<'a>],
    ) -> Option<Ty<'a>> {
        let method = self.special_method(receiver, name)?;
        self.try_call(method, &Arguments::of(arguments)).ok()
    }
}
