//! Negates the test of an `if` with an `else`, and swaps the two branches.

use ruff_python_ast::{AnyNodeRef, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit, Part};

pub const MUTATOR: Mutator = Mutator {
    name: "rewrite:swap-branches",
    is_equivalent: true,
    mutate,
};

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let choices = parent.find(|node| match node {
        AnyNodeRef::StmtIf(choice) => match choice.elif_else_clauses.as_slice() {
            [otherwise] if otherwise.test.is_none() => Some((choice, otherwise)),
            _ => None,
        },
        _ => None,
    });
    let (choice, otherwise) = *rng.pick(&choices)?;
    let block = |body: &[Stmt], header: TextRange| {
        let lines = parent
            .lines(body.first()?)
            .cover(parent.lines(body.last()?));
        (lines.start() > header.start()).then_some(lines)
    };
    let yes = block(&choice.body, choice.test.range())?;
    let no = block(&otherwise.body, otherwise.range)?;
    // Some checkers take the first assignment in the text as a variable's declaration.
    let first_assignments = parent.find(|node| match node {
        AnyNodeRef::ExprName(name) if name.ctx.is_store() && no.contains_range(name.range) => {
            parent.bindings(&name.id).first().copied()
        }
        _ => None,
    });
    if first_assignments
        .iter()
        .any(|first| yes.contains_range(*first))
    {
        return None;
    }
    let negated = edit::wrap(&*choice.test, "not (@)");
    let swapped =
        [(yes, no), (no, yes)].map(|(old, new)| edit::compose(old, vec![Part::Copied(new)]));
    Some(negated.and(Edit::from_iter(swapped)))
}
