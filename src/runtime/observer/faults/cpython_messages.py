"""The wordings of `TypeError` in CPython 3.12 to 3.14 that are about types, by kind."""

import re

CALL_SHAPE = re.compile(
    r"missing \d+ required|missing required (positional |keyword )?argument"
    r"|takes (no|exactly|at most|at least|from|\d+) .*arguments?|unexpected keyword argument"
    r"|multiple values for argument|positional-only arguments passed as keyword"
    r"|expected (at most |at least |exactly )?\d+ arguments?, got|invalid keyword argument"
)
OPERATOR = re.compile(
    r"unsupported operand type|bad operand type for unary|not supported between instances"
    r"|can only concatenate|can't concat|can't multiply sequence|requires string as left operand"
)
OPERAND = re.compile(
    r"'(\w+)' object (?:is not (?:callable|subscriptable|iterable|an iterator|reversible|a mapping)"
    r"|does(?: not|n't) support (?:item|the (?:asynchronous )?context)"
    r"|cannot be interpreted as an integer|can't be awaited)"
    r"|object of type '(\w+)' has no len|cannot unpack non-iterable (\w+) object"
    r"|argument of type '(\w+)' is not|indices must be integers(?: or slices)?, not '?(\w+)"
    r"|object (\w+) can't be used in 'await'|bad operand type for abs\(\): '(\w+)'"
    r"|must be (?:an? )?(?:str|int|bytes|real number|string)[\w ,-]*, not '?(\w+)"
    r"|a bytes-like object is required, not '(\w+)'"
    r"|requires an object with __aiter__ method, got (\w+)"
)
PARAMETERISED = re.compile(r"argument 2 cannot (be|contain) a parameterized generic")
DEFINITION = re.compile(
    r"Can't instantiate abstract class|Protocols cannot be instantiated"
    r"|can only be used with @runtime_checkable|TypedDict does not support instance and class"
    r"|Protocols with non-method members don't support issubclass"
    r"|More than one unpacked arbitrary-length tuple|Cannot create a consistent method\s+resolution"
    r"|non-default argument '\w+' follows default|cannot inherit (non-)?frozen dataclass"
    r"|Non-default namedtuple field|<enum '\w+'> cannot extend"
    r"|Protocols can only inherit from other"
    r"|cannot inherit from both a TypedDict|type 'bool' is not an acceptable base"
    r"|duplicate base class|can only inherit from a NamedTuple|Some type variables .* not listed"
    r"|accepts \d+ positional sub-patterns?"
)
