//! Reading annotations.

use super::{File, check};
use crate::types::Reader;
use crate::types::annotations::reader::parse_quoted;

/// The annotation's qualifiers and type, or else the rules that it breaks.
fn read(file: &File<'_>, written: &str) -> String {
    let mut reader = Reader::strict(&file.model, File::top());
    let annotation = reader.annotation(&parse_quoted(written).unwrap());
    let errors = reader.faults.iter().map(|it| format!("error: {}", it.rule));
    let qualifiers = annotation.qualifiers.iter().map(|it| format!("{it:?}"));
    let parts: Vec<String> = if reader.faults.is_empty() {
        (qualifiers.chain(annotation.ty.map(|ty| file.model.show(&ty)))).collect()
    } else {
        errors.collect()
    };
    parts.join(" ")
}

#[test]
fn spellings_of_one_type_are_read_alike() {
    let source = "import collections.abc\nimport typing_extensions as te";
    let table = r#"
        Optional[int] => int | None
        Union[int, Union[str, int]] => int | str
        int | Never => int
        List[int] => list[int]
        "list['int']" => list[int]
        Annotated[int, "unit"] => int
        collections.abc.Set[int] => AbstractSet[int]
        Set[int] => set[int]
        te.Literal[1, -2, "a", b"b", True, None] => Literal[1] | Literal[-2] | Literal["a"] | Literal[b"b"] | Literal[True] | None
        Type[int | str] => type[int] | type[str]
        NoReturn => Never
        dict => dict[Any, Any]
        tuple => tuple[Any, ...]
        tuple[()] => tuple[()]
        tuple[int, *tuple[str, bytes]] => tuple[int, str, bytes]
        tuple[int, Unpack[tuple[str, ...]]] => tuple[int, *tuple[str, ...]]
        Callable[[int, str], None] => (int, str) -> None
        Callable[Concatenate[int, ...], str] => (int, ...) -> str
        Generator[int] => Generator[int, None, None]
    "#;
    check(source, table, read);
}

#[test]
fn qualifiers_are_read_only_at_the_outside() {
    let table = "
        Final => Final
        ClassVar[Final[int]] => ClassVar Final int
        Annotated[ReadOnly[NotRequired[int]], 1] => ReadOnly NotRequired int
        list[Final[int]] => error: final-location
        int | ClassVar[str] => error: classvar-location
        Final[int, str] => error: type-argument-count
    ";
    check("", table, read);
}

#[test]
fn what_the_grammar_forbids_names_its_rule() {
    let source = "
P = ParamSpec('P')
Ts = TypeVarTuple('Ts')
count = 1
def function(): ...
class Numeric[T: float]: ...
class Text[T: (str, bytes)]: ...
";
    let table = "
        [int] => error: type-expression
        count => error: type-expression
        function => error: type-expression
        sys => error: type-expression
        list[int, str] => error: type-argument-count
        int[str] => error: type-argument-count
        Literal[1.5] => error: literal-form
        Literal[int] => error: literal-form
        Callable[int, str] => error: callable-form
        tuple[int, str, ...] => error: tuple-form
        tuple[*tuple[int, ...], *tuple[str, ...]] => error: unbounded-unpacks
        tuple[Ts] => error: typevartuple-unpacking
        list[P] => error: paramspec-location
        Annotated[int] => error: annotated-form
        Self => error: self-location
        Numeric[str] => error: type-argument-bound
        Numeric[int] => Numeric[int]
        Text[int] => error: type-argument-bound
    ";
    check(source, table, read);
}

#[test]
fn aliases_and_defaults_are_expanded() {
    let source = "
T = TypeVar('T')
Pair = tuple[T, T]
Explicit: TypeAlias = 'list[T] | None'
type Swapped[A, B] = dict[B, A]
type Row[*Ts] = tuple[int, *Ts]
type Handler[**P] = Callable[P, None]
type Json = int | list[Json]
class Defaulted[A = int, B = list[A]]: ...
";
    let table = "
        Pair[int] => tuple[int, int]
        Pair => tuple[Any, Any]
        Explicit[str] => list[str] | None
        Swapped[int, str] => dict[str, int]
        Row[str, bytes] => tuple[int, str, bytes]
        Handler[[int, str]] => (int, str) -> None
        Json => int | list[Json]
        Defaulted => Defaulted[int, list[int]]
        Defaulted[str] => Defaulted[str, list[str]]
    ";
    check(source, table, read);
}

#[test]
fn what_is_not_understood_is_unknown_and_no_error() {
    let source = "
if input():
    Either = int
else:
    Either = str
";
    let table = "
        Imported => Unknown
        Imported[int, 1] => Unknown
        list[Imported] => list[Unknown]
        int | Imported => Unknown
        Either => Unknown
        Literal[Imported.A] => Unknown
    ";
    check(source, table, read);
}
