//! Reading and writing variables by name.

use ruff_python_ast::ExprName;
use ruff_text_size::Ranged;

use super::activation::ActivationId;
use super::log::{ProblemKind, Role};
use super::machine::Machine;
use super::slot::Slot;
use super::value::Ty;
use crate::syntax::Module;

/// Builtins that code for both Pythons uses behind a test of the version.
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
        let current = self.frame.activation;
        let home = self.home(current, name, true).unwrap_or(current);
        self.forget(name);
        if home == current {
            self.set_slot(home, name, slot);
        } else {
            self.store_outside(home, name, slot);
            self.frame.narrowed.push((name, slot.ty));
        }
    }

    /// Writes a variable of another frame, whose paths are not the ones being followed.
    pub fn store_outside(&mut self, home: ActivationId, name: &'a str, slot: Slot<'a>) {
        if self.mode.is_ghost {
            return;
        }
        if self.activations[home].epoch == self.mode.epoch {
            return self.set_slot(home, name, slot);
        }
        let old = self.slot_in(home, name).unwrap_or(Slot::UNBOUND);
        let grown = old.grow(slot, self.values);
        self.changes += u64::from(grown.ty != old.ty);
        self.set_slot(home, name, grown);
    }

    /// Drops what is known about `place` and everything reached through it.
    pub fn forget(&mut self, place: &str) {
        self.frame.narrowed.retain(|(text, _)| {
            let rest = text.strip_prefix(place);
            !rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
                && !text
                    .strip_suffix(']')
                    .is_some_and(|text| text.ends_with(place))
        });
    }

    pub fn narrowed(&self, place: &str) -> Option<Ty<'a>> {
        let mut known = self.frame.narrowed.iter();
        known.find(|(text, _)| *text == place).map(|&(_, ty)| ty)
    }

    pub fn read_name(&mut self, node: &'a ExprName) -> Ty<'a> {
        let name = node.id.as_str();
        let current = self.frame.activation;
        let home = self.home(current, name, false);
        let mut slot = (home.and_then(|home| self.slot_in(home, name))).unwrap_or(Slot::UNBOUND);
        self.frame.at = node.range;
        if slot.ty.is_never() {
            slot.ty = self.unbound(name, home);
        } else if home != Some(current) {
            slot.ty = match (self.narrowed(name), home) {
                (Some(narrowed), _) => narrowed,
                (_, Some(home)) if self.mode.is_summary => self.outer_value(home, name, slot.ty),
                _ => slot.ty,
            };
        }
        self.note(node, Role::Reference, slot);
        slot.ty
    }

    /// A summary outlives the moment at which it is made, so it cannot rely on outer variables.
    pub fn outer_value(&self, home: ActivationId, name: &str, ty: Ty<'a>) -> Ty<'a> {
        let is_rebound = self.files[self.activations[home].file]
            .rebound
            .contains(name);
        if is_rebound {
            return self.values.open(ty);
        }
        self.unsettled(ty)
    }

    fn unbound(&mut self, name: &'a str, home: Option<ActivationId>) -> Ty<'a> {
        let is_global = home.is_none_or(|home| self.activations[home].parent.is_none());
        if is_global && let Some(builtin) = self.builtin_name(name) {
            return builtin;
        }
        let file = &self.files[self.frame.file];
        let message = match home {
            _ if is_global && file.has_unknown_names => return Ty::UNKNOWN,
            _ if PYTHON_2.contains(&name) && file.module.is_some_and(tests_version) => {
                return Ty::UNKNOWN;
            }
            None if self.is_class_variable(name) => return Ty::UNKNOWN,
            None => format!("name `{name}` is not defined"),
            Some(home) if home == self.frame.activation && !file.rebound.contains(name) => {
                format!("`{name}` is used before it has a value")
            }
            Some(_) => return Ty::OPEN,
        };
        self.report(ProblemKind::UndefinedName.because(message));
        Ty::OPEN
    }

    fn is_class_variable(&self, name: &str) -> bool {
        self.slot_in(self.frame.activation, name).is_some()
    }
}

fn tests_version(module: &Module) -> bool {
    ["PY2", "PY3", "version_info"]
        .iter()
        .any(|sign| module.text().contains(sign))
}
