//! Constructs about variables and items that checkers declare or narrow differently.

use std::collections::BTreeSet;

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, UnaryOp};

use crate::judge::source::Context;
use crate::judge::source::constructs::SiteKind;
use crate::syntax::{BindingKind, Directive, ScopeId, ScopeKind, last_name, walk};
use crate::types::{ClassKind, Place, Type};

impl<'a> Context<'a> {
    /// A type comment declares its variable for the whole scope, even above its own line.
    ///
    /// ```python
    /// width = 80
    /// width = "wide"  # type: str
    /// ```
    pub fn uses_type_comment(&self, site: usize) -> bool {
        self.depends_on(SiteKind::TypeCommented, site, || {
            let is_commented = |&it: &usize| {
                self.directives_at(it)
                    .any(|it| it == Directive::TypeComment)
            };
            let commented: BTreeSet<usize> = (0..self.sites.len()).filter(is_commented).collect();
            let declared: BTreeSet<_> = (commented.iter())
                .flat_map(|&it| self.variables_at(it, ast::ExprContext::Store))
                .collect();
            let assigns_declared = |site| {
                (self.variables_at(site, ast::ExprContext::Store).iter())
                    .any(|it| declared.contains(it))
            };
            self.sites_where(|it| commented.contains(&it) || assigns_declared(it))
        })
    }

    /// ```python
    /// last = None
    /// [last := row for row in rows]
    /// use(last)  # still `None` if `rows` is empty
    /// ```
    pub fn uses_comprehension_walrus(&self, site: usize) -> bool {
        let assignments = || {
            let scopes = self.scopes();
            let variables = scopes.iter().flat_map(|(_, scope)| scope.symbols.values());
            let in_comprehension = variables.flatten().filter(|binding| {
                matches!(binding.kind, BindingKind::Walrus)
                    && matches!(scopes[binding.scope].kind, ScopeKind::Comprehension)
            });
            let lines = in_comprehension.map(|it| self.module.line_at(it.range.start()));
            Vec::from_iter(
                lines
                    .filter_map(|line| self.sites.index_at(line))
                    .collect::<BTreeSet<_>>(),
            )
        };
        (self.dependencies_among(SiteKind::ComprehensionWalrus, site, assignments))
            .any(|other| other != site)
    }

    /// ```python
    /// is_set = value is not None
    /// if is_set:
    ///     use(value)
    /// ```
    pub fn follows_aliased_condition(&self, site: usize) -> bool {
        self.depends_on(SiteKind::AfterAliasedCondition, site, || {
            let mut narrowed = BTreeSet::new();
            let reads_narrowed = |site: usize| {
                let read = self.variables_at(site, ast::ExprContext::Load);
                narrowed.extend(self.narrowed_through_alias(site));
                read.iter().any(|variable| narrowed.contains(variable))
            };
            self.sites_where(reads_narrowed)
        })
    }

    /// The variables in the condition that a name stands for, where the site tests that name.
    fn narrowed_through_alias(&self, site: usize) -> Vec<(ScopeId, &'a str)> {
        let mut variables = Vec::new();
        self.sites[site].walk(|node| {
            let test = match node {
                AnyNodeRef::StmtIf(ast::StmtIf { test, .. })
                | AnyNodeRef::StmtAssert(ast::StmtAssert { test, .. })
                | AnyNodeRef::ExprIf(ast::ExprIf { test, .. }) => &**test,
                AnyNodeRef::ElifElseClause(ast::ElifElseClause {
                    test: Some(test), ..
                }) => test,
                _ => return,
            };
            let negated = test.as_unary_op_expr().filter(|it| it.op == UnaryOp::Not);
            if let Expr::Name(alias) = negated.map_or(test, |it| &it.operand)
                && let [binding] = self.bindings(site, &alias.id)
                && let BindingKind::Assigned(condition) = binding.kind
                && is_narrowing(condition)
            {
                walk(condition, |node| {
                    if let AnyNodeRef::ExprName(name) = node {
                        let home = self.scopes().resolve(binding.scope, &name.id);
                        variables.extend(home.map(|home| (home, name.id.as_str())));
                    }
                    true
                });
            }
        });
        variables
    }

    /// The site depends on `record[key]`, for a typed dictionary and a key declared as `str`.
    pub fn uses_computed_key(&self, site: usize) -> bool {
        let model = self.semantic_model();
        let is_typed_dict = |class| model.kind(class) == ClassKind::TypedDict;
        let has_computed_key = |site: usize| {
            self.holds_node(site, |node| {
                let AnyNodeRef::ExprSubscript(item) = node else {
                    return false;
                };
                // Without a declaration at hand, either part may be of the type in question.
                let may_be_plain_string = (self.declared_type(site, &item.slice))
                    .map_or(!item.slice.is_literal_expr(), |key| {
                        model.is_builtin(&key, "str")
                    });
                let may_be_typed_dict = || match self.declared_type(site, &item.value) {
                    Some(ty) => (ty.members().iter())
                        .any(|it| matches!(*it, Type::Instance(class, _) if is_typed_dict(class))),
                    None => {
                        !model.looks_like_type(self.place(site), &item.value)
                            && self.depends_on_class(SiteKind::TypedDict, site, is_typed_dict)
                    }
                };
                may_be_plain_string && may_be_typed_dict()
            })
        };
        let readers = || self.sites_where(has_computed_key);
        self.depends_on(SiteKind::ComputedKey, site, readers)
    }

    /// The site reads a literal key of a dictionary display whose declared value type is wider.
    ///
    /// ```python
    /// config: dict[str, int | list[int]] = {"ports": [80]}
    /// config["ports"][0]
    /// ```
    pub fn reads_narrowed_key(&self, site: usize) -> bool {
        let model = self.semantic_model();
        let is_wide = |ty: &Type| ty.members().len() > 1 || model.is_builtin(ty, "object");
        self.holds_node(site, |node| {
            let AnyNodeRef::ExprSubscript(item) = node else {
                return false;
            };
            let Expr::Name(name) = &*item.value else {
                return false;
            };
            let has_display =
                self.bindings(site, &name.id)
                    .iter()
                    .any(|binding| match binding.kind {
                        BindingKind::Annotated(it) => {
                            it.value.as_deref().is_some_and(Expr::is_dict_expr)
                        }
                        BindingKind::Assigned(value) => value.is_dict_expr(),
                        _ => false,
                    });
            item.ctx.is_load()
                && item.slice.is_literal_expr()
                && has_display
                && (self.declared_type(site, &item.value))
                    .is_some_and(|ty| ty.contains(&mut |it| is_wide(it)))
        })
    }

    /// The annotation of the variable or parameter that `expression` names.
    fn declared_type(&self, site: usize, expression: &Expr) -> Option<Type> {
        let first = self
            .bindings(site, &expression.as_name_expr()?.id)
            .first()?;
        let annotation = match first.kind {
            BindingKind::Annotated(declaration) => &*declaration.annotation,
            BindingKind::Parameter(parameter) => parameter.annotation()?,
            _ => return None,
        };
        Some(
            self.semantic_model()
                .type_of(Place::of(first.scope), annotation),
        )
    }

    /// The variables that the site reads, or those that it assigns, each with its scope.
    fn variables_at(&self, site: usize, usage: ast::ExprContext) -> Vec<(ScopeId, &'a str)> {
        let mut variables = Vec::new();
        self.sites[site].walk(|node| {
            if let AnyNodeRef::ExprName(name) = node
                && name.ctx == usage
                && let Some(home) = self.scopes().resolve(self.outline().scope(site), &name.id)
            {
                variables.push((home, name.id.as_str()));
            }
        });
        variables
    }
}

fn is_narrowing(condition: &Expr) -> bool {
    match condition {
        Expr::Compare(_) => true,
        Expr::Call(call) => matches!(
            last_name(&call.func),
            Some("isinstance" | "issubclass" | "callable")
        ),
        Expr::UnaryOp(negation) => is_narrowing(&negation.operand),
        Expr::BoolOp(chain) => chain.values.iter().any(is_narrowing),
        _ => false,
    }
}
