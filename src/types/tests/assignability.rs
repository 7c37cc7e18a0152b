//! Assignability and equivalence.

use super::{assignable, check, evaluated};

#[test]
fn classes_follow_inheritance_and_promotion() {
    let source = "
class Base: ...
class Derived(Base): ...
class Opaque(Imported): ...
UserId = NewType('UserId', int)
";
    let table = "
        Derived -> Base => Yes
        Base -> Derived => No
        Opaque -> Base => Unknown
        Imported -> object => Yes
        Imported -> int => Unknown
        bool -> float => Yes
        float -> complex => Yes
        float -> int => No
        bytearray -> bytes => Unknown
        UserId -> int => Yes
        int -> UserId => No
        Any -> Never => Yes
        Never -> Base => Yes
        None -> int => No
        type[Derived] -> type[Base] => Yes
        type[Base] -> type[Derived] => No
        type[Base] -> Base => No
    ";
    check(source, table, assignable);
}

#[test]
fn unions_and_literals() {
    let source = "class Color(Enum):\n    RED = 1\n    BLUE = 2\ntype Json = int | list[Json]\ntype Tree = int | list[Tree]";
    let table = "
        int -> int | None => Yes
        int | None -> int => No
        Literal[1] -> int => Yes
        Literal[1] -> Literal[True] => No
        Literal['a'] -> LiteralString => Yes
        str -> LiteralString => No
        bool -> Literal[True, False] => Yes
        Color -> Literal[Color.RED, Color.BLUE] => Yes
        Color -> Literal[Color.RED] | None => No
        tuple[int | str] -> tuple[int] | tuple[str] => Unknown
        Json -> Tree => Yes
        list[str] -> Json => No
    ";
    check(source, table, assignable);
}

#[test]
fn type_arguments_follow_variance() {
    let table = "
        list[bool] -> list[int] => No
        list[Any] -> list[int] => Yes
        list[bool] -> Sequence[int] => Yes
        dict[str, bool] -> Mapping[str, int] => Yes
        dict[bool, str] -> Mapping[int, str] => No
        str -> Iterable[str] => Yes
        Generator[int, object, None] -> Generator[int, str, None] => Yes
        Generator[int, str, None] -> Generator[int, object, None] => No
        list[Imported] -> list[int] => Unknown
    ";
    check("", table, assignable);
}

#[test]
fn tuples_match_item_by_item() {
    let table = "
        tuple[bool, str] -> tuple[int, str] => Yes
        tuple[int] -> tuple[int, int] => No
        tuple[int, int] -> tuple[int, ...] => Yes
        tuple[int, ...] -> tuple[int] => No
        tuple[Any, ...] -> tuple[int] => Yes
        tuple[int, str, str] -> tuple[int, *tuple[str, ...]] => Yes
        tuple[()] -> tuple[int, *tuple[str, ...]] => No
        tuple[int, str] -> Sequence[int] => No
        Point -> tuple[int, str] => Yes
        tuple[int, str] -> Point => No
    ";
    check(
        "class Point(NamedTuple):\n    x: int\n    label: str",
        table,
        assignable,
    );
}

#[test]
fn a_callable_must_accept_every_call_that_the_target_does() {
    let source = "
class Named(Protocol):
    def __call__(self, x: int) -> int: ...
def takes(f: Named) -> None: ...
def same(x: int) -> int: ...
def renamed(y: int) -> int: ...
def positional(x: int, /) -> int: ...
def optional(x: object, y: str = '') -> bool: ...
def required(x: int, y: str) -> int: ...
def generic[T](x: T) -> T: ...
";
    let types = "
        Callable[[object], bool] -> Callable[[int], int] => Yes
        Callable[[bool], int] -> Callable[[int], int] => No
        Callable[[], object] -> Callable[[], int] => No
        Callable[..., int] -> Callable[[str, str], int] => Yes
        Named -> Callable[[int], int] => Yes
        Callable[[int], int] -> Named => No
        int -> Callable[..., Any] => No
    ";
    check(source, types, assignable);
    let functions = "
        takes(same) => None
        takes(optional) => None
        takes(generic) => None
        takes(renamed) => error: argument-type
        takes(positional) => error: argument-type
        takes(required) => error: argument-type
    ";
    check(source, functions, evaluated);
}

#[test]
fn protocols_match_by_members() {
    let source = "
class Writable(Protocol):
    x: int
class Readable(Protocol):
    @property
    def x(self) -> int: ...
class Linked(Protocol):
    def next(self) -> 'Linked': ...
class HasInt:
    x: int
class HasBool:
    x: bool
@dataclass(frozen=True)
class Frozen:
    x: int
class Node:
    def next(self) -> 'Node': ...
class Last:
    def next(self) -> None: ...
class Dynamic:
    def __getattr__(self, name: str) -> int: ...
";
    let table = "
        HasInt -> Writable => Yes
        HasBool -> Writable => No
        HasBool -> Readable => Yes
        Frozen -> Writable => No
        Frozen -> Readable => Yes
        Readable -> Writable => No
        Node -> Linked => Yes
        Last -> Linked => No
        Node -> Readable => No
        Dynamic -> Readable => Unknown
        list[int] -> Sized => Yes
        list[int] -> Hashable => No
        Sequence[int] -> Hashable => Unknown
    ";
    check(source, table, assignable);
}

#[test]
fn typed_dicts_match_by_items() {
    let source = "
class Movie(TypedDict):
    year: int
class Titled(Movie):
    title: str
class Partial(TypedDict, total=False):
    year: int
class Viewed(TypedDict):
    year: ReadOnly[NotRequired[float]]
class Closed(TypedDict, closed=True):
    year: int
Functional = TypedDict('Functional', {'year': int})
def takes(movie: Movie) -> None: ...
";
    let types = "
        Titled -> Movie => Yes
        Movie -> Titled => No
        Functional -> Movie => Yes
        Movie -> Partial => No
        Movie -> Viewed => Yes
        Viewed -> Partial => No
        Closed -> Movie => Yes
        Movie -> Closed => No
        Movie -> Mapping[str, object] => Yes
        Movie -> Mapping[str, int] => No
        Closed -> Mapping[str, int] => Yes
        Movie -> dict[str, object] => No
        dict[str, int] -> Movie => No
    ";
    check(source, types, assignable);
    let values = "
        takes({'year': 1}) => None
        takes({'year': ''}) => error: argument-type
        takes({}) => error: argument-type
        takes({'year': 1, 'extra': 1}) => error: argument-type
        Titled(year=1, title='') => Titled
        Titled(year=1) => error: no-matching-overload
    ";
    check(source, values, evaluated);
}

#[test]
fn any_is_equivalent_only_to_itself() {
    let table = "
        int | str == str | int => Yes
        Any == Any => Yes
        Any == int => No
        bool == int => No
        list[Any] == list[int] => Unknown
        float == float | int => Unknown
        Imported == Imported => Unknown
    ";
    check("", table, |file, question| {
        let (left, right) = question.split_once(" == ").unwrap();
        format!(
            "{:?}",
            file.model.is_equivalent(&file.ty(left), &file.ty(right))
        )
    });
}
