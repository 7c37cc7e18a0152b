//! Tells the sites whose types are declared from those that each checker infers in its own way.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use ruff_python_ast::{self as ast, AnyNodeRef, Expr};
use ruff_text_size::Ranged;

use crate::judge::source::Context;
use crate::judge::source::constructs::signatures::is_unannotated;
use crate::judge::source::graph::Labels;
use crate::syntax::{Binding, BindingKind, last_name};

/// Methods that return `None` whether or not they say so.
const PROCEDURES: [&str; 3] = ["__init__", "__init_subclass__", "__post_init__"];
/// How many dependencies of one site are searched directly.
const MAX_SEARCH: usize = 64;

/// For each site, which sites of some kind it depends on. Each is worked out on first use.
#[derive(Default)]
pub struct InferredTypes {
    /// The sites that name a function without a return annotation.
    uses_of_inferred_returns: OnceCell<Labels>,
    /// The special methods without a return annotation, which are called without being named.
    inferred_special_methods: OnceCell<Labels>,
    loose_displays: OnceCell<Labels>,
    /// By name: the sites that annotate an attribute, or define a method or property. A class's
    /// header stands for its members, as each depends on the other.
    declarations: OnceCell<BTreeMap<String, BTreeSet<usize>>>,
    declarations_behind: RefCell<BTreeMap<BTreeSet<usize>, Labels>>,
}

impl Context<'_> {
    /// ```python
    /// def make(): return 1
    /// value = make()
    /// value.upper()  # an error only for a checker that infers the result of `make`
    /// ```
    pub fn uses_inferred_return(&self, site: usize) -> bool {
        let (cache, dependencies) = (&self.constructs.inferred, self.dependencies());
        let functions = || {
            (0..self.sites.len()).filter_map(|site| {
                let function = self.function_at(site).filter(|it| it.returns.is_none())?;
                let name = function.name.as_str();
                (!PROCEDURES.contains(&name)).then_some((site, name))
            })
        };
        let uses = cache.uses_of_inferred_returns.get_or_init(|| {
            let names: BTreeSet<&str> = functions().map(|(_, name)| name).collect();
            let definitions = dependencies.marked_behind(functions().map(|(site, _)| site));
            dependencies.marked_behind((0..self.sites.len()).filter(|&user| {
                definitions.of(user).next().is_some()
                    && (dependencies.names(user).iter()).any(|name| names.contains(name))
            }))
        });
        let special_methods = cache.inferred_special_methods.get_or_init(|| {
            let special = functions().filter(|(_, name)| name.ends_with("__"));
            dependencies.marked_behind(special.map(|(site, _)| site))
        });
        let is_outside =
            |method| method != site && self.outline().ancestors(site).all(|it| it != method);
        uses.of(site).next().is_some() || special_methods.of(site).any(is_outside)
    }

    pub fn is_in_unannotated_function(&self, site: usize) -> bool {
        let around = self.outline().ancestors(site);
        around
            .filter_map(|outer| self.function_at(outer))
            .any(is_unannotated)
    }

    /// ```python
    /// def double[T: (int, str)](value: T) -> T:
    ///     return value * 2
    /// ```
    pub fn is_in_constrained_function(&self, site: usize) -> bool {
        let headers = || self.outline().ancestors(site);
        headers().any(|header| self.function_at(header).is_some())
            && headers().any(|header| self.names_constrained_variable(header))
    }

    fn names_constrained_variable(&self, site: usize) -> bool {
        let has_constraints = |binding: &Binding<'_>| match binding.kind {
            BindingKind::Assigned(Expr::Call(call)) => {
                last_name(&call.func) == Some("TypeVar") && call.arguments.args.len() > 1
            }
            BindingKind::ImportFrom(_, alias) => alias.name.as_str() == "AnyStr",
            _ => false,
        };
        let mut found = false;
        self.sites[site].walk(|node| {
            found |= match node {
                AnyNodeRef::TypeParamTypeVar(variable) => {
                    variable.bound.as_deref().is_some_and(Expr::is_tuple_expr)
                }
                AnyNodeRef::ExprName(name) => {
                    self.bindings(site, &name.id).iter().any(has_constraints)
                }
                _ => false,
            };
        });
        found
    }

    /// Whether the site assigns to something, and none of its targets has an annotation.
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

    /// Whether the site depends on a declaration of an attribute with this name.
    fn declares_attribute(&self, site: usize, name: &str) -> bool {
        let cache = &self.constructs.inferred;
        let declarations = cache.declarations.get_or_init(|| self.declarations());
        let Some(sites) = declarations.get(name) else {
            return false;
        };
        // Most sites depend on few others, and then a search costs less than labelling every site.
        let nearby = self
            .dependencies()
            .graph()
            .reachable([site])
            .take(MAX_SEARCH);
        let nearby: Vec<usize> = nearby.collect();
        let is_near = nearby.iter().any(|it| sites.contains(it));
        if is_near || nearby.len() < MAX_SEARCH {
            return is_near;
        }
        let mut behind = cache.declarations_behind.borrow_mut();
        if !behind.contains_key(sites) {
            behind.insert(
                sites.clone(),
                self.dependencies().marked_behind(sites.iter().copied()),
            );
        }
        behind[sites].of(site).next().is_some()
    }

    fn declarations(&self) -> BTreeMap<String, BTreeSet<usize>> {
        let mut by_name: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for (index, site) in self.sites.iter().enumerate() {
            let names = site.nodes.iter().filter_map(|node| match node {
                AnyNodeRef::StmtAnnAssign(declaration) => last_name(&declaration.target),
                AnyNodeRef::StmtFunctionDef(property) => Some(property.name.as_str()),
                _ => None,
            });
            let owner = self.outline().parent(index).filter(|&it| self.is_class(it));
            for name in names {
                by_name
                    .entry(name.to_owned())
                    .or_default()
                    .insert(owner.unwrap_or(index));
            }
        }
        by_name
    }

    /// ```python
    /// count = 1
    /// assert_type(count, int)  # some checkers infer `Literal[1]`
    /// ```
    pub fn asserts_inferred_type(&self, site: usize) -> bool {
        let calls = self.calls_of(site, "assert_type");
        let mut subjects = calls.iter().filter_map(|call| call.arguments.args.first());
        subjects.any(|subject| self.is_guarded(site) || self.is_inferred(site, subject))
    }

    /// ```python
    /// items = [1, "a"]
    /// items[0].upper()  # an item is `object`, `int | str` or unknown, depending on the checker
    /// ```
    pub fn uses_loose_display(&self, site: usize) -> bool {
        let displays = self.constructs.inferred.loose_displays.get_or_init(|| {
            let holders = (0..self.sites.len()).filter(|&it| self.has_loose_display(it, true));
            self.dependencies().marked_behind(holders)
        });
        // Storing a display uses none of its items, so that matters only to later sites.
        displays.of(site).any(|other| other != site) || self.has_loose_display(site, false)
    }

    /// Whether the site holds an empty or mixed display in a place that expects no particular type.
    fn has_loose_display(&self, site: usize, counts_stored: bool) -> bool {
        let (mut loose, mut in_context) = (Vec::new(), Vec::new());
        self.sites[site].walk(|node| match node {
            AnyNodeRef::StmtAnnAssign(ast::StmtAnnAssign { value, .. })
            | AnyNodeRef::StmtReturn(ast::StmtReturn { value, .. }) => {
                in_context.extend(value.as_deref());
            }
            AnyNodeRef::StmtAssign(it) if !counts_stored => in_context.push(&it.value),
            AnyNodeRef::Arguments(all) => {
                in_context.extend(&all.args);
                in_context.extend(all.keywords.iter().map(|it| &it.value));
            }
            AnyNodeRef::ParameterWithDefault(it) => in_context.extend(it.default.as_deref()),
            AnyNodeRef::ExprSubscript(it) => in_context.push(&it.slice),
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
        // An expected type reaches the displays nested in a display, but not those in a call.
        in_context.retain(|it| {
            matches!(
                it,
                Expr::List(_) | Expr::Set(_) | Expr::Dict(_) | Expr::Tuple(_)
            )
        });
        (loose.iter()).any(|range| {
            in_context
                .iter()
                .all(|it| !it.range().contains_range(*range))
        })
    }

    /// Whether the type of `subject` is left to inference, and not read from some declaration.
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
