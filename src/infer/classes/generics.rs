//! The type parameters of classes, and what each stands for in an instance: `int` for the `T` of `[1]`.

use ruff_python_ast::Expr;

use crate::infer::annotations::{Form, Solution};
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Ty};
use crate::syntax::last_name;

impl<'a> Machine<'a> {
    /// The class's type parameters, and its bases in terms of them.
    pub fn generics(&mut self, class: ClassId) -> (&'a [&'a str], &'a [Form<'a>]) {
        let entry = &self.classes[class];
        let (None, Some(node), names) = (entry.generics, entry.node, entry.names) else {
            return entry.generics.unwrap_or_default();
        };
        let bases: Vec<_> = node
            .bases()
            .iter()
            .map(|base| self.read_form(base, names))
            .collect();
        let listed = node.type_params.iter().flat_map(|all| all.iter());
        let mut parameters: Vec<_> = listed.map(|parameter| parameter.name().as_str()).collect();
        for base in node.bases().iter().filter_map(Expr::as_subscript_expr) {
            if matches!(last_name(&base.value), Some("Generic" | "Protocol")) {
                let items = base.slice.as_tuple_expr();
                for item in items.map_or(std::slice::from_ref(&*base.slice), |items| &items.elts) {
                    self.read_form(item, names).variables(&mut parameters);
                }
            }
        }
        for base in &bases {
            base.variables(&mut parameters);
        }
        let generics = (self.values.list(&parameters), self.values.list(&bases));
        self.classes.all[class].generics = Some(generics);
        generics
    }

    /// The type arguments that `atom` gives to `base`, one of its classes.
    pub fn solution_for(&mut self, atom: Atom<'a>, base: ClassId) -> Solution<'a> {
        let mut solution = Solution {
            variables: Vec::new(),
            receiver: Some(self.values.one(atom)),
        };
        let Some(mut class) = self
            .class_of(atom)
            .filter(|_| !self.generics(base).0.is_empty())
        else {
            return solution;
        };
        let mut arguments = self.type_arguments(atom);
        for _ in self.classes[class].mro {
            let (parameters, bases) = self.generics(class);
            solution.variables = parameters.iter().copied().zip(arguments).collect();
            if class == base {
                return solution;
            }
            let next = bases.iter().find_map(|form| match *form {
                Form::Class(parent, parts) if self.is_subclass(parent, base) => {
                    Some((parent, parts))
                }
                Form::Tuple(parts) => {
                    Some((self.known.tuple, self.values.list(&[Form::Union(parts)])))
                }
                _ => None,
            });
            let Some((parent, parts)) = next else { break };
            arguments = parts
                .iter()
                .map(|&part| self.instantiate(part, &solution))
                .collect();
            class = parent;
        }
        solution.variables.clear();
        solution
    }

    fn type_arguments(&mut self, atom: Atom<'a>) -> Vec<Ty<'a>> {
        match atom {
            Atom::Instance(_, arguments) => arguments.to_vec(),
            Atom::Tuple(items) => vec![self.values.join_all(items.iter().copied())],
            Atom::Object(class, object) if self.classes[class].is_stub => {
                let (keys, elements) = self.contents(object);
                // The views of a dictionary take its key and value types, not their elements'.
                match (self.classes[class].name, elements.known().next()) {
                    ("dict_items", Some(Atom::Tuple(pair))) => pair.to_vec(),
                    ("dict_values", _) => vec![Ty::UNKNOWN, elements],
                    _ if self.is_subclass(class, self.known.mapping) => vec![keys, elements],
                    _ => vec![elements],
                }
            }
            _ => Vec::new(),
        }
    }
}
