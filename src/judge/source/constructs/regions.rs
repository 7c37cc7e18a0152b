//! The stretches of a program that some checkers leave unchecked.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::helpers::Truthiness;
use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Pattern, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::syntax::{Condition, Directives, Module, SettingNames, Site, Target, last_name, walk};

#[derive(Default)]
pub struct Regions {
    pub directives: Directives,
    /// The definitions under `@no_type_check`.
    unchecked: Ranges,
    pub dead: Ranges,
    /// The functions whose body is only a placeholder.
    pub stub_bodies: Ranges,
    /// The cases that follow `case [*items]:`, which a checker may take to match every `Sequence`.
    pub after_star: Ranges,
    /// The names of the functions that are annotated to return `Never` or `NoReturn`.
    pub never_returning: BTreeSet<String>,
}

/// Stretches of source, each given by its start and end. None lies within another.
#[derive(Default)]
pub struct Ranges(BTreeMap<TextSize, TextSize>);

impl Ranges {
    pub fn holds(&self, site: &Site<'_>) -> bool {
        self.contains(site.range.start())
    }

    fn contains(&self, offset: TextSize) -> bool {
        let last_started = self.0.range(..=offset).next_back();
        last_started.is_some_and(|(_, &end)| offset < end)
    }

    /// Outer ranges must be added before those inside them, as a walk down the tree does.
    fn add(&mut self, range: TextRange) {
        if !self.contains(range.start()) {
            self.0.insert(range.start(), range.end());
        }
    }

    fn add_block(&mut self, block: &[Stmt]) {
        if let (Some(first), Some(last)) = (block.first(), block.last()) {
            self.add(first.range().cover(last.range()));
        }
    }
}

impl Regions {
    pub fn of(module: &Module) -> Self {
        let mut regions = Self {
            directives: Directives::of(module),
            ..Self::default()
        };
        let settings = SettingNames::of(module);
        regions.note_jumps(module.body());
        walk(module.tree(), |node| {
            match node {
                AnyNodeRef::StmtFunctionDef(function) => regions.note_function(module, function),
                AnyNodeRef::StmtClassDef(class) => {
                    regions.note_decorators(&class.decorator_list, class.range);
                }
                AnyNodeRef::StmtIf(branch) => regions.note_branches(&settings, branch),
                AnyNodeRef::StmtMatch(statement) => regions.note_cases(statement),
                _ => {}
            }
            for block in blocks(node) {
                regions.note_jumps(block);
            }
            !node.is_expression()
        });
        regions
    }

    pub fn is_ignored(&self, site: &Site<'_>) -> bool {
        self.directives.ignores(site.start_line..=site.end_line) || self.unchecked.holds(site)
    }

    fn note_function(&mut self, module: &Module, function: &ast::StmtFunctionDef) {
        self.note_decorators(&function.decorator_list, function.range);
        let is_placeholder = |statement: &Stmt| match statement {
            Stmt::Expr(line) => matches!(
                *line.value,
                Expr::EllipsisLiteral(_) | Expr::StringLiteral(_)
            ),
            _ => statement.is_pass_stmt(),
        };
        if function.body.iter().all(is_placeholder) {
            self.stub_bodies.add(function.range);
        }
        let returns = function.returns.as_deref().map_or("", |r| module.source(r));
        if returns.contains("Never") || returns.contains("NoReturn") {
            self.never_returning.insert(function.name.to_string());
        }
    }

    fn note_decorators(&mut self, decorators: &[ast::Decorator], range: TextRange) {
        let mut names = decorators.iter().filter_map(|d| last_name(&d.expression));
        if names.any(|name| name == "no_type_check") {
            self.unchecked.add(range);
        }
    }

    /// Marks each branch that is dead for at least one checker or target.
    fn note_branches(&mut self, settings: &SettingNames<'_>, branch: &ast::StmtIf) {
        let clauses = branch.elif_else_clauses.iter();
        let rest = clauses.map(|clause| (clause.test.as_ref(), &clause.body));
        let mut may_be_taken_above = false;
        for (test, body) in [(Some(&*branch.test), &branch.body)]
            .into_iter()
            .chain(rest)
        {
            let condition = test.map_or(Condition::Dynamic, |test| {
                // `if "text":` is almost always a slip, and its `else` is meant to be checked.
                let is_truthy = Truthiness::from_expr(test, |_| false) == Truthiness::Truthy;
                if is_truthy && test.is_literal_expr() {
                    return Condition::Dynamic;
                }
                Target::EVERY.decide(test, &|part| settings.setting(part))
            });
            if may_be_taken_above || matches!(condition, Condition::Never | Condition::Varies) {
                self.dead.add_block(body);
            }
            may_be_taken_above |= matches!(condition, Condition::Always | Condition::Varies);
        }
    }

    fn note_cases(&mut self, statement: &ast::StmtMatch) {
        let is_star_alone = |case: &ast::MatchCase| {
            case.guard.is_none()
                && matches!(&case.pattern, Pattern::MatchSequence(it)
                    if matches!(*it.patterns, [Pattern::MatchStar(_)]))
        };
        let from_star = statement.cases.iter().skip_while(|it| !is_star_alone(it));
        for case in from_star.skip(1) {
            self.after_star.add(case.range);
        }
    }

    /// Marks what follows a `return`, `raise`, `break` or `continue` in its block.
    fn note_jumps(&mut self, block: &[Stmt]) {
        if let Some(jump) = block.iter().position(always_jumps) {
            self.dead.add_block(&block[jump + 1..]);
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
