//! Programs on which a claim would be wrong, or would blame a checker for a choice that the spec
//! leaves to it. Each stands beside a like case that keeps its claim.

use super::check;

#[test]
fn a_call_that_may_not_return_leaves_the_rest_unclaimed() {
    check(
        "
import sys
def fail() -> NoReturn:
    raise SystemExit
async def abort() -> NoReturn:
    raise SystemExit
class Refused:
    def __new__(cls) -> NoReturn:
        raise TypeError
def unpack() -> None:
    low, middle, high = (fail(), 2)  # no error
async def awaited() -> int:  # no error
    await abort()
def constructed() -> int:  # no error
    Refused()
def both(flag: bool) -> int:  # no error
    if flag:
        sys.exit(0)
    else:
        sys.exit(1)
def managed(flag: bool, lock: Any) -> int:  # no error
    if flag:
        with lock:
            return 0
    else:
        with lock:
            return 1
def nested(flag: bool, items: list[int]) -> int:  # no error
    if flag:
        if isinstance(items, Sized):
            return 0
    else:
        assert 0
def inline() -> None:
    low, middle, high = (sys.exit(), 2)  # no error
def one(flag: bool) -> int:  # error: missing-return
    if flag:
        sys.exit(0)
",
    );
}

#[test]
fn a_test_may_cover_all_of_a_type() {
    check(
        "
class Card: ...
class Cash: ...
class Point(NamedTuple):
    x: int
    y: int
class Always:
    def __bool__(self) -> Literal[True]:
        return True
def bound[T: Card | Cash](payment: T) -> bool:  # no error
    if isinstance(payment, (Card, Cash)):
        return True
def matched[T: Card](payment: T) -> bool:  # no error
    match payment:
        case Card():
            return True
def structural(items: list[int]) -> bool:  # no error
    if isinstance(items, Sized):
        return True
def sequence(point: Point) -> int:  # no error
    match point:
        case (_, _):
            return 2
def truth(value: Always) -> int:  # no error
    if value:
        return 1
def partial(payment: Card | Cash) -> bool:  # error: missing-return
    if isinstance(payment, Card):
        return True
",
    );
}

#[test]
fn the_context_of_a_call_may_pick_another_solution() {
    check(
        r#"
class Named(TypedDict):
    name: str
class Priced(Named):
    price: int
class Line[Row: Named]:
    def __init__(self, row: Row) -> None: ...
line: Line[Priced] = Line({"name": "lamp", "price": 9})  # no error
Line(3)  # error: argument-type
Taken = TypeVar("Taken", contravariant=True)
class Sink(Generic[Taken]):
    def __init__(self, sample: Taken) -> None: ...
sink: Sink[bool] = Sink(len("a"))  # no error
P = ParamSpec("P")
class Task(Generic[P]):
    def __init__(self, action: Callable[P, None]) -> None: ...
def count(number: int) -> None: ...
task: Task[[int]] = Task(count)  # no error
wrong: Task[[str]] = Task(count)  # error: assignment-type
"#,
    );
}

#[test]
fn a_metaclass_may_supply_or_intercept_attributes() {
    check(
        r#"
class Recording(type):
    def __setattr__(cls, name: str, value: object) -> None: ...
class Settings(metaclass=Recording): ...
Settings.colour = "red"  # no error
Settings().colour = "red"  # error: missing-attribute
class Stamping(type):
    size: Any = None
    def __init__(cls, *parts: object) -> None:
        cls.stamp = 1
class Stamped(metaclass=Stamping):
    size: int = 1  # not valid
Stamped().stamp  # no error
Stamped.size = "large"  # no error
class Closer(Protocol):
    def close(self) -> None: ...
class File(Closer): ...
File.register(int)  # no error
File.enrol(int)  # error: missing-attribute
"#,
    );
}

#[test]
fn new_is_not_bound_to_an_instance() {
    check(
        "
class Shape:
    def __new__(cls) -> Self:
        return object.__new__(cls)
class Circle(Shape): ...
def copy(sample: Shape) -> None:
    assert_type(sample.__new__(Circle), Circle)  # no error
",
    );
}

#[test]
fn only_the_receiver_gives_a_class_its_attributes() {
    check(
        "
class Cell:
    def touch(*everything) -> None:
        everything.dirty = True
    @staticmethod
    def mark(other: Any) -> None:
        other.marked = True
    def build(self) -> None:
        class Inner:
            def __init__(self) -> None:
                self.nested = True
    def fill(self) -> None:
        self.full = True
print(Cell().dirty)  # not valid
print(Cell().marked)  # not valid
print(Cell().nested)  # not valid
print(Cell().full)  # valid
",
    );
}

#[test]
fn a_reflected_operator_is_not_tried_within_one_class() {
    check(
        r#"
class Scale:
    def __rmul__(self, other: object) -> int:
        return 1
    def __gt__(self, other: "Scale") -> bool:
        return True
same: int = Scale() * Scale()  # not valid
mixed: int = None * Scale()  # valid
Metric = NewType("Metric", Scale)
def square[T: Scale](scale: T, metric: Metric) -> None:
    bounded: int = scale * scale  # not valid
    renamed: int = metric * Scale()  # not valid
ordered: bool = Scale() < Scale()  # valid
"#,
    );
}

#[test]
fn overrides_that_the_spec_leaves_open() {
    check(
        "
class Range:
    def merge(self, other: Self) -> None: ...
    def copy(self) -> Self:
        return self
    def grow(self, by: int) -> None: ...
    def call(self, first: int, *args: Any, **kwargs: Any) -> None: ...
    def size(self) -> None: ...
    def join[T](self: T, other: T) -> None: ...
class Stepped(Range):
    def join(self, other: 'Stepped') -> None: ...  # not valid
    def merge(self, other: Self) -> None: ...  # not valid
    def copy(self) -> Self:  # valid
        return self
    def grow(self): ...  # no error
    def call(self) -> None: ...  # no error
    def size(self, unit: str) -> None: ...  # error: override-type
class Pair(tuple[int, int]):
    def __len__(self) -> Literal[3]:  # not valid
        return 3
",
    );
}

#[test]
fn an_implementation_may_be_unannotated_or_narrower() {
    check(
        "
@overload
def bare(key: int) -> int: ...
@overload
def bare(key: str, default: str) -> str: ...
def bare(*args): ...
@overload
def narrow() -> object: ...
@overload
def narrow(key: int) -> object: ...
def narrow(key: int = 0) -> int: ...
def pick[T: (int, str)](key: T) -> None:
    either(key)  # no error
    either(b'')  # error: no-matching-overload
@overload
def either(key: int) -> int: ...
@overload
def either(key: str) -> str: ...
def either(key: int | str) -> int | str: ...
",
    );
}

#[test]
fn a_variable_may_be_narrowed_to_an_abstract_class() {
    check(
        r#"
from abc import ABC, abstractmethod
class Store(ABC):
    @abstractmethod
    def save(self) -> None: ...
class Disk: ...
make: Callable[[], Store] = Store
make()  # not valid
kind: type[Store]
kind = Store
kind()  # not valid
build: Callable[[], Disk] = Disk
build()  # valid
from abc import abstractproperty
class Sizeable(ABC):
    @abstractproperty
    def size(self) -> int: ...
Sizeable()  # not valid
Handle = NewType("Handle", Store)
def wrap(store: Store) -> None:
    Handle(store)  # no error
"#,
    );
}

#[test]
fn members_that_a_class_may_or_may_not_have() {
    check(
        r#"
def build(flag: bool) -> None:
    class Counter:
        if flag:
            def __call__(self) -> int:
                return 1
    count: int = Counter()()  # not valid
class Packed:
    __slots__ = {"item": "what it holds"}
    def item(self) -> None: ...  # not valid
class Listed:
    __slots__ = tuple("ab")
Listed().a  # no error
class Tight:
    __slots__ = ("a",)
    hook: Callable[[], None]
    size: int
def fill(tight: Tight, hook: Callable[[], None]) -> None:
    tight.hook = hook  # no error
    tight.size = 1  # error: slots
"#,
    );
}

#[test]
fn writes_that_may_or_may_not_succeed() {
    check(
        r#"
class Dial:
    shared: ClassVar = ""
    twin: Self
    @property
    def level(self) -> int:
        return 0
    @level.setter
    @overload
    def level(self, value: int) -> None: ...
    @level.setter
    @overload
    def level(self, value: str) -> None: ...
    @level.setter
    def level(self, value: int | str) -> None: ...
    def turn(self) -> None:
        self.level = "high"  # no error
        self.shared = "a"  # not valid
        self.twin = self  # not valid
        same: Self = self  # withheld: self-type
    def clone(self) -> Self:
        same: Self = self  # valid
        return same
size = 1  # no error
size: str
"#,
    );
}

#[test]
fn a_checker_may_know_more_or_less_of_a_subscript() {
    check(
        r#"
def invalidated(row: dict[str, object], key: str) -> None:
    assert isinstance(row["id"], int)
    row[key] = "text"
    assert_type(row["id"], object)  # no error
def aliased(row: dict[str, int | None], key: Literal["id"]) -> None:
    if row[key] is not None:
        size: int = row["id"]  # no error
def displayed(other: dict[str, int | str]) -> None:
    row: dict[str, int | str] = {"id": 1}
    size: int = row["id"]  # no error
    wrong: int = other["id"]  # error: assignment-type
class Row(TypedDict):
    id: int
twice: Row = {"id": "one", "id": 1}  # no error
"#,
    );
}

#[test]
fn a_union_of_indexes_need_not_select_the_items_of_a_tuple() {
    check(
        "
def pick(row: tuple[int, str, int], end: Literal[0, -1], first: Literal[0]) -> None:
    either: int = row[end]  # withheld: unknown-subscript
    one: int = row[first]  # valid
",
    );
}

#[test]
fn a_field_that_replace_takes_may_make_a_class_invariant() {
    check(
        "
class Pair[T](NamedTuple):
    item: T
class Sealed[T]:
    def __init__(self, item: T) -> None:
        self.item: Final[T] = item
def widen(pair: Pair[int], sealed: Sealed[int]) -> None:
    wide_pair: Pair[object] = pair  # withheld: unknown-assignability
    wide_sealed: Sealed[object] = sealed  # valid
",
    );
}

#[test]
fn an_overload_without_a_receiver_is_not_held_against_its_implementation() {
    check(
        "
class Column:
    @overload  # no error
    def total(*, self: Column) -> int: ...
    @overload
    def total(self) -> int: ...
    def total(self) -> int: ...
",
    );
}

#[test]
fn narrowing_may_give_a_more_precise_type() {
    check(
        "
def gradual(value: Any) -> None:
    before: str = value  # valid
    if isinstance(value, int):
        inside: str = value  # not valid
    after: str = value  # not valid
def truthy(count: int | None) -> None:
    if count:
        assert_type(count, int)  # withheld: inferred-type-asserted
def present(size: int | None) -> None:
    if size is not None:
        assert_type(size, int)  # valid
kind: type = object
number: type[int] = kind  # no error
",
    );
}

#[test]
fn a_name_that_may_be_unbound_is_not_valid() {
    check(
        "
itself: int = itself  # withheld: possibly-unbound
def last(counts: list[int], flag: bool) -> None:
    seen: int
    for count in counts:
        seen = count
    print(seen)  # withheld: possibly-unbound
    either: int
    if flag:
        either = 1
    else:
        either = 2
    print(either)  # valid
",
    );
}

#[test]
fn what_a_checker_can_work_out_from_literals_is_not_valid() {
    check(
        r#"
ratio = 1 / 0  # withheld: literal-operands
half = 1 / 2  # valid
letter = "abc"[5]  # withheld: literal-operands
same = 1 is 2  # withheld: impossible-test
if "text":  # withheld: truth-test
    pass
first: list[int]
second: list[object]
first = second = [1]  # withheld: needs-inference
class Cursor:
    def __next__(self) -> int:
        return 1
class Table:
    def __iter__(self) -> Cursor:
        return Cursor()
for row in Table():  # withheld: unknown-iteration
    pass
"#,
    );
}

#[test]
fn annotations_that_a_checker_may_read_in_its_own_way() {
    check(
        r#"
from dataclasses import dataclass
from mypy_extensions import Arg
class Left: ...
class Right: ...
both: Left & ~Right  # no error
either: Left or Right  # error: type-expression
hook: Callable[[Arg(int, "size")], None]  # no error
plain: function  # no error
form = Self[int]  # no error
Items = list
items: Items[int]  # not valid
made = List[int]()  # not valid
T = TypeVar("T")
Entry = TypedDict("Entry", {"value": T})
entry: Entry[int]  # no error
class Holder:
    same: Callable[[T], T]
Holder().same(1)  # no error
class Counted[N: int]: ...
Counts = list[Counted[T]]
names: Counts[str]  # not valid
numbers: Counts[int]  # valid
@dataclass
class Limits:
    most: Final[ClassVar[int]] = 1  # no error
Nested = int | Sequence["Nested"]
def nest(text: str) -> None:
    nested: Nested = text  # not valid
"#,
    );
}

#[test]
fn records_that_checkers_build_in_different_ways() {
    check(
        r#"
@dataclass_transform()
class Model: ...
class Keyed(Model, kw_only=True): ...
class Order(Keyed):
    count: int = 1
    name: str  # no error
class Row(TypedDict):
    if True:  # withheld: special-class
        id: int  # withheld: special-class
    next: Self | None  # withheld: self-type
class Present(TypedDict):
    id: ReadOnly[int]
class Absent(TypedDict, total=False):
    id: ReadOnly[int]
class Merged(Absent, Present): ...  # no error
def build() -> None:
    class Node(NamedTuple):
        parent: "Node"  # withheld: local-recursive-type
class Fixed(Protocol):
    size: Final[int]
class Loose:
    size: int = 1
fixed: Fixed = Loose()  # not valid
"#,
    );
}

#[test]
fn calls_that_a_checker_may_evaluate_further() {
    check(
        r#"
two: Literal[2] = len((1, 2))  # no error
text: str = len((1, 2))  # error: assignment-type
empty: Literal[False] = bool(())  # no error
def forward(hook: Any, items: list[int], options: dict[str, int], count: int) -> None:
    hook(*items, **options)  # valid
    hook(*count)  # withheld: unpacking
    hook(**items)  # withheld: unpacking
    assert_never(hook)  # withheld: directive
class Locked:
    def __setitem__(self, key: str, value: int) -> NoReturn:
        raise TypeError
def store(locked: Locked) -> int:  # no error
    locked["a"] = 1
from enum import Enum
class Period(Enum):
    _ignore_ = ["day"]
    day: int = 1  # no error
"#,
    );
}

#[test]
fn a_checker_may_know_whether_a_loop_or_a_branch_runs() {
    check(
        r#"
def counted() -> int:  # no error
    for _ in range(3):
        return 1
def listed() -> int:  # no error
    for _ in [1]:
        return 1
def displayed() -> int:  # no error
    if [1]:
        return 1
def absent[T: None](value: T) -> int:  # no error
    if value is None:
        return 1
def unknown(count: int) -> int:  # error: missing-return
    for _ in range(count):
        return 1
def bodies() -> None:
    for _ in range(3):
        runs: int = "a"  # error: assignment-type
    for _ in range(3, 3):
        skipped: int = "a"  # no error
class Refusing:
    def __enter__(self) -> NoReturn: ...
    def __add__(self, other: int) -> NoReturn: ...
def entered(refusing: Refusing) -> int:  # no error
    with refusing:
        pass
def added(refusing: Refusing) -> int:  # no error
    refusing += 1
"#,
    );
}

#[test]
fn a_default_whose_bound_is_a_constraint_may_be_accepted() {
    check(
        r#"
T = TypeVar("T", bound=int)
U = TypeVar("U", int, str, default=T)  # no error
V = TypeVar("V", float, str, default=T)  # error: type-variable-declaration
"#,
    );
}

#[test]
fn an_unpacked_type_in_concatenate_may_be_rejected() {
    check(
        "
class Hooks[**P, *Ts]:
    some: Callable[Concatenate[*tuple[int, ...], str, P], int]  # not valid
    pair: Callable[Concatenate[Unpack[tuple[int, str]], P], int]  # not valid
    each: Callable[Concatenate[*Ts, P], int]  # not valid
    plain: Callable[Concatenate[int, P], int]  # valid
    listed: Callable[[*tuple[int, ...], str], int]  # valid
",
    );
}
