//! Asks a checker what it knows, by adding `reveal_type` calls to a program.
//!
//! Each call is a statement of its own, just before the statement that holds its expression. So no
//! question changes the answer to another. An expression loses the narrowing and the context that
//! its own statement gives it, which can only make a checker seem to know less than it does.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use ruff_python_ast::{AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::disputed::is_special_call;
use crate::syntax::edit::{Edit, insert};
use crate::syntax::view::{View, is_builtin};
use crate::syntax::{BindingKind, Module, ScopeKind, Scopes, Sites, holds, last_name};

/// Stands in the comment at the end of each added statement, with the number of its question.
const MARK: &str = "  # pytifex asks ";

pub struct Probe {
    pub text: String,
    pub questions: Vec<Question>,
}

pub struct Question {
    pub subject: Subject,
    /// The expression or annotation, as the program has it.
    pub source: String,
    /// Its line in the program.
    pub line: u32,
    /// The lines of the probe within which the checker answers.
    pub answer_lines: RangeInclusive<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// Any answer at all shows that the checker takes the code for reachable.
    Reachability,
    Value,
    /// A callee, a module, a definition or an annotation. It may hold `Any` that the program itself
    /// wrote.
    Declaration,
    /// The argument of `assert_never`. A checker that accepts it should reveal `Never`, or nothing.
    Exhausted,
}

/// Asks about everything in the sites that hold `lines`. `None` if a site leaves no room for a
/// statement, or if the program has its own `reveal_type`.
pub fn about_sites(module: &Module, lines: &BTreeSet<u32>) -> Option<Probe> {
    let (mut writer, sites) = (Writer::new(module)?, Sites::of(module));
    let chosen = sites
        .iter()
        .filter(|it| lines.range(it.start_line..=it.end_line).next().is_some());
    for site in chosen {
        let statement = writer.statement_at(site.range)?;
        if let Some(argument) = exhausted(site.nodes[0]) {
            writer.ask(Subject::Exhausted, argument.range(), statement)?;
            continue;
        }
        writer.ask(
            Subject::Reachability,
            TextRange::empty(site.range.start()),
            statement,
        )?;
        let (mut nodes, mut types) = (Vec::new(), Vec::new());
        site.walk(|node| nodes.push(node));
        for node in nodes {
            if types
                .iter()
                .any(|it: &TextRange| it.contains_range(node.range()))
            {
                continue;
            }
            types.extend(type_expressions(node));
            writer.ask_about(node, statement)?;
        }
    }
    writer.finish()
}

/// Asks about the expressions at these ranges. `None` if one of them cannot be asked about.
pub fn about_values(module: &Module, ranges: &[TextRange]) -> Option<Probe> {
    let mut writer = Writer::new(module)?;
    for &range in ranges {
        let node = writer
            .view
            .nodes
            .iter()
            .find(|it| it.range() == range && it.is_expression())?;
        (writer.is_self_contained(*node) || !writer.needs_its_place(*node)).then_some(())?;
        writer.ask(Subject::Value, range, writer.statement_at(range)?)?;
    }
    writer.finish()
}

struct Writer<'a> {
    view: View<'a>,
    statements: Vec<&'a Stmt>,
    /// The variables of comprehensions and lambdas.
    inner_names: BTreeSet<&'a str>,
    /// The callees that have been met.
    callees: Vec<TextRange>,
    edit: Edit,
    questions: Vec<Question>,
}

impl<'a> Writer<'a> {
    fn new(module: &'a Module) -> Option<Self> {
        let (scopes, view) = (Scopes::of(module), View::new(module, None));
        let mut inner_names = BTreeSet::new();
        for (_, scope) in scopes.iter() {
            let is_inner = matches!(scope.kind, ScopeKind::Lambda | ScopeKind::Comprehension);
            inner_names.extend(scope.symbols.keys().filter(|_| is_inner));
            let mut own = scope.symbols.get("reveal_type").into_iter().flatten();
            own.all(|it| matches!(it.kind, BindingKind::ImportFrom(..)))
                .then_some(())?;
        }
        (!module.text().contains(MARK)).then(|| Self {
            statements: view.blocks().into_iter().flatten().collect(),
            view,
            inner_names,
            callees: Vec::new(),
            edit: Edit::default(),
            questions: Vec::new(),
        })
    }

    /// The innermost statement that holds the start of `range` and starts its line.
    fn statement_at(&self, range: TextRange) -> Option<&'a Stmt> {
        let holding = self
            .statements
            .iter()
            .filter(|it| it.range().contains(range.start()));
        let own_line = holding.filter(|it| self.view.indent(**it).is_some());
        own_line.min_by_key(|it| it.range().len()).copied()
    }

    fn ask_about(&mut self, node: AnyNodeRef<'a>, statement: &'a Stmt) -> Option<()> {
        let is_callee = self.callees.contains(&node.range());
        match node {
            _ if self.needs_its_place(node) => {}
            AnyNodeRef::ExprCall(call) => {
                self.callees.push(call.func.range());
                if !is_special_call(call) {
                    // Out of its context, a call of a generic class leaves its type arguments open.
                    self.ask(Subject::Declaration, call.range(), statement)?;
                }
            }
            AnyNodeRef::ExprName(it) if !it.ctx.is_load() || is_builtin(&it.id) => {}
            AnyNodeRef::ExprName(it) if ["reveal_type", "assert_type"].contains(&&*it.id) => {}
            AnyNodeRef::ExprName(_)
            | AnyNodeRef::ExprAttribute(_)
            | AnyNodeRef::ExprSubscript(_) => {
                let is_stored = node.expr_attribute().is_some_and(|it| !it.ctx.is_load())
                    || node.expr_subscript().is_some_and(|it| !it.ctx.is_load());
                let subject = if is_callee || self.is_module(node) {
                    Subject::Declaration
                } else {
                    Subject::Value
                };
                if !is_stored {
                    self.ask(subject, node.range(), statement)?;
                }
            }
            AnyNodeRef::StmtAnnAssign(it) => self.ask_type(&it.annotation, "", statement)?,
            AnyNodeRef::StmtReturn(it) => {
                let around = self
                    .view
                    .functions()
                    .filter(|function| function.range().contains_range(it.range()));
                if let Some(returns) = around.last().and_then(|it| it.returns.as_deref()) {
                    self.ask_type(returns, "", statement)?;
                }
            }
            AnyNodeRef::StmtFunctionDef(it) => {
                let parameters = it
                    .parameters
                    .iter_non_variadic_params()
                    .filter_map(|it| it.annotation());
                let generic = it
                    .type_params
                    .as_deref()
                    .map_or("", |all| self.view.source(all));
                for annotation in parameters.chain(it.returns.as_deref()) {
                    self.ask_type(annotation, generic, statement)?;
                }
            }
            _ => {}
        }
        Some(())
    }

    fn is_module(&self, node: AnyNodeRef<'a>) -> bool {
        let imports = self.statements.iter().filter_map(|it| it.as_import_stmt());
        (imports.flat_map(|it| &it.names))
            .any(|it| it.asname.as_ref().unwrap_or(&it.name) == self.view.source(node))
    }

    /// Whether every variable of a lambda or a comprehension that the expression reads is bound
    /// within it, and it neither assigns nor yields.
    fn is_self_contained(&self, node: AnyNodeRef<'a>) -> bool {
        let has_it_in_scope = |outer: &AnyNodeRef<'_>| {
            let opens_scope = outer.is_expr_lambda()
                || outer.is_expr_list_comp()
                || outer.is_expr_set_comp()
                || outer.is_expr_dict_comp()
                || outer.is_expr_generator();
            opens_scope
                && outer.range() != node.range()
                && outer.range().contains_range(node.range())
        };
        !node.is_expr_starred()
            && !holds(node, |it| it.is_expr_named() || it.is_expr_yield())
            && !self.view.nodes.iter().any(has_it_in_scope)
    }

    /// Whether an expression may mean something else in a statement of its own.
    fn needs_its_place(&self, node: AnyNodeRef<'a>) -> bool {
        node.is_expression()
            && holds(node, |it| match it {
                AnyNodeRef::ExprName(it) => self.inner_names.contains(&*it.id),
                _ => {
                    it.is_expr_named()
                        || it.is_expr_yield()
                        || it.is_expr_starred() && it.ptr_eq(node)
                }
            })
    }

    fn ask(&mut self, subject: Subject, range: TextRange, before: &Stmt) -> Option<()> {
        let code = match self.view.source(range) {
            "" => "reveal_type(None".to_owned(),
            source => format!("reveal_type(({source})"),
        };
        self.add(subject, range, before, &code)
    }

    /// Asks what an annotation means, as the type of a parameter. `generic` is the list of type
    /// parameters that it needs, if any.
    fn ask_type(&mut self, annotation: &Expr, generic: &str, before: &Stmt) -> Option<()> {
        let head = annotation
            .as_subscript_expr()
            .map_or(annotation, |it| &it.value);
        let is_qualifier = [
            "Final",
            "ClassVar",
            "TypeAlias",
            "InitVar",
            "TypeGuard",
            "TypeIs",
        ];
        if last_name(head).is_some_and(|it| is_qualifier.contains(&it))
            || annotation.is_none_literal_expr()
        {
            return Some(());
        }
        let (number, source) = (self.questions.len(), self.view.source(annotation));
        let code = format!(
            "def _asked_{number}{generic}(_self, asked: ({source})) -> None: reveal_type(asked"
        );
        self.add(Subject::Declaration, annotation.range(), before, &code)
    }

    /// `code` lacks its last closing bracket. What it copies from the program stands in brackets,
    /// and so may keep its line breaks, comments and strings.
    fn add(&mut self, subject: Subject, range: TextRange, before: &Stmt, code: &str) -> Option<()> {
        let indent = self.view.indent(before)?;
        let line = format!("{indent}{code}){MARK}{}\n", self.questions.len());
        let start: TextSize = self.view.line_start(before.start());
        self.edit = std::mem::take(&mut self.edit).and(insert(start, line));
        let words: Vec<&str> = self.view.source(range).split_whitespace().collect();
        self.questions.push(Question {
            subject,
            source: words.join(" "),
            line: self.view.module.line_at(range.start()),
            // `finish` moves these down to their place.
            answer_lines: 0..=u32::try_from(code.matches('\n').count()).ok()?,
        });
        Some(())
    }

    fn finish(mut self) -> Option<Probe> {
        let text = self.edit.apply(self.view.module.text())?.into_text();
        let number_on =
            |(line, code): (u32, &str)| Some((code.rsplit_once(MARK)?.1.parse().ok()?, line));
        let lines: BTreeMap<usize, u32> = (1..).zip(text.lines()).filter_map(number_on).collect();
        for (number, question) in self.questions.iter_mut().enumerate() {
            let last = *lines.get(&number)?;
            question.answer_lines = last.checked_sub(*question.answer_lines.end())?..=last;
        }
        Module::parse(&text).ok()?;
        Some(Probe {
            text,
            questions: self.questions,
        })
    }
}

/// The `x` of the statement `assert_never(x)`.
fn exhausted(node: AnyNodeRef<'_>) -> Option<&Expr> {
    let call = node.stmt_expr()?.value.as_call_expr()?;
    let [argument] = &*call.arguments.args else {
        return None;
    };
    (last_name(&call.func) == Some("assert_never")).then_some(argument)
}

/// The parts of a node that are types and not values.
fn type_expressions(node: AnyNodeRef<'_>) -> Vec<TextRange> {
    let part = match node {
        AnyNodeRef::Parameter(it) => it.annotation().map(Ranged::range),
        AnyNodeRef::StmtFunctionDef(it) => it.returns.as_deref().map(Ranged::range),
        AnyNodeRef::StmtAnnAssign(it) => Some(it.annotation.range()),
        AnyNodeRef::StmtClassDef(it) => it.arguments.as_deref().map(Ranged::range),
        AnyNodeRef::TypeParams(_) | AnyNodeRef::StmtTypeAlias(_) | AnyNodeRef::Decorator(_) => {
            Some(node.range())
        }
        AnyNodeRef::ExprCall(it) if is_special_call(it) => {
            let types = it
                .arguments
                .args
                .iter()
                .skip(usize::from(last_name(&it.func) != Some("cast")));
            return types.map(Ranged::range).chain([it.func.range()]).collect();
        }
        _ => None,
    };
    Vec::from_iter(part)
}
