//! Reading and writing variables by name.

use ruff_python_ast::ExprName;
use ruff_text_size::Ranged;

use super::activations::ActivationId;
use crate::infer::log::{ProblemKind, Role};
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, Slot, Ty};

/// Builtins of Python 2, which portable code uses behind a version test.
const PYTHON_2: [&str; 8] = [
    "unicode",
    "basestring",
    "long",
    "unichr",
    "xrange",
    "raw_input",
    "reload",
    "execfile",
];

impl<'a> Machine<'a> {
    pub fn bind(&mut self, name: &'a str, node: impl Ranged, role: Role, ty: Ty<'a>) {
        self.note(node.range(), role, Slot::of(ty));
        self.store_from(name, node, ty);
    }

    /// Stores a value whose one definition is `origin`.
    pub fn store_from(&mut self, name: &'a str, origin: impl Ranged, ty: Ty<'a>) {
        let origins = self.values.list(&[self.span(origin)]);
        self.store(name, Slot { ty, origins });
    }

    pub fn store(&mut self, name: &'a str, slot: Slot<'a>) {
        let current = self.frame.activation();
        let home = self.activation_of(current, name, true).unwrap_or(current);
        self.frame.narrowed.forget(name);
        if home == current {
            self.set_slot(home, name, slot);
        } else {
            self.store_outside(home, name, slot);
            self.frame.narrowed.set(name, slot.ty);
        }
    }

    /// Writes a `global` or `nonlocal` variable. Only the current frame's paths are tracked, so the
    /// update is weak unless no undecided branch lies between the two frames.
    pub fn store_outside(&mut self, home: ActivationId, name: &'a str, slot: Slot<'a>) {
        if self.mode().is_unreachable {
            return;
        }
        if self.activations[home].epoch == self.mode().epoch {
            return self.set_slot(home, name, slot);
        }
        let old = self.slot_in(home, name).unwrap_or(Slot::UNBOUND);
        let grown = old.join_widening(slot, self.values);
        self.epochs.note_weak_update(grown.ty != old.ty);
        self.set_slot(home, name, grown);
    }

    pub fn read_name(&mut self, node: &'a ExprName) -> Ty<'a> {
        let name = node.id.as_str();
        let current = self.frame.activation();
        let home = self.activation_of(current, name, false);
        let mut slot = (home.and_then(|home| self.slot_in(home, name))).unwrap_or(Slot::UNBOUND);
        self.frame.at = node.range;
        if slot.ty.is_never() {
            slot.ty = self.unbound(name, home);
        } else if home != Some(current) {
            slot.ty = match (self.frame.narrowed.get(name), home) {
                (Some(narrowed), _) => narrowed,
                (_, Some(home)) if self.mode().is_summary => self.outer_value(home, name, slot.ty),
                _ => slot.ty,
            };
        }
        self.note(node, Role::Reference, slot);
        slot.ty
    }

    /// The type of an outer variable as a summary may assume it. The summary is reused for later
    /// calls, by when the variable may hold something else.
    pub fn outer_value(&self, home: ActivationId, name: &str, ty: Ty<'a>) -> Ty<'a> {
        if self.mode().is_confirming {
            return self.confirmed_variable(home, name, ty);
        }
        let is_rebound = self.files[self.activations[home].file]
            .rebound
            .contains(name);
        if is_rebound {
            return self.values.open(ty);
        }
        self.open_if_changeable(ty)
    }

    fn unbound(&mut self, name: &'a str, home: Option<ActivationId>) -> Ty<'a> {
        let is_global = home.is_none_or(|home| self.activations[home].parent.is_none());
        if is_global && let Some(builtin) = self.builtin_name(name) {
            let may_differ =
                self.mode().is_confirming && self.files[self.frame.file()].may_shadow_builtins;
            return if may_differ {
                self.values.open(builtin)
            } else {
                builtin
            };
        }
        // Importing `package.part` binds `part` in the package's `__init__.py`.
        if is_global && let Some(part) = self.files.imported_submodule(self.frame.file(), name) {
            return self.values.one(Atom::Module(part));
        }
        let file = &self.files[self.frame.file()];
        let message = match home {
            _ if is_global && file.has_unknown_names => return Ty::UNKNOWN,
            _ if PYTHON_2.contains(&name) && file.tests_version => {
                return Ty::UNKNOWN;
            }
            None if self.is_class_variable(name) => return Ty::UNKNOWN,
            None => format!("name `{name}` is not defined"),
            Some(home) if home == self.frame.activation() && !file.rebound.contains(name) => {
                format!("`{name}` is used before it has a value")
            }
            Some(_) => return Ty::OPEN,
        };
        // `gettext.install` adds `_` to the builtins.
        let is_guess = name == "_" || PYTHON_2.contains(&name);
        self.report(
            ProblemKind::UndefinedName
                .because(message)
                .guess_if(is_guess),
        );
        Ty::OPEN
    }

    fn is_class_variable(&self, name: &str) -> bool {
        self.slot_in(self.frame.activation(), name).is_some()
    }

    /// Opens the type of a variable that other code may have assigned since. Functions, classes and
    /// modules are seldom reassigned, so they stay as they are.
    pub fn open_if_changeable(&self, ty: Ty<'a>) -> Ty<'a> {
        let is_fixed = |atom| {
            matches!(
                atom,
                Atom::Function(_)
                    | Atom::Class(_)
                    | Atom::Module(_)
                    | Atom::Stub(_)
                    | Atom::Form(_)
                    | Atom::EnumMember(..)
            )
        };
        if !ty.is_never() && ty.iter().all(is_fixed) {
            return ty;
        }
        self.values.open(ty)
    }
}
