//! The kinds of site that a known difference can name.

use std::collections::BTreeSet;

use ruff_python_ast::helpers::Truthiness;
use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use serde::Deserialize;

use crate::judge::source::Context;
use crate::syntax::{Condition, Directives, Module, SettingNames, Target, last_name, walk};

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Construct {
    /// Under an ignore comment or `@no_type_check`.
    Ignored,
    /// After a jump, or in a branch that a constant condition rules out.
    DeadCode,
    /// A function whose body is only `...`, `pass` or a docstring, or that body.
    StubBody,
    /// Depends on the result of a function that has no return annotation.
    InferredReturn,
    /// In the body of a function that has no annotation at all.
    UnannotatedFunction,
    /// In the body of a function that is generic in a type variable with constraints.
    ConstrainedFunction,
    /// Assigns to a name or attribute that has no annotation.
    UndeclaredTarget,
    /// An `assert_type` of something whose type comes from inference or narrowing.
    InferredAssertion,
    /// Depends on a list, set or dict that is empty or mixed, and that nothing gives a type.
    LooseDisplay,
}

#[derive(Default)]
pub struct Survey {
    directives: Directives,
    unchecked: Vec<TextRange>,
    dead: Vec<TextRange>,
    stubs: Vec<TextRange>,
    exits: BTreeSet<String>,
}

impl Context<'_> {
    pub fn has(&self, construct: Construct, index: usize) -> bool {
        let (survey, site) = (self.survey(), &self.sites[index]);
        let is_within =
            |ranges: &[TextRange]| ranges.iter().any(|r| r.contains(site.range.start()));
        match construct {
            Construct::Ignored => {
                survey.directives.ignores(site.start_line..=site.end_line)
                    || is_within(&survey.unchecked)
            }
            Construct::DeadCode => is_within(&survey.dead),
            Construct::StubBody => is_within(&survey.stubs),
            Construct::InferredReturn => self.uses_inferred_return(index),
            Construct::UnannotatedFunction => self.is_in_unannotated_function(index),
            Construct::ConstrainedFunction => self.is_in_constrained_function(index),
            Construct::UndeclaredTarget => self.has_undeclared_target(index),
            Construct::InferredAssertion => self.asserts_inferred_type(index),
            Construct::LooseDisplay => self.uses_loose_display(index),
        }
    }
}

impl Survey {
    pub fn of(module: &Module) -> Self {
        let mut survey = Self {
            directives: Directives::of(module),
            ..Self::default()
        };
        let settings = SettingNames::of(module);
        survey.note_jumps(module.body());
        walk(module.tree(), |node| {
            match node {
                AnyNodeRef::StmtFunctionDef(function) => survey.note_function(module, function),
                AnyNodeRef::StmtClassDef(class) => {
                    survey.note_decorators(&class.decorator_list, class.range);
                }
                AnyNodeRef::StmtIf(branch) => survey.note_branches(&settings, branch),
                _ => {}
            }
            for block in blocks(node) {
                survey.note_jumps(block);
            }
            !node.is_expression()
        });
        survey
    }

    /// Whether the program declares a function of this name not to return.
    pub fn never_returns(&self, name: &str) -> bool {
        self.exits.contains(name)
    }

    fn note_function(&mut self, module: &Module, function: &ast::StmtFunctionDef) {
        self.note_decorators(&function.decorator_list, function.range);
        let is_filler = |statement: &Stmt| match statement {
            Stmt::Expr(line) => matches!(
                *line.value,
                Expr::EllipsisLiteral(_) | Expr::StringLiteral(_)
            ),
            _ => statement.is_pass_stmt(),
        };
        if function.body.iter().all(is_filler) {
            self.stubs.push(function.range);
        }
        let returns = function.returns.as_deref().map_or("", |r| module.source(r));
        if returns.contains("Never") || returns.contains("NoReturn") {
            self.exits.insert(function.name.to_string());
        }
    }

    fn note_decorators(&mut self, decorators: &[ast::Decorator], range: TextRange) {
        let mut names = decorators.iter().filter_map(|d| last_name(&d.expression));
        if names.any(|name| name == "no_type_check") {
            self.unchecked.push(range);
        }
    }

    fn note_branches(&mut self, settings: &SettingNames<'_>, branch: &ast::StmtIf) {
        let clauses = branch.elif_else_clauses.iter();
        let rest = clauses.map(|clause| (clause.test.as_ref(), &clause.body));
        let mut is_settled = false;
        for (test, body) in [(Some(&*branch.test), &branch.body)]
            .into_iter()
            .chain(rest)
        {
            let condition = test.map_or(Condition::Dynamic, |test| {
                match Truthiness::from_expr(test, |_| false).into_bool() {
                    // No checker skips the body of `if 1:`.
                    Some(true) if test.is_literal_expr() => Condition::Always,
                    _ => Target::EVERY.decide(test, &|part| settings.setting(part)),
                }
            });
            if is_settled || matches!(condition, Condition::Never | Condition::Varies) {
                self.dead.extend(span(body));
            }
            is_settled |= matches!(condition, Condition::Always | Condition::Varies);
        }
    }

    fn note_jumps(&mut self, block: &[Stmt]) {
        if let Some(jump) = block.iter().position(always_jumps) {
            self.dead.extend(span(&block[jump + 1..]));
        }
    }
}

fn always_jumps(statement: &Stmt) -> bool {
    match statement {
        Stmt::Return(_) | Stmt::Raise(_) | Stmt::Break(_) | Stmt::Continue(_) => true,
        Stmt::Assert(check) => (check.test.as_boolean_literal_expr()).is_some_and(|b| !b.value),
        Stmt::If(branch) => {
            let clauses = &branch.elif_else_clauses;
            clauses.last().is_some_and(|clause| clause.test.is_none())
                && branch.body.iter().any(always_jumps)
                && clauses.iter().all(|c| c.body.iter().any(always_jumps))
        }
        _ => false,
    }
}

fn blocks(node: AnyNodeRef<'_>) -> Vec<&[Stmt]> {
    match node {
        AnyNodeRef::StmtFunctionDef(node) => vec![&node.body],
        AnyNodeRef::StmtIf(node) => vec![&node.body],
        AnyNodeRef::ElifElseClause(node) => vec![&node.body],
        AnyNodeRef::StmtFor(node) => vec![&node.body, &node.orelse],
        AnyNodeRef::StmtWhile(node) => vec![&node.body, &node.orelse],
        AnyNodeRef::StmtWith(node) => vec![&node.body],
        AnyNodeRef::MatchCase(node) => vec![&node.body],
        AnyNodeRef::StmtTry(node) => vec![&node.body, &node.orelse, &node.finalbody],
        AnyNodeRef::ExceptHandlerExceptHandler(node) => vec![&node.body],
        _ => Vec::new(),
    }
}

fn span(block: &[Stmt]) -> Option<TextRange> {
    Some(block.first()?.range().cover(block.last()?.range()))
}
