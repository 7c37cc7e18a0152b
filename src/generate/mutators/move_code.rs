//! Moves the end of a program into a function, a method, a loop or another context that runs it.

use ruff_python_ast::Stmt;
use ruff_text_size::{TextRange, TextSize};

use super::Mutator;
use super::edit::Edit;
use super::subject::Subject;
use crate::generate::rng::SeededRng;

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:move",
    is_equivalent: false,
    edits,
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

fn edits(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Vec<Edit>> {
    let body = subject.module.body();
    let is_import = |statement: &Stmt| matches!(statement, Stmt::Import(_) | Stmt::ImportFrom(_));
    let movable = body.rsplit(is_import).next()?;
    let start = subject.lines(rng.pick(movable)?).start();
    let moved = TextRange::new(start, TextSize::of(subject.module.text()));
    let (before, after) = rng.pick(&CONTEXTS)?;
    let opener = before.lines().next_back()?;
    let indentation = " ".repeat(4 + opener.len() - opener.trim_start().len());

    let mut edits = vec![Edit::insert(start, format!("{before}\n"))];
    let mut offset = start;
    for line in subject.module.source(moved).split_inclusive('\n') {
        if !line.trim().is_empty() {
            edits.push(Edit::insert(offset, &indentation));
        }
        offset += TextSize::of(line);
    }
    if !after.is_empty() {
        edits.push(Edit::insert(moved.end(), format!("{after}\n")));
    }
    Some(edits)
}
