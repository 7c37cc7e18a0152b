"""What the stubs of the standard library let a checker know. Anything unlisted may be `Any`."""

import collections
import types

from .. import values

FIXED_RESULT = {
    f"builtins.{name}"
    for name in (
        "all", "any", "ascii", "bin", "bool", "bytearray", "bytes", "callable", "chr", "complex",
        "float", "format", "hasattr", "hash", "hex", "id", "int", "isinstance", "issubclass",
        "len", "memoryview", "object", "oct", "ord", "print", "range", "repr", "str",
    )
} | {"json.dumps", "math.sqrt", "os.getcwd", "time.time", "enum.auto"}  # fmt: skip
"""Functions whose result has one type, whatever they are given."""

RESULT_FROM_ARGUMENTS = {
    f"builtins.{name}"
    for name in (
        "abs", "dict", "divmod", "enumerate", "filter", "frozenset", "iter", "list", "map", "max",
        "min", "next", "reversed", "round", "set", "sorted", "sum", "super", "tuple", "type", "zip",
    )
} | {
    "asyncio.run", "collections.OrderedDict", "collections.defaultdict", "collections.deque",
    "copy.copy", "copy.deepcopy", "dataclasses.field", "typing.assert_type", "typing.reveal_type",
    "builtins.reveal_type",
}  # fmt: skip

SETS_FIELDS = {"copy.replace", "dataclasses.replace"}
"""Functions that store their keyword arguments, which the stubs declare as `Any`."""

PLAIN_DECORATORS = {
    "abc.abstractmethod", "builtins.classmethod", "builtins.property", "builtins.staticmethod",
    "contextlib.asynccontextmanager", "contextlib.contextmanager", "functools.cached_property",
    "functools.wraps", "typing.deprecated", "typing.final", "typing.overload", "typing.override",
    "warnings.deprecated",
}  # fmt: skip

MUTATORS = {
    "add", "append", "appendleft", "clear", "discard", "extend", "extendleft", "insert", "pop",
    "popitem", "remove", "reverse", "setdefault", "sort", "update", "__setitem__", "__delitem__",
}  # fmt: skip

REWRITES_NAMES = {f"builtins.{name}" for name in ("exec", "globals", "locals")} | {
    "sys._getframe", "sys.settrace", "inspect.currentframe", "unittest.mock.patch",
}  # fmt: skip

TYPED = (
    *values.SCALARS, *values.MUTABLE, bool, bytearray, tuple, frozenset, range, object,
    types.NoneType, collections.OrderedDict, collections.defaultdict, types.GeneratorType,
    types.CoroutineType, types.AsyncGeneratorType, types.MappingProxyType,
)  # fmt: skip


def may_change(function: str) -> bool:
    """Whether a library's function, such as `heapq.heappush`, may write to its first argument."""
    harmless = function in FIXED_RESULT or function in RESULT_FROM_ARGUMENTS
    return bool(function) and not harmless and not function.startswith("typing.")


def is_typed(cls: type) -> bool:
    """Whether the class's stub matches it closely, and its members are free of `Any`."""
    return values.is_one_of(cls, TYPED)


def is_typing_construct(cls: type) -> bool:
    return values.module_name(cls) in ("typing", "typing_extensions") or values.is_one_of(
        cls, (types.GenericAlias, types.UnionType)
    )
