//! Instance attributes: those that methods assign through `self`, and those in `__slots__`.

use std::rc::Rc;

use ruff_python_ast::{self as ast, AnyNodeRef, Expr};
use ruff_text_size::{Ranged, TextRange};

use crate::syntax::{BindingKind, walk};
use crate::types::{ClassId, Member, MemberKind, Place, SemanticModel, Type, constant};
use crate::types::{Decorator, takes_positional};

/// An assignment to an attribute of a method's first parameter.
pub struct SelfAssignment<'a> {
    pub name: &'a str,
    pub range: TextRange,
    pub method: &'a ast::StmtFunctionDef,
    /// The first parameter is sure to be the instance or its class.
    is_on_receiver: bool,
    annotation: Option<&'a Expr>,
    value: Option<&'a Expr>,
}

impl<'a> SemanticModel<'a> {
    pub(in crate::types) fn instance_member(&self, class: ClassId, name: &str) -> Option<Member> {
        let (stores, body) = (self.self_assignments(class), self.class(class).body()?);
        let all: Vec<&SelfAssignment<'a>> =
            stores.iter().filter(|store| store.name == name).collect();
        let Some(store) = all
            .iter()
            .find(|store| store.annotation.is_some())
            .or(all.first())
        else {
            let is_slot = self.slots(class).is_some_and(|slots| slots.contains(&name));
            return is_slot.then(|| {
                Member::new(
                    class,
                    MemberKind::Opaque,
                    Type::Unknown,
                    TextRange::default(),
                )
            });
        };
        let inside = self.body_of(body, store.method);
        let is_static = self.definition(body, store.method).has(Decorator::Static)
            && store.method.name.as_str() != "__new__";
        if is_static || !store.is_on_receiver {
            let member = Member::new(class, MemberKind::Opaque, Type::Unknown, store.range);
            return Some(Member {
                has_value: false,
                ..member
            });
        }
        let member = if let Some(written) = store.annotation {
            self.annotated_member(
                class,
                &self.annotation(inside, written),
                store.value,
                store.range,
            )
        } else {
            let ty = store
                .value
                .filter(|_| all.len() == 1)
                .and_then(|value| self.assigned_type(inside, store, value));
            Member::new(
                class,
                MemberKind::Inferred,
                ty.unwrap_or(Type::Unknown),
                store.range,
            )
        };
        let own = self.type_parameters(class).unwrap_or_default();
        let ty = if member.ty.variables().iter().all(|var| own.contains(var)) {
            member.ty.clone()
        } else {
            Type::Unknown
        };
        Some(Member {
            has_value: false,
            ty,
            ..member
        })
    }

    /// The type that `self.x = value` gives to `x`. It is known only if the value is a constant,
    /// or an annotated parameter that the method never rebinds.
    fn assigned_type(
        &self,
        inside: Place,
        store: &SelfAssignment<'a>,
        value: &Expr,
    ) -> Option<Type> {
        let Expr::Name(name) = value else {
            return constant(value)
                .filter(|ty| *ty != Type::None)
                .map(|ty| self.inferred(&ty));
        };
        let is_straight = store
            .method
            .body
            .iter()
            .take_while(|each| each.start() <= store.range.start())
            .all(|each| each.is_assign_stmt() || each.is_ann_assign_stmt() || each.is_expr_stmt());
        if self
            .scopes_of(inside)
            .bindings(inside.scope, &name.id)
            .len()
            != 1
        {
            return None;
        }
        let written = store.method.parameters.find(&name.id)?.annotation()?;
        let ty = self.inferred(&self.type_of(self.header_of(inside), written));
        Some(if is_straight { ty } else { ty.or_narrower() })
    }

    /// The assignments through `self` in the class's own methods, in source order.
    pub fn self_assignments(&self, class: ClassId) -> Rc<[SelfAssignment<'a>]> {
        let work = || {
            let mut found = Vec::new();
            let Some(body) = self
                .class(class)
                .body()
                .filter(|_| !self.is_too_large(class))
            else {
                return Rc::from(found);
            };
            for binding in self.scopes_of(body)[body.scope].symbols.values().flatten() {
                if let BindingKind::Function(method) = binding.kind {
                    find_self_assignments(method, &mut found);
                }
            }
            found.sort_by_key(|store| store.range.start());
            Rc::from(found)
        };
        self.memoized_lookup(&self.cache.self_assignments, class, work)
            .unwrap_or_default()
    }

    /// The names in a `__slots__` that is written out.
    pub fn slots(&self, class: ClassId) -> Option<Vec<&'a str>> {
        let body = self.class(class).body()?;
        let [binding] = self.scopes_of(body).bindings(body.scope, "__slots__") else {
            return None;
        };
        let names = match binding.kind {
            _ if binding.is_conditional => return None,
            BindingKind::Assigned(
                Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }),
            ) => elts,
            BindingKind::Assigned(single) => std::slice::from_ref(single),
            _ => return None,
        };
        names
            .iter()
            .map(|name| Some(name.as_string_literal_expr()?.value.to_str()))
            .collect()
    }
}

fn find_self_assignments<'a>(
    method: &'a ast::StmtFunctionDef,
    found: &mut Vec<SelfAssignment<'a>>,
) {
    let Some(receiver) = method.parameters.iter().next() else {
        return;
    };
    let (mut annotation, mut value, mut target) = (None, None, TextRange::default());
    // In `def touch(*everything)` the first parameter is a tuple. An inner function or an
    // assignment may also give the name another meaning.
    let mut bindings = 0;
    walk(method, |node| {
        bindings += usize::from(match node {
            AnyNodeRef::Parameter(other) => other.name.id == receiver.name().id,
            AnyNodeRef::ExprName(other) => other.id == receiver.name().id && !other.ctx.is_load(),
            _ => false,
        });
        true
    });
    let is_on_receiver = bindings == 1 && takes_positional(&method.parameters);
    walk(method, |node| {
        match node {
            AnyNodeRef::StmtAssign(assign) => {
                (annotation, value, target) =
                    (None, Some(&*assign.value), assign.targets[0].range());
            }
            AnyNodeRef::StmtAnnAssign(assign) => {
                (annotation, value, target) = (
                    Some(&*assign.annotation),
                    assign.value.as_deref(),
                    assign.target.range(),
                );
            }
            AnyNodeRef::ExprAttribute(part) if part.ctx.is_store() => {
                let owner = part.value.as_name_expr();
                if owner.is_some_and(|owner| {
                    owner.id == receiver.name().id || method.name.as_str() == "__new__"
                }) {
                    let is_whole = part.range == target;
                    let (annotation, value) =
                        (annotation.filter(|_| is_whole), value.filter(|_| is_whole));
                    found.push(SelfAssignment {
                        name: part.attr.as_str(),
                        range: part.range,
                        method,
                        is_on_receiver,
                        annotation,
                        value,
                    });
                }
            }
            _ => {}
        }
        true
    });
}
