//! Assigning to targets, and deleting them.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use crate::infer::annotations::{Assignable, Form, Namespace, Solution};
use crate::infer::classes::{ClassKind, Field};
use crate::infer::log::{Role, key_text};
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, Slot, Ty};

impl<'a> Machine<'a> {
    pub fn assign(&mut self, target: &'a Expr, value: Ty<'a>) {
        if !self.frame.is_live() {
            return;
        }
        match target {
            Expr::Name(name) => {
                self.bind(&name.id, name, Role::Variable, value);
                self.note_variable(name.start(), &name.id, value);
            }
            Expr::Attribute(field) => self.assign_attribute(field, value),
            Expr::Subscript(item) => {
                let (container, path) = self.element_path(&item.value);
                let key = self.key(&item.slice);
                self.frame.at = item.range;
                self.write_item(container, key, value);
                self.frame
                    .narrowed
                    .forget_elements_of(self.source(&*item.value));
                if let Some((path, key)) = path.zip(key_text(key.ty)) {
                    self.note_variable(item.start(), &format!("{path}[{key}]"), value);
                }
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                self.frame.at = target.range();
                let parts = self.unpack(
                    value,
                    elts.len(),
                    elts.iter().position(Expr::is_starred_expr),
                );
                for (element, part) in elts.iter().zip(parts) {
                    self.assign(element, part.or(Ty::OPEN));
                }
            }
            Expr::Starred(starred) => self.assign(&starred.value, value),
            _ => {}
        }
    }

    /// Assigns, and checks the value against an annotation that the variable has in another
    /// statement.
    pub fn reassign(&mut self, target: &'a Expr, mut value: Ty<'a>) {
        let current = self.frame.activation();

        if let (Expr::Name(name), true) = (target, self.frame.is_live())
            && let Some(annotation) = self.activations.annotation(current, &name.id)
        {
            let form = self.form(annotation, Namespace::Scope(current));
            self.frame.at = name.range;
            self.check_annotation(value, form, || format!("`{}`", name.id));
            if self.assignable(value, form, &mut Solution::default()) == Assignable::No {
                value = self.values.open(value);
            }
        }
        self.assign(target, value);
    }

    pub fn annotated_assignment(&mut self, node: &'a ast::StmtAnnAssign) {
        self.index_annotation(&node.annotation);
        let names = Namespace::Scope(self.frame.activation());
        let form = self.form(&node.annotation, names);
        let field = match &*node.target {
            Expr::Name(name) => self.activations[self.frame.activation()]
                .class
                .map(|class| (class, name.id.as_str(), name.range)),
            Expr::Attribute(field) if self.source(&*field.value) == "self" => {
                let owner = self
                    .enclosing(self.frame.activation())
                    .find_map(|scope| scope.class);
                owner.map(|class| (class, field.attr.as_str(), field.attr.range))
            }
            _ => None,
        };
        if let Some((class, name, range)) = field
            && self.budget.spend_on_items(self.classes[class].fields.len())
            && !self.classes[class]
                .fields
                .iter()
                .any(|field| field.name == name)
            && (node.target.is_name_expr() || self.classes[class].kind == ClassKind::Plain)
        {
            let origins = self.values.list(&[self.span(range)]);
            self.classes.declare_field(
                class,
                Field {
                    name,
                    annotation: Some(&node.annotation),
                    origins,
                },
            );
        }
        let Some(value) = &node.value else {
            if let Expr::Attribute(field) = &*node.target {
                self.evaluate(&field.value);
                let declared = self.instantiate(form, &Solution::default());
                self.note(&field.attr, Role::Attribute, Slot::of(declared));
            }
            if let Expr::Name(name) = &*node.target {
                let declared = self.instantiate(form, &Solution::default());
                self.note(name, Role::Variable, Slot::of(declared));
                // At module level, `x: int` without a value means that other code will set `x`.
                if self.activations[self.frame.activation()].parent.is_none()
                    && self
                        .slot_in(self.frame.activation(), &name.id)
                        .is_none_or(|slot| slot.ty.is_never())
                {
                    self.bind(&name.id, name, Role::Variable, declared);
                }
            }
            return;
        };
        if form == Form::Special("TypeAlias") {
            self.index_annotation(value);
            let alias = self.type_value(value, names);
            return self.assign(&node.target, alias);
        }
        let mut ty = self.evaluate(value);
        if !self.frame.is_live() {
            return;
        }
        self.frame.at = value.range();
        let is_descriptor = field.is_some() && node.target.is_name_expr() && value.is_call_expr();
        if !is_descriptor {
            self.check_annotation(ty, form, || "the variable".to_owned());
        }
        let is_constant = ty
            .iter()
            .all(|atom| atom.is_constant() || matches!(atom, Atom::Int(_) | Atom::Str(_)));
        let stands = is_descriptor
            || (is_constant && self.purpose == Purpose::Flow && matches!(form, Form::Union(_)));
        if !stands && !matches!(form, Form::Special(_)) {
            ty = self
                .combine_with_declared(ty, form, &Solution::default())
                .or(Ty::OPEN);
        }
        self.assign(&node.target, ty);
    }

    fn assign_attribute(&mut self, target: &'a ast::ExprAttribute, value: Ty<'a>) {
        let (name, place) = (target.attr.as_str(), self.source(target));
        let receiver = self.evaluate(&target.value);
        self.frame.at = target.attr.range;
        let origins = self.values.list(&[self.span(&target.attr)]);
        let is_plain = self.write_attribute(receiver, name, Slot { ty: value, origins });
        if let Some(Atom::Object(class, _) | Atom::Instance(class, _)) =
            receiver.single().filter(|_| is_plain)
            && !self.is_dynamic(class)
            && let Some((_, form, _)) = self.field_annotation(class, name)
        {
            self.check_annotation(value, form, || format!("attribute `{name}`"));
        }
        if receiver.is_incomplete() {
            self.escape(value);
        }
        self.frame.narrowed.forget(place);
        self.frame.narrowed.forget_attribute(name);
        if is_plain && self.mode().is_summary && !value.has_unknown() {
            self.frame.narrowed.set(place, value);
        }
        self.note(&target.attr, Role::Attribute, Slot::of(value));
        self.note_variable(target.start(), place, value);
    }

    /// Evaluates `d[key]`. If every key is a constant, also gives the name that a fact uses for it:
    /// `d['a']`.
    fn element_path(&mut self, node: &'a Expr) -> (Ty<'a>, Option<String>) {
        match node {
            _ if self.purpose != Purpose::Facts => (self.evaluate(node), None),
            Expr::Subscript(item) => {
                let (container, path) = self.element_path(&item.value);
                let key = self.key(&item.slice);
                self.frame.at = item.range;
                let element =
                    self.for_each_member(container, |machine, atom| machine.item(atom, key));
                (
                    element,
                    path.zip(key_text(key.ty))
                        .map(|(path, key)| format!("{path}[{key}]")),
                )
            }
            _ => {
                let is_place = node.is_name_expr() || node.is_attribute_expr();
                (
                    self.evaluate(node),
                    is_place.then(|| self.source(node).to_owned()),
                )
            }
        }
    }

    pub fn delete(&mut self, target: &'a Expr) {
        match target {
            Expr::Name(name) => {
                self.expecting_failure(true, |machine| machine.read_name(name));
                self.store(&name.id, Slot::UNBOUND);
                self.frame.narrowed.forget(&name.id);
            }
            Expr::Attribute(field) => {
                self.evaluate(&field.value);
                self.frame.narrowed.forget(self.source(field));
            }
            Expr::Subscript(item) => {
                let (container, key) = (self.evaluate(&item.value), self.key(&item.slice));
                self.frame.narrowed.forget(self.source(item));
                for atom in container.iter() {
                    if self.take_out(atom, key.ty).is_none() {
                        self.call_special(atom, "__delitem__", &[key.ty]);
                    }
                }
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                for element in elts {
                    self.delete(element);
                }
            }
            _ => {}
        }
    }
}
