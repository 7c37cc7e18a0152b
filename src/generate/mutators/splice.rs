//! Brings in another program's definitions, and uses one of them as a type, a base or a decorator.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::Module;
use crate::syntax::edit::{self, Edit};
use crate::syntax::view::is_preamble;

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:splice",
    is_equivalent: false,
    mutate,
};

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let module = Module::parse(parent.other).ok()?;
    let donor = Parent {
        module: &module,
        other: "",
    };
    let mut borrowed = String::new();
    let mut names = Vec::new();
    for statement in module
        .body()
        .iter()
        .filter(|statement| !is_preamble(statement))
    {
        let name = match statement {
            Stmt::Import(_) | Stmt::ImportFrom(_) => None,
            _ => match defined_name(statement) {
                Some(name) if !parent.shadows(name) => Some(name),
                _ => continue,
            },
        };
        names.extend(name.map(|name| (name, statement.is_function_def_stmt())));
        borrowed.push_str(module.source(donor.lines(statement)));
        borrowed.push_str(if name.is_some() { "\n\n" } else { "" });
    }
    let (name, is_function) = *rng.pick(&names)?;
    let graft = if is_function {
        let function = *rng.pick(&parent.functions())?;
        edit::insert(
            function.start(),
            format!("@{name}\n{}", parent.indentation(function)),
        )
    } else if rng.percent(40) {
        let class = *rng.pick(&parent.classes())?;
        match (&class.arguments, &class.type_params) {
            (Some(bases), _) => edit::insert(bases.inner_range().start(), format!("{name}, ")),
            (_, Some(parameters)) => edit::insert(parameters.end(), format!("({name})")),
            _ => edit::insert(class.name.end(), format!("({name})")),
        }
    } else {
        edit::wrap(
            rng.pick(&parent.types())?,
            &rng.pick(&["?", "Union[@, ?]"])?.replace('?', name),
        )
    };
    // The borrowed code goes after the parent's leading imports, since it may need them.
    let is_own_code = |statement: &&Stmt| {
        !is_preamble(statement) && !matches!(statement, Stmt::Import(_) | Stmt::ImportFrom(_))
    };
    let first = parent.module.body().iter().find(is_own_code)?;
    Some(edit::insert(parent.lines(first).start(), borrowed).and(graft))
}

fn defined_name(statement: &Stmt) -> Option<&str> {
    let target = match statement {
        Stmt::ClassDef(class) => return Some(class.name.as_str()),
        Stmt::FunctionDef(function) => return Some(function.name.as_str()),
        Stmt::TypeAlias(alias) => &alias.name,
        Stmt::Assign(assignment) => assignment.targets.first()?,
        _ => return None,
    };
    // Type variables and aliases are capitalised; other variables belong to the donor's own run.
    let name = target.as_name_expr()?.id.as_str();
    name.starts_with(char::is_uppercase).then_some(name)
}
