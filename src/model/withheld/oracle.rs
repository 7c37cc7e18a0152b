//! Why the oracle does not call a site valid.
//!
//! Some reasons are gaps in the oracle. Others are places where the spec leaves checkers a choice,
//! so that a complaint there is no fault.

reasons! {
    pub enum OracleReason {
        // The site as a whole.

        /// ```python
        /// pass
        /// ```
        NothingToCheck = "nothing-to-check": "line {line} holds nothing to check",
        /// ```python
        /// import os
        /// ```
        Import = "import": "Pytifex does not check the import on line {line}",
        /// Headers of `with`, `try`, `match` and `else`, and `raise`, `global` and the like.
        ///
        /// ```python
        /// with lock:
        ///     ...
        /// ```
        UncheckedStatement = "unchecked-statement":
            "Pytifex does not check the kind of statement on line {line}",
        /// No check covered this part of the site.
        ///
        /// ```python
        /// class Box:
        ///     def open(self=None) -> None: ...
        /// ```
        UncheckedExpression = "unchecked-expression":
            "Pytifex does not check an expression on line {line}",
        /// ```python
        /// raise SystemExit
        /// count: int = 1
        /// ```
        Unreachable = "unreachable-code": "line {line} cannot be reached",
        /// The spec lets a checker skip such a function, or infer its types.
        ///
        /// ```python
        /// def double(count):
        ///     return count * 2
        /// ```
        UnannotatedFunction = "unannotated-function": "the function on line {line} has no annotations",
        /// ```python
        /// @no_type_check
        /// def double(count: int) -> int: ...
        /// ```
        NoTypeCheck = "no-type-check": "the definition on line {line} is marked `@no_type_check`",
        /// The fault is not claimed as an error if the line has an ignore comment, or if some
        /// checker may take it for unreachable.
        ///
        /// ```python
        /// count: int = "three"  # type: ignore
        /// ```
        BreaksRule = "breaks-rule": "line {line} breaks a rule of the typing spec",
        /// ```python
        /// def size() -> int:  # the error: it may return `None`
        ///     print("none")  # some checkers report it here
        /// ```
        MayCarryError = "may-carry-error": "a checker may report an error of another line on line {line}",
        /// Any use of a name may be a use of something deprecated.
        ///
        /// ```python
        /// @deprecated("use `new`")
        /// def old() -> None: ...
        /// ```
        Deprecation = "deprecation": "the file mentions `deprecated`, which Pytifex does not follow",
        /// ```python
        /// from os import *
        /// count: int = 1  # `int` may now be something else
        /// ```
        StarImport = "star-import": "the import of `*` on line {line} may rebind any name",

        /// Thousands of branches in a scope with thousands of variables.
        ///
        /// ```python
        /// if flag_4000:
        ///     count_4000 = 1
        /// ```
        TooLarge = "too-large": "the code is too large for Pytifex to analyse past line {line}",

        // Definitions on which nothing may be built. These withhold errors too.

        /// ```python
        /// class Pair(Generic[T, T]): ...  # an error
        /// pair: Pair[int]
        /// ```
        InvalidDefinition = "invalid-definition":
            "this depends on line {line}, which has an invalid annotation or definition",
        /// Some checkers read type comments, and others do not.
        ///
        /// ```python
        /// limit = 5  # type: float
        /// limit = 0.5
        /// ```
        TypeComment = "type-comment": "this depends on the type comment of line {line}",
        /// Some checkers follow this idiom.
        ///
        /// ```python
        /// Size = namedtuple("Size", ["width", "height"])
        /// Size.__new__.__defaults__ = (10,)
        /// Size(4)
        /// ```
        DefaultsReplaced = "defaults-replaced": "line {line} replaces the defaults of something used here",
        /// A checker may check the default where the function is defined, or at each call.
        ///
        /// ```python
        /// class Box[T]:
        ///     def __init__(self, item: T = 0) -> None: ...
        /// Box[str]()
        /// ```
        GenericDefault = "generic-default":
            "this depends on line {line}, where a default may not fit the type variable of its parameter",
        /// Some checkers take `T` to belong to the returned callable, which makes `wrap` generic.
        ///
        /// ```python
        /// def traced() -> Callable[[T], T]:
        ///     def wrap(function: T) -> T: ...
        ///     wrap(print)
        /// ```
        TypeVariableScope = "type-variable-scope":
            "checkers differ on which function binds a type variable on line {line}",
        /// mypy does not let the variable of an `except` clause be used for anything else.
        ///
        /// ```python
        /// try: ...
        /// except OSError as error: ...
        /// error = 1
        /// ```
        ExceptionVariable = "exception-variable": "the `except` clause on line {line} binds and deletes a name used here",

        // Types that the oracle does not know.

        /// ```python
        /// from pathlib import Path
        /// home = Path.home()
        /// ```
        OutsideLibrary = "outside-library":
            "line {line} uses a name that Pytifex's small stub of the standard library lacks",
        /// ```python
        /// items = load()
        /// copy = items
        /// ```
        UnknownVariable = "unknown-variable": "Pytifex does not know the type of a name on line {line}",
        /// ```python
        /// class Box(Imported): ...
        /// size = Box().size
        /// ```
        UnknownAttribute = "unknown-attribute": "Pytifex cannot resolve an attribute on line {line}",
        /// ```python
        /// @decorator
        /// def size() -> int: ...
        /// size()
        /// ```
        UnknownCall = "unknown-call": "Pytifex cannot evaluate a call on line {line}",
        /// ```python
        /// rest = pair[1:]
        /// ```
        UnknownSubscript = "unknown-subscript": "Pytifex cannot evaluate a subscript on line {line}",
        /// ```python
        /// def add(left: AnyStr, right: AnyStr) -> AnyStr:
        ///     return left + right
        /// ```
        UnknownOperator = "unknown-operator": "Pytifex cannot evaluate an operator on line {line}",
        /// ```python
        /// async for line in stream: ...
        /// ```
        UnknownIteration = "unknown-iteration": "Pytifex cannot tell what the loop on line {line} yields",
        /// ```python
        /// double: Callable[[int], int] = lambda count: count * 2
        /// ```
        Lambda = "lambda-type": "Pytifex does not infer the type of the lambda on line {line}",
        /// ```python
        /// squares = {n: n * n for n in (1, 2)}
        /// ```
        UnknownType = "unknown-type": "Pytifex does not know a type on line {line}",
        /// ```python
        /// home: Path
        /// ```
        UnknownAnnotation = "unknown-annotation": "Pytifex does not know a type that line {line} names",
        /// Whether this needs quotes depends on the version of Python.
        ///
        /// ```python
        /// def make() -> Later: ...
        /// class Later: ...
        /// ```
        DisputedAnnotation = "disputed-annotation":
            "the spec does not require checkers to accept a type expression on line {line}",
        /// ```python
        /// value: object = 1
        /// count: int = value  # valid only if the checker narrows on the first assignment
        /// ```
        UnknownAssignability = "unknown-assignability":
            "Pytifex cannot tell whether a value on line {line} is assignable",

        // Expressions on which checkers may differ.

        /// ```python
        /// if flag:
        ///     count = 1
        /// def show() -> int:
        ///     return count
        /// ```
        PossiblyUnbound = "possibly-unbound": "a name on line {line} may be unbound",
        /// Any use of a container may change its items, so a checker need not narrow them.
        ///
        /// ```python
        /// if counts[0] is not None:
        ///     total: int = counts[0]
        /// ```
        NarrowedItem = "narrowed-item": "line {line} relies on the narrowing of a subscript",
        /// mypy objects to this.
        ///
        /// ```python
        /// def log() -> None: ...
        /// result: None = log()
        /// ```
        NoneResultUsed = "none-result-used": "line {line} uses the result of a function that returns `None`",
        /// Some checkers warn of a value or a coroutine that is dropped.
        ///
        /// ```python
        /// count + 1
        /// ```
        UnusedValue = "unused-value": "line {line} drops a value, which a checker may warn of",
        /// ```python
        /// size: int = box._size
        /// ```
        PrivateAttribute = "private-attribute": "line {line} reads a private or special attribute, which a checker may forbid",
        /// mypy takes `self` for a `Self` only if the method's signature mentions `Self`.
        ///
        /// ```python
        /// class Node:
        ///     next: Self
        /// following: Node = Node().next
        /// ```
        SelfType = "self-type": "checkers may differ on what `Self` stands for on line {line}",
        /// A checker may object to a key that is unhashable, or given twice.
        ///
        /// ```python
        /// sizes = {box: 1}
        /// ```
        DisplayKeys = "display-keys": "a set or dictionary on line {line} has keys that are not distinct literals",
        /// ```python
        /// first, *rest = items
        /// ```
        Unpacking = "unpacking": "line {line} unpacks a value whose items Pytifex does not know",
        /// mypy objects to `bytes` in an f-string, and a format may not suit its value.
        ///
        /// ```python
        /// text = f"{count:>3}"
        /// ```
        FormattedValue = "formatted-value": "an f-string on line {line} has a format or a `bytes` value",
        /// ```python
        /// result = await task  # at the top of a module
        /// ```
        AwaitOutsideCoroutine = "await-outside-coroutine": "line {line} awaits outside an `async def`",
        /// A checker may object to a test of a constant, a function, a coroutine or an object
        /// with its own `__bool__`.
        ///
        /// ```python
        /// if is_ready: ...  # a function, which was meant to be called
        /// ```
        TruthTest = "truth-test": "a checker may object to testing the truth of a value on line {line}",
        /// ```python
        /// def show(count: int) -> None:
        ///     if isinstance(count, str): ...
        /// ```
        ImpossibleTest = "impossible-test": "a checker may find that the test on line {line} never holds",
        /// ty computes with literals, and reports what must fail.
        ///
        /// ```python
        /// ratio = 1 / 0
        /// letter = "abc"[5]
        /// ```
        LiteralOperands = "literal-operands": "a checker may find from the literals on line {line} that it must fail",
        /// ```python
        /// issubclass(kind, Sized)
        /// ```
        ClassCheck = "class-check":
            "Pytifex does not know all the rules for the `isinstance` or `issubclass` on line {line}",
        /// ```python
        /// assert ready, describe(state)
        /// ```
        AssertForm = "assert-form": "the `assert` on line {line} tests a tuple or computes its message",
        /// Checkers may report a `cast` that is needless or hopeless, and differ on the result of `reveal_type`.
        ///
        /// ```python
        /// count = cast(int, 1)
        /// ```
        Directive = "directive": "a checker may remark on the `cast`, `reveal_type` or `assert_never` on line {line}",
        /// ```python
        /// count = 1
        /// assert_type(count, int)  # or `Literal[1]`
        /// ```
        InferredTypeAsserted = "inferred-type-asserted":
            "checkers may infer different types for the `assert_type` on line {line}",
        /// The spec does not say how hard a checker must try to solve type variables.
        ///
        /// ```python
        /// def first[T](items: list[T]) -> T: ...
        /// first([1, "a"])
        /// ```
        NeedsInference = "needs-inference": "the call on line {line} depends on how much a checker infers",
        /// The spec does not say whether `Self` stands for `Base` or for `Derived` here.
        ///
        /// ```python
        /// Base.copy(Derived())
        /// ```
        ExplicitReceiver = "explicit-receiver":
            "line {line} calls a method through one class on an instance of another",
        /// ```python
        /// class Square(Shape):  # `Shape.area` has only `...` for a body
        ///     def area(self) -> int:
        ///         return super().area()
        /// ```
        EmptySuperMethod = "empty-super-method": "line {line} calls an inherited method that has no body",
        /// mypy objects to both of these.
        ///
        /// ```python
        /// def log() -> None:
        ///     return other()
        /// def find() -> int | None:
        ///     return
        /// ```
        ImplicitNoneReturn = "implicit-none-return": "line {line} returns `None` without saying so",

        // Assignments.

        /// ```python
        /// count: int = 1
        /// count: int = 2
        /// ```
        Redefinition = "redefinition": "the name that line {line} defines is also bound elsewhere",
        /// Checkers differ on whether the first value fixes the type of an unannotated variable.
        ///
        /// ```python
        /// value = 1
        /// value = "one"
        /// ```
        ChangesInferredType = "changes-inferred-type":
            "line {line} gives an unannotated variable a value of another type",
        /// ```python
        /// items = []
        /// ```
        NeedsAnnotation = "needs-annotation": "a checker may ask for an annotation on line {line}",
        /// It may override something, or have a meaning of its own to a checker.
        ///
        /// ```python
        /// __all__ = ["main"]
        /// ```
        SpecialVariable = "special-variable":
            "line {line} assigns to a name in a class body, or to one that starts with `__`",
        /// ```python
        /// box.size = 1  # `size` is a descriptor
        /// ```
        UnknownTarget = "unknown-target": "Pytifex cannot tell whether the target on line {line} can be changed",
        /// ```python
        /// items += [1]
        /// ```
        InPlaceOperator = "in-place-operator": "Pytifex does not check the in-place operator on line {line}",
        /// ```python
        /// LIMIT: Final = 3
        /// ```
        Qualifier = "qualifier": "Pytifex does not know all the rules for a qualifier, such as `Final`, on line {line}",
        /// ```python
        /// callback: Callable[[T], T]
        /// ```
        UnboundTypeVariable = "unbound-type-variable": "line {line} has a type variable that nothing binds",

        // Definitions.

        /// Aliases, type variables, and classes that a call creates.
        ///
        /// ```python
        /// UserId = NewType("UserId", int)
        /// ```
        TypeDefinition = "type-definition":
            "Pytifex does not know all the rules for the type that line {line} defines",
        /// ```python
        /// class Box(Imported):
        ///     size: int
        /// ```
        UnknownBase = "unknown-base": "the class of line {line} has an unknown base, decorator or metaclass",
        /// Dataclasses, enums, named tuples and typed dicts, and classes with slots or keywords.
        ///
        /// ```python
        /// class Color(Enum):
        ///     RED = 1
        /// ```
        SpecialClass = "special-class": "the class of line {line} has rules of its own, which Pytifex checks only in part",
        /// Several bases, a library class, a protocol, or a base with `__init_subclass__`.
        ///
        /// ```python
        /// class Both(Left, Right): ...
        /// ```
        ComplexBases = "complex-bases": "Pytifex does not know all the rules for the bases of the class of line {line}",
        /// ```python
        /// class Square(Shape): ...  # `Shape.area` is abstract
        /// ```
        AbstractClass = "abstract-class": "the class on line {line} has abstract methods",
        /// ```python
        /// class Square(Shape):
        ///     def area(self, *, units: Imported) -> int: ...
        /// ```
        Override = "override": "Pytifex cannot prove an override on line {line} compatible",
        /// ```python
        /// class Box(Generic[T_co]):
        ///     def put(self, item: T_co) -> None: ...
        /// ```
        DeclaredVariance = "declared-variance": "line {line} uses a type variable with a declared variance",
        /// mypy does not support these.
        ///
        /// ```python
        /// def build() -> None:
        ///     class Node(NamedTuple):
        ///         parent: "Node"
        /// ```
        LocalRecursiveType = "local-recursive-type": "line {line} may define a recursive type inside a function",
        /// ```python
        /// class Box[T = int]: ...
        /// ```
        TypeParameterDefault = "type-parameter-default": "a type parameter on line {line} has a default",
        /// Some checkers warn of this.
        ///
        /// ```python
        /// def show[T](item: T) -> None: ...
        /// ```
        SingleUseTypeVariable = "single-use-type-variable":
            "a type variable on line {line} does not link a parameter to another type",
        /// ```python
        /// @dataclass
        /// class Box:
        ///     items: list[int] = field(default_factory=list)
        /// ```
        SpecialField = "special-field": "the field on line {line} is private or has a computed default",
        /// ```python
        /// @cache
        /// def size() -> int: ...
        /// ```
        Decorator = "unknown-decorator": "Pytifex does not know all the rules for a decorator on line {line}",
        /// ```python
        /// class Box:
        ///     def open(self: "Crate") -> None: ...
        /// ```
        UnusualReceiver = "unusual-receiver":
            "the method on line {line} does not start with a bare `self` or `cls`",
        /// ```python
        /// def scale(size: int, factor) -> int: ...
        /// ```
        IncompleteSignature = "incomplete-signature": "the signature on line {line} lacks an annotation",
        /// Parameters named `__x` or `self`, a ParamSpec, an unpacked TypedDict, or a type guard
        /// with no positional parameter.
        ///
        /// ```python
        /// def call(*args: P.args, **kwargs: P.kwargs) -> None: ...
        /// ```
        SpecialParameters = "special-parameters":
            "Pytifex does not know all the rules for the parameters on line {line}",
        /// ```python
        /// class Box:
        ///     def __exit__(self, error: object) -> bool: ...
        /// ```
        SpecialMethod = "special-method": "checkers have rules of their own for the special method on line {line}",
        /// ```python
        /// def count() -> Iterator[int]:
        ///     yield 1
        /// ```
        Generator = "generator": "Pytifex does not check the header of the generator on line {line}",
        /// ```python
        /// def find(name: str) -> int | None:
        ///     if name:
        ///         return 1
        /// ```
        MayFallThrough = "may-fall-through": "the function on line {line} may end without a `return`",
    }
}
