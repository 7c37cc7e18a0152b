//! The types seen at each name, assignment and expression.

use std::collections::VecDeque;

use ruff_text_size::{Ranged, TextSize};
use serde::Serialize;

use super::limits::Limit;
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, FileId, Slot, Ty};

/// The most facts that one assignment gives about a container and its elements.
const MAX_ELEMENT_FACTS: usize = 500;
/// A fact takes as much memory as this many steps do.
const STEPS_PER_FACT: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Reference,
    Variable,
    Attribute,
    Parameter,
    Function,
    Class,
    Import,
}

/// One occurrence of a name in the source, with its types joined over every time that it was
/// reached.
pub struct Entry<'a> {
    pub role: Role,
    pub slot: Slot<'a>,
    pub is_unreachable: bool,
}

/// An assigned variable: its file, its position, the function around it, and its name.
pub type Variable<'a> = (FileId, TextSize, &'a str, String);

impl<'a> Machine<'a> {
    pub fn note(&mut self, node: impl Ranged, role: Role, slot: Slot<'a>) {
        if !self.is_reporting() {
            return;
        }
        let (span, is_unreachable, values) =
            (self.span(node), self.mode().is_unreachable, self.values);
        let fresh = || Entry {
            role,
            slot,
            is_unreachable,
        };
        let entry = self.log.entries.entry(span).or_insert_with(fresh);
        if entry.is_unreachable == is_unreachable {
            entry.slot = entry.slot.join(slot, values);
            // The target of `+=` is read first.
            if role != Role::Reference {
                entry.role = role;
            }
        } else if entry.is_unreachable {
            *entry = fresh();
        }
    }

    /// Notes an assignment to `name`, and to the elements that it holds under constant keys.
    pub fn note_variable(&mut self, start: TextSize, name: &str, ty: Ty<'a>) {
        if self.purpose != Purpose::Facts || !self.is_reporting() || self.mode().is_unreachable {
            return;
        }
        let activation = &self.activations[self.frame.activation()];
        let (function, name) = match activation.class {
            Some(_) => ("", format!("{}.{name}", activation.qualified)),
            None => (activation.qualified, name.to_owned()),
        };
        let mut pending = VecDeque::from([(name, ty, 0)]);
        for _ in 0..MAX_ELEMENT_FACTS {
            let Some((name, ty, depth)) = pending.pop_front() else {
                break;
            };
            for (key, element) in self.constant_elements(ty).into_iter().filter(|_| depth < 3) {
                self.budget.spend(STEPS_PER_FACT);
                pending.push_back((format!("{name}[{key}]"), element, depth + 1));
            }
            let variable = (self.frame.file(), start, function, name);
            let held = self.log.variables.entry(variable).or_insert(Ty::NEVER);
            *held = self.values.join(*held, self.values.widen(ty));
        }
    }

    fn constant_elements(&self, ty: Ty<'a>) -> Vec<(String, Ty<'a>)> {
        let numbered = |(index, item): (usize, Ty<'a>)| (index.to_string(), item);
        let mut elements = Vec::new();
        for atom in ty.iter() {
            match atom {
                Atom::Tuple(items) => {
                    elements.extend(items.iter().copied().enumerate().map(numbered));
                }
                Atom::Object(class, object) if class == self.known.list => {
                    let items = self.objects[object].entries.iter().map(|entry| entry.1);
                    elements.extend(items.enumerate().map(numbered));
                }
                Atom::Object(class, object) if class == self.known.dict => {
                    let entries = self.objects[object].entries.iter();
                    elements
                        .extend(entries.filter_map(|&(key, item)| Some((key_text(key)?, item))));
                }
                _ => {}
            }
        }
        elements
    }

    pub fn observe(&mut self, node: impl Ranged, ty: Ty<'a>) {
        if self.values.was_cut.take() {
            self.note_limit(Limit::TypeSize);
        }
        if self.purpose == Purpose::Flow && self.is_reporting() {
            let ty = if self.mode().is_unreachable {
                Ty::NEVER
            } else {
                ty
            };
            self.log.seen.insert((node.start(), ty));
        }
    }
}

/// A constant key as Python writes it.
pub fn key_text(key: Ty) -> Option<String> {
    match key.single()? {
        Atom::Int(number) => number.map(|number| number.to_string()),
        Atom::Str(text) => text.map(|text| format!("'{text}'")),
        Atom::Bool(truth) => Some(if truth { "True" } else { "False" }.to_owned()),
        _ => None,
    }
}
