//! Turns a type that a checker revealed into the benchmark's plain names.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{AnyNodeRef, Stmt};

use crate::promote::snippet::Snippet;
use crate::syntax::{LiteralSpelling, Module, Spelling, walk};

/// The benchmark's name for each class that a snippet can see, by its bare name.
/// Most checkers print no more than that.
pub struct Translator(BTreeMap<String, String>);

impl Translator {
    pub fn new(snippet: &Snippet) -> Self {
        let mut names = BTreeMap::new();
        let main = Module::parse(&snippet.source).ok();
        if let Some(main) = &main {
            note_imported(main, &mut names);
        }
        for (path, text) in &snippet.modules {
            let path = path.rsplit_once('.').map_or(&**path, |(stem, _)| stem);
            let prefix = path.trim_end_matches("/__init__").replace('/', ".") + ".";
            if let Ok(module) = Module::parse(text) {
                note_classes(module.body(), &prefix, &mut names);
            }
        }
        if let Some(main) = &main {
            note_classes(main.body(), "", &mut names);
        }
        Self(names)
    }

    /// Empty if the checker does not know. Unknown members of a union are left out.
    pub fn names(&self, revealed: &str) -> Vec<String> {
        self.names_of(&Spelling::parse(revealed))
    }

    /// What calling a function of the revealed type gives.
    pub fn result_names(&self, revealed: &str) -> Vec<String> {
        match Spelling::parse(revealed) {
            Spelling::Callable(Some(result)) => self.names_of(&result),
            _ => Vec::new(),
        }
    }

    fn names_of(&self, spelling: &Spelling<'_>) -> Vec<String> {
        let name = match *spelling {
            Spelling::Union(ref members) => {
                let names = members.iter().flat_map(|member| self.names_of(member));
                return Vec::from_iter(names.collect::<BTreeSet<_>>());
            }
            // The first part is the type that was narrowed.
            Spelling::Intersection(ref parts) => {
                return parts
                    .first()
                    .map_or(Vec::new(), |first| self.names_of(first));
            }
            Spelling::Remembered(ref value) => return self.names_of(value),
            Spelling::Named {
                path: "Self",
                origin: Some(class),
                ..
            } => return Vec::from_iter(self.of_class(class)),
            Spelling::Named { path, .. } => return Vec::from_iter(self.of_class(path)),
            Spelling::Literal(LiteralSpelling::Member { class, .. }) => &self.qualified(class),
            Spelling::Literal(LiteralSpelling::Bool(_)) => "bool",
            Spelling::Literal(LiteralSpelling::Int(_)) => "int",
            Spelling::Literal(LiteralSpelling::Str(_)) => "str",
            Spelling::Literal(LiteralSpelling::Bytes(_)) => "bytes",
            Spelling::Callable(_) => "callable",
            Spelling::Module => "module",
            Spelling::Unpacked | Spelling::Other(_) => return Vec::new(),
        };
        vec![name.to_owned()]
    }

    fn of_class(&self, path: &str) -> Option<String> {
        let bare = path.rsplit('.').next().unwrap_or(path);
        let name = match bare {
            _ if self.0.get(bare).is_some_and(|known| !known.contains('.')) => bare,
            "" | "Any" | "Self" | "Unknown" | "Never" | "NoReturn" | "Divergent" => return None,
            "None" | "NoneType" => "Nonetype",
            "Callable" | "BoundMethod" | "FunctionType" | "MethodType" => "callable",
            "LiteralString" => "str",
            "Module" | "ModuleType" => "module",
            "CodeType" => "code",
            "Generator" | "GeneratorType" => "generator",
            "AsyncGenerator" | "AsyncGeneratorType" => "async_generator",
            "Coroutine" | "CoroutineType" => "coroutine",
            _ => return Some(self.qualified(path)),
        };
        Some(name.to_owned())
    }

    fn qualified(&self, name: &str) -> String {
        let name = name.strip_prefix("builtins.").unwrap_or(name);
        let bare = name.rsplit('.').next().unwrap_or(name);
        self.0.get(bare).map_or(name, String::as_str).to_owned()
    }
}

/// `chain` is `itertools.chain` after `from itertools import chain` or a use of `itertools.chain`.
fn note_imported(module: &Module, names: &mut BTreeMap<String, String>) {
    let mut modules = BTreeMap::new();
    let mut note = |module: &str, name: &str| {
        if !["builtins", "typing", "typing_extensions"].contains(&module) {
            names.insert(name.to_owned(), format!("{module}.{name}"));
        }
    };
    walk(module.tree(), |node| {
        match node {
            AnyNodeRef::StmtImport(import) => modules.extend(import.names.iter().map(|alias| {
                let bound = alias.asname.as_ref().unwrap_or(&alias.name);
                (bound.as_str(), alias.name.as_str())
            })),
            AnyNodeRef::StmtImportFrom(import) => {
                for alias in &import.names {
                    note(import.module.as_deref().unwrap_or_default(), &alias.name);
                }
            }
            AnyNodeRef::ExprAttribute(attribute) => {
                if let Some(imported) = modules.get(module.source(&*attribute.value)) {
                    note(imported, &attribute.attr);
                }
            }
            _ => {}
        }
        true
    });
}

fn note_classes(body: &[Stmt], prefix: &str, names: &mut BTreeMap<String, String>) {
    for statement in body {
        walk(statement, |node| {
            let AnyNodeRef::StmtClassDef(class) = node else {
                return true;
            };
            let path = format!("{prefix}{}", class.name);
            note_classes(&class.body, &format!("{path}."), names);
            names.insert(class.name.to_string(), path);
            false
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translator() -> Translator {
        Translator::new(&Snippet {
            source: "import itertools as it\nit.chain()\nclass A:\n    class B: ...\n".to_owned(),
            modules: [("lib/__init__.py".to_owned(), "class C: ...".to_owned())].into(),
        })
    }

    #[test]
    fn each_checkers_spelling_becomes_plain_names() {
        for (revealed, expected) in [
            ("builtins.list[builtins.int]", "list"),
            (
                "Literal['a | b', 3, b'x', True] | None",
                "Nonetype bool bytes int str",
            ),
            ("Literal[1]?", "int"),
            ("Literal[A.RED]", "A"),
            ("Unknown | B", "A.B"),
            ("Self@A", "A"),
            ("Any", ""),
            ("C | chain[str]", "itertools.chain lib.C"),
            ("(x: int) -> int | str", "callable"),
            ("(() -> int) | float", "callable float"),
            ("def (x: Any)", "callable"),
            ("bound method A.f() -> Unknown", "callable"),
            ("<class 'A'> | type[B]", "type"),
            ("tuple[int, str, fallback=A]", "A"),
        ] {
            assert_eq!(
                translator().names(revealed).join(" "),
                expected,
                "{revealed}"
            );
        }
    }

    #[test]
    fn a_result_is_what_follows_the_first_arrow() {
        for (revealed, expected) in [
            ("(f: () -> int) -> (int | str)", "int str"),
            ("def () -> def () -> int", "callable"),
            ("def (x: builtins.int)", "Nonetype"),
            ("def f() -> Unknown", ""),
            ("property", ""),
        ] {
            assert_eq!(
                translator().result_names(revealed).join(" "),
                expected,
                "{revealed}"
            );
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded_cases(500))]

        #[test]
        fn any_text_gives_sorted_names(text in r#"[]\[()'"\\ |a,é>-]{0,24}"#) {
            assert!(translator().result_names(&text).is_sorted());
        }
    }
}
