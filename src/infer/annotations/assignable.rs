//! Whether a value is assignable to an annotation. Checking that also solves the annotation's type
//! variables.

use super::form::{Form, Namespace, Solution};
use crate::infer::classes::{ClassKind, Member};
use crate::infer::functions::Arguments;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Ty};

/// Names in a protocol's body that a class need not have in order to implement it.
const NOT_REQUIRED: [&str; 5] = [
    "__slots__",
    "__init__",
    "__class_getitem__",
    "__hash__",
    "__doc__",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assignable {
    No,
    /// Only some members of a union are assignable, or only some values of a class, as `int` to
    /// `Literal[1]`.
    Partly,
    Yes,
}

impl Assignable {
    fn when(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl<'a> Machine<'a> {
    pub fn assignable(
        &mut self,
        ty: Ty<'a>,
        form: Form<'a>,
        solution: &mut Solution<'a>,
    ) -> Assignable {
        let (mut least, mut most) = (Assignable::Yes, Assignable::No);
        for atom in ty.iter() {
            let fit = self.assignable_atom(atom, form, solution);
            if atom != Atom::Open {
                (least, most) = (least.min(fit), most.max(fit));
            }
        }
        if ty.is_never() {
            self.solve_all(form, ty, solution);
        }
        if least == Assignable::Yes {
            least
        } else {
            most.min(Assignable::Partly)
        }
    }

    fn solve(&self, name: &'a str, ty: Ty<'a>, solution: &mut Solution<'a>) {
        match solution.variables.iter_mut().find(|pair| pair.0 == name) {
            Some(pair) => pair.1 = self.values.join(pair.1, ty),
            None => solution.variables.push((name, ty)),
        }
    }

    fn solve_all(&self, form: Form<'a>, ty: Ty<'a>, solution: &mut Solution<'a>) {
        self.budget.spend_on_items(form.size());
        let mut names = Vec::new();
        form.variables(&mut names);
        for name in names {
            self.solve(name, ty, solution);
        }
    }

    pub fn assignable_atom(
        &mut self,
        atom: Atom<'a>,
        form: Form<'a>,
        solution: &mut Solution<'a>,
    ) -> Assignable {
        if !self.budget.spend(1) {
            return Assignable::Yes;
        }
        if atom.is_incomplete() {
            self.solve_all(form, self.values.one(atom), solution);
            return Assignable::Yes;
        }
        match form {
            Form::Any | Form::Special(_) | Form::Receiver => Assignable::Yes,
            Form::Never => Assignable::No,
            Form::Guard(..) => Assignable::when(matches!(atom, Atom::Bool(_))),
            Form::Exactly(value) => match (atom, value.atoms()[0]) {
                (Atom::Int(None), Atom::Int(_)) | (Atom::Str(None), Atom::Str(_)) => {
                    Assignable::Partly
                }
                (Atom::Instance(class, _), Atom::EnumMember(owner, _)) if class == owner => {
                    Assignable::Partly
                }
                (given, wanted) => Assignable::when(given == wanted),
            },
            Form::Variable(name, bound) => {
                let fit = self.assignable_atom(atom, *bound, &mut Solution::default());
                if fit != Assignable::No {
                    self.solve(name, self.values.widen(self.values.one(atom)), solution);
                }
                fit
            }
            Form::Union(members) => self.assignable_to_union(atom, members, solution),
            Form::Tuple(parts) => match atom {
                Atom::Tuple(items) if items.len() == parts.len() => {
                    self.assignable_pairwise(items, parts, solution)
                }
                Atom::Tuple(_) => Assignable::No,
                _ => {
                    self.solve_all(form, Ty::UNKNOWN, solution);
                    self.assignable_to_class(atom, self.known.tuple, &[], solution)
                }
            },
            Form::Type(inner) => match atom {
                Atom::Class(class) | Atom::Form(&Form::Class(class, _)) => {
                    self.assignable(self.instance(class, &[]), *inner, solution)
                }
                Atom::Form(_) => Assignable::Yes,
                _ => self.assignable_to_class(atom, self.known.r#type, &[], solution),
            },
            Form::Callable(parameters, result) => {
                self.assignable_to_callable(atom, parameters, *result, solution)
            }
            Form::Class(class, parts) => self.assignable_to_class(atom, class, parts, solution),
        }
    }

    fn assignable_to_union(
        &mut self,
        atom: Atom<'a>,
        members: &[Form<'a>],
        solution: &mut Solution<'a>,
    ) -> Assignable {
        let mut best = Assignable::No;
        for &member in members {
            let mut attempt = solution.clone();
            let fit = self.assignable_atom(atom, member, &mut attempt);
            if fit > best {
                (best, *solution) = (fit, attempt);
            }
            if best == Assignable::Yes {
                break;
            }
        }
        best
    }

    fn assignable_pairwise(
        &mut self,
        types: &[Ty<'a>],
        forms: &[Form<'a>],
        solution: &mut Solution<'a>,
    ) -> Assignable {
        let fits = types.iter().zip(forms).map(|(&ty, &form)| {
            // An element of an open type may have other members that are assignable, so it never
            // gives `No`.
            let fit = self
                .with_depth_limit(|machine| machine.assignable(ty, form, solution))
                .unwrap_or(Assignable::Yes);
            if ty.is_incomplete() {
                fit.max(Assignable::Partly)
            } else {
                fit
            }
        });
        fits.min().unwrap_or(Assignable::Yes)
    }

    fn assignable_to_callable(
        &mut self,
        atom: Atom<'a>,
        parameters: Option<&'a [Form<'a>]>,
        result: Form<'a>,
        solution: &mut Solution<'a>,
    ) -> Assignable {
        if self.is_callable(atom) == Some(false) {
            return Assignable::No;
        }
        // A stub has no body that would call the callback, so that is done here. The program's own
        // functions, whose solutions have no receiver, call their callbacks themselves.
        if solution.receiver.is_none() {
            self.solve_all(result, Ty::UNKNOWN, solution);
            return Assignable::Yes;
        }
        let arguments = parameters.map_or_else(Arguments::unknown, |parameters| {
            let types = parameters
                .iter()
                .map(|&form| self.instantiate(form, solution).or(Ty::OPEN));
            Arguments::of(&types.collect::<Vec<_>>())
        });
        let callee = self.values.one(atom);
        let returned = self.call_indirectly(callee, &arguments);
        if self.assignable(returned, result, solution) == Assignable::No
            && matches!(result, Form::Guard(..))
        {
            return Assignable::No;
        }
        Assignable::Yes
    }

    fn assignable_to_class(
        &mut self,
        atom: Atom<'a>,
        wanted: ClassId,
        parts: &[Form<'a>],
        solution: &mut Solution<'a>,
    ) -> Assignable {
        let Some(class) = self.class_of(atom) else {
            return Assignable::Yes;
        };
        let known = &self.known;
        if self.is_subclass(class, wanted) {
            if parts.is_empty() {
                return Assignable::Yes;
            }
            let given = self.solution_for(atom, wanted);
            let names = self.generics(wanted).0.iter();
            let arguments: Vec<_> = names
                .map(|name| given.get(name).unwrap_or(Ty::UNKNOWN))
                .collect();
            let fit = self.assignable_pairwise(&arguments, parts, solution);
            // Variance is not inferred. These classes may be contravariant, so a mismatch of
            // arguments is not conclusive.
            let may_reverse = !self.classes[wanted].is_stub
                || (parts.len() > 1 && !self.is_subclass(wanted, self.known.mapping));
            return if may_reverse {
                fit.max(Assignable::Partly)
            } else {
                fit
            };
        }
        let is_promoted = (wanted == known.float || wanted == known.complex)
            && (self.is_subclass(class, known.int) || self.is_subclass(class, known.float));
        let is_unsure = self.is_dynamic(class) || matches!(atom, Atom::Callable(_));
        match self.classes[wanted].kind {
            _ if is_promoted => Assignable::Yes,
            ClassKind::TypedDict => Assignable::when(self.is_subclass(class, known.dict)),
            ClassKind::Protocol if !is_unsure => {
                self.assignable_to_protocol(atom, wanted, parts, solution)
            }
            _ => {
                if is_unsure {
                    self.solve_all(Form::Tuple(self.values.list(parts)), Ty::UNKNOWN, solution);
                }
                // A `class` statement in a function makes a new class on each call. They count as
                // the same class.
                let node = |class: ClassId| self.classes[class].node.map(std::ptr::from_ref);
                let mut bases = self.classes[class].mro.iter();
                let is_same = bases.any(|&base| {
                    node(base) == node(wanted)
                        && self.classes[base].name == self.classes[wanted].name
                });
                // `Partly` keeps a class with unknown bases from settling a choice of overloads.
                if is_unsure && !is_same {
                    Assignable::Partly
                } else {
                    Assignable::when(is_same)
                }
            }
        }
    }

    pub fn protocol_members(&mut self, protocol: ClassId) -> Vec<&'a str> {
        let mut names = Vec::new();
        for &base in self.classes[protocol].mro {
            if self.classes[base].kind == ClassKind::Protocol {
                names.extend(self.class_table(base).iter().flat_map(|table| &table.names));
                names.extend(self.classes[base].members.keys());
                names.extend(self.classes[base].fields.iter().map(|field| field.name));
            }
        }
        self.budget.spend(names.len());
        names.retain(|name| !NOT_REQUIRED.contains(name));
        names
    }

    fn assignable_to_protocol(
        &mut self,
        atom: Atom<'a>,
        protocol: ClassId,
        parts: &[Form<'a>],
        solution: &mut Solution<'a>,
    ) -> Assignable {
        let names = self.protocol_members(protocol);
        if !names.iter().all(|name| self.has_attribute(atom, name)) {
            return Assignable::No;
        }
        if !parts.iter().any(|part| part.is_generic()) {
            return Assignable::Yes;
        }
        // The protocol's own variables follow from what the value's methods return.
        let mut own = Solution::default();
        self.with_depth_limit(|machine| {
            for name in names {
                machine.solve_from_method(atom, protocol, name, &mut own);
            }
        });
        for (name, &part) in self.generics(protocol).0.iter().zip(parts) {
            if let Some(ty) = own.get(name) {
                self.assignable(ty, part, solution);
            }
        }
        Assignable::Yes
    }

    fn solve_from_method(
        &mut self,
        atom: Atom<'a>,
        protocol: ClassId,
        name: &'a str,
        own: &mut Solution<'a>,
    ) {
        let Some(Member::Value(slot)) = self.own_member(protocol, name) else {
            return;
        };
        let Some(Atom::Stub(method)) = slot.ty.single() else {
            return;
        };
        let method = self.stubs[method];
        let Some(returns) = &method.overloads[0].returns else {
            return;
        };
        let form = self.form(returns, Namespace::Stub(method.file));
        if form.is_generic() {
            let count = method.overloads[0].parameters.len().saturating_sub(1);
            let arguments = vec![Ty::UNKNOWN; count];
            let returned =
                self.conditionally(true, |machine| machine.call_special(atom, name, &arguments));
            self.assignable(returned.unwrap_or(Ty::UNKNOWN), form, own);
        }
    }
}
