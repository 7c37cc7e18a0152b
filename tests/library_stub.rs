//! Compares `src/types/library.stub` with the typeshed of the pinned mypy, for each supported
//! version of Python. `tests/data/library_stub_differences.txt` lists every difference and its reason.
//!
//! Both are read as plain syntax, so that a fault in the type model cannot hide a difference.
//! These simplifications are allowed everywhere, and are not listed:
//!
//! - `Unknown` matches any type, and a member set to `...` or marked `@untyped` matches any member.
//! - A class marked `@has_unlisted_members`, or derived from one or from `Unknown`, may omit members.
//! - Overloads for `LiteralString` are left out; the model narrows results for such receivers.
//! - `slice` has no type arguments.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking too")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use ruff_python_ast::{self as ast, CmpOp, Expr, Stmt};
use ruff_text_size::Ranged;

const STUB: &str = include_str!("../src/types/library.stub");
const EXPECTED: &str = include_str!("data/library_stub_differences.txt");
/// Where two of them define a name, the later one counts.
const MODULES: [&str; 6] = [
    "collections/__init__",
    "enum",
    "abc",
    "types",
    "typing",
    "builtins",
];
const MINOR_VERSIONS: [u8; 3] = [12, 13, 14];
const CLASS_MARKERS: [&str; 3] = ["final", "runtime_checkable", "disjoint_base"];

static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+").unwrap());
static IGNORED_SPELLING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"builtins\.|(slice)\[[^\]]*\]").unwrap());

#[test]
fn the_stub_differs_from_typeshed_only_as_listed() {
    let found = differences(STUB, &typeshed_sources());
    let lines = EXPECTED
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let expected: BTreeSet<String> = lines.map(str::to_owned).collect();
    let show = |lines: BTreeSet<String>| Vec::from_iter(lines).join("\n");
    assert!(
        found == expected,
        "Correct the stub, or list these with a reason:\n{}\n\nListed, but no longer different:\n{}",
        show(&found - &expected),
        show(&expected - &found)
    );
}

#[test]
fn each_kind_of_difference_is_noticed() {
    let typeshed = "
T = TypeVar('T', covariant=True)
class object: ...
class Base(Generic[T]):
    @abstractmethod
    def get(self, index: int, /) -> T: ...
@final
class Box(Base[int]):
    def get(self, index: int, /) -> int: ...
    if sys.version_info >= (3, 14):
        size: int
def make(x: int = 0) -> Box: ...
";
    let faithful = typeshed.replace(
        "if sys.version_info >= (3, 14):\n        size: int",
        "size = ...",
    );
    let noticed = |stub: &str| !differences(stub, &[typeshed.to_owned()]).is_empty();
    assert!(!noticed(&faithful));
    assert!(!noticed(&faithful.replace("x: int", "x: Unknown")));
    for (right, wrong) in [
        (", covariant=True", ""),
        ("    @abstractmethod\n", ""),
        ("@final\n", ""),
        ("Base[int]", "Base[str]"),
        ("-> int", "-> str"),
        (", /) -> T", ") -> T"),
        ("size = ...", "pass"),
        ("size = ...", "size = other = ..."),
        ("size = ...", "size: int"),
        (" = 0", ""),
        ("class Box", "class Crate"),
    ] {
        assert!(
            noticed(&faithful.replace(right, wrong)),
            "{right} -> {wrong}"
        );
    }
}

fn typeshed_sources() -> Vec<String> {
    let stdlib = pytifex::typeshed().unwrap().join("stdlib");
    let read = |module| fs::read_to_string(stdlib.join(format!("{module}.pyi"))).unwrap();
    MODULES.map(read).into()
}

fn differences(stub: &str, typeshed: &[String]) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let stub = Library::read(&[stub.to_owned()], MINOR_VERSIONS[0]);
    let versions = MINOR_VERSIONS.map(|minor| Library::read(typeshed, minor));
    let mut compare = |subject: String, ours: &str, theirs: &str| {
        let pattern = regex::escape(ours).replace("Unknown", "[^:]+");
        if ours != theirs
            && !Regex::new(&format!("^{pattern}$"))
                .unwrap()
                .is_match(theirs)
        {
            found.insert(format!("{subject}: {ours}  <>  {theirs}"));
        }
    };
    for real in &versions {
        for (name, ours) in &stub.globals {
            let theirs = real.globals.get(name).map_or("absent", |it| &it.ty);
            compare(name.clone(), &ours.ty, theirs);
        }
        for name in stub.classes.keys() {
            if !real.classes.contains_key(name) {
                compare(name.clone(), "a class", "absent");
                continue;
            }
            for ((part, ours), (_, theirs)) in stub.header(name).iter().zip(real.header(name)) {
                compare(format!("{name} {part}"), ours, &theirs);
            }
            let (ours, theirs) = (stub.members(name), real.members(name));
            let abstracts = |members: &BTreeMap<String, Member>| {
                let names = members.iter().filter(|(_, it)| it.is_abstract);
                list(names.map(|(name, _)| name))
            };
            compare(
                format!("{name} abstract"),
                &abstracts(&ours),
                &abstracts(&theirs),
            );
            for key in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
                let subject = format!("{name}.{key}");
                // What both inherit from one ancestor is compared at that ancestor.
                match (ours.get(key), theirs.get(key)) {
                    (Some(a), Some(b)) if a.owner == b.owner && a.owner != *name => {}
                    (Some(a), Some(b)) if !a.ty.is_empty() => compare(
                        subject,
                        &a.ty,
                        if b.ty.is_empty() { "untyped" } else { &b.ty },
                    ),
                    (Some(a), None) if a.owner == *name && !a.ty.is_empty() => {
                        compare(subject, &a.ty, "absent");
                    }
                    (None, Some(b))
                        if stub.lists_all_members(name)
                            && (b.owner == *name || !stub.classes.contains_key(&b.owner)) =>
                    {
                        compare(subject, "absent", "present");
                    }
                    _ => {}
                }
            }
        }
    }
    for (name, class) in &stub.classes {
        let known: BTreeSet<String> = (versions.iter())
            .flat_map(|real| real.members(name).into_keys())
            .collect();
        let extra = class.members.keys().filter(|key| !known.contains(*key));
        compare(format!("{name} has in addition"), &list(extra), "none");
    }
    found
}

fn list<'s>(names: impl IntoIterator<Item = &'s String>) -> String {
    let names: Vec<&str> = names.into_iter().map(String::as_str).collect();
    if names.is_empty() {
        "none".to_owned()
    } else {
        names.join(", ")
    }
}

/// The definitions of some stub files, in one namespace.
#[derive(Default)]
struct Library {
    classes: BTreeMap<String, Class>,
    /// Functions and aliases.
    globals: BTreeMap<String, Member>,
}

#[derive(Default)]
struct Class {
    decorators: Vec<String>,
    /// Each type parameter's name, and the arguments of its `TypeVar` after the name.
    parameters: Vec<(String, String)>,
    /// Each base's name and type arguments.
    bases: Vec<(String, Vec<String>)>,
    is_protocol: bool,
    metaclass: Option<String>,
    members: BTreeMap<String, Member>,
}

#[derive(Clone, Default)]
struct Member {
    owner: String,
    /// The annotation, or the signatures of all overloads. Empty if no type is given.
    ty: String,
    is_abstract: bool,
}

impl Library {
    fn read(sources: &[String], minor: u8) -> Self {
        let mut library = Self::default();
        for text in sources {
            let parsed = ruff_python_parser::parse_module(text).unwrap();
            let mut file = StubFile {
                text,
                minor,
                type_variables: BTreeMap::new(),
            };
            let body = file.reachable(parsed.suite());
            file.type_variables = body
                .iter()
                .filter_map(|it| file.type_variable(it))
                .collect();
            for node in body.iter().filter_map(|it| it.as_class_def_stmt()) {
                // The stub has this class under another name, to keep `NamedTuple` a special form.
                let name = if node.name.as_str() == "NamedTuple" {
                    "NamedTupleBase"
                } else {
                    &node.name
                };
                library.classes.insert(name.to_owned(), file.class(node));
            }
            let mut globals = file.members(parsed.suite());
            for (name, declaration) in file.type_variables {
                globals.get_mut(&name).unwrap().ty = format!("TypeVar({declaration})");
            }
            // A private type variable is compared as a parameter of the classes that use it.
            library.globals.extend(
                globals
                    .into_iter()
                    .filter(|(name, _)| !name.starts_with('_')),
            );
        }
        library
    }

    /// The class and its ancestors in lookup order. Their type arguments are written in terms of
    /// the class's parameters, as `$0`, `$1` and so on.
    fn ancestors(&self, name: &str) -> Vec<(String, Vec<String>)> {
        let count = self.classes.get(name).map_or(0, |it| it.parameters.len());
        let mut order = Vec::new();
        self.visit(
            name,
            &(0..count).map(|at| format!("${at}")).collect::<Vec<_>>(),
            &mut order,
        );
        self.visit("object", &[], &mut order);
        order
    }

    /// Depth first, keeping the last visit of each class. For these stubs that is the C3 order.
    fn visit(&self, name: &str, arguments: &[String], order: &mut Vec<(String, Vec<String>)>) {
        order.retain(|(earlier, _)| earlier != name);
        order.push((name.to_owned(), arguments.to_vec()));
        let Some(class) = self.classes.get(name) else {
            return;
        };
        for (base, given) in &class.bases {
            let given = given.iter().map(|it| class.substitute(it, arguments));
            self.visit(base, &given.collect::<Vec<_>>(), order);
        }
    }

    /// What the `class` line and its decorators say, part by part.
    fn header(&self, name: &str) -> [(&str, String); 4] {
        let class = &self.classes[name];
        let markers = class
            .decorators
            .iter()
            .filter(|it| CLASS_MARKERS.contains(&it.as_str()));
        let protocol = class.is_protocol.then(|| "Protocol".to_owned());
        let parameters: Vec<String> = class
            .parameters
            .iter()
            .map(|(_, it)| format!("TypeVar({it})"))
            .collect();
        let bases = class.bases.iter().map(|(base, given)| {
            let own = &self.ancestors(name)[0].1;
            let given: Vec<String> = given.iter().map(|it| class.substitute(it, own)).collect();
            if given.is_empty() {
                base.clone()
            } else {
                format!("{base}[{}]", list(&given))
            }
        });
        [
            (
                "markers",
                list(markers.chain(&protocol).collect::<BTreeSet<_>>()),
            ),
            ("parameters", list(&parameters)),
            ("bases", list(&bases.collect::<Vec<_>>())),
            ("metaclass", list(&class.metaclass)),
        ]
    }

    /// The class's members, with those that it inherits.
    fn members(&self, name: &str) -> BTreeMap<String, Member> {
        let mut all = BTreeMap::new();
        for (owner, arguments) in self.ancestors(name) {
            let Some(class) = self.classes.get(&owner) else {
                continue;
            };
            for (key, member) in &class.members {
                all.entry(key.clone()).or_insert_with(|| Member {
                    owner: owner.clone(),
                    ty: class.substitute(&member.ty, &arguments),
                    is_abstract: member.is_abstract,
                });
            }
        }
        all
    }

    fn lists_all_members(&self, name: &str) -> bool {
        self.ancestors(name).iter().all(|(ancestor, _)| {
            (self.classes.get(ancestor))
                .is_some_and(|it| !it.decorators.iter().any(|it| it == "has_unlisted_members"))
        })
    }
}

impl Class {
    fn substitute(&self, text: &str, arguments: &[String]) -> String {
        let replace = |word: &Captures<'_>| {
            let at = self
                .parameters
                .iter()
                .position(|(name, _)| *name == word[0]);
            at.and_then(|at| arguments.get(at))
                .map_or_else(|| word[0].to_owned(), Clone::clone)
        };
        WORD.replace_all(text, replace).into_owned()
    }
}

/// Reads one file as it is for one version of Python.
struct StubFile<'t> {
    text: &'t str,
    minor: u8,
    type_variables: BTreeMap<String, String>,
}

impl StubFile<'_> {
    fn source(&self, node: impl Ranged) -> String {
        let words: Vec<&str> = self.text[node.range()].split_whitespace().collect();
        IGNORED_SPELLING
            .replace_all(&words.join(" "), "$1")
            .into_owned()
    }

    /// The statements of a block, following version tests. Any other test counts as true.
    fn reachable<'s>(&self, block: &'s [Stmt]) -> Vec<&'s Stmt> {
        let holds = |test: &Expr| match test {
            Expr::Compare(test) if self.source(&*test.left) == "sys.version_info" => {
                let minor = &test.comparators[0].as_tuple_expr().unwrap().elts[1];
                (self.minor >= self.source(minor).parse().unwrap()) == (test.ops[0] == CmpOp::GtE)
            }
            _ => true,
        };
        let expand = |statement: &'s Stmt| match statement {
            Stmt::If(branch) if holds(&branch.test) => self.reachable(&branch.body),
            Stmt::If(branch) => (branch.elif_else_clauses.iter())
                .find(|clause| clause.test.as_ref().is_none_or(holds))
                .map_or(Vec::new(), |clause| self.reachable(&clause.body)),
            _ => vec![statement],
        };
        block.iter().flat_map(expand).collect()
    }

    fn type_variable(&self, statement: &Stmt) -> Option<(String, String)> {
        let assign = statement.as_assign_stmt()?;
        let call =
            (assign.value.as_call_expr()).filter(|it| self.source(&*it.func) == "TypeVar")?;
        let constraints = call.arguments.args[1..].iter().map(|it| self.source(it));
        let options = call.arguments.keywords.iter().map(|it| self.source(it));
        let all: Vec<String> = constraints.chain(options).collect();
        Some((self.source(&assign.targets[0]), all.join(", ")))
    }

    fn class(&self, node: &ast::StmtClassDef) -> Class {
        let mut class = Class {
            decorators: self.decorators(&node.decorator_list),
            members: self.members(&node.body),
            ..Class::default()
        };
        let metaclass = node
            .arguments
            .as_ref()
            .and_then(|it| it.find_keyword("metaclass"));
        class.metaclass = metaclass.map(|it| self.source(&it.value));
        let mut mentioned = Vec::new();
        for base in node.bases() {
            let (name, arguments) = match base {
                Expr::Subscript(generic) => (
                    &*generic.value,
                    match &*generic.slice {
                        Expr::Tuple(all) => all.iter().map(|it| self.source(it)).collect(),
                        only => vec![self.source(only)],
                    },
                ),
                _ => (base, Vec::new()),
            };
            let name = self.source(name);
            class.is_protocol |= name == "Protocol";
            if name == "Protocol" || name == "Generic" {
                mentioned.splice(..0, arguments);
            } else {
                mentioned.extend(arguments.clone());
                class.bases.push((name, arguments));
            }
        }
        for name in mentioned {
            if let Some(declaration) = self.type_variables.get(&name)
                && class.parameters.iter().all(|(known, _)| *known != name)
            {
                class.parameters.push((name, declaration.clone()));
            }
        }
        class
    }

    fn decorators(&self, list: &[ast::Decorator]) -> Vec<String> {
        list.iter().map(|it| self.source(&it.expression)).collect()
    }

    fn members(&self, block: &[Stmt]) -> BTreeMap<String, Member> {
        let mut all: BTreeMap<String, Member> = BTreeMap::new();
        for statement in self.reachable(block) {
            match statement {
                Stmt::Assign(assign) => {
                    let names = assign.targets.iter().map(|it| self.source(it));
                    all.extend(names.map(|name| (name, Member::default())));
                }
                Stmt::AnnAssign(assign) => {
                    all.entry(self.source(&*assign.target)).or_default().ty =
                        self.source(&*assign.annotation);
                }
                Stmt::FunctionDef(function) => {
                    let member = all.entry(function.name.to_string()).or_default();
                    let decorators = self.decorators(&function.decorator_list);
                    member.is_abstract |= decorators.iter().any(|it| it == "abstractmethod");
                    let signature = self.signature(function, &decorators);
                    let is_untyped = decorators.iter().any(|it| it == "untyped");
                    if !is_untyped && !signature.contains("LiteralString") {
                        member.ty += if member.ty.is_empty() { "" } else { " and " };
                        member.ty += &signature;
                    }
                }
                _ => {}
            }
        }
        all
    }

    /// The signature without what a caller cannot see: the values of defaults, and the names of
    /// parameters that take no keyword.
    fn signature(&self, function: &ast::StmtFunctionDef, decorators: &[String]) -> String {
        let all = &function.parameters;
        let ty =
            |annotation: Option<&Expr>| annotation.map_or("_".to_owned(), |it| self.source(it));
        let unnamed = |it: &ast::ParameterWithDefault| {
            ty(it.annotation()) + if it.default.is_some() { " = ..." } else { "" }
        };
        let named = |it: &ast::ParameterWithDefault| match it.name().as_str() {
            "self" | "cls" => unnamed(it),
            name => format!("{name}: {}", unnamed(it)),
        };
        let star = match &all.vararg {
            Some(args) => Some(format!("*{}", ty(args.annotation()))),
            None => (!all.kwonlyargs.is_empty()).then(|| "*".to_owned()),
        };
        let parameters: Vec<String> = (all.posonlyargs.iter().map(unnamed))
            .chain(all.args.iter().map(named))
            .chain(star)
            .chain(all.kwonlyargs.iter().map(named))
            .chain(
                all.kwarg
                    .iter()
                    .map(|it| format!("**{}", ty(it.annotation()))),
            )
            .collect();
        let binding = (decorators.iter())
            .find(|it| ["property", "classmethod", "staticmethod"].contains(&it.as_str()));
        format!(
            "{}{}({}) -> {}",
            if function.is_async { "async " } else { "" },
            binding.map_or("", String::as_str),
            parameters.join(", "),
            ty(function.returns.as_deref())
        )
    }
}
