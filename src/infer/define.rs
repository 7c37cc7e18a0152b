//! `def` and `class` statements, and their decorators.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr};
use ruff_text_size::Ranged;

use super::arguments::Arguments;
use super::class::{Class, Kind};
use super::form::Names;
use super::function::Code;
use super::log::Role;
use super::machine::Machine;
use super::slot::Slot;
use super::value::{Atom, ClassId, Ty};
use crate::syntax::{last_name, walk};

/// Library decorators after which a definition is called as before. Their stubs lose its body.
const TRANSPARENT: [&str; 12] = [
    "wraps",
    "lru_cache",
    "cache",
    "total_ordering",
    "final",
    "override",
    "abstractmethod",
    "unique",
    "runtime_checkable",
    "deprecated",
    "no_type_check",
    "overload",
];

/// A decorator, evaluated.
enum Decorator<'a> {
    Transparent,
    Dataclass,
    /// It adds members, as `dataclass_transform` declares.
    Transform,
    /// `@name.setter` or the like, of this property.
    Accessor(Ty<'a>, Ty<'a>, &'a str),
    Other(Ty<'a>),
}

impl<'a> Machine<'a> {
    fn decorators(&mut self, nodes: &'a [ast::Decorator]) -> Vec<Decorator<'a>> {
        let names = Names::Scope(self.frame.activation);
        let read = |node: &'a ast::Decorator| {
            let expression = &node.expression;
            let value = self.evaluate(expression);
            let head = expression
                .as_call_expr()
                .map_or(expression, |call| &call.func);
            if let Expr::Attribute(accessor) = head
                && let own = self.slot_in(self.frame.activation, self.source(&*accessor.value))
                && let Some(Atom::Property(getter, setter)) = own
                    .map_or_else(|| self.resolve(&accessor.value, names), |slot| slot.ty)
                    .single()
            {
                return Decorator::Accessor(getter, setter, accessor.attr.as_str());
            }
            let name = match self.resolve(head, names).single() {
                Some(Atom::Stub(function)) => self.stubs[function].name,
                Some(Atom::Function(closure))
                    if self.closures[closure]
                        .code
                        .is_decorated(&["dataclass_transform"]) =>
                {
                    return Decorator::Transform;
                }
                Some(Atom::Class(class)) if self.classes[class].is_stub => self.classes[class].name,
                _ => "",
            };
            match name {
                "dataclass" => Decorator::Dataclass,
                "dataclass_transform" => Decorator::Transform,
                _ if TRANSPARENT.contains(&name) => Decorator::Transparent,
                _ => Decorator::Other(value),
            }
        };
        nodes.iter().map(read).collect()
    }

    fn decorate(
        &mut self,
        nodes: &'a [ast::Decorator],
        decorators: Vec<Decorator<'a>>,
        mut value: Ty<'a>,
    ) -> Ty<'a> {
        for (node, decorator) in nodes.iter().zip(decorators).rev() {
            self.frame.at = node.range;
            value = match decorator {
                Decorator::Transparent | Decorator::Dataclass | Decorator::Transform => value,
                Decorator::Accessor(getter, setter, name) => self.values.one(match name {
                    "setter" => Atom::Property(getter, value),
                    "getter" => Atom::Property(value, setter),
                    _ => Atom::Property(getter, setter),
                }),
                Decorator::Other(callee) => {
                    self.call(callee, &Arguments::of(&[value])).or(Ty::UNKNOWN)
                }
            };
        }
        value
    }

    pub fn define_function(&mut self, node: &'a ast::StmtFunctionDef) {
        let decorators = self.decorators(&node.decorator_list);
        let annotations = node
            .parameters
            .iter()
            .filter_map(ast::AnyParameterRef::annotation);
        annotations
            .chain(node.returns.as_deref())
            .for_each(|annotation| self.index_annotation(annotation));
        let parent = self.type_parameter_scope(node.type_params.as_deref());
        let function = self.closure(Code::Def(node), parent);
        self.note(&node.name, Role::Function, Slot::of(function));
        // Callers go by the overloads, which the implementation need not match in any one call.
        let earlier = self
            .slot_in(self.frame.activation, &node.name)
            .and_then(|slot| slot.ty.single());
        let is_overloaded = matches!(earlier, Some(Atom::Function(earlier)) if self.closures[earlier].code.is_decorated(&["overload"]));
        let decorated = self.decorate(&node.decorator_list, decorators, function);
        if let Some(Atom::Function(closure)) = function.single() {
            let definition = self.definition_of(closure);
            definition.is_overloaded |= is_overloaded;
            definition.is_replaced |=
                decorated != function && matches!(decorated.single(), Some(Atom::Function(_)));
        }
        self.store_from(&node.name, &node.name, decorated);
    }

    pub fn define_class(&mut self, node: &'a ast::StmtClassDef) {
        let decorators = self.decorators(&node.decorator_list);
        let (file, outer) = (self.frame.file, self.frame.activation);
        let parent = self.type_parameter_scope(node.type_params.as_deref());
        self.frame.activation = parent;
        let header = node
            .arguments
            .as_ref()
            .map(|header| self.arguments(header))
            .unwrap_or_default();
        self.frame.activation = outer;
        if !self.frame.is_live {
            return;
        }
        let activation = self.activate(file, Some(node.range), Some(parent));
        self.capture(activation);
        let name = self.qualify(parent, &node.name);
        let class = self.add_class(Class {
            node: Some(node),
            is_open: header.has_stars(),
            ..Class::new(name, Names::Scope(activation), file)
        });
        self.inherit(class, &header.positional, header.keyword("metaclass"));
        let is_transform = |decorator: &Decorator| matches!(decorator, Decorator::Transform);
        self.classes[class].is_open |= decorators.iter().any(is_transform);
        if decorators
            .iter()
            .any(|decorator| matches!(decorator, Decorator::Dataclass))
        {
            self.classes[class].kind = Kind::Dataclass;
        }
        self.survey_class(class, node);
        self.activations[activation].qualified = name;
        self.activations[activation].class = Some(class);
        self.in_frame(activation, self.mode, |machine| machine.block(&node.body));
        for (name, slot) in self.bound_in(activation) {
            self.add_member(class, name, slot);
        }

        let value = self.values.one(Atom::Class(class));
        self.note(&node.name, Role::Class, Slot::of(value));
        if let Some(hook) = self.source_member(&self.classes[class].mro[1..], "__init_subclass__") {
            self.call_later(hook, &Arguments::unknown().after(value));
        }
        let mut decorated = self.decorate(&node.decorator_list, decorators, value);
        // A class decorator that cannot be followed nearly always gives the class back, altered.
        if decorated.is_vague() {
            self.classes[class].is_open = true;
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
        if self.classes[class].kind == Kind::Enum
            && !name.starts_with('_')
            && !slot.ty.iter().any(is_method)
        {
            let constants = &mut self.classes[class].constants;
            let alias = constants
                .iter()
                .find(|pair| pair.1 == slot.ty && pair.1.constant().is_some())
                .map(|pair| pair.0);
            let is_automatic = matches!(slot.ty.single(), Some(Atom::Instance(made, _)) if self.classes[made].name == "auto");
            if alias.is_none() {
                self.classes[class]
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
                self.classes[class]
                    .assigned
                    .entry(field)
                    .or_insert(slot.with(Ty::OPEN));
            }
        }
        self.classes[class].members.insert(name, slot);
    }

    /// Finds the attributes that the class's methods assign, whether or not they get to run.
    fn survey_class(&mut self, class: ClassId, node: &'a ast::StmtClassDef) {
        walk(node, |inner| {
            match inner {
                AnyNodeRef::ExprAttribute(target)
                    if target.ctx.is_store() && last_name(&target.value) == Some("self") =>
                {
                    let origins = self.values.list(&[self.span(target.attr.range())]);
                    self.classes[class]
                        .assigned
                        .entry(&target.attr)
                        .or_insert(Slot {
                            ty: Ty::OPEN,
                            origins,
                        });
                }
                AnyNodeRef::ExprAttribute(member) => {
                    self.classes[class].is_open |=
                        matches!(member.attr.as_str(), "__dict__" | "__setattr__");
                }
                AnyNodeRef::ExprName(name) => {
                    self.classes[class].is_open |=
                        matches!(name.id.as_str(), "setattr" | "vars" | "locals" | "exec");
                }
                _ => {}
            }
            true
        });
    }
}
