//! The constructs and kinds of type in a program, without its names, literals or plain classes.
//!
//! Spellings that checkers handle with the same code are one feature: `case C():` is `isinstance`.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{self as ast, AnyNodeRef, CmpOp, Expr, Pattern, Stmt, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use super::vocabulary::{CLASS_KEYWORDS, FORMS, INCIDENTAL, KINDS};
use crate::model::signature::Features;
use crate::syntax::edit::between;
use crate::syntax::view::{View, aliases, bound_by, defined_name, is_builtin, items};
use crate::syntax::{Module, last_name};
use crate::triage::Draft;

/// Leaves out the statements that only call the accused function, and its code after the site.
pub fn of(draft: &Draft) -> Features {
    let Ok(module) = Module::parse(&draft.text) else {
        return Features::new();
    };
    of_view(&View::new(&module, draft.line))
}

pub(in crate::triage) fn of_view(view: &View<'_>) -> Features {
    let ignored = ignored(view);
    let mut finder = Finder::new(view);
    for &node in view.outside_guards() {
        if !ignored
            .iter()
            .any(|range| range.contains_range(node.range()))
        {
            finder.statement(node);
            finder.expression(node);
            finder.pattern(node);
        }
    }
    let is_generic = finder.found.iter().any(|it| it.contains("TypeVar"));
    finder.add_if(
        is_generic && reads_inferred_attribute(view),
        "inferred attribute",
    );
    finder.found
}

/// Some attribute is both assigned without an annotation and read.
fn reads_inferred_attribute(view: &View<'_>) -> bool {
    let assignments = view.nodes.iter().filter_map(|node| node.stmt_assign());
    let mut stored = assignments.filter_map(|it| it.targets.first()?.as_attribute_expr());
    stored.any(|store| {
        let mut reads = view.nodes.iter().filter_map(|node| node.expr_attribute());
        reads.any(|read| read.ctx.is_load() && read.attr.id == store.attr.id)
    })
}

fn ignored(view: &View<'_>) -> Vec<TextRange> {
    let function = view.functions().find(|it| view.overlaps_site(it));
    let (Some(site), Some(function)) = (view.site, function) else {
        return Vec::new();
    };
    let is_driver = |it: &&Stmt| defined_name(it).is_none() && !view.overlaps_site(it);
    let mut ranges: Vec<_> = view
        .module
        .body()
        .iter()
        .filter(is_driver)
        .map(Ranged::range)
        .collect();
    let mut around = view
        .nodes
        .iter()
        .filter(|node| node.range().contains_range(site));
    let comes_back = around.any(|node| node.is_stmt_for() || node.is_stmt_while());
    if !comes_back
        && function
            .body
            .first()
            .is_some_and(|first| first.start() <= site.start())
    {
        ranges.push(between(site.end(), function.end()));
    }
    ranges
}

struct Finder<'a> {
    /// The library's name for each imported one.
    imported: BTreeMap<&'a str, &'a str>,
    defined: BTreeSet<&'a str>,
    classes: Vec<&'a ast::StmtClassDef>,
    /// Some parameter, result or variable is declared with `|`.
    declares_union: bool,
    found: Features,
}

impl<'a> Finder<'a> {
    fn new(view: &View<'a>) -> Self {
        let imports = view
            .module
            .body()
            .iter()
            .filter(|it| it.is_import_from_stmt());
        let imported = imports
            .flat_map(aliases)
            .map(|it| (bound_by(it), it.name.as_str()));
        let defined = view.nodes.iter().filter_map(|node| match *node {
            AnyNodeRef::StmtFunctionDef(it) => Some(it.name.as_str()),
            AnyNodeRef::StmtClassDef(it) => Some(it.name.as_str()),
            AnyNodeRef::Parameter(it) => Some(it.name.as_str()),
            AnyNodeRef::ExprName(it) if it.ctx.is_store() => Some(it.id.as_str()),
            AnyNodeRef::ExprAttribute(it) if it.ctx.is_store() => Some(it.attr.as_str()),
            _ => None,
        });
        Self {
            imported: imported.collect(),
            defined: defined.collect(),
            classes: view.classes().collect(),
            declares_union: (view.nodes.iter())
                .filter_map(|&node| annotation(node))
                .any(Expr::is_bin_op_expr),
            found: Features::new(),
        }
    }

    fn add(&mut self, feature: &str) {
        self.found.insert(feature.to_owned());
    }

    fn add_if(&mut self, condition: bool, feature: &str) {
        if condition {
            self.add(feature);
        }
    }

    fn library_name(&mut self, name: &str) {
        let kind = KINDS.iter().find(|(_, names)| names.contains(&name));
        self.add_if(
            !INCIDENTAL.contains(&name),
            kind.map_or(name, |(kind, _)| kind),
        );
    }

    fn statement(&mut self, node: AnyNodeRef<'_>) {
        match node {
            AnyNodeRef::StmtFunctionDef(it) => {
                self.add_if(it.is_async, "async");
                if is_special(&it.name) {
                    self.library_name(&it.name);
                }
            }
            AnyNodeRef::Parameters(it) => {
                self.add_if(
                    it.vararg.is_some() || it.kwarg.is_some(),
                    "variadic parameter",
                );
                self.add_if(!it.kwonlyargs.is_empty(), "keyword-only");
                self.add_if(!it.posonlyargs.is_empty(), "positional-only");
            }
            AnyNodeRef::StmtClassDef(it) => {
                self.inheritance(it);
                for keyword in it.keywords().iter().filter_map(|it| it.arg.as_ref()) {
                    let is_own = !CLASS_KEYWORDS.contains(&keyword.as_str());
                    self.add(if is_own { "class keyword" } else { keyword });
                }
            }
            AnyNodeRef::Decorator(it) => {
                let options = it.expression.as_call_expr().map(|call| &call.arguments);
                for option in ["frozen", "order", "slots"] {
                    self.add_if(
                        options.is_some_and(|it| it.find_keyword(option).is_some()),
                        option,
                    );
                }
            }
            AnyNodeRef::TypeParams(all) => all.iter().for_each(|it| self.type_parameter(it)),
            AnyNodeRef::StmtTypeAlias(_) => self.add("alias"),
            AnyNodeRef::StmtFor(_) | AnyNodeRef::StmtWhile(_) => self.add("loop"),
            AnyNodeRef::StmtTry(it) => self.add(if it.finalbody.is_empty() {
                "except"
            } else {
                "finally"
            }),
            AnyNodeRef::StmtWith(_) => self.add("with"),
            AnyNodeRef::StmtDelete(_) => self.add("del"),
            AnyNodeRef::StmtAugAssign(_) => self.add("augmented assignment"),
            AnyNodeRef::StmtGlobal(_) | AnyNodeRef::StmtNonlocal(_) => self.add("outer variable"),
            AnyNodeRef::StmtIf(it) => self.condition(&it.test),
            AnyNodeRef::ElifElseClause(ast::ElifElseClause {
                test: Some(test), ..
            }) => self.condition(test),
            AnyNodeRef::StmtAssign(it) => {
                self.add_if(
                    it.targets
                        .iter()
                        .any(|it| it.is_tuple_expr() || it.is_list_expr()),
                    "unpacking",
                );
            }
            _ => {}
        }
    }

    fn inheritance(&mut self, class: &ast::StmtClassDef) {
        let inherits = base_names(class).any(|it| self.defined.contains(it));
        let has_method = class.body.iter().any(Stmt::is_function_def_stmt);
        self.add_if(inherits && has_method, "method in subclass");

        // A base is defined before its subclass, so one pass up the file finds every ancestor.
        let mut names: Vec<&str> = base_names(class).collect();
        let mut dataclasses = Vec::new();
        for above in self
            .classes
            .iter()
            .rev()
            .filter(|it| it.end() <= class.start())
        {
            if names.contains(&above.name.as_str()) {
                names.extend(base_names(above));
                dataclasses.extend(is_dataclass(above).then_some(*above));
            }
        }
        let mut inherited = dataclasses.iter().flat_map(|it| declared_names(it));
        let redeclares = inherited.any(|name| declared_names(class).any(|own| own == name));
        self.add_if(redeclares, "redeclared field");
        let is_plain = class.decorator_list.is_empty() && !dataclasses.is_empty();
        self.add_if(is_plain, "plain subclass of dataclass");
    }

    fn type_parameter(&mut self, parameter: &TypeParam) {
        self.add_if(parameter.default().is_some(), "type default");
        self.add(match parameter {
            TypeParam::TypeVar(it) if it.bound.as_deref().is_some_and(Expr::is_tuple_expr) => {
                "constrained TypeVar"
            }
            TypeParam::TypeVar(_) => "TypeVar",
            TypeParam::ParamSpec(_) => "ParamSpec",
            TypeParam::TypeVarTuple(_) => "TypeVarTuple",
        });
    }

    fn condition(&mut self, test: &Expr) {
        match test {
            Expr::UnaryOp(it) => self.condition(&it.operand),
            Expr::BoolOp(it) => it.values.iter().for_each(|value| self.condition(value)),
            Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) => self.add("truthiness"),
            _ => {}
        }
    }

    fn expression(&mut self, node: AnyNodeRef<'_>) {
        match node {
            AnyNodeRef::ExprName(it) if !self.defined.contains(it.id.as_str()) => {
                let builtin = is_builtin(&it.id).then_some(it.id.as_str());
                if let Some(name) = self.imported.get(it.id.as_str()).copied().or(builtin) {
                    self.library_name(name);
                }
            }
            AnyNodeRef::ExprAttribute(it)
                if is_special(&it.attr) || !self.defined.contains(it.attr.as_str()) =>
            {
                self.library_name(&it.attr);
            }
            AnyNodeRef::ExprCall(it) if last_name(&it.func) == Some("TypeVar") => {
                self.add(if it.arguments.args.len() > 1 {
                    "constrained TypeVar"
                } else {
                    "TypeVar"
                });
                let keywords = it
                    .arguments
                    .keywords
                    .iter()
                    .filter_map(|it| it.arg.as_ref());
                for keyword in keywords.filter(|it| it.as_str() != "bound") {
                    self.add(if keyword.as_str() == "default" {
                        "type default"
                    } else {
                        keyword
                    });
                }
            }
            AnyNodeRef::ExprSubscript(it)
                if matches!(last_name(&it.value), Some("tuple" | "Tuple")) =>
            {
                let is_open =
                    |item: &Expr| item.is_starred_expr() || item.is_ellipsis_literal_expr();
                self.add_if(items(&it.slice).iter().any(is_open), "variadic tuple");
                self.add("tuple");
            }
            AnyNodeRef::ExprCompare(it) => {
                for operator in &it.ops {
                    self.add(match operator {
                        CmpOp::Eq | CmpOp::NotEq => "==",
                        CmpOp::Is | CmpOp::IsNot => "is",
                        CmpOp::In | CmpOp::NotIn => "in",
                        CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE => "<",
                    });
                }
            }
            AnyNodeRef::Arguments(it) => {
                let spreads = it.args.iter().any(Expr::is_starred_expr)
                    || it.keywords.iter().any(|it| it.arg.is_none());
                self.add_if(spreads, "spread argument");
                it.args.iter().for_each(|value| self.given(value));
            }
            AnyNodeRef::StmtReturn(ast::StmtReturn {
                value: Some(value), ..
            })
            | AnyNodeRef::StmtAnnAssign(ast::StmtAnnAssign {
                value: Some(value), ..
            }) => self.given(value),
            AnyNodeRef::ExprBinOp(it) if it.op.is_bit_or() => {
                let is_form =
                    |side: &Expr| last_name(side).is_some_and(|name| FORMS.contains(&name));
                self.add_if(
                    is_form(&it.left) || is_form(&it.right),
                    "bare form in a union",
                );
            }
            AnyNodeRef::ExprNamed(_) => self.add("walrus"),
            AnyNodeRef::ExprLambda(_) => self.add("lambda"),
            AnyNodeRef::Comprehension(_) => self.add("comprehension"),
            AnyNodeRef::ExprYield(_) | AnyNodeRef::ExprYieldFrom(_) => self.add("yield"),
            _ => {}
        }
    }

    /// Looks at a value that is passed, returned or assigned, and so may have a declared type.
    fn given(&mut self, value: &Expr) {
        let is_display = matches!(value, Expr::List(_) | Expr::Set(_) | Expr::Dict(_));
        self.add_if(is_display && self.declares_union, "display for a union");
    }

    fn pattern(&mut self, node: AnyNodeRef<'_>) {
        match node {
            AnyNodeRef::StmtMatch(it) => match &*it.subject {
                Expr::Tuple(_) => self.add("tuple as subject"),
                Expr::Call(_) => self.add("call as subject"),
                _ => {}
            },
            AnyNodeRef::MatchCase(it) => {
                self.add_if(it.guard.is_some(), "guard");
                self.outermost(&it.pattern);
            }
            _ => {}
        }
    }

    /// Only the outermost pattern counts. Inner ones, like the `0` in `case [0]:`, rarely cause a fault.
    fn outermost(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::MatchValue(_) => self.add("=="),
            Pattern::MatchSingleton(_) => self.add("is"),
            Pattern::MatchSequence(_) => self.add("sequence pattern"),
            Pattern::MatchMapping(_) => self.add("mapping pattern"),
            Pattern::MatchClass(it) => {
                let is_bare = it.arguments.patterns.is_empty() && it.arguments.keywords.is_empty();
                self.add(if is_bare {
                    "isinstance"
                } else {
                    "class pattern"
                });
            }
            Pattern::MatchOr(it) => it.patterns.iter().for_each(|it| self.outermost(it)),
            Pattern::MatchAs(it) => it.pattern.iter().for_each(|it| self.outermost(it)),
            Pattern::MatchStar(_) => {}
        }
    }
}

fn annotation(node: AnyNodeRef<'_>) -> Option<&Expr> {
    match node {
        AnyNodeRef::Parameter(it) => it.annotation(),
        AnyNodeRef::StmtFunctionDef(it) => it.returns.as_deref(),
        AnyNodeRef::StmtAnnAssign(it) => Some(&it.annotation),
        _ => None,
    }
}

fn base_names(class: &ast::StmtClassDef) -> impl Iterator<Item = &str> {
    let bases = class.bases().iter();
    bases.filter_map(|base| last_name(base.as_subscript_expr().map_or(base, |it| &it.value)))
}

fn declared_names(class: &ast::StmtClassDef) -> impl Iterator<Item = &str> {
    (class.body.iter()).filter_map(|it| last_name(&it.as_ann_assign_stmt()?.target))
}

fn is_dataclass(class: &ast::StmtClassDef) -> bool {
    class.decorator_list.iter().any(|it| {
        let callee = (it.expression.as_call_expr()).map_or(&it.expression, |call| &call.func);
        last_name(callee) == Some("dataclass")
    })
}

fn is_special(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__")
}
