//! Removes what a generator or a mutator put around the code: `async`, a class that only runs it,
//! an object that only supplies conditions, and a `print` that only evaluates its arguments.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::parameters::arguments_for;
use crate::syntax::edit::{Edit, Part, between, compose, delete, hoist, replace};
use crate::syntax::last_name;
use crate::syntax::view::{View, is_filler, span};

pub fn remove_scaffolding(view: &View<'_>) -> Vec<Edit> {
    let mut edits: Vec<Edit> = (view.functions().filter(|it| it.is_async))
        .filter_map(|it| make_synchronous(view, it))
        .collect();
    edits.extend(view.classes().filter_map(|it| run_in_place(view, it)));
    for function in view.functions() {
        let parameters = function.parameters.iter_non_variadic_params();
        edits.extend(parameters.flat_map(|it| as_flag(view, function, &it.parameter)));
        edits.extend(leave_unimplemented(view, function));
        edits.extend(plain_receiver(view, function));
    }
    let statements = view.nodes.iter().filter_map(|node| node.stmt_expr());
    edits.extend(statements.filter_map(|it| as_statements(view, it)));
    let returns = view.outside_guards().filter_map(|node| node.stmt_return());
    edits.extend(returns.filter_map(|it| raise_instead(view, it)));
    edits
}

/// Drops `async` from a function, with the `await` or `.send(None)` of each call of it.
fn make_synchronous(view: &View<'_>, function: &ast::StmtFunctionDef) -> Option<Edit> {
    let decorators_end = (function.decorator_list.last()).map_or(function.start(), Ranged::end);
    let header = between(decorators_end, function.name.start());
    let keyword = view.source(header).rfind("async ")?;
    let start = header.start() + TextSize::try_from(keyword).ok()?;
    let mut edit = delete(TextRange::at(start, TextSize::of("async ")));
    let is_call = |it: &Expr| {
        (it.as_call_expr()).is_some_and(|call| last_name(&call.func) == Some(&function.name))
    };
    for node in &view.nodes {
        let awaited = match *node {
            AnyNodeRef::ExprAwait(it) => Some(&*it.value),
            AnyNodeRef::ExprCall(it) => match (last_name(&it.func), &*it.func) {
                (Some("send"), Expr::Attribute(method)) => Some(&*method.value),
                (Some("run"), _) => it.arguments.args.first(),
                _ => None,
            },
            _ => None,
        };
        if let Some(call) = awaited.filter(|it| is_call(it)) {
            edit = edit.hoist(node, call);
        }
    }
    Some(edit)
}

/// A class with one method that takes only its receiver becomes that method's body, and the
/// statement that calls the method goes.
fn run_in_place(view: &View<'_>, class: &ast::StmtClassDef) -> Option<Edit> {
    let [Stmt::FunctionDef(method)] = &class.body[..] else {
        return None;
    };
    if method.parameters.len() > 1 {
        return None;
    }
    let statements = view.nodes.iter().filter_map(|node| node.stmt_expr());
    let calls = statements.filter(|it| {
        !class.range.contains_range(it.range) && !view.reads(&class.name, it).is_empty()
    });
    let without_calls = calls.map(|it| replace(it, "pass")).collect();
    Some(view.unwrap(class, &method.body)?.and(without_calls))
}

/// A parameter that is only ever used as `x.method()` becomes a `bool`, given as either value.
fn as_flag(
    view: &View<'_>,
    function: &ast::StmtFunctionDef,
    parameter: &ast::Parameter,
) -> Vec<Edit> {
    let name = parameter.name.as_str();
    let is_its_method = |call: &&ast::ExprCall| {
        (call.func.as_attribute_expr()).is_some_and(|it| view.source(&*it.value) == name)
    };
    let calls = view.within(function).filter_map(AnyNodeRef::expr_call);
    let calls: Vec<_> = calls.filter(is_its_method).collect();
    let is_only_called = !calls.is_empty() && calls.len() == view.reads(name, function).len();
    let Some(annotation) = parameter.annotation().filter(|_| is_only_called) else {
        return Vec::new();
    };
    let flag = replace(annotation, "bool").and(calls.iter().map(|it| replace(it, name)).collect());
    let given = arguments_for(view, function, name);
    let giving = |value| (flag.clone()).and(given.iter().map(|it| replace(it.1, value)).collect());
    vec![giving("False"), giving("True")]
}

/// `self: A` becomes `self`, and so does the `cls` of a method that has lost its `@classmethod`.
fn plain_receiver(view: &View<'_>, function: &ast::StmtFunctionDef) -> Option<Edit> {
    let receiver = &function
        .parameters
        .iter_non_variadic_params()
        .next()?
        .parameter;
    // CPython passes the class to some special methods without being told to.
    let takes_instance = function
        .decorator_list
        .iter()
        .all(|it| last_name(&it.expression) != Some("classmethod"))
        && !["__new__", "__init_subclass__", "__class_getitem__"].contains(&function.name.as_str());
    match receiver.name.as_str() {
        "self" => receiver
            .annotation()
            .map(|_| hoist(receiver, &receiver.name)),
        "cls" if takes_instance => {
            let places = view
                .reads("cls", function)
                .into_iter()
                .chain([receiver.name.range]);
            Some(places.map(|it| replace(it, "self")).collect())
        }
        _ => None,
    }
}

/// A function that must return a value keeps its signature valid by raising, where `pass` would not.
fn leave_unimplemented(view: &View<'_>, function: &ast::StmtFunctionDef) -> Option<Edit> {
    let is_simple = match &function.body[..] {
        [Stmt::Return(it)] => {
            (it.value.as_deref()).is_none_or(|it| it.is_literal_expr() || it.is_name_expr())
        }
        [only] => only.is_raise_stmt() || is_filler(only),
        _ => false,
    };
    let body = span(&function.body);
    let is_guard = view
        .outside_guards()
        .all(|it| !body.contains_range(it.range()));
    let returns_value = !function.returns.as_deref()?.is_none_literal_expr();
    (returns_value && !is_simple && !is_guard && !view.overlaps_site(body))
        .then(|| replace(body, "raise NotImplementedError"))
}

/// A `return` away from the site may build its value only to keep the function valid, and so keep
/// the classes that it needs for that.
fn raise_instead(view: &View<'_>, statement: &ast::StmtReturn) -> Option<Edit> {
    let builds_value = view.within(statement).any(|it| it.is_expr_call());
    (builds_value && !view.overlaps_site(statement))
        .then(|| replace(statement, "raise NotImplementedError"))
}

/// `print(x := 1, f())` becomes `x = 1` and `f()`, and `(x := 1)` becomes `x = 1`.
fn as_statements(view: &View<'_>, statement: &ast::StmtExpr) -> Option<Edit> {
    let parts: &[Expr] = match &*statement.value {
        Expr::Call(it)
            if last_name(&it.func) == Some("print")
                && (it.arguments.len() > 1
                    || it.arguments.args.iter().any(Expr::is_named_expr)) =>
        {
            &it.arguments.args
        }
        Expr::Call(it) if last_name(&it.func) == Some("print") => {
            let starred = it.arguments.args.first()?.as_starred_expr()?;
            let [only] = &starred.value.as_list_expr()?.elts[..] else {
                return None;
            };
            return Some(hoist(statement, only));
        }
        named @ Expr::Named(_) => std::slice::from_ref(named),
        _ => return None,
    };
    let next_line = Part::New(format!("\n{}", view.indent(statement)?));
    let lines = parts.iter().map(|part| match part {
        Expr::Named(it) => vec![
            Part::Copied(it.target.range()),
            Part::New(" = ".to_owned()),
            Part::Copied(it.value.range()),
        ],
        other => vec![Part::Copied(other.range())],
    });
    let lines: Vec<Vec<Part>> = lines.collect();
    (!lines.is_empty()).then(|| compose(statement, lines.join(&next_line)))
}
