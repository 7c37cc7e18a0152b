//! Drops parameters and fields with their arguments, defaults, markers and return types.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr};
use ruff_text_size::{Ranged, TextRange};

use crate::syntax::edit::{Edit, between, delete, drop_item, hoist, replace};
use crate::syntax::last_name;
use crate::syntax::view::View;

pub fn drop_parameters(view: &View<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for function in view.functions() {
        let pieces = pieces(view, &function.parameters);
        for (index, piece) in pieces.iter().enumerate() {
            let parameter = function.parameters.iter().find(|it| it.range() == *piece);
            let removal = drop_item(&pieces, index);
            match parameter.map(|it| it.name().as_str()) {
                Some("self" | "cls") => {}
                Some(name) => {
                    let given = arguments_for(view, function, name).into_iter();
                    let given = given.map(|(call, value)| drop_argument(&call.arguments, value));
                    edits.push(removal.and(given.collect()));
                }
                None => edits.push(removal),
            }
        }
        let named = function.parameters.iter_non_variadic_params();
        edits.extend(
            named
                .filter(|it| it.default.is_some())
                .map(|it| hoist(it, &it.parameter)),
        );
        edits.extend(return_nothing(view, function));
    }
    for class in view.classes() {
        let fields = class.body.iter().enumerate();
        let fields = fields.filter_map(|(index, it)| Some((index, it.as_ann_assign_stmt()?)));
        for (position, (index, field)) in fields.enumerate() {
            let calls = view
                .calls()
                .filter(|it| last_name(&it.func) == Some(&class.name));
            let given = calls.filter_map(|call| {
                let value = call
                    .arguments
                    .find_argument_value(view.source(&*field.target), position)?;
                Some(drop_argument(&call.arguments, value))
            });
            edits.push(
                view.drop_from(&class.body, |it| it == index)
                    .and(given.collect()),
            );
        }
    }
    edits
}

/// What each call that seems to be of `function` passes for the parameter `name`.
pub fn arguments_for<'a>(
    view: &View<'a>,
    function: &ast::StmtFunctionDef,
    name: &str,
) -> Vec<(&'a ast::ExprCall, &'a Expr)> {
    let owner =
        (view.classes()).find(|class| class.body.iter().any(|it| it.range() == function.range));
    let callee = match owner {
        Some(class) if matches!(function.name.as_str(), "__init__" | "__new__") => &class.name,
        _ => &function.name,
    };
    let first = function.parameters.iter().next();
    let has_receiver = first.is_some_and(|it| matches!(it.name().as_str(), "self" | "cls"));
    let position = function.parameters.index(name);
    let position = position.and_then(|it| it.checked_sub(usize::from(has_receiver)));
    let calls = view
        .calls()
        .filter(|it| last_name(&it.func) == Some(callee));
    let given = |call: &'a ast::ExprCall| {
        let value = call
            .arguments
            .find_argument_value(name, position.unwrap_or(usize::MAX))?;
        Some((call, value))
    };
    calls.filter_map(given).collect()
}

pub fn argument_ranges(arguments: &ast::Arguments) -> Vec<TextRange> {
    let keywords = arguments.keywords.iter().map(Ranged::range);
    let mut ranges: Vec<_> = arguments
        .args
        .iter()
        .map(Ranged::range)
        .chain(keywords)
        .collect();
    ranges.sort_by_key(Ranged::start);
    ranges
}

fn drop_argument(arguments: &ast::Arguments, value: &Expr) -> Edit {
    let ranges = argument_ranges(arguments);
    let index = ranges
        .iter()
        .position(|it| it.contains_range(value.range()));
    index
        .map(|index| drop_item(&ranges, index))
        .unwrap_or_default()
}

/// The parameters, and the bare `*` and `/` among them.
fn pieces(view: &View<'_>, parameters: &ast::Parameters) -> Vec<TextRange> {
    let mut pieces: Vec<TextRange> = parameters.iter().map(|it| it.range()).collect();
    let tokens = view.module.tokens().iter().map(Ranged::range);
    let markers: Vec<TextRange> = tokens
        .filter(|it| parameters.range.contains_range(*it) && matches!(view.source(it), "*" | "/"))
        .filter(|marker| !pieces.iter().any(|it| it.contains_range(*marker)))
        .collect();
    pieces.extend(markers);
    pieces.sort_by_key(Ranged::start);
    pieces
}

fn return_nothing(view: &View<'_>, function: &ast::StmtFunctionDef) -> Option<Edit> {
    let returns = function
        .returns
        .as_deref()
        .filter(|it| !it.is_none_literal_expr())?;
    let mut edit = replace(returns, "None");
    for statement in view.within(function).filter_map(AnyNodeRef::stmt_return) {
        match &statement.value {
            Some(value) if view.overlaps_site(statement) => {
                edit = edit.hoist(statement, &**value);
            }
            Some(_) => {
                let keyword = ruff_text_size::TextSize::of("return");
                edit = edit.and(delete(between(
                    statement.start() + keyword,
                    statement.end(),
                )));
            }
            None => {}
        }
    }
    Some(edit)
}
