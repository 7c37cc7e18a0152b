//! The `class` statement.

use ruff_python_ast::{self as ast, AnyNodeRef};
use ruff_text_size::Ranged;

use super::hierarchy::{Class, ClassKind};
use crate::infer::annotations::Namespace;
use crate::infer::functions::{Arguments, Decorator};
use crate::infer::log::Role;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Slot, Ty};
use crate::syntax::{last_name, walk};

impl<'a> Machine<'a> {
    pub fn define_class(&mut self, node: &'a ast::StmtClassDef) {
        let decorators = self.decorators(&node.decorator_list);
        let file = self.frame.file();
        let parent = self.type_parameter_scope(node.type_params.as_deref());
        let header = self.in_scope(parent, |machine| {
            node.arguments
                .as_ref()
                .map(|header| machine.arguments(header))
                .unwrap_or_default()
        });
        if !self.frame.is_live() {
            return;
        }
        let activation = self.activate(file, Some(node.range), Some(parent));
        self.capture(activation);
        let name = self.qualify(parent, &node.name);
        let class = self.add_class(Class {
            node: Some(node),
            is_dynamic: header.has_stars(),
            ..Class::new(name, Namespace::Scope(activation), file)
        });
        self.inherit(class, &header.positional, header.keyword("metaclass"));
        let is_transform = |decorator: &Decorator| matches!(decorator, Decorator::Transform);
        self.classes.all[class].is_dynamic |= decorators.iter().any(is_transform);
        if decorators
            .iter()
            .any(|decorator| matches!(decorator, Decorator::Dataclass))
        {
            self.classes.all[class].kind = ClassKind::Dataclass;
        }
        self.scan_class(class, node);
        self.activations.set_class(activation, name, class);
        self.in_frame(activation, self.mode(), |machine| machine.block(&node.body));
        for (name, slot) in self.bound_in(activation) {
            if !self
                .budget
                .spend_on_items(self.classes[class].constants.len())
            {
                break;
            }
            self.add_member(class, name, slot);
        }

        self.classes.all[class].is_dynamic |= self.budget.is_spent();
        self.classes.all[class].has_unknown_part |= self.budget.is_spent();
        let value = self.values.one(Atom::Class(class));
        self.note(&node.name, Role::Class, Slot::of(value));
        if let Some(hook) = self.source_member(&self.classes[class].mro[1..], "__init_subclass__") {
            self.call_indirectly(hook, &Arguments::unknown().after(value));
        }
        // A stub says only that its decorator returns the class. `attr.s` also adds an `__init__`.
        let is_opaque = |decorator: &Decorator| matches!(decorator, Decorator::Other(callee) if callee.iter().any(|it| matches!(it, Atom::Stub(_) | Atom::Callable(_))));
        let has_opaque_decorator = decorators.iter().any(is_opaque);
        let mut decorated = self.decorate(&node.decorator_list, decorators, value);
        // An unknown class decorator nearly always returns the same class, perhaps with more
        // attributes.
        if decorated.is_incomplete() || (has_opaque_decorator && decorated == value) {
            self.classes.note_unknown_part(class);
            decorated = value;
        }
        self.store_from(&node.name, &node.name, decorated);
    }

    fn add_member(&mut self, class: ClassId, name: &'a str, mut slot: Slot<'a>) {
        let is_method = |atom| {
            matches!(
                atom,
                Atom::Function(_)
                    | Atom::Property(..)
                    | Atom::StaticMethod(_)
                    | Atom::ClassMethod(_)
                    | Atom::Class(_)
            )
        };
        if self.classes[class].kind == ClassKind::Enum
            && !name.starts_with('_')
            && !slot.ty.iter().any(is_method)
        {
            let constants = &mut self.classes.all[class].constants;
            let alias = constants
                .iter()
                .find(|pair| pair.1 == slot.ty && pair.1.constant().is_some())
                .map(|pair| pair.0);
            let is_automatic = matches!(slot.ty.single(), Some(Atom::Instance(made, _)) if self.classes[made].name == "auto");
            if alias.is_none() {
                self.classes.all[class]
                    .constants
                    .push((name, if is_automatic { Ty::UNKNOWN } else { slot.ty }));
            }
            slot.ty = self
                .values
                .one(Atom::EnumMember(class, alias.unwrap_or(name)));
        }
        if name == "__slots__" {
            for field in self
                .exact_items(slot.ty)
                .unwrap_or_else(|| vec![slot.ty])
                .into_iter()
                .filter_map(Ty::text)
            {
                self.classes.all[class]
                    .assigned
                    .entry(field)
                    .or_insert(slot.with(Ty::OPEN));
            }
        }
        self.classes.all[class].members.insert(name, slot);
    }

    /// Finds the attributes that the class's methods assign, whether or not they get to run.
    fn scan_class(&mut self, class: ClassId, node: &'a ast::StmtClassDef) {
        self.budget.spend_on_items(node.range.len().into());
        walk(node, |inner| {
            match inner {
                AnyNodeRef::ExprAttribute(target)
                    if target.ctx.is_store() && last_name(&target.value) == Some("self") =>
                {
                    let origins = self.values.list(&[self.span(target.attr.range())]);
                    self.classes.all[class]
                        .assigned
                        .entry(&target.attr)
                        .or_insert(Slot {
                            ty: Ty::OPEN,
                            origins,
                        });
                }
                AnyNodeRef::ExprAttribute(member) => {
                    self.classes.all[class].is_dynamic |=
                        matches!(member.attr.as_str(), "__dict__" | "__setattr__");
                }
                AnyNodeRef::ExprName(name) => {
                    self.classes.all[class].is_dynamic |=
                        matches!(name.id.as_str(), "setattr" | "vars" | "locals" | "exec");
                }
                _ => {}
            }
            true
        });
    }
}
