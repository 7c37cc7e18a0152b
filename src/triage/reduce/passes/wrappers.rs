//! Takes a value out of the thing that carries it: `*args`, a tuple, an object or a `match` subject.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Pattern, Stmt};
use ruff_text_size::Ranged;

use super::parameters::arguments_for;
use crate::syntax::edit::{Edit, between, hoist, replace};
use crate::syntax::last_name;
use crate::syntax::view::{View, items};

pub fn remove_wrappers(view: &View<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for function in view.functions() {
        edits.extend(loop_over_arguments(view, function));
        let parameters = function.parameters.iter_non_variadic_params();
        edits.extend(parameters.filter_map(|it| tuple_item(view, function, &it.parameter)));
    }
    for class in view.classes() {
        edits.extend(method_to_function(view, class));
    }
    for statement in view.nodes.iter().filter_map(|node| node.stmt_match()) {
        edits.extend(wrapped_subject(statement));
    }
    edits
}

/// `def f(*xs): for x in xs: body` becomes `def f(x): body`.
fn loop_over_arguments(view: &View<'_>, function: &ast::StmtFunctionDef) -> Option<Edit> {
    let rest = function.parameters.vararg.as_ref()?;
    let mut loops = function.body.iter().filter_map(Stmt::as_for_stmt);
    let each = loops.find(|it| view.source(&*it.iter) == rest.name.as_str())?;
    let name = between(rest.start(), rest.name.end());
    Some(
        view.unwrap(each, &each.body)?
            .replace(name, view.source(&*each.target)),
    )
}

/// A parameter that is only ever read as `x[0]` becomes that item.
fn tuple_item(
    view: &View<'_>,
    function: &ast::StmtFunctionDef,
    parameter: &ast::Parameter,
) -> Option<Edit> {
    let annotation = parameter.annotation()?.as_subscript_expr()?;
    let subscripts = view.within(function).filter_map(AnyNodeRef::expr_subscript);
    let reads: Vec<_> = subscripts
        .filter(|it| view.source(&*it.value) == parameter.name.as_str())
        .collect();
    let index: usize = view.source(&*reads.first()?.slice).parse().ok()?;
    let mut edit = hoist(annotation, items(&annotation.slice).get(index)?);
    for read in reads {
        edit = edit.hoist(read, &*read.value);
    }
    for (_, argument) in arguments_for(view, function, &parameter.name) {
        edit = edit.hoist(argument, items(argument).get(index)?);
    }
    Some(edit)
}

/// A class that ends in a method becomes that method, with the class's fields as its parameters.
fn method_to_function(view: &View<'_>, class: &ast::StmtClassDef) -> Option<Edit> {
    let (last, others) = class.body.split_last()?;
    let method = last.as_function_def_stmt()?;
    let receiver = method.parameters.iter().next()?;
    let fields: Vec<_> = others
        .iter()
        .map(Stmt::as_ann_assign_stmt)
        .collect::<Option<_>>()?;
    let mut parameters: Vec<&str> = fields.iter().map(|field| view.source(field)).collect();
    parameters.extend(method.parameters.iter().skip(1).map(|it| view.source(it)));
    let mut edit = (view.unwrap(class, std::slice::from_ref(last))?)
        .replace(&*method.parameters, format!("({})", parameters.join(", ")));
    for read in view.within(method).filter_map(AnyNodeRef::expr_attribute) {
        if view.source(&*read.value) == receiver.name().as_str() {
            edit = edit.hoist(read, &read.attr);
        }
    }
    for call in view
        .calls()
        .filter(|it| last_name(&it.func) == Some(&method.name))
    {
        let made = call.func.as_attribute_expr()?.value.as_call_expr()?;
        let given = made.arguments.args.iter().chain(&call.arguments.args);
        let given: Vec<&str> = given.map(|it| view.source(it)).collect();
        edit = edit.replace(call, format!("{}({})", method.name, given.join(", ")));
    }
    Some(edit)
}

/// `match (x, 0): case (p, _)` and `match Box(x): case Box(p)` become `match x: case p`.
fn wrapped_subject(statement: &ast::StmtMatch) -> Vec<Edit> {
    let parts: &[Expr] = match &*statement.subject {
        Expr::Tuple(tuple) => &tuple.elts,
        Expr::Call(call) => &call.arguments.args,
        _ => &[],
    };
    let unwrap = |(index, part): (usize, &Expr)| {
        let mut edit = hoist(&*statement.subject, part);
        for case in &statement.cases {
            let inner = match &case.pattern {
                Pattern::MatchSequence(it) => it.patterns.get(index),
                Pattern::MatchClass(it) => it.arguments.patterns.get(index),
                _ => continue,
            };
            edit = edit.and(match inner {
                Some(inner) => hoist(&case.pattern, inner),
                None => replace(&case.pattern, "_"),
            });
        }
        edit
    };
    parts.iter().enumerate().map(unwrap).collect()
}
