//! Adds, changes or drops a variable's qualifier, or a decorator of a class or function.

use ruff_python_ast::{AnyNodeRef, Decorator, Expr};
use ruff_text_size::Ranged;

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit};
use crate::syntax::last_name;

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:qualifier",
    is_equivalent: false,
    mutate,
};

const QUALIFIERS: [&str; 6] = [
    "Final",
    "ClassVar",
    "Required",
    "NotRequired",
    "ReadOnly",
    "InitVar",
];
const FUNCTION_DECORATORS: [&str; 9] = [
    "final",
    "override",
    "abstractmethod",
    "property",
    "cached_property",
    "classmethod",
    "staticmethod",
    "overload",
    "cache",
];
const CLASS_DECORATORS: [&str; 8] = [
    "final",
    "runtime_checkable",
    "dataclass",
    "dataclass(frozen=True)",
    "dataclass(slots=True)",
    "dataclass(kw_only=True)",
    "dataclass(order=True)",
    "dataclass(init=False)",
];

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let targets = parent.find(|node| {
        use AnyNodeRef::{StmtAnnAssign, StmtClassDef, StmtFunctionDef};
        matches!(
            node,
            StmtAnnAssign(_) | StmtClassDef(_) | StmtFunctionDef(_)
        )
        .then_some(node)
    });
    let target = *rng.pick(&targets)?;
    let (old, new): (&[Decorator], _) = match target {
        AnyNodeRef::StmtClassDef(class) => (&class.decorator_list, rng.pick(&CLASS_DECORATORS)?),
        AnyNodeRef::StmtFunctionDef(function) => {
            (&function.decorator_list, rng.pick(&FUNCTION_DECORATORS)?)
        }
        AnyNodeRef::StmtAnnAssign(assignment) => {
            return qualify(parent, &assignment.annotation, rng);
        }
        _ => return None,
    };
    Some(match (rng.pick(old), rng.below(3)) {
        (Some(old), 0) => edit::replace(parent.lines(old), ""),
        (Some(old), 1) => edit::replace(&old.expression, *new),
        _ => edit::insert(
            target.start(),
            format!("@{new}\n{}", parent.indentation(target)),
        ),
    })
}

fn qualify(parent: &Parent<'_>, annotation: &Expr, rng: &mut SeededRng) -> Option<Edit> {
    let new = rng.pick(&QUALIFIERS)?;
    let qualified = annotation
        .as_subscript_expr()
        .filter(|outer| last_name(&outer.value).is_some_and(|name| QUALIFIERS.contains(&name)));
    Some(match (qualified, rng.below(3)) {
        (Some(old), 0) => edit::replace(old, parent.module.source(&*old.slice)),
        (Some(old), 1) => edit::replace(&*old.value, *new),
        _ => edit::wrap(annotation, &format!("{new}[@]")),
    })
}
