//! Each reason for withholding "valid", beside a like site that is valid.

use super::{ORACLE, check};
use crate::model::withheld::{OracleReason, Withheld};
use crate::syntax::Module;

#[test]
fn a_pattern_that_can_only_fail_to_match_is_valid() {
    check(
        r#"
def f(value: object, size: int) -> None:
    match value:
        case [int(), *rest] | [None, *rest]:  # withheld: unchecked-statement
            reveal_type(size)  # valid
        case [str() as first, *_]:  # valid
            print(reveal_type(size))  # withheld: directive
        case {"name": None}:  # valid
            pass
        case [size]:  # withheld: unchecked-statement
            pass
        case List():  # withheld: unchecked-statement
            pass
        case int(1, 2):  # withheld: unchecked-statement
            pass
        case [] if size:  # withheld: unchecked-statement
            pass
"#,
    );
}

#[test]
fn a_key_in_a_pattern_is_valid_only_where_the_mappings_have_such_keys() {
    check(
        r#"
class Counts(dict[int, int]): ...
def f(names: dict[str, int], ids: dict[int, int], rows: list[dict[int, int]], own: Counts) -> None:
    match names:
        case {"title": _}:  # valid
            pass
    match ids:
        case {"title": _}:  # withheld: unchecked-statement
            pass
        case {}:  # valid
            pass
    match rows:
        case [{"title": _}]:  # withheld: unchecked-statement
            pass
    match own:
        case {"title": _}:  # withheld: unchecked-statement
            pass
"#,
    );
}

#[test]
fn a_field_may_carry_the_error_of_a_subclass_whose_fields_are_out_of_order() {
    check(
        "
from dataclasses import dataclass
@dataclass
class Shape:
    sides: int = 0  # withheld: may-carry-error
@dataclass
class Named(Shape):
    name: str  # error: dataclass-definition
@dataclass
class Other:
    sides: int = 0  # valid
",
    );
}

#[test]
fn statements_that_are_not_checked() {
    check(
        r#"
import os  # withheld: import
pass  # withheld: nothing-to-check
with open("a"):  # withheld: unchecked-statement
    inside: int = 1  # valid
def untyped(count):  # withheld: unannotated-function
    other: int = 1  # withheld: unannotated-function
@no_type_check  # withheld: no-type-check
def exempt() -> None:
    wrong: int = ""  # withheld: no-type-check
def early() -> int:  # valid
    return 1  # valid
    late: int = 1  # withheld: unreachable-code
ignored: int = ""  # type: ignore  # withheld: breaks-rule
def size() -> int:  # error: missing-return
    last: int = 1  # withheld: may-carry-error
"#,
    );
}

#[test]
fn an_expression_that_no_check_visits_keeps_its_site_from_being_valid() {
    check(
        "
class Box:
    def open(self) -> None: ...  # valid
    def shut(self=missing) -> None: ...  # withheld: unchecked-expression
",
    );
}

#[test]
fn types_that_the_oracle_does_not_know() {
    check(
        "
from pathlib import Path
home = Path.home()  # withheld: outside-library
copy = home  # withheld: unknown-variable
where: Path  # not valid
double: Callable[[int], int] = lambda count: count  # withheld: lambda-type
squares = {n: n for n in (1, 2)}  # withheld: unknown-type
class Box(Path): ...  # not valid
def use(box: Box, pair: tuple[int, int], text: AnyStr) -> None:
    size = box.size  # withheld: unknown-attribute
    first = pair[0]  # valid
    rest = pair[1:]  # withheld: unknown-subscript
def make() -> Later: ...  # withheld: disputed-annotation
class Later: ...  # valid
",
    );
}

#[test]
fn expressions_on_which_checkers_may_differ() {
    check(
        r#"
def log() -> None: ...
def first[T](items: list[T]) -> T:
    return items[0]  # valid
class Box:
    _size: int = 1  # withheld: special-field
def use(count: int, box: Box, counts: list[int], kind: type[int]) -> None:
    log()  # valid
    result: None = log()  # withheld: none-result-used
    count + 1  # withheld: unused-value
    size: int = box._size  # withheld: private-attribute
    sizes: dict[int, int] = {1: 1, 1: 2}  # withheld: display-keys
    head, *tail = counts  # withheld: unpacking
    plain: str = f"{count}"  # valid
    padded: str = f"{count:>3}"  # withheld: formatted-value
    assert count, f"{count}"  # withheld: assert-form
    cast(int, 1)  # withheld: directive
    first(counts)  # valid
    first([1])  # withheld: needs-inference
    if isinstance(count, str):  # withheld: impossible-test
        return log()  # not valid
def find() -> int | None:
    return  # withheld: implicit-none-return
"#,
    );
}

#[test]
fn a_declared_any_may_be_narrowed_by_an_assignment() {
    check(
        r#"
def use(text: str) -> None: ...
def f(kept: Any, given: Any, sizes: list[int], again: bool) -> None:
    use(kept)  # valid
    given = 1
    use(given)  # withheld: unknown-variable
    size: Any
    for size in sizes:
        use(size)  # withheld: unknown-variable
    later: Any = ""
    while again:
        use(later)  # withheld: unknown-variable
        later = 1
"#,
    );
}

#[test]
fn assignments() {
    check(
        r#"
count: int = 1  # valid
count: int = 2  # withheld: redefinition
value = 1  # valid
value = "one"  # withheld: changes-inferred-type
items = []  # withheld: needs-annotation
__version__ = "1"  # withheld: special-variable
LIMIT: Final = 3  # withheld: qualifier
UserId = NewType("UserId", int)  # withheld: type-definition
def extend(numbers: list[int], total: int) -> None:
    total += 1  # valid
    numbers += [1]  # withheld: in-place-operator
"#,
    );
}

#[test]
fn definitions() {
    check(
        r#"
from enum import Enum
T_co = TypeVar("T_co", covariant=True)
class Left:  # valid
    def size(self) -> int:  # valid
        return 1
class Right: ...
class Both(Left, Right): ...  # withheld: complex-bases
class Child(Left):  # withheld: override
    def size(self) -> int:  # valid
        return 2
class Color(Enum):  # withheld: special-class
    RED = 1
class Crate[T = int]: ...  # withheld: type-parameter-default
class Box(Generic[T_co]):  # valid
    def put(self, item: T_co) -> None: ...  # withheld: declared-variance
    def open(this) -> None: ...  # withheld: unusual-receiver
    def __exit__(self) -> None: ...  # withheld: special-method
def show[T](item: T) -> None: ...  # withheld: single-use-type-variable
def scale(size: int, factor) -> None: ...  # withheld: incomplete-signature
def numbers() -> Iterator[int]:  # withheld: generator
    yield 1
def find(name: str) -> int | None:  # withheld: may-fall-through
    if name:
        return 1
"#,
    );
}

#[test]
fn a_reason_names_the_line_of_its_obstacle() {
    let withheld = |text: &str, site: u32| {
        let found = ORACLE.examine(&Module::parse(text).unwrap()).unwrap();
        found.withheld[&site].clone()
    };
    assert_eq!(
        withheld("pair = (\n    1,\n    lambda: 2,\n)\n", 1),
        Withheld::new(OracleReason::Lambda, 3)
    );
    assert_eq!(
        withheld("a = 1\nfrom os import *\n", 1),
        Withheld::new(OracleReason::StarImport, 2)
    );
    assert_eq!(
        withheld("a = 1\nfrom warnings import deprecated\n", 1),
        Withheld::new(OracleReason::Deprecation, 2)
    );
}
