//! Replaces a compound statement by one of its bodies, and a loop by one turn of it.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::syntax::edit::{Edit, replace};
use crate::syntax::last_name;
use crate::syntax::view::{View, is_filler, span};

/// How many turns of a loop are tried, each by itself.
const TURNS: usize = 8;

pub fn unwrap_blocks(view: &View<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in &view.nodes {
        let bodies: Vec<&[Stmt]> = match *node {
            AnyNodeRef::StmtWith(it) => vec![&it.body],
            AnyNodeRef::StmtTry(it) => vec![&it.body, &it.orelse, &it.finalbody],
            AnyNodeRef::StmtMatch(it) => it.cases.iter().map(|case| &case.body[..]).collect(),
            AnyNodeRef::StmtIf(it) => {
                let others = it.elif_else_clauses.iter().map(|clause| &clause.body[..]);
                others.chain([&it.body[..]]).collect()
            }
            AnyNodeRef::StmtFor(it) => {
                edits.extend(single_turns(view, it));
                vec![&it.body, &it.orelse]
            }
            AnyNodeRef::StmtWhile(it) => {
                edits.push(replace(
                    TextRange::at(it.start(), TextSize::of("while")),
                    "if",
                ));
                vec![&it.body, &it.orelse]
            }
            AnyNodeRef::StmtFunctionDef(it) if it.parameters.is_empty() => {
                edits.extend(run_in_place(view, it));
                continue;
            }
            _ => continue,
        };
        let worthwhile = bodies
            .into_iter()
            .filter(|body| !body.iter().all(is_filler));
        edits.extend(worthwhile.filter_map(|body| view.unwrap(node, body)));
    }
    edits
}

fn single_turns(view: &View<'_>, statement: &ast::StmtFor) -> Vec<Edit> {
    let values: Vec<String> = match &*statement.iter {
        Expr::Call(call) if last_name(&call.func) == Some("range") => {
            (0..TURNS).map(|turn| turn.to_string()).collect()
        }
        Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
            elts.iter().take(TURNS).map(|it| view.atom(it)).collect()
        }
        _ => Vec::new(),
    };
    let turn = |value: &String| {
        let name = statement.target.as_name_expr()?;
        let reads = view.reads(&name.id, span(&statement.body)).into_iter();
        let unwrapped = view.unwrap(statement, &statement.body)?;
        Some(unwrapped.and(reads.map(|read| replace(read, value)).collect()))
    };
    values.iter().filter_map(turn).collect()
}

/// `def main(): body` and `main()` become the body. The same goes for a coroutine or a generator,
/// and the statement that runs it.
fn run_in_place(view: &View<'_>, function: &ast::StmtFunctionDef) -> Option<Edit> {
    let call = format!("{}()", function.name);
    let statements = view.nodes.iter().filter_map(|node| node.stmt_expr());
    let calls = statements.filter(|statement| {
        if function.range.contains_range(statement.range) {
            statement.value.is_yield_expr()
        } else {
            view.source(statement).contains(&call)
        }
    });
    let without_calls = calls.map(|statement| replace(statement, "pass")).collect();
    Some(view.unwrap(function, &function.body)?.and(without_calls))
}
