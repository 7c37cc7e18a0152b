//! Adds, changes or drops a variable's qualifier, or the decorator that does a definition's.

use ruff_python_ast::{AnyNodeRef, Decorator, Expr};
use ruff_text_size::Ranged;

use super::Mutator;
use super::edit::Edit;
use super::subject::Subject;
use crate::generate::rng::SeededRng;
use crate::syntax::last_name;

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:qualifier",
    is_equivalent: false,
    edits,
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

fn edits(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Vec<Edit>> {
    let targets = subject.find(|node| {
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
            return Some(vec![qualify(subject, &assignment.annotation, rng)?]);
        }
        _ => return None,
    };
    Some(vec![match (rng.pick(old), rng.below(3)) {
        (Some(old), 0) => Edit::replace(subject.lines(old), ""),
        (Some(old), 1) => Edit::replace(&old.expression, *new),
        _ => Edit::insert(
            target.start(),
            format!("@{new}\n{}", subject.indentation(target)),
        ),
    }])
}

fn qualify(subject: &Subject<'_>, annotation: &Expr, rng: &mut SeededRng) -> Option<Edit> {
    let new = rng.pick(&QUALIFIERS)?;
    let qualified = annotation
        .as_subscript_expr()
        .filter(|outer| last_name(&outer.value).is_some_and(|name| QUALIFIERS.contains(&name)));
    Some(match (qualified, rng.below(3)) {
        (Some(old), 0) => Edit::replace(old, subject.module.source(&*old.slice)),
        (Some(old), 1) => Edit::replace(&*old.value, *new),
        _ => Edit::wrap(annotation, &format!("{new}[@]")),
    })
}
