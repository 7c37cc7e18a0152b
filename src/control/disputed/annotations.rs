//! The types that the program declares, and the values at the site that they apply to.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};

use super::{Disputed, has_unpacking};
use crate::syntax::ScopeId;
use crate::syntax::view::{is_generator, items, union_members};

impl<'a> Disputed<'a> {
    /// The annotations of the program's parameters, results and variables.
    pub fn annotations(&self) -> Vec<&'a Expr> {
        let annotation = |node: &AnyNodeRef<'a>| match *node {
            AnyNodeRef::Parameter(it) => it.annotation(),
            AnyNodeRef::StmtFunctionDef(it) => it.returns.as_deref(),
            AnyNodeRef::StmtAnnAssign(it) => Some(&*it.annotation),
            _ => None,
        };
        self.view.nodes.iter().filter_map(annotation).collect()
    }

    /// The members of `A | B`, `Union[A, B]` or `Optional[A]`, as they are written.
    pub fn members(&self, annotation: &'a Expr) -> Vec<&'a str> {
        let Expr::Subscript(applied) = annotation else {
            let members = union_members(annotation);
            return members.into_iter().map(|it| self.source(it)).collect();
        };
        let arguments = items(&applied.slice).iter();
        let mut members: Vec<&str> = arguments.flat_map(|it| self.members(it)).collect();
        match self.source(&*applied.value) {
            "Union" if self.is_typing("Union") => {}
            "Optional" if self.is_typing("Optional") => members.push("None"),
            _ => members = vec![self.source(annotation)],
        }
        members
    }

    /// The annotated parameters of the function around the site that are never assigned again.
    /// Those of an outer function are left out: checkers differ on narrowing them in a closure.
    pub fn read_only_parameters(&self) -> Vec<(&'a ast::StmtFunctionDef, &'a ast::Parameter)> {
        let own = |function: &'a ast::StmtFunctionDef| {
            let scope = self.scopes.opened_by(function).unwrap_or(ScopeId::MODULE);
            let plain = function.parameters.iter_non_variadic_params();
            plain
                .filter(|it| it.default.is_none() && it.annotation().is_some())
                .filter(move |it| self.scopes.bindings(scope, it.name()).len() == 1)
                .map(move |it| (function, &it.parameter))
        };
        self.function().into_iter().flat_map(own).collect()
    }

    /// The values at the site for which the program declares a type, each with that annotation.
    pub fn expected_types(&self) -> Vec<(&'a Expr, &'a Expr)> {
        let mut found = Vec::new();
        match self.statement() {
            Some(Stmt::AnnAssign(it)) => {
                found.extend(it.value.as_deref().zip(Some(&*it.annotation)));
            }
            Some(Stmt::Return(it)) => {
                let plain = self.function().filter(|it| !is_generator(it));
                found.extend((it.value.as_deref()).zip(plain.and_then(|it| it.returns.as_deref())));
            }
            _ => {}
        }
        for call in self.calls().into_iter().filter(|it| !has_unpacking(it)) {
            let parameters = self.callee(call).map(|it| &it.parameters);
            let plain = parameters
                .into_iter()
                .flat_map(|it| it.iter_non_variadic_params());
            let positional = parameters.map_or(0, |it| it.posonlyargs.len() + it.args.len());
            for (position, parameter) in plain.enumerate() {
                let position = if position < positional {
                    position
                } else {
                    usize::MAX
                };
                let given = call
                    .arguments
                    .find_argument_value(parameter.name(), position);
                found.extend(given.zip(parameter.annotation()));
            }
        }
        found
    }
}
