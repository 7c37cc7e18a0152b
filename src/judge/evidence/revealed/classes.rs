//! Compares shapes with one another and with real values. The semantic model knows the classes.

use std::collections::HashSet;

use ruff_python_ast::comparable::HashableExpr;
use ruff_python_ast::{Stmt, StmtClassDef};
use ruff_python_stdlib::builtins::is_python_builtin;

use super::shape::Shape;
use crate::judge::source::Context;
use crate::model::witness::{Literal, Value};
use crate::syntax::last_name;
use crate::types::{ClassId, ClassKind, Place, Symbol, Type};

/// Checkers may print the first class of each pair for an instance of the second.
const PROMOTIONS: [(&str, &str); 5] = [
    ("float", "int"),
    ("complex", "int"),
    ("complex", "float"),
    ("bytes", "bytearray"),
    ("bytes", "memoryview"),
];

pub struct Classes<'c, 'a>(pub &'c Context<'a>);

impl<'a> Classes<'_, 'a> {
    /// Whether two types can be views of one value, one more precise than the other: `bool` and
    /// `int | None` can, while `str` and `int | None` cannot.
    pub fn are_compatible(&self, left: &Shape, right: &Shape) -> bool {
        let is_within = |inner: &Shape, outer: &Shape| {
            let is_met = |one| outer.members().iter().any(|other| self.overlap(one, other));
            inner.members().iter().all(is_met)
        };
        is_within(left, right) || is_within(right, left)
    }

    /// Whether some value may be of both types, neither of which is a union.
    fn overlap(&self, left: &Shape, right: &Shape) -> bool {
        let pairwise = |left: &[Shape], right: &[Shape]| {
            (left.iter().zip(right)).all(|(one, other)| self.are_compatible(one, other))
        };
        match (left, right) {
            (Shape::Intersection(parts), other) | (other, Shape::Intersection(parts)) => {
                parts.iter().any(|part| self.are_compatible(part, other))
            }
            (Shape::Literal(class, Literal::Member(_)), Shape::Literal(other, _))
                if class == other && self.may_have_aliases(class) =>
            {
                true
            }
            (Shape::Literal(..), Shape::Literal(..)) => left == right,
            (Shape::Tuple(left), Shape::Tuple(right)) => {
                left.len() == right.len() && pairwise(left, right)
            }
            (Shape::Class(left), Shape::Class(right)) => self.are_compatible(left, right),
            (Shape::Instance(name, left), Shape::Instance(other, right)) if name == other => {
                pairwise(left, right)
            }
            _ => (class_of(left).zip(class_of(right)))
                .is_none_or(|(left, right)| self.may_be_related(left, right)),
        }
    }

    fn may_be_related(&self, left: &str, right: &str) -> bool {
        let descends =
            |ancestry: &[&str], base| ancestry.iter().any(|class| stands_for(class, base));
        (self.ancestry(left).zip(self.ancestry(right)))
            .is_none_or(|(lefts, rights)| descends(&lefts, right) || descends(&rights, left))
    }

    /// Whether the value certainly is not of this type.
    pub fn excludes(&self, shape: &Shape, value: &Value) -> bool {
        let is_not = |name: &str, classes: &[String]| {
            self.ancestry(name).is_some() && !classes.iter().any(|class| stands_for(class, name))
        };
        let any_excluded = |shape: Option<&Shape>, values: &[Value]| {
            shape.is_some_and(|shape| values.iter().any(|value| self.excludes(shape, value)))
        };
        match shape {
            _ if value.opaque => false,
            Shape::Any => false,
            Shape::Union(members) => members.iter().all(|member| self.excludes(member, value)),
            Shape::Intersection(parts) => parts.iter().any(|part| self.excludes(part, value)),
            Shape::Literal(class, literal) => {
                let is_comparable =
                    !matches!(literal, Literal::Member(_)) || !self.may_have_aliases(class);
                is_not(class, &value.classes)
                    || (is_comparable && value.literal.as_ref().is_some_and(|real| real != literal))
            }
            Shape::Tuple(elements) => {
                is_not("tuple", &value.classes)
                    || (value.complete && value.elements.len() != elements.len())
                    || (elements.iter().zip(&value.elements))
                        .any(|(element, value)| self.excludes(element, value))
            }
            Shape::Class(instance) => {
                !value.class_object.is_empty()
                    && matches!(&**instance, Shape::Instance(name, _) if is_not(name, &value.class_object))
            }
            Shape::Instance(name, arguments) => {
                let is_collection = ["dict", "frozenset", "list", "set", "tuple"]
                    .contains(&&**name)
                    && self.0.scopes_binding(name).is_empty();
                is_not(name, &value.classes)
                    || (is_collection
                        && (any_excluded(arguments.first(), &value.elements)
                            || any_excluded(arguments.get(1), &value.values)))
            }
        }
    }

    /// Whether the type says anything that a value could contradict.
    pub fn is_definite(&self, shape: &Shape) -> bool {
        !shape.members().contains(&Shape::Any)
            && !matches!(shape, Shape::Instance(name, _) if name != "object" && self.ancestry(name).is_none())
    }

    /// The class that a revealed name stands for, if its instances are exactly those that inherit
    /// from it. `None` for a protocol, a typed dictionary, an alias or a type variable, and for a
    /// name that several scopes bind.
    fn nominal_class(&self, name: &str) -> Option<ClassId> {
        let model = self.0.semantic_model();
        let class = match *self.0.scopes_binding(name) {
            // Abstract classes of the library, such as `Sequence`, have registered subclasses too.
            [] if name == "NoneType" || is_python_builtin(name, u8::MAX, false) => {
                match model.builtin(name, &[]) {
                    Type::Instance(class, _) if !["object", "type"].contains(&name) => class,
                    _ => return None,
                }
            }
            [scope] => match model.defined(Place::of(scope), name) {
                Symbol::Class(class) if model.library_name(class).is_empty() => class,
                _ => return None,
            },
            _ => return None,
        };
        let mro = model.mro(class);
        let is_nominal = matches!(mro.kind, ClassKind::Plain | ClassKind::NamedTuple);
        (is_nominal && !mro.is_open && model.class(class).name == name).then_some(class)
    }

    /// The names of a nominal class and its ancestors.
    fn ancestry(&self, name: &str) -> Option<Vec<&'a str>> {
        let model = self.0.semantic_model();
        let mro = model.mro(self.nominal_class(name)?);
        Some(mro.ancestors().map(|it| model.class(it).name).collect())
    }

    /// Whether two names of this enum may be one member, as `RED = 1` and `CRIMSON = 1` are.
    fn may_have_aliases(&self, name: &str) -> bool {
        let class = self.nominal_class(name);
        let definition = class.and_then(|class| self.0.semantic_model().class(class).node());
        !definition.is_some_and(has_distinct_members)
    }
}

fn has_distinct_members(definition: &StmtClassDef) -> bool {
    let assignments = || definition.body.iter().filter_map(Stmt::as_assign_stmt);
    let is_automatic = assignments().all(|each| {
        (each.value.as_call_expr()).is_some_and(|call| last_name(&call.func) == Some("auto"))
    });
    let mut seen = HashSet::new();
    assignments().all(|each| {
        let is_simple = each.value.is_number_literal_expr() || each.value.is_string_literal_expr();
        each.targets.len() == 1
            && (is_automatic || (is_simple && seen.insert(HashableExpr::from(&*each.value))))
    })
}

pub fn class_of(shape: &Shape) -> Option<&str> {
    match shape {
        Shape::Instance(name, _) | Shape::Literal(name, _) => Some(name),
        Shape::Tuple(_) => Some("tuple"),
        _ => None,
    }
}

/// Whether a checker may print `declared` for an instance of `class`, inheritance aside.
fn stands_for(class: &str, declared: &str) -> bool {
    class == declared || PROMOTIONS.contains(&(declared, class))
}

#[cfg(test)]
mod tests {
    use super::{Classes, Context, Shape};
    use crate::syntax::Module;

    const PROGRAM: &str = "\
from enum import Enum
from typing import NamedTuple, Protocol
from elsewhere import Imported
class Base: ...
class Child(Base): ...
class Point(NamedTuple): ...
class Closeable(Protocol): ...
class Derived(Imported): ...
class Color(Enum):
    RED = 1
    BLUE = 2
class Size(Enum):
    SMALL = 1
    TINY = 0x1
Alias = Base
";

    #[test]
    fn two_types_are_compatible_unless_their_classes_are_known_to_be_unrelated() {
        let module = Module::parse(PROGRAM).unwrap();
        let context = Context::new(&module);
        for (left, right, expected) in [
            ("Child", "Base | None", true),
            ("Child", "int", false),
            ("bool", "complex", true),
            ("list[int]", "list[str]", false),
            ("list[int]", "Sequence[str]", true),
            ("Point", "tuple[int, int]", true),
            ("Point", "str", false),
            ("Closeable", "int", true),
            ("Derived", "int", true),
            ("Alias", "int", true),
            ("object", "int", true),
            ("Literal[Color.RED]", "Literal[Color.BLUE]", false),
            ("Literal[Size.SMALL]", "Literal[Size.TINY]", true),
        ] {
            let found = Classes(&context).are_compatible(&Shape::read(left), &Shape::read(right));
            assert_eq!(found, expected, "{left} and {right}");
        }
    }
}
