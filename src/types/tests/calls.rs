//! Calls, constructors and attributes. `a[T]` stands for a value of type `T`.

use super::{check, evaluated};

#[test]
fn arguments_are_matched_to_parameters() {
    let source = "
def f(a: int, /, b: str, *, c: bytes = b'') -> int: ...
def variadic(*args: int, **kwargs: str) -> None: ...
def historical(__x: int) -> None: ...
class Options(TypedDict):
    size: int
def unpacked(**options: Unpack[Options]) -> None: ...
@Imported
def decorated(x: int) -> int: ...
";
    let table = "
        f(1, '') => int
        f(1, c=b'', b='') => int
        f(1) => error: call-arguments
        f(1, '', b'') => error: call-arguments
        f(a=1, b='') => error: call-arguments
        f(1, '', b='') => error: call-arguments
        f('', '') => error: argument-type
        f(*a[list[Any]]) => unknown
        f(a[Imported], '') => unknown
        variadic(1, 2, key='') => None
        variadic(1, '') => error: argument-type
        variadic(key=1) => error: argument-type
        historical(__x=1) => error: call-arguments
        unpacked(size=1) => None
        unpacked() => error: call-arguments
        decorated('') => unknown
        a[int]() => error: not-callable
    ";
    check(source, table, evaluated);
}

#[test]
fn type_variables_are_solved_from_arguments() {
    let source = "
def first[T](items: Sequence[T]) -> T: ...
def append[T](items: list[T], item: T) -> None: ...
def size[T: Sized](value: T) -> T: ...
def concat[T: (str, bytes)](a: T, b: T) -> T: ...
def apply[**P, R](f: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R: ...
def text(x: int) -> str: ...
";
    let table = "
        first(a[list[int]]) => int
        first(1) => error: argument-type
        append(a[list[int]], True) => None
        append(a[list[int]], '') => error: argument-type
        size(a[list[int]]) => list[int]
        size(1) => error: argument-type
        concat('', '') => str
        concat('', b'') => error: argument-type
        apply(text, 1) => str
        apply(text, '') => error: argument-type
    ";
    check(source, table, evaluated);
}

#[test]
fn the_first_matching_overload_decides_and_unions_are_expanded() {
    let source = "
@overload
def f(x: Literal[True]) -> bytes: ...
@overload
def f(x: int) -> int: ...
@overload
def f(x: str) -> str: ...
def f(x): ...
";
    let table = "
        f(True) => bytes
        f(1) => int
        f(a[int | str]) => int | str
        f(a[Any]) => Unknown
        f(None) => error: no-matching-overload
        f(a[int | None]) => error: no-matching-overload
    ";
    check(source, table, evaluated);
}

#[test]
fn classes_are_called_through_their_constructors() {
    let source = "
class Empty: ...
class Box[T]:
    def __init__(self, item: T) -> None: ...
class Odd:
    def __new__(cls) -> int: ...
class Shape(ABC):
    @abstractmethod
    def area(self) -> int: ...
class Square(Shape):
    def area(self) -> int: ...
class Point(NamedTuple):
    x: int
    y: int = 0
UserId = NewType('UserId', int)
";
    let table = "
        Empty() => Empty
        Empty(1) => error: call-arguments
        Box(a[str]) => Box[str]
        Odd() => int
        Shape() => error: abstract-instantiation
        a[type[Shape]]() => unknown
        Square() => Square
        Sized() => error: protocol-instantiation
        Point(1) => Point
        Point(y=1) => error: call-arguments
        UserId('') => error: argument-type
    ";
    check(source, table, evaluated);
}

#[test]
fn a_dataclass_takes_its_fields() {
    let source = "
@dataclass
class Base[T]:
    x: T
    count: ClassVar[int] = 0
@dataclass
class Derived(Base[int]):
    seed: InitVar[str]
    hidden: int = field(init=False)
    _: KW_ONLY
    flag: bool = False
@dataclass_transform(kw_only_default=True)
class Model: ...
class User(Model):
    name: str
";
    let table = "
        Derived(1, '') => Derived
        Derived(1, '', flag=True) => Derived
        Derived('', '') => error: argument-type
        Derived(1, '', True) => error: call-arguments
        Derived(1, '', hidden=1) => error: call-arguments
        Derived(1, '', count=1) => error: call-arguments
        a[Derived].x => int
        a[Derived].seed => error: dataclass-init-var
        User(name='') => User
        User('') => error: call-arguments
    ";
    check(source, table, evaluated);
}

#[test]
fn attributes_are_specialized_for_their_receiver() {
    let source = "
class Lazy:
    def __get__(self, instance: object, owner: type) -> bytes: ...
class Box[T]:
    item: T
    lazy: Lazy = Lazy()
    def __init__(self, label: str) -> None:
        self.label = label
    @property
    def items(self) -> list[T]: ...
    def copy(self) -> Self: ...
    @classmethod
    def make(cls) -> Self: ...
    def total(self: 'Box[int]') -> int: ...
class Names(Box[str]): ...
class Opaque(Imported): ...
";
    let table = "
        a[Names].item => str
        a[Names].items => list[str]
        a[Names].label => str
        a[Names].lazy => bytes
        a[Names].copy() => Names
        Names.make() => Names
        a[Box[int]].total() => int
        a[Names].total() => error: argument-type
        a[Box[int] | Names].item => int | str
        a[Names | None].item => error: missing-attribute
        Box.item => error: generic-attribute-on-class
        a[Opaque].anything => unknown
    ";
    check(source, table, evaluated);
}

#[test]
fn library_classes_have_the_members_that_typeshed_gives_them() {
    let source = "
class Rows(MutableSequence[int]):
    def __getitem__(self, index): ...
    def __len__(self) -> int: ...
    def insert(self, index: int, value: int) -> None: ...
";
    let table = "
        Sequence.register => unknown
        Sequence.missing => error: missing-attribute
        a[ABC].__slots__ => unknown
        a[Generator[int, str]].__iter__().send('') => int
        a[tuple[list[int]]].__hash__() => unknown
        Rows() => unknown
    ";
    check(source, table, evaluated);
}
