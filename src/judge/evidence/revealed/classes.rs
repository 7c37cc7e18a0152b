//! Compares shapes with one another and with real values, by what is known of their classes.

use std::collections::BTreeSet;

use ruff_python_ast::{Expr, Stmt, StmtClassDef};

use super::shape::Shape;
use crate::judge::source::Context;
use crate::model::witness::{Literal, Value};
use crate::syntax::{BindingKind, last_name};

/// Built-in classes whose instances all inherit from them.
const BUILT_IN: [&str; 15] = [
    "NoneType",
    "bool",
    "bytearray",
    "bytes",
    "complex",
    "dict",
    "float",
    "frozenset",
    "int",
    "list",
    "range",
    "set",
    "slice",
    "str",
    "tuple",
];
/// Library bases that leave a class nominal, with the built-in class that each brings.
const BASES: [(&str, &str); 9] = [
    ("ABC", "object"),
    ("Enum", "object"),
    ("Exception", "object"),
    ("Flag", "object"),
    ("Generic", "object"),
    ("IntEnum", "int"),
    ("NamedTuple", "tuple"),
    ("StrEnum", "str"),
    ("object", "object"),
];
/// The second of each may stand where the first is declared.
const PROMOTIONS: [(&str, &str); 6] = [
    ("int", "bool"),
    ("float", "int"),
    ("complex", "int"),
    ("complex", "float"),
    ("bytes", "bytearray"),
    ("bytes", "memoryview"),
];
const MAX_BASES: usize = 32;

pub struct Classes<'c, 'a>(pub &'c Context<'a>);

impl<'a> Classes<'_, 'a> {
    /// Whether two types can be one checker's more precise view of the other's.
    pub fn are_compatible(&self, left: &Shape, right: &Shape) -> bool {
        let is_within = |inner: &Shape, outer: &Shape| {
            let is_met = |one| outer.members().iter().any(|other| self.overlap(one, other));
            inner.members().iter().all(is_met)
        };
        is_within(left, right) || is_within(right, left)
    }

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
            |ancestry: &[String], base| ancestry.iter().any(|class| stands_for(class, base));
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
                    && self.bindings(name).is_empty();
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

    /// A nominal class and its bases. `None` for a name that may be anything else, such as a
    /// protocol, a typed dictionary, an alias or a type variable.
    fn ancestry(&self, name: &str) -> Option<Vec<String>> {
        let mut found = vec![name.to_owned()];
        let mut next = 0;
        while let Some(class) = found.get(next).cloned() {
            let is_plain = next > 0 && BASES.iter().any(|(base, _)| *base == class);
            next += 1;
            match self.bindings(&class).as_slice() {
                _ if next > MAX_BASES => return None,
                [BindingKind::Class(definition)] => {
                    for base in definition.bases() {
                        let base = base.as_subscript_expr().map_or(base, |b| &b.value);
                        found.push(last_name(base)?.to_owned());
                    }
                }
                [] if BUILT_IN.contains(&&*class) || class == "object" && is_plain => {}
                [] | [BindingKind::ImportFrom(..)] if is_plain => {
                    let brought = BASES.iter().filter(|(base, _)| *base == class);
                    found.extend(brought.map(|(_, built_in)| (*built_in).to_owned()));
                }
                _ => return None,
            }
        }
        Some(found)
    }

    fn may_have_aliases(&self, name: &str) -> bool {
        match self.bindings(name).as_slice() {
            [BindingKind::Class(definition)] => !self.has_distinct_members(definition),
            _ => true,
        }
    }

    fn has_distinct_members(&self, definition: &StmtClassDef) -> bool {
        let assignments = || definition.body.iter().filter_map(Stmt::as_assign_stmt);
        let source = |value: &Expr| self.0.module.source(value).replace('\'', "\"");
        let mut seen = BTreeSet::new();
        let is_automatic = assignments().all(|each| source(&each.value).ends_with("auto()"));
        assignments().all(|each| {
            let is_simple = matches!(*each.value, Expr::NumberLiteral(_) | Expr::StringLiteral(_));
            each.targets.len() == 1
                && (is_automatic || (is_simple && seen.insert(source(&each.value))))
        })
    }

    /// What the name is bound to in any scope, as a revealed type does not say which.
    fn bindings(&self, name: &str) -> Vec<BindingKind<'a>> {
        let scopes = self.0.scopes();
        let all = scopes.iter().flat_map(|(id, _)| scopes.bindings(id, name));
        all.map(|binding| binding.kind).collect()
    }
}

pub fn class_of(shape: &Shape) -> Option<&str> {
    match shape {
        Shape::Instance(name, _) | Shape::Literal(name, _) => Some(name),
        Shape::Tuple(_) => Some("tuple"),
        _ => None,
    }
}

fn stands_for(class: &str, declared: &str) -> bool {
    class == declared
        || PROMOTIONS.contains(&(declared, class))
        || (class == "bool" && stands_for("int", declared))
}
