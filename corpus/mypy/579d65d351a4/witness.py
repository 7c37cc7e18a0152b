from collections import defaultdict
from collections.abc import MutableMapping
from typing import TypedDict
class A(TypedDict):
    title: object
    pages: object
def f(x: defaultdict[str, object] | A) -> None:
    if isinstance(x, MutableMapping):
        y: defaultdict[str, object] = _show(x)


def _show[T](value: T) -> T:
    print("FAULT: `y` is declared `defaultdict[str, object]`, but got {'title': None, 'pages': None} on line 9. Seen in this run:", repr(value))
    return value


f({'title': None, 'pages': None})
