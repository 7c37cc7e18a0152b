//! Moves a program's definitions to a second module or a stub, and imports them from there.
//!
//! Only classes, functions, aliases and type variables move. A variable stays, with all that names
//! it: in its own module a checker narrows it to the assigned value, and an importer cannot.

use std::collections::BTreeSet;

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::Ranged;

use crate::syntax::edit::Edit;
use crate::syntax::view::{self, View, defined_name};
use crate::syntax::{Directives, Module, ScopeId, Scopes, last_name};

/// The calls whose result is a type or a type variable.
const TYPE_FACTORIES: [&str; 8] = [
    "TypeVar",
    "ParamSpec",
    "TypeVarTuple",
    "NewType",
    "NamedTuple",
    "TypedDict",
    "Enum",
    "TypeAliasType",
];

pub struct Split {
    /// The program, with an import in the place of each definition that moved.
    pub main: String,
    pub definitions: String,
    /// For each line of `main`, its line in the program. `None` for a blank line or a new import.
    pub old_lines: Vec<Option<u32>>,
}

/// `None` if nothing can move. `name` is that of the second module.
pub fn to_module(module: &Module, name: &str) -> Option<Split> {
    let view = View::new(module, None);
    let moving = moving(&view, name)?;
    split(&view, name, &moving, Edit::default())
}

/// `None` also if a checker learns something from a body that the stub would lack.
pub fn to_stub(module: &Module, name: &str) -> Option<Split> {
    let view = View::new(module, None);
    let moving = moving(&view, name)?;
    let is_moving = |it: &&Stmt| defined_name(it).is_some_and(|it| moving.contains(it));
    let moved: Vec<&Stmt> = module.body().iter().filter(is_moving).collect();
    // A stub cannot say whether a protocol's or an abstract method has a body to inherit.
    let is_mentioned = |word| view.mentions.iter().any(|it| it.0 == word);
    let inherits_protocol = view.classes().flat_map(bases).any(|base| {
        (view.classes()).any(|it| it.name.as_str() == base && bases(it).any(|it| it == "Protocol"))
    });
    if inherits_protocol || is_mentioned("abstractmethod") && is_mentioned("super") {
        return None;
    }
    let without_bodies = without_bodies(&view, &moved, None)?;
    split(&view, name, &moving, without_bodies)
}

/// `within_definitions` edits the statements that move.
fn split(
    view: &View<'_>,
    name: &str,
    moving: &BTreeSet<&str>,
    within_definitions: Edit,
) -> Option<Split> {
    let (mut main, mut definitions) = (Edit::default(), within_definitions);
    let mut imported = BTreeSet::new();
    for statement in view.module.body() {
        match defined_name(statement).filter(|it| moving.contains(it)) {
            Some(moved) if imported.insert(moved) => {
                main = main.replace(statement, format!("from {name} import {moved}"));
            }
            Some(_) => main = main.delete(view.lines(statement)),
            None if view::aliases(statement).is_empty() => {
                definitions = definitions.delete(view.lines(statement));
            }
            None => {}
        }
    }
    let main = main.apply(view.module.text())?;
    Some(Split {
        old_lines: main.old_lines(),
        main: main.into_text(),
        definitions: definitions.apply(view.module.text())?.into_text(),
    })
}

/// The names of the definitions that move. Those that only use others stay, to put them to the test.
fn moving<'a>(view: &View<'a>, module_name: &str) -> Option<BTreeSet<&'a str>> {
    let (module, body) = (view.module, view.module.body());
    let scopes = Scopes::of(module);
    let globals = &scopes[ScopeId::MODULE];
    if !globals.star_imports.is_empty()
        || view::identifiers(module.text()).any(|it| it == module_name)
        || Directives::of(module).on(1..=u32::MAX).next().is_some()
        || body.iter().any(|it| view.indent(it).is_none())
    {
        return None;
    }
    let statements = |name| body.iter().filter(move |it| defined_name(it) == Some(name));
    let is_imported = |name: &str| {
        let mut imports = body.iter().flat_map(view::aliases);
        globals.symbols[name].len() == 1 && imports.any(|it| view::bound_by(it) == name)
    };
    // The program's other top-level names that a definition mentions.
    let needs = |name: &'a str| -> BTreeSet<&'a str> {
        let is_inside = |range| statements(name).any(|it| it.range().contains_range(range));
        let mentions = view.mentions.iter().filter(|it| is_inside(it.1));
        let names = mentions.map(|it| it.0).filter(|it| *it != name);
        (names.filter(|it| globals.symbols.contains_key(it) && !is_imported(it))).collect()
    };
    let is_definition = |name: &&'a str| {
        let own: Vec<&Stmt> = statements(name).collect();
        let is_overloaded = own.iter().rev().skip(1).all(|it| is_overload(it));
        own.len() == globals.symbols[name].len()
            && is_overloaded
            && own.iter().all(|it| defines_type_or_function(it))
    };
    let names = globals.symbols.keys().copied().filter(is_definition);
    let definitions: Vec<_> = names.map(|name| (name, needs(name))).collect();
    let does_work = |name| {
        let mut functions = statements(name).filter_map(Stmt::as_function_def_stmt);
        functions.any(|it| it.body.len() > 1)
    };
    let mut moving: BTreeSet<&str> = (definitions.iter())
        .filter(|(name, own)| {
            definitions.iter().any(|it| it.1.contains(name)) || own.is_empty() && !does_work(name)
        })
        .map(|it| it.0)
        .collect();
    while let Some((stuck, _)) =
        (definitions.iter()).find(|(name, own)| moving.contains(name) && !own.is_subset(&moving))
    {
        moving.remove(stuck);
    }
    Some(moving).filter(|it| !it.is_empty())
}

fn defines_type_or_function(statement: &Stmt) -> bool {
    match statement {
        Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::TypeAlias(_) => true,
        Stmt::AnnAssign(it) => last_name(&it.annotation) == Some("TypeAlias"),
        Stmt::Assign(it) => match &*it.value {
            Expr::Call(call) => {
                last_name(&call.func).is_some_and(|it| TYPE_FACTORIES.contains(&it))
            }
            // `Pair = tuple[int, int]` is an alias, but `FIRST = Color["RED"]` is a variable.
            value @ (Expr::Subscript(_) | Expr::BinOp(_)) => {
                let name = defined_name(statement).unwrap_or_default();
                let is_type = |it: &&Expr| {
                    matches!(
                        it,
                        Expr::Name(_) | Expr::Subscript(_) | Expr::NoneLiteral(_)
                    )
                };
                name.starts_with(char::is_uppercase)
                    && (name.len() == 1 || name.contains(char::is_lowercase))
                    && view::union_members(value).iter().all(is_type)
            }
            _ => false,
        },
        _ => false,
    }
}

fn is_overload(statement: &Stmt) -> bool {
    let functions = statement.as_function_def_stmt().into_iter();
    let mut decorators = functions.flat_map(|it| &it.decorator_list);
    decorators.any(|it| last_name(&it.expression) == Some("overload"))
}

fn bases(class: &ast::StmtClassDef) -> impl Iterator<Item = &str> {
    (class.bases().iter())
        .filter_map(|it| last_name(it.as_subscript_expr().map_or(it, |it| &it.value)))
}

/// Writes `...` for each body in `block`, and drops the implementations of overloads.
fn without_bodies(
    view: &View<'_>,
    block: &[&Stmt],
    class: Option<&ast::StmtClassDef>,
) -> Option<Edit> {
    let mut edit = Edit::default();
    for (index, statement) in block.iter().enumerate() {
        let follows_overload = (block[..index].last())
            .is_some_and(|it| is_overload(it) && defined_name(it) == defined_name(statement));
        edit = match statement {
            Stmt::FunctionDef(it) if !is_told_by_signature(view, it, class) => return None,
            Stmt::FunctionDef(_) if follows_overload && !is_overload(statement) => {
                edit.delete(view.lines(*statement))
            }
            Stmt::FunctionDef(it) => edit.replace(view::span(&it.body), "..."),
            Stmt::ClassDef(it) => {
                let members: Vec<&Stmt> = it.body.iter().collect();
                edit.and(without_bodies(view, &members, Some(it))?)
            }
            Stmt::AnnAssign(_) | Stmt::TypeAlias(_) | Stmt::Expr(_) | Stmt::Pass(_) => edit,
            Stmt::Assign(_) if class.is_none() => edit,
            // The spec leaves open what a stub means by `size = 1`.
            _ => return None,
        };
    }
    Some(edit)
}

/// Whether the function's header says all that a checker learns from the function.
fn is_told_by_signature(
    view: &View<'_>,
    function: &ast::StmtFunctionDef,
    class: Option<&ast::StmtClassDef>,
) -> bool {
    let mut parameters = function.parameters.iter().skip(class.iter().count());
    let is_declared = |attribute: &str| {
        let mut members = class.into_iter().flat_map(|it| &it.body);
        members.any(|it| it.is_ann_assign_stmt() && defined_name(it) == Some(attribute))
    };
    let mut attributes = view.within(function).filter_map(AnyNodeRef::expr_attribute);
    function.returns.is_some()
        && parameters.all(|it| it.annotation().is_some())
        && !(function.is_async && view::is_generator(function))
        && attributes.all(|it| !it.ctx.is_store() || is_declared(&it.attr))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split_with(split: fn(&Module, &str) -> Option<Split>, text: &str) -> Option<[String; 2]> {
        let split = split(&Module::parse(text).unwrap(), "lib")?;
        Some([split.main, split.definitions])
    }

    #[test]
    fn what_others_use_moves_and_its_users_stay() {
        let text = "from typing import TypeVar\nT = TypeVar('T')\nclass A:\n    x: int\n\
                    class B(A): ...\ndef f(a: 'A', t: T) -> T:\n    return t\nf(B(), 1)\n";
        let split = to_module(&Module::parse(text).unwrap(), "lib").unwrap();
        assert_eq!(
            split.definitions,
            "from typing import TypeVar\nT = TypeVar('T')\nclass A:\n    x: int\n"
        );
        assert_eq!(
            split.main,
            "from typing import TypeVar\nfrom lib import T\nfrom lib import A\n\
             class B(A): ...\ndef f(a: 'A', t: T) -> T:\n    return t\nf(B(), 1)\n"
        );
        assert_eq!(split.old_lines[..4], [Some(1), None, None, Some(5)]);
    }

    #[test]
    fn a_variable_a_rebound_name_and_what_needs_them_stay() {
        for text in [
            "size = 1\ndef f() -> int: return size\ndef g() -> int: return f()\n",
            "class A: ...\nA = int\ndef f(a: A) -> None: ...\n",
            "def f() -> None: ...\ndef f() -> int: ...\nf()\n",
            "import enum\nBOTH = enum.Flag['A']\ndef f() -> None: print(BOTH)\n",
            "# mypy: no-strict-optional\nclass A: ...\nA()\n",
            "class A: ...\nlib = A()\n",
        ] {
            assert_eq!(split_with(to_module, text), None, "{text}");
        }
    }

    #[test]
    fn a_stub_has_no_bodies_and_no_implementation_of_overloads() {
        let text = "from typing import overload\n@overload\ndef f(x: int) -> int: ...\n\
                    @overload\ndef f(x: str) -> str: ...\ndef f(x: object) -> object: return x\n\
                    class A:\n    x: int\n    def __init__(self) -> None:\n        self.x = 1\n\
                    f(A().x)\n";
        let [main, stub] = split_with(to_stub, text).unwrap();
        assert_eq!(
            main,
            "from typing import overload\nfrom lib import f\nfrom lib import A\nf(A().x)\n"
        );
        assert_eq!(
            stub,
            "from typing import overload\n@overload\ndef f(x: int) -> int: ...\n\
             @overload\ndef f(x: str) -> str: ...\n\
             class A:\n    x: int\n    def __init__(self) -> None:\n        ...\n"
        );
    }

    #[test]
    fn no_stub_is_written_where_a_body_tells_the_checker_something() {
        for definition in [
            "def A(): return 1",
            "def A(x=1) -> int: return x",
            "async def A() -> object: yield",
            "class A:\n    def __init__(self) -> None:\n        self.x = 1",
            "class A:\n    x = 1",
        ] {
            let text = format!("{definition}\nA()\n");
            assert!(split_with(to_module, &text).is_some(), "{text}");
            assert_eq!(split_with(to_stub, &text), None, "{text}");
        }
    }
}
