//! Moves the end of a program into a function, a method, a loop or another context that runs it.

use ruff_python_ast::Stmt;
use ruff_text_size::{TextRange, TextSize};

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit};

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:move",
    is_equivalent: false,
    mutate,
};

/// The lines before the code, and those after it.
const CONTEXTS: [(&str, &str); 9] = [
    ("def moved() -> None:", "\n\nmoved()"),
    ("def moved[Unused]() -> None:", "\n\nmoved()"),
    (
        "def moved() -> Iterator[None]:",
        "    yield\n\n\nlist(moved())",
    ),
    (
        "async def moved() -> None:",
        "\n\nwith suppress(StopIteration):\n    moved().send(None)",
    ),
    (
        "class Mover:\n    def __init__(self) -> None:",
        "\n\nMover()",
    ),
    (
        "def moved() -> None:\n    def inner() -> None:",
        "\n    inner()\n\n\nmoved()",
    ),
    ("for _ in range(2):", ""),
    ("try:\n    pass\nfinally:", ""),
    ("match 0:\n    case _:", ""),
];

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let body = parent.module.body();
    let is_import = |statement: &Stmt| matches!(statement, Stmt::Import(_) | Stmt::ImportFrom(_));
    let movable = body.rsplit(is_import).next()?;
    let start = parent.lines(rng.pick(movable)?).start();
    let moved = TextRange::new(start, TextSize::of(parent.module.text()));
    let (before, after) = rng.pick(&CONTEXTS)?;
    let opener = before.lines().next_back()?;
    let indentation = " ".repeat(4 + opener.len() - opener.trim_start().len());

    let mut edits = vec![edit::insert(start, format!("{before}\n"))];
    let mut offset = start;
    for line in parent.module.source(moved).split_inclusive('\n') {
        if !line.trim().is_empty() {
            edits.push(edit::insert(offset, &indentation));
        }
        offset += TextSize::of(line);
    }
    if !after.is_empty() {
        edits.push(edit::insert(moved.end(), format!("{after}\n")));
    }
    Some(Edit::from_iter(edits))
}
