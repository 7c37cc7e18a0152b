//! Ancestors, variance, enum members and abstract methods.

use super::{File, check};
use crate::types::Type;

/// The class's ancestors in order, or "open" if some are not known.
fn ancestors(file: &File<'_>, name: &str) -> String {
    let mro = file.model.mro(file.class(name));
    if mro.is_open {
        return "open".to_owned();
    }
    let instances = (mro.order.iter().cloned()).map(|(class, given)| Type::Instance(class, given));
    let names: Vec<String> = instances.map(|ty| file.model.show(&ty)).collect();
    names.join(" ")
}

#[test]
fn ancestors_are_in_c3_order_with_their_type_arguments() {
    let source = "
class Top[T]: ...
class Left[T](Top[list[T]]): ...
class Right[T](Top[T]): ...
class Bottom(Left[int], Right[list[int]]): ...
class Inconsistent(Top[int], Right[int]): ...
class Cyclic('Cyclic'): ...
class FromImport(Imported): ...
class Inherited(FromImport): ...
@Imported
class Decorated: ...
";
    let table = "
        Bottom => Bottom Left[int] Right[list[int]] Top[list[int]] object
        Left => Left[T] Top[list[T]] object
        bool => bool int object
        Inconsistent => open
        Cyclic => open
        Inherited => open
        Decorated => open
    ";
    check(source, table, ancestors);
}

#[test]
fn variance_is_declared_or_inferred_from_members() {
    let source = "
T_contra = TypeVar('T_contra', contravariant=True)
class Declared(Generic[T_contra]): ...
class Source[T]:
    def __init__(self, item: T) -> None: ...
    def get(self) -> T: ...
    def copy(self) -> 'Source[T]': ...
class Sink[T]:
    def put(self, item: T) -> None: ...
class Both[T](Source[T], Sink[T]): ...
class Visitor[T]:
    def visit(self, callback: Callable[[T], None]) -> None: ...
class Mutable[T]:
    item: T
class Constant[T]:
    item: Final[T]
class Lists[T]:
    def get(self) -> list[T]: ...
class Unused[T]: ...
class Opaque[T]:
    def get(self) -> Imported[T]: ...
@dataclass(frozen=True)
class Frozen[T]:
    item: T
";
    let table = "
        Declared => Contravariant
        Source => Covariant
        Sink => Contravariant
        Both => Invariant
        Visitor => Covariant
        Mutable => Invariant
        Constant => Covariant
        Lists => Invariant
        Unused => Unknown
        Opaque => Unknown
        Frozen => Unknown
    ";
    check(source, table, |file, name| {
        let class = file.class(name);
        let var = file.model.type_parameters(class).unwrap()[0];
        format!("{:?}", file.model.variance(class, var))
    });
}

#[test]
fn an_enums_members_are_its_distinct_public_values() {
    let source = "
class E(Enum):
    PLAIN = 1
    AUTOMATIC = auto()
    FIRST = 2
    SECOND = 2
    ALIAS = PLAIN
    __private = 3
    excluded = nonmember(4)
    function = lambda self: 5
    def method(self): ...
";
    let table = "
        PLAIN => Yes
        AUTOMATIC => Yes
        FIRST => Unknown
        SECOND => Unknown
        ALIAS => Unknown
        __private => No
        excluded => No
        function => No
        method => No
    ";
    check(source, table, |file, name| {
        format!("{:?}", file.model.is_enum_member(file.class("E"), name))
    });
}

#[test]
fn abstract_methods_stay_until_a_subclass_defines_them() {
    let source = "
class Reader(Protocol):
    def read(self) -> str: ...
    def close(self) -> None: ...
class Lazy(Reader): ...
class Rows(Sequence[int]):
    def __len__(self) -> int: ...
class Complete(Rows):
    def __getitem__(self, index): ...
";
    let table = r#"
        Lazy => ["read"]
        Rows => ["__getitem__"]
        Complete => []
    "#;
    check(source, table, |file, name| {
        format!("{:?}", file.model.unimplemented(file.class(name)))
    });
}
