# Programs that fail although a checker may accept them. Each block is a program of its own.
# Its heading is the reason for which the fault is no proof, or `proved` for a near miss that is one.

# == narrowed-through-descriptor
class C:
    def __getitem__(self, k: int) -> int | None:
        return None
    def __setitem__(self, k: int, v: int | None) -> None: ...
def f(c: C) -> None:
    c[0] = 1
    c[0] + 1
f(C())

# == narrowed-through-descriptor
class C:
    x: int | None = None
    def __setattr__(self, k: str, v: object) -> None: ...
def f(c: C) -> None:
    c.x = 1
    c.x + 1
f(C())

# == narrowed-through-descriptor
class B:
    x: int | None = None
class C(B):
    @property
    def x(self) -> int | None:
        return None
    @x.setter
    def x(self, v: int | None) -> None: ...
def f(c: B) -> None:
    c.x = 1
    c.x + 1
f(C())

# == narrowed-through-descriptor
def f(d: dict[str, int | None]) -> None:
    d["a"] = 1
    d["a"] + 1
class D(dict[str, int | None]):
    def __setitem__(self, k: str, v: int | None) -> None:
        super().__setitem__(k, None)
f(D())

# == unsound-stub
def g(y: list[object]) -> None:
    for x in y:
        if not isinstance(x, Hashable):
            assert_never(x)
g([[]])

# == unsound-stub
def g(s: Sequence[str]) -> None:
    print(1 in s)
g("a")

# == hasattr-narrowing
class A:
    size: int = 1
class B: ...
class C(B):
    size = "s"
def f(x: A | B) -> None:
    if hasattr(x, "size"):
        y: A = x
f(C())

# == undeclared-keys
class A(TypedDict):
    a: int
class B(TypedDict):
    b: int
class C(A):
    b: str
c: C = {"a": 1, "b": "s"}
x: list[A | B] = [c]
def f() -> None:
    y = x[0]
    if "b" in y:
        y["b"] + 1
f()

# == undeclared-keys
class A(TypedDict):
    a: int
class B(A):
    b: str
def h(a: int, b: int = 0) -> None: ...
def f(x: A) -> None:
    h(**x)
b: B = {"a": 1, "b": "s"}
f(b)

# == undeclared-keys
class A(TypedDict):
    pass
class B(A):
    b: str
def f(x: A) -> None:
    if x:
        assert_never(x)
b: B = {"b": "s"}
f(b)

# == undeclared-keys
class A(TypedDict):
    a: int
class B(A):
    b: str
class C(TypedDict):
    a: int
    b: int
def f(x: A, c: C) -> C:
    return c | x
b: B = {"a": 1, "b": "s"}
f(b, {"a": 1, "b": 2})

# == changed-after-assignment
def f() -> None:
    x: int | None = 1
    def clear() -> None:
        nonlocal x
        x = None
    clear()
    x + 1
f()

# == self-parameter
class P(Protocol):
    def merge(self, other: Self) -> None: ...
class A:
    a = 1
    def merge(self, other: "A") -> None:
        other.a
class B:
    def merge(self, other: "B") -> None: ...
def f(x: P, y: P) -> None:
    x.merge(y)
f(A(), B())

# == indirect-constructor
class A:
    def __init__(self) -> None: ...
class B(A):
    def __init__(self, x: int) -> None: ...
def f(a: A) -> None:
    type(a)()
f(B(1))

# == indirect-constructor
class A:
    @classmethod
    def make(cls) -> Self:
        return cls()
class B(A):
    def __init__(self, x: int) -> None: ...
B.make()

# == unknown-members
class P(Protocol):
    size: int
class A:
    @property
    def size(self) -> int:
        return 1
    @size.setter
    def size(self, v: int) -> None: ...
def f(x: P) -> None:
    del x.size
f(A())

# == narrowed-to-bare-generic
def f(x: Sequence[object]) -> None:
    if isinstance(x, list):
        x.append("s")
a: list[int] = []
f(a)
a[0] + 1

# == narrowed-to-bare-generic
def f(x: Mapping[str, object]) -> None:
    match x:
        case dict({"title": y}):
            assert_never(y)
f({"title": "a"})

# == narrowed-to-bare-generic
def f(x: Sequence[object]) -> None:
    if isinstance(x, tuple):
        y: Iterable[int] = x
f((None,))

# == static-condition
from typing import TYPE_CHECKING
is_checking: Literal[True] = TYPE_CHECKING

# == static-condition
MYPY = False
is_mypy: Literal[True] = MYPY

# == subclass-special-method
class A:
    def __add__(self, other: "A") -> int:
        return 1
class B(A):
    def __radd__(self, other: A) -> str:
        return "b"
def f(x: A, y: A) -> int:
    return x + y
f(A(), B())

# == library-argument
class A:
    def __eq__(self, other: int) -> int:
        return 1
class B:
    def __eq__(self, other: object) -> str:
        return "b"
same: str = A() == B()

# == declared-unreachable
class Quiet:
    def __enter__(self) -> list[int]:
        return []
    def __exit__(self, *_: object) -> bool:
        return True
def f(size: int | None) -> int:
    with Quiet() as (size, _):
        pass
    return size
f(None)

# == unknown-signature
class Maker:
    def __call__(self, size: int) -> None: ...
class Box:
    __init__ = Maker()
Box()

# == address-dependent
class A: ...
if id(A()) % 1 == 0:
    size: int = "large"

# == narrowed-through-descriptor
class C:
    @property
    def x(self) -> int | None:
        return None
    @x.setter
    def x(self, v: int | None) -> None: ...
def f(c: C) -> int:
    c.x, _ = 1, 2
    return c.x
f(C())

# == narrowed-through-descriptor
class C:
    @property
    def x(self) -> int | None:
        return None
    @x.setter
    def x(self, v: int | None) -> None: ...
def f(c: C) -> int:
    for c.x in [1]:
        return c.x
    return 0
f(C())

# == changed-after-assignment
class I:
    v: int | None = None
class C:
    @property
    def i(self) -> I:
        return I()
def f(c: C) -> int:
    c.i.v = 1
    return c.i.v
f(C())

# == changed-after-assignment
class A:
    x: int | None = None
class H:
    a: A = A()
    def reset(self) -> None:
        self.a = A()
def f(h: H) -> int:
    h.a.x = 1
    h.reset()
    return h.a.x
f(H())

# == changed-after-assignment
def f() -> None:
    x: int | None = 1
    g = (x + 1 for _ in range(1))
    x = None
    list(g)
f()

# == unknown-members
class P(Protocol):
    size: int
class A:
    __slots__ = ()
    size: int = 1
def f(x: P) -> None:
    x.size = 2
f(A())

# == proved
class C:
    @property
    def x(self) -> int:
        return 1
    @x.setter
    def x(self, v: str) -> None: ...
c = C()
c.x = "1"
c.x.upper()

# == proved
def f(x: list[str] | None) -> None:
    if isinstance(x, list):
        x[0] + 1
f(["a"])

# == proved
class A(TypedDict):
    a: int
class B(A):
    b: str
def f(x: A | B) -> None:
    if "b" in x:
        assert_never(x)
f({"a": 1, "b": "s"})

# == proved
kinds = {int, str}
if int in kinds and len(kinds) == 2:
    for name in {"a", "b"}:
        name + 1

# == unseen-violation
def f() -> None:
    x: tuple[int] = (1,)
    def g() -> None:
        nonlocal x
        import re as x
    g()
    y: tuple[int] = x
f()

# == unset-attribute
class Box:
    size: int
def f(x: Box) -> int:
    match x:
        case Box(size=size):
            return size
f(Box())

# == unset-attribute
class Box:
    __match_args__ = ("size",)
    def fill(self) -> None:
        self.size = 1
def f(x: tuple[Box]) -> None:
    match x:
        case (Box(_),):
            pass
        case _:
            assert_never(x)
f((Box(),))

# == proved
class Box:
    def __init__(self) -> None:
        self.size: int = 1
def f(x: Box) -> int:
    match x:
        case Box(size=0):
            return 0
f(Box())

# == proved
class Base:
    def __init__(self) -> None:
        self.__size: int = 1
class Child(Base):
    def size(self) -> int:
        return self.__size
Child().size()

# == unset-attribute
class Box:
    def fill(self) -> None:
        self.__size: int = 1
    def size(self) -> int:
        return self.__size
Box().size()

# == proved
class Proxy:
    def __getattr__(self, name: str) -> "Proxy":
        return self
-Proxy()

# == unknown-members
class Proxy:
    def __getattr__(self, name: str) -> "Proxy":
        return self
Proxy()[0]

# == proved
class Guard[Result]:
    def __init__(self, swallows: Result) -> None:
        self.swallows = swallows
    def __enter__(self) -> None: ...
    def __exit__(self, *_: object) -> Result:
        return self.swallows
def f(guard: Guard[bool]) -> int:
    size: int | None = None
    with guard:
        size = int("a")
    return size.bit_length()
f(Guard(True))

# == declared-unreachable
class Guard[Result]:
    def __init__(self, swallows: Result) -> None:
        self.swallows = swallows
    def __enter__(self) -> None: ...
    def __exit__(self, *_: object) -> Result:
        return self.swallows
def f(guard: Guard[object]) -> int:
    size: int | None = None
    with guard:
        size = int("a")
    return size.bit_length()
f(Guard(True))

# == mapping-as-pairs
from collections import OrderedDict
def f(pairs: dict[tuple[str, int], int]) -> OrderedDict[str, int]:
    return OrderedDict(pairs)
f({("a", 1): 2})

# == mapping-as-pairs
def f(sizes: dict[str, int], pairs: dict[tuple[str, int], int]) -> dict[str, int]:
    sizes.update(pairs)
    return sizes
f({}, {("a", 1): 2})

# == mapping-as-pairs
def f(sizes: dict[str, int], pairs: dict[tuple[str, int], int]) -> dict[str, int]:
    sizes |= pairs
    return sizes
f({}, {("a", 1): 2})

# == proved
sizes: dict[str, int] = dict([(1, 2)])

# == unsound-stub
def f(x: list[int] | object) -> None:
    if isinstance(x, Sequence) and not isinstance(x, Hashable):
        assert_never(x)
f([])

# == dynamic-change
import dataclasses
@dataclasses.dataclass
class Box[T]:
    item: T
box: Box[str] = dataclasses.replace(Box("a"), item=2)

# == unpacked-arguments
def call[*Ts](action: Callable[[int], None], *args: *Ts) -> None:
    action(*args)
def show(size: int) -> None: ...
call(show)

# == proved
def call[*Ts](action: Callable[[*Ts], None], *args: *Ts) -> None:
    action(*args)
def show(size: int) -> None: ...
call(show)

# == unseen-violation
def f() -> Callable[[], int]:
    make: Callable[[], int] = int
    def replace() -> None:
        nonlocal make
        def make(size: int) -> int:
            return size
    replace()
    return make
f()()

# == unseen-violation
def f(value: object) -> tuple[int]:
    row: tuple[int] = (1,)
    match value:
        case row:
            return row
f("a")

# == unseen-violation
def f(value: object) -> Literal[1]:
    one: Literal[1] = 1
    match value:
        case one:
            return one
f("a")

# == proved
def has_sizes(items: Sequence[object]) -> TypeIs[Sequence[int]]:
    return all(isinstance(each, int) for each in items)
def f(items: Sequence[object]) -> None:
    if has_sizes(items):
        assert_never(items)
f([1])

# == undeclared-attribute
def f(x: object) -> None:
    match x:
        case object(real=int(part)):
            name: str = part
f(1)

# == proved
def f(x: object) -> None:
    match x:
        case int(real=int(part)):
            name: str = part
f(1)

# == equal-across-classes
import enum
class Mode(enum.StrEnum):
    OFF = ""
def f(x: str) -> None:
    if not x:
        empty: Literal[""] = x
f(Mode.OFF)

# == equal-across-classes
def f(x: int) -> None:
    if not x:
        zero: Literal[0] = x
f(False)

# == proved
def f(x: str | None) -> None:
    if not x:
        nothing: None = x
f("")

# == narrowed-to-bare-generic
def f(x: dict[str, int] | Mapping[str, object]) -> None:
    if isinstance(x, dict):
        sizes: dict[str, int] = x
f({"a": None})

# == proved
def f(x: dict[str, object] | list[int]) -> None:
    if isinstance(x, dict):
        sizes: dict[str, int] = x
f({"a": None})

# == explicit-any
def f(x: object) -> None:
    if isinstance(x, type):
        kind: type[int] = x
f(str)

# == proved
def f(x: type[str] | None) -> None:
    if isinstance(x, type):
        kind: type[int] = x
f(str)
