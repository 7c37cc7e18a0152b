//! The kinds of site that a known difference can name.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use serde::Deserialize;

use crate::judge::source::Context;
use crate::syntax::{Module, last_name, walk};

static IGNORE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"#\s*(type|mypy|pyright|pyrefly|pyre|ty|zuban)\s*:\s*ignore($|[^-\w])")
        .expect("the pattern is valid")
});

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
    ignore_lines: BTreeSet<u32>,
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
                let mut comments = survey.ignore_lines.range(site.start_line..=site.end_line);
                comments.next().is_some() || is_within(&survey.unchecked)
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
        let mut survey = Self::default();
        survey.read_comments(module);
        survey.note_jumps(module.body());
        walk(module.tree(), |node| {
            match node {
                AnyNodeRef::StmtFunctionDef(function) => survey.note_function(module, function),
                AnyNodeRef::StmtClassDef(class) => {
                    survey.note_decorators(&class.decorator_list, class.range);
                }
                AnyNodeRef::StmtIf(branch) => survey.note_branches(module, branch),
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

    fn read_comments(&mut self, module: &Module) {
        let first_code = module.body().first().map(Ranged::start);
        let comments = (module.tokens().iter()).filter(|token| token.kind() == TokenKind::Comment);
        for comment in comments.filter(|comment| IGNORE.is_match(module.source(comment))) {
            let line = module.line_at(comment.start());
            self.ignore_lines.insert(line);
            if !module.line(line).trim_start().starts_with('#') {
                continue;
            }
            // On a line of its own it covers the next line of code, or the file if it comes first.
            let is_code = |number: &u32| !module.line(*number).trim_start().starts_with('#');
            self.ignore_lines.extend((line..u32::MAX).find(is_code));
            if first_code.is_some_and(|code| comment.start() < code) {
                self.unchecked.push(module.tree().range);
            }
        }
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

    fn note_branches(&mut self, module: &Module, branch: &ast::StmtIf) {
        let clauses = branch.elif_else_clauses.iter();
        let rest = clauses.map(|clause| (clause.test.as_ref(), &clause.body));
        let mut is_settled = false;
        for (test, body) in [(Some(&*branch.test), &branch.body)]
            .into_iter()
            .chain(rest)
        {
            let text = test.map_or("", |test| module.source(test));
            let is_true = text == "True" || text.ends_with("TYPE_CHECKING") && !text.contains(' ');
            let is_constant = ["False", "0", "None"].contains(&text)
                || [
                    "TYPE_CHECKING",
                    "sys.version_info",
                    "sys.platform",
                    "os.name",
                    "sys.implementation",
                ]
                .iter()
                .any(|name| text.contains(name));
            if is_settled || (is_constant && !is_true) {
                self.dead.extend(span(body));
            }
            is_settled |= is_true || is_constant;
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
