//! The review: two more passes, which tell the certain problems from the possible ones.
//!
//! The first analysis sees a function only with the arguments that the project happens to pass, and
//! a field only with the values assigned so far. A failure there may be a failure of that guess.
//!
//! 1. Every function runs as if called from outside, with any arguments that it admits. That
//!    reaches the branches which the project's own calls skip, and completes the types of fields.
//! 2. Every function with a problem runs that way once more, in a *confirming* frame. There a field
//!    or a global has a closed type only if all its assignments are known. An operation that fails
//!    on a closed type in such a frame fails for every caller.
//!
//! Both passes add `?` to types all over the program, so the index takes its types before them.

use rustc_hash::FxHashSet;

use super::machine::Machine;
use crate::infer::control::Frame;
use crate::infer::values::{Atom, ClassId, ClosureId, Ty};
use crate::infer::variables::ActivationId;
use crate::syntax::{BindingKind, ScopeId, ScopeKind};

impl<'a> Machine<'a> {
    pub fn review(&mut self) {
        self.budget.renew_allowances();
        self.for_each_function(|machine, closure| {
            machine.call_with_unknown_arguments(closure);
        });
        self.for_each_function(|machine, closure| {
            if machine
                .log
                .has_problem_within(machine.closures[closure].span)
            {
                machine.run_to_confirm(closure);
            }
        });
    }

    /// Visits one closure of each reachable function of the project.
    fn for_each_function(&mut self, visit: impl Fn(&mut Self, ClosureId)) {
        let (mut visited, mut closure) = (FxHashSet::default(), 0);
        while closure < self.closures.count() && !self.budget.is_spent() {
            let span = self.closures[closure].span;
            if self.files[span.file].is_reported
                && !self.log.is_cut_short(span.file)
                && !self.closures.definition(closure).is_unreachable
                && visited.insert(span)
            {
                self.contain_panic(span.file, |machine| visit(machine, closure));
                self.frame = Frame::outermost();
            }
            closure += 1;
        }
    }

    /// Whether the running code fails for every caller if it fails now.
    pub fn stands_for_every_caller(&self) -> bool {
        let mut scopes = self.enclosing(self.frame.activation());
        self.mode().is_confirming
            || !scopes.any(|scope| matches!(scope.kind, ScopeKind::Function(_) | ScopeKind::Lambda))
    }

    /// The type of a variable of an outer scope in a confirming frame.
    pub fn confirmed_variable(&self, home: ActivationId, name: &str, ty: Ty<'a>) -> Ty<'a> {
        let (activation, file) = (&self.activations[home], self.activations[home].file);
        let file = &self.files[file];
        let scope = match activation.kind {
            ScopeKind::Module => Some(ScopeId::MODULE),
            ScopeKind::Function(node) => file.scopes.opened_by(node.range),
            _ => None,
        };
        let bindings = scope.and_then(|scope| file.scopes[scope].symbols.get(name));
        let is_fixed = bindings.into_iter().flatten().all(|it| match it.kind {
            BindingKind::Import(_)
            | BindingKind::ImportFrom(..)
            | BindingKind::Class(_)
            | BindingKind::Function(_) => true,
            // A variable of an outer function holds what one particular call gave it.
            _ => activation.parent.is_none() && !self.files.is_external_attribute(name),
        });
        if scope.is_some() && is_fixed && !file.rebound.contains(name) && ty != Ty::NONE {
            ty
        } else {
            self.values.open(ty)
        }
    }

    /// Whether this is a confirming frame, and `ty` is all that the attribute can hold: only
    /// `class` and its bases assign it. A `None` alone is waiting for someone else to.
    pub fn is_confirmed_field(&self, class: ClassId, name: &str, ty: Ty<'a>) -> bool {
        let entry = &self.classes[class];
        let assigns = |&other: &ClassId| {
            let other = &self.classes[other];
            other.assigned.contains_key(name) || other.members.contains_key(name)
        };
        self.mode().is_confirming
            && !ty.iter().all(|atom| atom == Atom::None)
            && !self.files.is_external_attribute(name)
            && !self.is_dynamic(class)
            && self.budget.spend_on_items(entry.subclasses.len())
            && !entry.subclasses.iter().any(assigns)
    }
}
