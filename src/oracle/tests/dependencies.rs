//! Nothing is claimed of code that rests on a doubtful definition.

use super::check;

#[test]
fn an_invalid_definition_keeps_its_error_and_spoils_its_uses() {
    check(
        r#"
class Box[T: int]:
    item: T
def use(box: Box[str]) -> None:  # error: type-argument-bound
    item: bytes = box.item  # withheld: invalid-definition
    copy = box  # withheld: invalid-definition
    again: bytes = copy.item  # withheld: invalid-definition
    apart: bytes = "text"  # error: assignment-type
def make() -> Box[str]:  # error: type-argument-bound
    return 1  # withheld: invalid-definition
use(Box[int]())  # withheld: invalid-definition
def other(box: Box[int]) -> int:  # valid
    return box.item  # valid
"#,
    );
}

#[test]
fn a_faulty_field_spoils_its_class_and_the_subclasses() {
    check(
        r#"
from dataclasses import dataclass
@dataclass
class Order:
    count: int = 1
    name: str  # error: dataclass-definition
@dataclass  # withheld: invalid-definition
class Rush(Order): ...
Order(1, 2)  # withheld: invalid-definition
def ship(order: "Rush") -> None: ...  # withheld: invalid-definition
"#,
    );
}

#[test]
fn a_faulty_method_spoils_only_its_own_uses() {
    check(
        r#"
class Box:
    def put(self, count: int, item: list[int, int]) -> None: ...  # error: type-argument-count
    def take(self, count: int) -> None: ...
Box().put("one", [])  # withheld: invalid-definition
Box().take("one")  # error: argument-type
"#,
    );
}

#[test]
fn an_ignored_error_spoils_its_uses_too() {
    check(
        "
class Box[T: int]: ...
box: Box[str] = Box()  # type: ignore  # withheld: breaks-rule
size: int = box  # withheld: invalid-definition
",
    );
}

#[test]
fn a_type_comment_may_declare_a_variable_or_an_attribute() {
    check(
        r#"
limit = 5  # withheld: type-comment
limit = "none"  # type: str  # withheld: type-comment
class Meter:
    def __init__(self) -> None:
        self.level = 0  # type: object  # withheld: type-comment
name: str = Meter().level  # withheld: type-comment
apart = 5  # valid
"#,
    );
}

#[test]
fn defaults_may_be_replaced_later() {
    check(
        r#"
from collections import namedtuple
Size = namedtuple("Size", ["width", "height"])
Size.__new__.__defaults__ = (10,)
Size(4)  # withheld: defaults-replaced
def scale(*, factor: int) -> None: ...
scale.__kwdefaults__ = {"factor": 1}
scale()  # withheld: defaults-replaced
Span = namedtuple("Span", ["start", "end"])
Span(4)  # error: call-arguments
"#,
    );
}

#[test]
fn a_default_may_not_fit_its_type_variable() {
    check(
        "
class Box[T]:
    def __init__(self, item: T = 0) -> None: ...
class Bag[T]:
    def __init__(self, item: T | None = None) -> None: ...
Box[str]()  # withheld: generic-default
Bag[str]()  # valid
",
    );
}

#[test]
fn the_variable_of_an_except_clause_is_not_for_other_uses() {
    check(
        "
try:
    pass
except OSError as error:
    pass
error = 1  # withheld: exception-variable
",
    );
}

#[test]
fn a_type_variable_of_a_returned_callable_has_no_agreed_scope() {
    check(
        "
T = TypeVar('T')
def traced() -> Callable[[T], T]:
    def wrap(function: T) -> T: ...
    wrap(1)  # withheld: type-variable-scope
    return wrap
def held(item: T) -> None:
    def keep(other: T) -> T: ...
    keep(1)  # error: argument-type
",
    );
}
