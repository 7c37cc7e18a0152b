//! The values that an annotation admits.

use super::form::{Form, Solution};
use crate::infer::classes::ClassKind;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Ty};

impl<'a> Machine<'a> {
    /// The values that `form` admits.
    pub fn instantiate(&mut self, form: Form<'a>, solution: &Solution<'a>) -> Ty<'a> {
        self.budget.spend(1);
        let mut all = |forms: &[Form<'a>]| -> Vec<_> {
            forms
                .iter()
                .map(|&form| self.instantiate(form, solution))
                .collect()
        };
        match form {
            Form::Any | Form::Special(_) => Ty::UNKNOWN,
            Form::Never => Ty::NEVER,
            Form::Exactly(ty) => ty,
            Form::Guard(..) => Ty::BOOL,
            Form::Receiver => solution.receiver.unwrap_or(Ty::UNKNOWN),
            Form::Variable(name, _) => solution.get(name).unwrap_or(Ty::UNKNOWN),
            Form::Class(class, parts) => {
                let arguments = all(parts);
                let ty = self.instance(class, &arguments);
                // A value declared as `object` or as a protocol is really of some class with more
                // attributes.
                let is_loose =
                    class == self.known.object || self.classes[class].kind == ClassKind::Protocol;
                if is_loose { self.values.open(ty) } else { ty }
            }
            Form::Tuple(parts) => {
                let items: Vec<_> = all(parts)
                    .into_iter()
                    .map(|item| item.or(Ty::OPEN))
                    .collect();
                self.values.tuple(&items)
            }
            Form::Union(parts) => {
                // Typeshed writes `X | Any` for a result that is usually an `X` but may be
                // something else.
                let members = all(parts).into_iter().zip(parts);
                let soften =
                    |(ty, part): (Ty<'a>, &Form)| if *part == Form::Any { Ty::OPEN } else { ty };
                self.values.join_all(members.map(soften))
            }
            Form::Callable(_, result) => {
                let result = self.instantiate(*result, solution);
                self.values.one(Atom::Callable(result))
            }
            Form::Type(inner) => {
                let instances = self.instantiate(*inner, solution);
                self.values.open(self.classes_of(instances))
            }
        }
    }

    pub fn instance(&self, class: ClassId, arguments: &[Ty<'a>]) -> Ty<'a> {
        let known = &self.known;
        match class {
            _ if class == known.int => Ty::INT,
            _ if class == known.str => Ty::STR,
            _ if class == known.bool => Ty::BOOL,
            _ if class == known.none => Ty::NONE,
            _ => self
                .values
                .one(Atom::Instance(class, self.values.list(arguments))),
        }
    }
}
