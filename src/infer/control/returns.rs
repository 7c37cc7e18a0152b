//! A function's body, and what it returns or yields.

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use super::frame::Frame;
use crate::infer::annotations::{Assignable, Form, Solution};
use crate::infer::functions::Code;
use crate::infer::heap::Items;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, Ty};

impl<'a> Frame<'a> {
    pub fn returned(&self) -> Ty<'a> {
        self.returned
    }

    pub fn into_yielded(self) -> Vec<Ty<'a>> {
        self.yielded
    }
}

impl<'a> Machine<'a> {
    pub fn run_body(&mut self, code: Code<'a>, is_placeholder: bool, declared: Option<Form<'a>>) {
        self.frame.declared_return = declared;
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
                // Closures that outlive the call see the variables as they were at any `return`.
                let at_return = self.frame.at_return.take();
                self.resume(at_return);
            }
        }
    }

    fn fall_off_the_end(&mut self) {
        // The implicit `return None` is not held against the declared type after branches that
        // return, since those may cover every case that occurs.
        //     def sign(x: int) -> int:
        //         if x >= 0: return 1
        //         if x < 0: return -1
        if self
            .frame
            .declared_return
            .is_some_and(|declared| self.frame.jumps > 0 || declared == Form::Never)
        {
            let declared = self.frame.declared_return.take().unwrap_or(Form::Any);
            if self.assignable(Ty::NONE, declared, &mut Solution::default()) == Assignable::No {
                self.frame.returned = self.values.open(self.frame.returned);
                self.frame.at_return = self.merge_current(self.frame.at_return.clone());
                return;
            }
        }
        self.return_value(Ty::NONE);
    }

    pub fn return_value(&mut self, value: Ty<'a>) {
        if !self.frame.is_live {
            return;
        }
        if let Some(declared) = self.frame.declared_return {
            self.check_annotation(value, declared, || "the result".to_owned());
        }
        self.frame.returned = self.values.join(self.frame.returned, value);
        if self.activations[self.frame.activation].is_captured {
            let earlier = self.frame.at_return.take();
            self.frame.at_return = self.merge_current(earlier);
        }
        self.frame.jumps += 1;
        self.frame.is_live = false;
    }

    pub fn yield_value(&mut self, value: Ty<'a>) {
        self.frame.yielded.push(value);
    }

    pub fn yield_from(&mut self, delegate: &'a Expr) -> Ty<'a> {
        let source = self.evaluate(delegate);
        self.frame.at = delegate.range();
        // A decorator may have made this generator a coroutine, which can delegate to another.
        let is_coroutine = |atom| self.class_of(atom) == Some(self.known.coroutine);
        match self.guessing(source.iter().any(is_coroutine), |machine| {
            machine.iterate(source)
        }) {
            Items::Exactly(items) => self.frame.yielded.extend(items),
            Items::Some(item) => {
                self.conditionally(true, |machine| machine.frame.yielded.push(item));
            }
        }
        match source.single() {
            Some(Atom::Object(_, object)) => {
                let result = self.objects[object].fields.get(Self::GENERATOR_RESULT);
                result.map_or(Ty::UNKNOWN, |field| field.0.ty)
            }
            _ => Ty::UNKNOWN,
        }
    }
}
