//! Adds the standard imports that reporters leave out, and detects third-party imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use ruff_python_ast::{AnyNodeRef, Stmt};
use ruff_python_stdlib::sys::is_known_standard_library;
use ruff_text_size::Ranged;

use super::names::{NEWEST_PYTHON, Names};
use crate::syntax::{Module, walk};

/// The module to import each well-known name from. Names newer than Python 3.12 come from
/// `typing_extensions`.
const MODULE_MEMBERS: [(&str, &str); 15] = [
    ("abc", "ABC ABCMeta abstractmethod"),
    (
        "collections",
        "ChainMap Counter OrderedDict UserDict UserList defaultdict deque namedtuple",
    ),
    (
        "collections.abc",
        "AsyncGenerator AsyncIterable AsyncIterator Awaitable Buffer Callable Collection Container \
         Coroutine Generator Hashable ItemsView Iterable Iterator KeysView Mapping MutableMapping \
         MutableSequence MutableSet Reversible Sequence Sized ValuesView",
    ),
    (
        "contextlib",
        "AbstractAsyncContextManager AbstractContextManager ExitStack asynccontextmanager \
         contextmanager nullcontext suppress",
    ),
    (
        "dataclasses",
        "InitVar KW_ONLY asdict astuple dataclass field",
    ),
    ("datetime", "date datetime timedelta timezone"),
    ("decimal", "Decimal"),
    (
        "enum",
        "Enum EnumMeta Flag IntEnum IntFlag StrEnum auto nonmember",
    ),
    ("fractions", "Fraction"),
    (
        "functools",
        "cache cached_property lru_cache partial partialmethod reduce singledispatch \
         singledispatchmethod total_ordering wraps",
    ),
    ("pathlib", "Path PurePath"),
    (
        "types",
        "EllipsisType FunctionType GenericAlias MappingProxyType MethodType ModuleType NoneType \
         SimpleNamespace TracebackType UnionType",
    ),
    (
        "typing",
        "AbstractSet Annotated Any AnyStr BinaryIO ClassVar Concatenate ContextManager DefaultDict \
         Deque Dict Final FrozenSet Generic IO List Literal LiteralString NamedTuple Never NewType \
         NoReturn NotRequired Optional ParamSpec Protocol Required Self Set SupportsAbs \
         SupportsFloat SupportsIndex SupportsInt TYPE_CHECKING TextIO Tuple Type TypeAlias \
         TypeAliasType TypeGuard TypeVar TypeVarTuple TypedDict Union Unpack assert_never \
         assert_type cast dataclass_transform final get_args get_origin get_type_hints \
         no_type_check overload override reveal_type runtime_checkable",
    ),
    (
        "typing_extensions",
        "NoDefault ReadOnly TypeForm TypeIs deprecated disjoint_base",
    ),
    ("uuid", "UUID"),
];
const MODULE_ALIASES: [(&str, &str); 3] = [("t", "typing"), ("tp", "typing"), ("dt", "datetime")];

/// Text that does not parse, or lacks nothing, comes back as it is.
pub fn add_missing_imports(text: &str) -> String {
    let Ok(module) = Module::parse(text) else {
        return text.to_owned();
    };
    let names = Names::of(&module);
    let mut imports = String::new();
    let mut members: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let quoted = names.quoted.difference(&names.bound).copied();
    for name in names.free().chain(quoted).collect::<BTreeSet<_>>() {
        if let Some(module) = module_import(name, &names) {
            let _ = writeln!(imports, "import {module}");
        } else if let Some(source) = module_of(name) {
            members.entry(source).or_default().push(name);
        }
    }
    for (source, members) in members {
        let _ = writeln!(imports, "from {source} import {}", members.join(", "));
    }
    if imports.is_empty() {
        return text.to_owned();
    }
    let (head, rest) = text.split_at(end_of_preamble(&module));
    let gap = if rest.starts_with(['\n', '#']) || rest.starts_with("from ") {
        ""
    } else {
        "\n"
    };
    format!("{head}{imports}{gap}{rest}")
}

/// Whether `add_missing_imports` would add an import for `name`.
pub fn is_importable(name: &str, names: &Names<'_>) -> bool {
    module_of(name).is_some() || module_import(name, names).is_some()
}

fn module_of(name: &str) -> Option<&'static str> {
    let mut modules = MODULE_MEMBERS.iter();
    let (source, _) =
        modules.find(|(_, members)| members.split(' ').any(|member| member == name))?;
    Some(source)
}

/// What to write after `import`, if the snippet uses `name` as a module, as in `os.path`.
fn module_import(name: &str, names: &Names<'_>) -> Option<String> {
    let mut attributes = (names.attributes.range((name, "")..))
        .take_while(|(owner, _)| *owner == name)
        .map(|(_, attribute)| *attribute)
        .peekable();
    attributes.peek()?;
    let is_listed = |attribute| module_of(attribute).is_some();
    match MODULE_ALIASES.iter().find(|(alias, _)| *alias == name) {
        Some((_, module)) => attributes
            .any(is_listed)
            .then(|| format!("{module} as {name}")),
        // `datetime.timedelta` needs the module, but `datetime.now()` needs the class of that name.
        None if name == "datetime" => attributes.any(is_listed).then(|| name.to_owned()),
        None if name == "collections" => Some("collections.abc".to_owned()),
        None => is_available(name).then(|| name.to_owned()),
    }
}

fn is_available(module: &str) -> bool {
    let package = module.split('.').next().unwrap_or(module);
    ["typing_extensions", "__future__"].contains(&package)
        || is_known_standard_library(NEWEST_PYTHON, package)
}

/// Imports must follow the docstring and `from __future__`.
fn end_of_preamble(module: &Module) -> usize {
    let preamble = module
        .body()
        .iter()
        .take_while(|statement| match statement {
            Stmt::Expr(bare) => bare.value.is_string_literal_expr(),
            Stmt::ImportFrom(import) => import.module.as_deref() == Some("__future__"),
            _ => false,
        });
    preamble.last().map_or(0, |last| {
        let end = last.end().to_usize();
        let line_end = module.text()[end..].find('\n');
        line_end.map_or(module.text().len(), |offset| end + offset + 1)
    })
}

/// Joining files can leave `from __future__` in the middle, where it is an error.
pub fn hoist_future(text: &str) -> String {
    const FUTURE: &str = "from __future__ import annotations\n";
    let first = Module::parse(text).map_or(text.len(), |module| end_of_preamble(&module));
    if text[first..].contains(&format!("\n{FUTURE}")) {
        format!("{FUTURE}{}", text.replace(FUTURE, ""))
    } else {
        text.to_owned()
    }
}

pub fn needs_a_package(module: &Module) -> bool {
    let mut needs = false;
    walk(module.tree(), |node| {
        needs |= match node {
            AnyNodeRef::StmtImport(import) => import.names.iter().any(|a| !is_available(&a.name)),
            AnyNodeRef::StmtImportFrom(import) => {
                let is_met = |name| name == "_typeshed" || is_available(name);
                import.level > 0 || !import.module.as_deref().is_some_and(is_met)
            }
            _ => false,
        };
        true
    });
    needs
}
