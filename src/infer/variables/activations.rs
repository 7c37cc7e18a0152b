//! Activations: each run of one of the scopes in `syntax`, with the values of its variables.

use ruff_python_ast::Expr;
use ruff_text_size::TextRange;
use rustc_hash::{FxHashMap, FxHashSet};

use super::slots::Slots;
use crate::infer::control::Epoch;
use crate::infer::machine::{Machine, read_by_id};
use crate::infer::values::{ClassId, FileId, Slot, Ty};
use crate::syntax::{Binding, BindingKind, ScopeId, ScopeKind};

pub type ActivationId = usize;

/// Where each variable of a scope is kept; all its activations share this.
struct Layout<'a> {
    names: FxHashMap<&'a str, usize>,
    /// How many variables the scope itself binds. Slots after those hold names that `import *` or
    /// `exec` brought.
    declared: usize,
    globals: FxHashSet<&'a str>,
    /// The annotation of each variable that has exactly one.
    annotations: FxHashMap<&'a str, &'a Expr>,
}

/// One run of a scope.
pub struct Activation<'a> {
    pub file: FileId,
    layout: usize,
    pub kind: ScopeKind<'a>,
    pub parent: Option<ActivationId>,
    pub slots: Slots<'a>,
    pub epoch: Epoch,
    /// The dotted name of the function or class, without its module.
    pub qualified: &'a str,
    pub class: Option<ClassId>,
    /// The first argument, for `super()`.
    pub receiver: Ty<'a>,
    pub is_captured: bool,
}

/// The activations that are running or that a closure can still see, by `ActivationId`.
#[derive(Default)]
pub struct Activations<'a> {
    pub(super) all: Vec<Activation<'a>>,
    layouts: Vec<Layout<'a>>,
    layout_of: FxHashMap<(FileId, ScopeId), usize>,
}

read_by_id!(Activations, Activation);

impl<'a> Activations<'a> {
    pub fn set_epoch(&mut self, activation: ActivationId, epoch: Epoch) {
        self.all[activation].epoch = epoch;
    }

    /// Marks an activation as the body of a class.
    pub fn set_class(&mut self, activation: ActivationId, qualified: &'a str, class: ClassId) {
        let entry = &mut self.all[activation];
        (entry.qualified, entry.class) = (qualified, Some(class));
    }

    /// Marks an activation as the body of a function whose first argument is `receiver`.
    pub fn set_function(&mut self, activation: ActivationId, qualified: &'a str, receiver: Ty<'a>) {
        let entry = &mut self.all[activation];
        (entry.qualified, entry.receiver) = (qualified, receiver);
    }

    /// Puts back all variables as a saved path had them.
    pub fn restore(&mut self, activation: ActivationId, slots: Slots<'a>) {
        self.all[activation].slots = slots;
    }

    /// The variable's annotation, if it has exactly one.
    pub fn annotation(&self, activation: ActivationId, name: &str) -> Option<&'a Expr> {
        self.layouts[self.all[activation].layout]
            .annotations
            .get(name)
            .copied()
    }
}

impl<'a> Machine<'a> {
    /// `node` opens the scope; without one it is the module's.
    pub fn activate(
        &mut self,
        file: FileId,
        node: Option<TextRange>,
        parent: Option<ActivationId>,
    ) -> ActivationId {
        let scopes = &self.files[file].scopes;
        let id = (node.and_then(|node| scopes.opened_by(node))).unwrap_or(ScopeId::MODULE);
        let scope = &scopes[id];
        let layout = *self
            .activations
            .layout_of
            .entry((file, id))
            .or_insert_with(|| {
                self.activations.layouts.push(Layout {
                    names: scope.symbols.keys().copied().zip(0..).collect(),
                    declared: scope.symbols.len(),
                    globals: scope.globals.iter().copied().collect(),
                    annotations: scope
                        .symbols
                        .iter()
                        .filter_map(|(&name, bindings)| Some((name, only_annotation(bindings)?)))
                        .collect(),
                });
                self.activations.layouts.len() - 1
            });
        self.activations.all.push(Activation {
            file,
            layout,
            kind: scope.kind,
            parent,
            slots: Slots::default(),
            epoch: self.mode().epoch,
            qualified: parent.map_or("", |parent| self.activations[parent].qualified),
            class: None,
            receiver: Ty::NEVER,
            is_captured: false,
        });
        self.activations.all.len() - 1
    }

    /// Frees an activation that no closure can see.
    pub fn release(&mut self, activation: ActivationId) {
        if self.activations[activation].is_captured {
            return;
        }
        self.activations.all[activation].slots = Slots::default();
        if activation + 1 == self.activations.all.len() {
            self.activations.all.pop();
        }
    }

    pub fn capture(&mut self, activation: ActivationId) {
        let mut next = Some(activation);
        while let Some(id) = next {
            self.activations.all[id].is_captured = true;
            next = self.activations[id].parent;
        }
    }

    pub fn enclosing(&self, from: ActivationId) -> impl Iterator<Item = &Activation<'a>> {
        let ids = std::iter::successors(Some(from), |&id| self.activations[id].parent);
        ids.map(|id| &self.activations[id])
    }

    pub fn slot_in(&self, activation: ActivationId, name: &str) -> Option<Slot<'a>> {
        let activation = &self.activations[activation];
        let &place = self.activations.layouts[activation.layout]
            .names
            .get(name)?;
        Some(activation.slots.get(place))
    }

    /// The variables of an activation that have a value, in the order of their slots.
    pub fn bound_in(&self, activation: ActivationId) -> Vec<(&'a str, Slot<'a>)> {
        let activation = &self.activations[activation];
        let mut places: Vec<_> = self.activations.layouts[activation.layout]
            .names
            .iter()
            .collect();
        places.sort_unstable_by_key(|&(_, place)| place);
        let slots = places
            .into_iter()
            .map(|(&name, &place)| (name, activation.slots.get(place)));
        slots.filter(|(_, slot)| !slot.ty.is_never()).collect()
    }

    pub fn set_slot(&mut self, activation: ActivationId, name: &'a str, slot: Slot<'a>) {
        let activation = &mut self.activations.all[activation];
        let names = &mut self.activations.layouts[activation.layout].names;
        let next = names.len();
        let place = *names.entry(name).or_insert(next);
        activation.slots.set(place, slot);
    }

    /// The activation in which `name` lives, as seen from `from`.
    pub fn activation_of(
        &self,
        from: ActivationId,
        name: &str,
        to_write: bool,
    ) -> Option<ActivationId> {
        let (mut next, mut sees_class, mut is_global) = (Some(from), true, false);
        while let Some(id) = next {
            let activation = &self.activations[id];
            let layout = &self.activations.layouts[activation.layout];
            let is_class = matches!(activation.kind, ScopeKind::Class(_));
            next = activation.parent;
            is_global |= !layout.globals.is_empty() && layout.globals.contains(name);
            if (sees_class || !is_class)
                && (!is_global || next.is_none())
                && let Some(&place) = layout.names.get(name)
            {
                let is_bound = !activation.slots.get(place).ty.is_never();
                if is_bound || (place < layout.declared && (to_write || !is_class)) {
                    return Some(id);
                }
            }
            sees_class &= matches!(activation.kind, ScopeKind::TypeParameters);
        }
        None
    }
}

fn only_annotation<'a>(bindings: &[Binding<'a>]) -> Option<&'a Expr> {
    let mut annotations = bindings.iter().filter_map(|binding| match binding.kind {
        BindingKind::Annotated(statement) => Some(&*statement.annotation),
        _ => None,
    });
    annotations.next().filter(|_| annotations.next().is_none())
}
