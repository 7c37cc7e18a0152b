//! Why a fault that CPython showed does not convict a checker that misses it.
//!
//! `runtime/observer/reasons.py` lists the same ids. The examples leave out their imports; a test
//! adds those, runs each example and expects its reason.

reasons! {
    pub enum RuntimeReason {
        // A checker may have `Any` as the type of the bad value.

        /// ```python
        /// count: Any = "three"
        /// count + 1
        /// ```
        ExplicitAny = "explicit-any":
            "the value passes through `Any`, or a type that may mean it, on line {line}",
        /// ```python
        /// def load():
        ///     return "three"
        /// load() + 1
        /// ```
        MissingAnnotation = "missing-annotation":
            "the value passes through a parameter or result without an annotation, on line {line}",
        /// ```python
        /// load = lambda: "three"
        /// load() + 1
        /// ```
        Lambda = "lambda": "the value passes through the lambda on line {line}",
        /// ```python
        /// json.loads("[]") + 1
        /// ```
        LibraryResult = "library-result":
            "the library call on line {line} may be declared to return `Any`",
        /// Only the main file is watched, and a stub beside `shapes.py` may declare anything.
        ///
        /// ```text
        /// from shapes import load
        /// load() + 1
        /// ```
        SupportingModule = "supporting-module":
            "line {line} uses a supporting module, whose types Pytifex does not read",
        /// ```python
        /// sys.maxsize + "one"
        /// ```
        LibraryVariable = "library-variable":
            "the library variable on line {line} may be declared as `Any`",
        /// ```python
        /// def show(count: int) -> None: ...
        /// with contextlib.ExitStack() as stack:
        ///     stack.callback(show, "three")
        /// ```
        LibraryArgument = "library-argument":
            "the argument on line {line} comes from a library, or from a call that the source does not spell out",
        /// ```python
        /// base: int = 2
        /// whole: int = base ** -1
        /// ```
        Power = "power": "the stubs may give `**` on line {line} the type `Any`",
        /// ```python
        /// def totals() -> Generator[None, Any]:
        ///     total: int = yield
        /// running = totals()
        /// next(running)
        /// running.send("three")
        /// ```
        SentValue = "sent-value": "the value was sent to the generator on line {line}",
        /// ```python
        /// class Box[T]:
        ///     @classmethod
        ///     def keep(cls, item: T) -> T:
        ///         return item
        /// Box.keep("three") + 1
        /// ```
        BareGeneric = "bare-generic":
            "line {line} calls a method of a generic class without giving its type arguments",
        /// ```python
        /// def first(items: object) -> None:
        ///     if isinstance(items, list):  # `list[Any]`
        ///         items[0] + 1
        /// first(["three"])
        /// ```
        NarrowedToBareGeneric = "narrowed-to-bare-generic":
            "narrowing leaves the type arguments of the value on line {line} unknown",
        /// ```python
        /// counts = []
        /// counts.append("three")
        /// counts[0] + 1
        /// ```
        UnannotatedCollection = "unannotated-collection":
            "checkers infer different element types for the unannotated collection on line {line}",
        /// ```python
        /// count = 3
        /// def rename() -> None:
        ///     global count
        ///     count = "three"
        /// rename()
        /// count + 1
        /// ```
        UnannotatedSharedVariable = "unannotated-shared-variable":
            "the variable on line {line} has no annotation, and another function sets it",
        /// ```python
        /// class Box:
        ///     size = 3
        ///     def rename(self) -> None:
        ///         self.size = "three"
        /// box = Box()
        /// box.rename()
        /// box.size + 1
        /// ```
        UnannotatedAttribute = "unannotated-attribute":
            "the attribute on line {line} has no annotation, and is set in several places",
        /// ```python
        /// class Box: ...
        /// Box().__module__ + 1
        /// ```
        UndeclaredAttribute = "undeclared-attribute":
            "the program does not declare the attribute on line {line}",
        /// ```python
        /// class Box:
        ///     size: str = "three"
        /// def grow(box: object) -> None:
        ///     if hasattr(box, "size"):  # `box.size` may now be `Any`
        ///         box.size + 1
        /// grow(Box())
        /// ```
        Hasattr = "hasattr": "the program tests for the attribute on line {line} with `hasattr`",
        /// ```python
        /// def describe(value: object) -> str:
        ///     return "three"
        /// class Box:
        ///     action: Callable[[], str] = describe
        /// Box().action() + 1
        /// ```
        FunctionInClassVariable = "function-in-class-variable":
            "checkers differ on whether the function read from a class variable on line {line} is bound",
        /// ```python
        /// class Size:
        ///     def __get__(self, box: object, owner: object) -> int:
        ///         return 3
        /// class Box:
        ///     size: Size  # CPython calls `__get__` only for a value in the class
        /// box = Box()
        /// box.size = Size()
        /// box.size + 1
        /// ```
        AbsentDescriptor = "absent-descriptor":
            "the attribute on line {line} is declared as a descriptor, but its class holds none",
        /// ```python
        /// @functools.cache
        /// def load() -> str:
        ///     return "three"
        /// load() + 1
        /// ```
        Decorator = "decorator": "checkers may not follow the decorator on line {line}",
        /// ```python
        /// class Registry(type): ...
        /// class Box(metaclass=Registry): ...
        /// Box().size
        /// ```
        Metaclass = "metaclass": "the metaclass of the class on line {line} may change it",
        /// ```python
        /// class Box:
        ///     def __new__(cls, *_: object) -> Any:
        ///         return object.__new__(cls)
        ///     def __init__(self) -> None: ...
        /// Box(3)
        /// ```
        CustomNew = "custom-new":
            "the class on line {line} has a `__new__` that is declared to return another type",
        /// ```python
        /// Box = type("Box", (), {})
        /// class Crate(Box): ...
        /// Crate().size
        /// ```
        DynamicClass = "dynamic-class":
            "checkers cannot see the whole class of the value on line {line}",

        /// ```python
        /// __qualname__ = 3
        /// class Box:
        ///     __qualname__ + 1  # CPython has set it to "Box"
        /// ```
        ImplicitName = "implicit-name":
            "CPython itself may bind the name on line {line}, which checkers need not model",

        // The program told checkers something false, or told them not to look.

        /// ```python
        /// cast(int, "three") + 1
        /// ```
        Cast = "cast": "the value passes through the `cast` on line {line}",
        /// ```python
        /// count = "three"  # type: ignore
        /// count + 1
        /// ```
        SuppressedLine = "suppressed-line":
            "the value passes through line {line}, where a comment suppresses errors",
        /// ```python
        /// if TYPE_CHECKING:
        ///     count = 3
        /// else:
        ///     count = "three"
        /// count + 1
        /// ```
        StaticCondition = "static-condition":
            "line {line} depends on `TYPE_CHECKING`, the version or the platform, which checkers decide by themselves",
        /// mypy skips the body of a function without annotations.
        ///
        /// ```python
        /// def main():
        ///     "three" + 1
        /// main()
        /// ```
        UncheckedCode = "unchecked-code":
            "line {line} is in a lambda, an unannotated function or other code that checkers may skip",
        /// ```python
        /// def is_count(value: object) -> TypeIs[int]:
        ///     return True
        /// def grow(value: int | str) -> None:
        ///     if is_count(value):
        ///         value + 1
        /// grow("three")
        /// ```
        BrokenPromise = "broken-promise":
            "the type guard or overloaded function on line {line} was not seen to return what it declares",
        /// ```python
        /// def load() -> int: ...
        /// load() + 1
        /// ```
        StubBody = "stub-body": "the function on line {line} has only a placeholder for a body",
        /// ```python
        /// def fail() -> NoReturn: ...
        /// fail()
        /// "three" + 1
        /// ```
        DeclaredUnreachable = "declared-unreachable":
            "by the annotations, the run could not have gone on past line {line}",
        /// ```python
        /// class Box:
        ///     size: int = 3
        /// box = Box()
        /// setattr(box, "size", "three")
        /// box.size + 1
        /// ```
        DynamicChange = "dynamic-change":
            "the object on line {line} got a value through `setattr`, `replace` or its `__dict__`",
        /// ```python
        /// class Box:
        ///     size: object = 3
        /// Box.size = "three"
        /// Box().size + 1
        /// ```
        PatchedClass = "patched-class":
            "the member on line {line} was replaced after its class was defined",
        /// ```python
        /// count: int = 3
        /// exec("count = 'three'")
        /// count + 1
        /// ```
        NamespaceRewritten = "namespace-rewritten":
            "line {line} may change names, a class or a module in a way that checkers cannot see",
        /// ```python
        /// def grow(value: object) -> None:
        ///     count: int = 3
        ///     match value:
        ///         case count:  # binds `count`, and the observer does not check captures
        ///             count + 1
        /// grow("three")
        /// ```
        UnseenViolation = "unseen-violation":
            "the value on line {line} got past its annotation at a place that the run did not check",
        /// ```python
        /// count: int = "three"  # the fault
        /// count + 1
        /// ```
        EarlierFault = "earlier-fault": "it follows from the type error on line {line}",
        /// ```python
        /// def load(ready: bool) -> int:
        ///     with contextlib.nullcontext():
        ///         if ready:
        ///             return 3
        /// load(False)
        /// ```
        MayNotFallThrough = "may-not-fall-through":
            "a `with` block or an invalid call may be why the function on line {line} ended without a `return`",

        /// The call is valid. If anything is wrong, it is the implementation's signature.
        ///
        /// ```python
        /// @overload
        /// def show(value: int) -> None: ...
        /// @overload
        /// def show(value: str) -> None: ...
        /// def show(value: int) -> None: ...
        /// show("three")
        /// ```
        OverloadImplementation = "overload-implementation":
            "an overload accepts the argument on line {line}, and only its implementation does not",

        // The declared types do not rule the exception out.

        /// ```python
        /// count: int[str] = 3
        /// ```
        AnnotationEvaluated = "annotation-evaluated":
            "CPython failed to evaluate an annotation on line {line}, which checkers only read",
        /// ```python
        /// Optional[int, str]
        /// ```
        TypingConstruct = "typing-construct":
            "line {line} misuses a typing construct at run time, which checkers need not model",
        /// ```python
        /// json.dumps({1, 2})
        /// ```
        RaisedInLibrary = "raised-in-library":
            "the error on line {line} comes from a library, whose stubs may allow the call",
        /// ```python
        /// hash([3])
        /// ```
        ValueDependent = "value-dependent":
            "the error on line {line} may depend on values, and not only on types",
        /// ```python
        /// decimal.Decimal(3) + "one"
        /// ```
        UnknownMembers = "unknown-members":
            "checkers may see other members on the class used on line {line} than CPython does",
        /// ```python
        /// class Size:
        ///     def __add__(self, other: object) -> "Size":
        ///         return NotImplemented
        /// Size() + 1
        /// ```
        NotImplemented = "not-implemented":
            "the operator method called on line {line} accepts the operand, and returned `NotImplemented`",
        /// ```python
        /// class Store(abc.ABC):
        ///     @abc.abstractmethod
        ///     def save(self) -> None: ...
        /// make: Callable[[], Store] = Store
        /// make()
        /// ```
        IndirectConstructor = "indirect-constructor":
            "line {line} calls a class through a variable, which may hold another class",
        /// ```python
        /// def area(width: int, height: int) -> None: ...
        /// sizes: list[int] = [3]
        /// area(*sizes)
        /// ```
        UnpackedArguments = "unpacked-arguments":
            "checkers need not know how many arguments line {line} unpacks",
        /// ```python
        /// math.floor()
        /// ```
        UnknownSignature = "unknown-signature":
            "checkers may know the function called on line {line} by another signature",
        /// ```python
        /// class Box:
        ///     size: int
        /// Box().size
        /// ```
        UnsetAttribute = "unset-attribute":
            "the attribute on line {line} is declared, and only happens not to be set",
        /// ```python
        /// def first(sizes: tuple[int, ...]) -> int:
        ///     return sizes[0]
        /// first(())
        /// ```
        ItemMayExist = "item-may-exist":
            "the declared type allows the key, index or length that line {line} expects",
        /// ```python
        /// count: int
        /// print(count)
        /// ```
        UnboundName = "unbound-name":
            "a name on line {line} is unbound, which checkers need not report",

        // The observer's own limits.

        /// Thousands of expressions led to the fault.
        HistoryTooLong = "history-too-long":
            "the value on line {line} took too many steps to compute for Pytifex to trace it back",
        /// A second thread or a `__del__` ran during the observer's own work, or the run reached a limit.
        IncompleteTrace = "incomplete-trace": "part of the run before line {line} was not recorded",

        /// A finding must repeat, and another run may take another path.
        ///
        /// ```python
        /// for kind in {int, str}:  # classes are hashed by address
        ///     "three" + 1
        /// ```
        AddressDependent = "address-dependent":
            "line {line} depends on memory addresses, which differ from run to run",

        // Unsound steps that checkers take on purpose. A fault that needs one is a lead.

        /// ```python
        /// class Box:
        ///     size: int | None = 3
        ///     def clear(self) -> None:
        ///         self.size = None
        /// def grow(box: Box) -> None:
        ///     if box.size is not None:
        ///         box.clear()
        ///         box.size + 1
        /// grow(Box())
        /// ```
        ChangedAfterGuard = "changed-after-guard":
            "this goes wrong only with a value that changes after a test has narrowed it, a risk that checkers take on purpose",
        /// ```python
        /// class Box:
        ///     size: int | None = None
        ///     def clear(self) -> None:
        ///         self.size = None
        /// box = Box()
        /// box.size = 3
        /// box.clear()
        /// box.size + 1
        /// ```
        ChangedAfterAssignment = "changed-after-assignment":
            "this goes wrong only with a value that changes after an assignment has narrowed it, a risk that checkers take on purpose",
        /// ```python
        /// class Box:
        ///     @property
        ///     def size(self) -> int | None:
        ///         return None
        ///     @size.setter
        ///     def size(self, value: int | None) -> None: ...
        /// box = Box()
        /// box.size = 3  # narrows `box.size` to `int`
        /// box.size + 1
        /// ```
        NarrowedThroughDescriptor = "narrowed-through-descriptor":
            "this goes wrong only with a property, descriptor or container that gives back something other than was assigned, a risk that checkers take on purpose",
        /// The stubs give `object` a `__hash__` that `list` takes away, and `Sequence` a
        /// `__contains__` for any object that `str` narrows.
        ///
        /// ```python
        /// def show(key: Hashable) -> None:
        ///     if isinstance(key, list):
        ///         assert_never(key)
        /// anything: object = []
        /// show(anything)
        /// ```
        UnsoundStub = "unsound-stub":
            "this goes wrong only with a class that breaks what the library's stubs promise for its base, a risk that checkers take on purpose",
        /// `dict` and `update` are declared to take any iterable of pairs. A mapping whose keys are
        /// pairs is one, but at run time it is copied as a mapping.
        ///
        /// ```python
        /// sizes: dict[str, int] = dict({("a", 1): 2})
        /// ```
        MappingAsPairs = "mapping-as-pairs":
            "this goes wrong only with a mapping that the library's stubs also accept as an iterable of pairs, a risk that checkers take on purpose",
        /// ```python
        /// class Box:
        ///     def __init__(self) -> None:
        ///         self.__len__: Callable[[], int] = int  # satisfies `Sized`, but `len` ignores it
        /// def show(box: Sized) -> None:
        ///     len(box)
        /// show(Box())
        /// ```
        SpecialMethodOnInstance = "special-method-on-instance":
            "this goes wrong only with a protocol's special method that is set on the instance, a risk that checkers take on purpose",
        /// ```python
        /// class HasSize(Protocol):
        ///     size: int
        /// class Bag: ...
        /// class Sack(Bag):
        ///     size: int = 3
        /// def show(item: HasSize) -> None:
        ///     if isinstance(item, Bag):
        ///         assert_never(item)
        /// show(Sack())
        /// ```
        SubclassSatisfiesProtocol = "subclass-satisfies-protocol":
            "this goes wrong only with a subclass that satisfies a protocol which its base does not, a risk that checkers take on purpose",
        /// ```python
        /// class Box:
        ///     size: int
        /// def show(box: Box) -> None:
        ///     if not hasattr(box, "size"):
        ///         assert_never(box)
        /// show(Box())
        /// ```
        HasattrNarrowing = "hasattr-narrowing":
            "this goes wrong only with `hasattr` on an attribute that is unset or that a subclass adds, a risk that checkers take on purpose",
        /// ```python
        /// class Box:
        ///     def merge(self, other: Self) -> None: ...
        /// class Crate(Box):
        ///     slats: int = 3
        ///     def merge(self, other: Self) -> None:
        ///         other.slats
        /// def join(left: Box, right: Box) -> None:
        ///     left.merge(right)
        /// join(Crate(), Box())
        /// ```
        SelfParameter = "self-parameter":
            "this goes wrong only with a `Self` parameter whose method is called through a base class or a protocol, a risk that checkers take on purpose",
        /// ```python
        /// class Sizes(TypedDict, total=False):
        ///     width: int
        /// class Shape(TypedDict):
        ///     width: int
        /// sizes: Sizes = {}
        /// shape: Shape = {**sizes}
        /// ```
        OptionalKeysUnpacked = "optional-keys-unpacked":
            "this goes wrong only with `**` on a TypedDict with keys that may be missing, a risk that checkers take on purpose",
        /// ```python
        /// class Named(TypedDict):
        ///     name: str
        /// class Measured(TypedDict):
        ///     size: int
        /// def grow(item: Named | Measured) -> None:
        ///     if "size" in item:
        ///         item["size"] + 1
        /// grow({"name": "box", "size": "large"})
        /// ```
        UndeclaredKeys = "undeclared-keys":
            "this goes wrong only with a TypedDict value with keys that it does not declare, a risk that checkers take on purpose",
        /// ```python
        /// def show(size: float) -> None:
        ///     size.hex()
        /// show(3)
        /// ```
        IntAsFloat = "int-as-float":
            "this goes wrong only with an int where float is declared, a risk that checkers take on purpose",
        /// ```python
        /// def show(data: bytes) -> None:
        ///     if not isinstance(data, bytes):
        ///         assert_never(data)
        /// show(bytearray())
        /// ```
        BytearrayAsBytes = "bytearray-as-bytes":
            "this goes wrong only with a bytearray where bytes is declared, a risk that checkers take on purpose",
        /// ```python
        /// class Box: ...
        /// class EmptyBox(Box):
        ///     def __bool__(self) -> bool:
        ///         return False
        /// def show(box: Box) -> None:
        ///     if not box:
        ///         assert_never(box)
        /// show(EmptyBox())
        /// ```
        SubclassSpecialMethod = "subclass-special-method":
            "this goes wrong only with a subclass or metaclass that adds or removes a special method, a risk that checkers take on purpose",
        /// ```python
        /// class Box: ...
        /// class Bag: ...
        /// class Both(Box, Bag): ...
        /// def show(box: Box) -> None:
        ///     if isinstance(box, Bag):
        ///         assert_never(box)
        /// show(Both())
        /// ```
        MultipleInheritance = "multiple-inheritance":
            "this goes wrong only with multiple inheritance, a risk that checkers take on purpose",
        /// ```python
        /// class Box(abc.ABC): ...
        /// Box.register(int)
        /// def show(count: int) -> None:
        ///     if isinstance(count, Box):
        ///         assert_never(count)
        /// show(3)
        /// ```
        VirtualSubclass = "virtual-subclass":
            "this goes wrong only with a virtual subclass, or a class that redefines isinstance, a risk that checkers take on purpose",
        /// ```python
        /// @runtime_checkable
        /// class HasSize(Protocol):
        ///     size: int
        /// class Shirt:
        ///     size: str = "large"
        /// def show(item: Shirt) -> None:
        ///     if isinstance(item, HasSize):
        ///         assert_never(item)
        /// show(Shirt())
        /// ```
        RuntimeProtocol = "runtime-protocol":
            "this goes wrong only with isinstance with a protocol, which looks at names alone, a risk that checkers take on purpose",
        /// ```python
        /// def has_sizes(items: tuple[object, ...]) -> TypeIs[tuple[int, ...]]:
        ///     return all(isinstance(each, int) for each in items)
        /// def show(names: tuple[str, ...]) -> None:
        ///     if has_sizes(names):
        ///         assert_never(names)
        /// show(())
        /// ```
        EmptyCollection = "empty-collection":
            "this goes wrong only with an empty collection, which fits every element type, a risk that checkers take on purpose",
        /// ```python
        /// def show(count: int) -> None:
        ///     if count == 1:
        ///         assert_type(count, Literal[1])
        /// show(True)
        /// ```
        EqualAcrossClasses = "equal-across-classes":
            "this goes wrong only with equal values of different classes, a risk that checkers take on purpose",
        /// ```python
        /// class Wildcard:
        ///     def __eq__(self, other: object) -> bool:
        ///         return True
        /// def show(value: Wildcard) -> None:
        ///     if value == None:
        ///         assert_never(value)
        /// show(Wildcard())
        /// ```
        CustomEquality = "custom-equality":
            "this goes wrong only with a class that overrides __eq__, a risk that checkers take on purpose",
        /// ```python
        /// class Box:
        ///     def grow(self, size: int) -> None: ...
        /// class Crate(Box):
        ///     def grow(self, amount: int) -> None: ...
        /// box: Box = Crate()
        /// box.grow(size=3)
        /// ```
        RenamedParameter = "renamed-parameter":
            "this goes wrong only with a positional parameter that an implementation renames, a risk that checkers take on purpose",
    }
}
