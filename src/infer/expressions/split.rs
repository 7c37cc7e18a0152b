//! Dividing a union by class, value or attribute.

use crate::infer::annotations::Form;
use crate::infer::classes::ClassKind;
use crate::infer::control::Split;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Ty};

impl<'a> Machine<'a> {
    /// Divides a union by a test. A member for which `passes` gives `None` goes to both sides.
    pub fn split(
        &mut self,
        ty: Ty<'a>,
        mut passes: impl FnMut(&mut Self, Atom<'a>) -> Option<bool>,
    ) -> Split<'a> {
        if let Some(only) = ty.single() {
            let answer = passes(self, only);
            let unless = |way| if answer == Some(way) { Ty::NEVER } else { ty };
            return (unless(false), unless(true));
        }
        let answers: Vec<_> = ty.iter().map(|atom| passes(self, atom)).collect();
        let side = |way| {
            let mut answers = answers.iter();
            self.values
                .filter(ty, |_| answers.next() != Some(&Some(way)))
        };
        (side(false), side(true))
    }

    pub fn split_by_truth(&mut self, ty: Ty<'a>) -> Split<'a> {
        self.split(ty, Self::truth_of)
    }

    /// Expands an enum into the union of its members, so that tests can rule them out one by one.
    fn enumerated(&self, ty: Ty<'a>) -> Ty<'a> {
        self.values.join_all(ty.iter().map(|atom| match atom {
            Atom::Instance(class, _) if self.classes[class].kind == ClassKind::Enum => {
                let entry = &self.classes[class];
                let is_flag = entry
                    .mro
                    .iter()
                    .any(|&base| self.classes[base].name == "Flag");
                if entry.constants.is_empty()
                    || is_flag
                    || !self.budget.spend(entry.constants.len() / 4)
                {
                    return self.values.open(self.values.one(atom));
                }
                self.values.union(
                    entry
                        .constants
                        .iter()
                        .map(|pair| Atom::EnumMember(class, pair.0))
                        .collect(),
                )
            }
            _ => self.values.one(atom),
        }))
    }

    pub fn split_by_value(&mut self, ty: Ty<'a>, other: Ty<'a>, is_identity: bool) -> Split<'a> {
        let is_member = matches!(other.single(), Some(Atom::EnumMember(..)));
        let ty = if is_member { self.enumerated(ty) } else { ty };
        let (same, different) = self.split(ty, |machine, atom| {
            machine.is_same(machine.values.one(atom), other, is_identity)
        });
        // A global is open in a summary, but a sentinel is never assigned again.
        let only_known = other
            .known()
            .next()
            .filter(|_| other.known().nth(1).is_none());
        match other
            .single()
            .or(only_known.filter(|atom| !atom.is_constant()))
        {
            Some(Atom::None | Atom::Bool(_) | Atom::EnumMember(..))
                if is_identity && !same.is_never() =>
            {
                // If the value came from code that is not followed, that code may also replace it.
                (
                    if same.is_incomplete() {
                        self.values.open(other)
                    } else {
                        other
                    },
                    different,
                )
            }
            // In `x is not MISSING`, `MISSING` is taken to be the only value of its type.
            Some(sentinel @ (Atom::Instance(..) | Atom::Object(..) | Atom::Class(_)))
                if is_identity
                    && different.single().is_none()
                    && different.atoms().contains(&sentinel) =>
            {
                (
                    same,
                    self.values
                        .open(self.values.filter(different, |atom| atom != sentinel)),
                )
            }
            _ if !other.iter().all(Atom::is_constant)
                && (ty.atoms().len() > 1 || (is_identity && self.mode().is_confirming)) =>
            {
                let loosen = |side: Ty<'a>| {
                    if side.is_never() {
                        side
                    } else {
                        self.values.open(side)
                    }
                };
                (loosen(same), loosen(different))
            }
            _ => (same, different),
        }
    }

    pub fn holds_attribute(&mut self, atom: Atom<'a>, name: &'a str) -> Option<bool> {
        let class = self
            .class_of(atom)
            .filter(|_| !matches!(atom, Atom::Module(_) | Atom::Class(_) | Atom::Function(_)))?;
        let is_set = matches!(atom, Atom::Object(_, object) if self.objects[object].fields.get(name).is_some_and(|field| field.1));
        if is_set || self.find_member(self.classes[class].mro, name).is_some() {
            return Some(true);
        }
        let is_builtin = self.classes[class].is_stub && !matches!(atom, Atom::Instance(..));
        (is_builtin || !self.has_attribute(atom, name)).then_some(false)
    }

    /// The classes in the second argument of `isinstance`; `None` for each that is unknown.
    pub fn listed_classes(&self, classes: Ty<'a>) -> Vec<Option<ClassId>> {
        match classes.single() {
            _ if !self.budget.spend(1) => vec![None],
            Some(Atom::Class(class) | Atom::Form(&Form::Class(class, _))) => vec![Some(class)],
            Some(Atom::None | Atom::Form(Form::Exactly(_))) => vec![Some(self.known.none)],
            Some(Atom::Tuple(items)) => items
                .iter()
                .flat_map(|&item| self.listed_classes(item))
                .collect(),
            Some(Atom::Form(Form::Union(members))) => members
                .iter()
                .flat_map(|&member| self.listed_classes(self.form_value(member)))
                .collect(),
            _ => vec![None],
        }
    }

    pub fn is_instance(&mut self, atom: Atom<'a>, wanted: ClassId) -> Option<bool> {
        let class = self.class_of(atom)?;
        if self.is_subclass(class, wanted) {
            return Some(true);
        }
        if self.classes[wanted].kind == ClassKind::Protocol {
            let names = self.protocol_members(wanted);
            let answers: Vec<_> = names
                .into_iter()
                .map(|name| self.holds_attribute(atom, name))
                .collect();
            return if answers.contains(&Some(false)) {
                Some(false)
            } else {
                (!answers.contains(&None)).then_some(true)
            };
        }
        // An abstract class may have virtual subclasses, added with `register`.
        let is_virtual = self.classes[wanted].metaclass.is_some()
            && !self.is_subclass(wanted, self.known.sequence)
            && !self.is_subclass(wanted, self.known.mapping)
            && self.classes[wanted].kind != ClassKind::Enum
            && self.classes[class].is_stub
            && self.classes[wanted].is_stub;
        let is_inexact =
            matches!(atom, Atom::Instance(..) | Atom::Int(None)) && self.is_subclass(wanted, class);
        let is_promoted = matches!(atom, Atom::Instance(..))
            && class == self.known.float
            && wanted == self.known.int
            && self.mode().is_summary;
        (!is_virtual
            && !is_inexact
            && !is_promoted
            && !self.is_dynamic(class)
            && class != self.known.function)
            .then_some(false)
    }

    pub fn split_by_class(&mut self, ty: Ty<'a>, classes: Ty<'a>) -> Split<'a> {
        let (mut yes, mut rest) = (Ty::NEVER, ty);
        for wanted in self.listed_classes(classes) {
            let Some(wanted) = wanted.filter(|_| self.budget.spend(1)) else {
                return (self.values.join(yes, Ty::UNKNOWN), self.values.open(rest));
            };
            let mut is_uncertain = false;
            let (possible, others) = self.split(rest, |machine, atom| {
                let answer = machine.is_instance(atom, wanted);
                is_uncertain |= answer.is_none();
                answer
            });
            let certain = self
                .values
                .filter(possible, |atom| !others.atoms().contains(&atom));
            yes = self.values.join(yes, certain);
            if is_uncertain {
                let narrowed = self.instance(wanted, &[]);
                yes = self.values.join(
                    yes,
                    if possible.is_incomplete() && !self.mode().is_confirming {
                        self.values.open(narrowed)
                    } else {
                        narrowed
                    },
                );
            }
            rest = others;
        }
        (yes, rest)
    }
}
