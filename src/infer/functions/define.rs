//! The `def` statement, and the decorators of functions and classes.

use ruff_python_ast::{self as ast, Expr};

use super::arguments::Arguments;
use super::closures::Code;
use crate::infer::annotations::Namespace;
use crate::infer::log::Role;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, Slot, Ty};

/// Library decorators that leave a definition usable as it was. They are skipped, since applying
/// their stubs would lose the function's body.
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
pub enum Decorator<'a> {
    Transparent,
    Dataclass,
    /// It adds members, as `dataclass_transform` declares.
    Transform,
    /// `@name.setter` or the like, of this property.
    Accessor(Ty<'a>, Ty<'a>, &'a str),
    Other(Ty<'a>),
}

impl<'a> Machine<'a> {
    pub fn decorators(&mut self, nodes: &'a [ast::Decorator]) -> Vec<Decorator<'a>> {
        let names = Namespace::Scope(self.frame.activation());
        let read = |node: &'a ast::Decorator| {
            let expression = &node.expression;
            let value = self.evaluate(expression);
            let head = expression
                .as_call_expr()
                .map_or(expression, |call| &call.func);
            if let Expr::Attribute(accessor) = head
                && let own = self.slot_in(self.frame.activation(), self.source(&*accessor.value))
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

    pub fn decorate(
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
        // Callers rely on the overloads, each of which may promise less than the implementation's
        // union of results.
        let earlier = self
            .slot_in(self.frame.activation(), &node.name)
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
}
