//! Tells the sites whose types are declared from those that each checker infers in its own way.

use std::mem::discriminant;

use ruff_python_ast::{self as ast, AnyNodeRef, Expr};
use ruff_text_size::Ranged;

use crate::judge::source::Context;
use crate::syntax::{Binding, BindingKind, last_name};

/// Methods that return `None` whether or not they say so.
const PROCEDURES: [&str; 3] = ["__init__", "__init_subclass__", "__post_init__"];

impl<'a> Context<'a> {
    pub fn uses_inferred_return(&self, site: usize) -> bool {
        let dependencies = self.dependencies();
        let behind = dependencies.behind([site]);
        let around: Vec<usize> = self.outline().ancestors(site).chain([site]).collect();
        let is_named = |name| {
            let mut users = behind.iter();
            users.any(|&user| dependencies.names(user).contains(&name))
        };
        behind.iter().any(|&other| {
            self.function_at(other).is_some_and(|function| {
                let name = function.name.as_str();
                // Special methods are called without being named.
                let is_implicit = name.ends_with("__") && !around.contains(&other);
                function.returns.is_none()
                    && !PROCEDURES.contains(&name)
                    && (is_implicit || is_named(name))
            })
        })
    }

    pub fn is_in_unannotated_function(&self, site: usize) -> bool {
        let around = self.outline().ancestors(site);
        around
            .filter_map(|outer| self.function_at(outer))
            .any(|f| f.returns.is_none() && f.parameters.iter().all(|p| p.annotation().is_none()))
    }

    pub fn is_in_constrained_function(&self, site: usize) -> bool {
        let around: Vec<usize> = self.outline().ancestors(site).collect();
        let has_constraints = |node: AnyNodeRef<'_>, header: usize| {
            match node {
            AnyNodeRef::TypeParamTypeVar(variable) => {
                variable.bound.as_deref().is_some_and(Expr::is_tuple_expr)
            }
            AnyNodeRef::ExprName(name) => (self.bindings(header, &name.id).iter()).any(|binding| {
                matches!(binding.kind, BindingKind::Assigned(Expr::Call(call))
                    if last_name(&call.func) == Some("TypeVar") && call.arguments.args.len() > 1)
                    || matches!(binding.kind, BindingKind::ImportFrom(_, alias) if alias.name.as_str() == "AnyStr")
            }),
            _ => false,
        }
        };
        let mut found = false;
        for &header in &around {
            self.sites[header].walk(|node| found |= has_constraints(node, header));
        }
        found
            && around
                .iter()
                .any(|&outer| self.function_at(outer).is_some())
    }

    pub fn has_undeclared_target(&self, site: usize) -> bool {
        let is_declared = |name: &str| self.bindings(site, name).iter().any(is_declaration);
        let mut targets = Vec::new();
        self.sites[site].walk(|node| match node {
            AnyNodeRef::ExprName(name) if name.ctx.is_store() => {
                targets.push(is_declared(&name.id));
            }
            AnyNodeRef::ExprAttribute(target) if target.ctx.is_store() => {
                targets.push(self.declares_attribute(site, &target.attr));
            }
            AnyNodeRef::PatternMatchAs(ast::PatternMatchAs {
                name: Some(name), ..
            }) => targets.push(is_declared(name)),
            _ => {}
        });
        !targets.is_empty() && !targets.contains(&true)
    }

    fn declares_attribute(&self, site: usize, name: &str) -> bool {
        let behind = self.dependencies().behind([site]);
        let mut nodes = behind.iter().flat_map(|&other| &self.sites[other].nodes);
        nodes.any(|node| match node {
            AnyNodeRef::StmtAnnAssign(declaration) => last_name(&declaration.target) == Some(name),
            AnyNodeRef::StmtFunctionDef(property) => property.name.as_str() == name,
            _ => false,
        })
    }

    pub fn asserts_inferred_type(&self, site: usize) -> bool {
        let calls = self.calls_of(site, "assert_type");
        let mut subjects = calls.iter().filter_map(|call| call.arguments.args.first());
        subjects.any(|subject| self.is_guarded(site) || self.is_inferred(site, subject))
    }

    pub fn uses_loose_display(&self, site: usize) -> bool {
        let behind = self.dependencies().behind([site]);
        behind.into_iter().any(|other| {
            let (mut loose, mut guided) = (Vec::new(), Vec::new());
            self.sites[other].walk(|node| match node {
                AnyNodeRef::StmtAnnAssign(ast::StmtAnnAssign { value, .. })
                | AnyNodeRef::StmtReturn(ast::StmtReturn { value, .. }) => {
                    guided.extend(value.as_deref());
                }
                // Storing it uses none of its items.
                AnyNodeRef::StmtAssign(it) if other == site => guided.push(&it.value),
                AnyNodeRef::Arguments(all) => {
                    guided.extend(&all.args);
                    guided.extend(all.keywords.iter().map(|it| &it.value));
                }
                AnyNodeRef::ParameterWithDefault(it) => guided.extend(it.default.as_deref()),
                AnyNodeRef::ExprSubscript(it) => guided.push(&it.slice),
                AnyNodeRef::ExprList(list) if list.ctx.is_load() && is_loose(&list.elts) => {
                    loose.push(list.range);
                }
                AnyNodeRef::ExprSet(set) if is_loose(&set.elts) => loose.push(set.range),
                AnyNodeRef::ExprDict(dict)
                    if is_loose(dict.iter_values()) || is_loose(dict.iter_keys().flatten()) =>
                {
                    loose.push(dict.range);
                }
                _ => {}
            });
            // A display hands the type that is expected of it on to those inside.
            guided.retain(|it| {
                matches!(
                    it,
                    Expr::List(_) | Expr::Set(_) | Expr::Dict(_) | Expr::Tuple(_)
                )
            });
            (loose.iter()).any(|range| guided.iter().all(|it| !it.range().contains_range(*range)))
        })
    }

    fn is_inferred(&self, site: usize, subject: &Expr) -> bool {
        let is_looked_up = |value: &Expr| {
            matches!(
                value,
                Expr::Call(_) | Expr::Attribute(_) | Expr::Subscript(_) | Expr::Await(_)
            )
        };
        let Expr::Name(name) = subject else {
            return !is_looked_up(subject);
        };
        match self.bindings(site, &name.id) {
            [] => false,
            [only] => match only.kind {
                BindingKind::Assigned(value) => !is_looked_up(value),
                BindingKind::Annotated(declaration) => declaration.value.is_some(),
                BindingKind::Parameter(parameter) => parameter.annotation.is_none(),
                BindingKind::Walrus | BindingKind::Other => true,
                _ => false,
            },
            _ => true,
        }
    }

    pub fn bindings(&self, site: usize, name: &str) -> &[Binding<'a>] {
        let home = self.scopes().resolve(self.outline().scope(site), name);
        home.map_or(&[], |home| self.scopes().bindings(home, name))
    }
}

fn is_declaration(binding: &Binding<'_>) -> bool {
    match binding.kind {
        BindingKind::Annotated(_) => true,
        BindingKind::Parameter(parameter) => parameter.annotation.is_some(),
        _ => false,
    }
}

/// There are no items, or several that are not plainly of one class.
fn is_loose<'a>(items: impl IntoIterator<Item = &'a Expr>) -> bool {
    let are_alike = |first: &Expr, other: &Expr| match (first, other) {
        (Expr::NumberLiteral(a), Expr::NumberLiteral(b)) => {
            discriminant(&a.value) == discriminant(&b.value)
        }
        _ => first.is_literal_expr() && discriminant(first) == discriminant(other),
    };
    let mut items = items.into_iter();
    (items.next()).is_none_or(|first| !items.all(|other| are_alike(first, other)))
}
