//! Negates the test of an `if` with an `else`, and swaps the two branches.

use ruff_python_ast::{AnyNodeRef, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::Mutator;
use super::edit::{Edit, Part};
use super::subject::Subject;
use crate::generate::rng::SeededRng;

pub const MUTATOR: Mutator = Mutator {
    name: "rewrite:swap-branches",
    is_equivalent: true,
    edits,
};

fn edits(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Vec<Edit>> {
    let choices = subject.find(|node| match node {
        AnyNodeRef::StmtIf(choice) => match choice.elif_else_clauses.as_slice() {
            [otherwise] if otherwise.test.is_none() => Some((choice, otherwise)),
            _ => None,
        },
        _ => None,
    });
    let (choice, otherwise) = *rng.pick(&choices)?;
    let block = |body: &[Stmt], header: TextRange| {
        let lines = subject
            .lines(body.first()?)
            .cover(subject.lines(body.last()?));
        (lines.start() > header.start()).then_some(lines)
    };
    let yes = block(&choice.body, choice.test.range())?;
    let no = block(&otherwise.body, otherwise.range)?;
    // Some checkers take the first assignment in the text as a variable's declaration.
    let first_assignments = subject.find(|node| match node {
        AnyNodeRef::ExprName(name) if name.ctx.is_store() && no.contains_range(name.range) => {
            subject.bindings(&name.id).first().copied()
        }
        _ => None,
    });
    if first_assignments
        .iter()
        .any(|first| yes.contains_range(*first))
    {
        return None;
    }
    Some(vec![
        Edit::wrap(&*choice.test, "not (@)"),
        Edit::new(yes, vec![Part::Kept(no)]),
        Edit::new(no, vec![Part::Kept(yes)]),
    ])
}
