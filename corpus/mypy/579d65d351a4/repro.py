from collections import defaultdict
from collections.abc import MutableMapping
from typing import TypedDict
class A(TypedDict):
    title: object
    pages: object
def f(x: defaultdict[str, object] | A) -> None:
    if isinstance(x, MutableMapping):
        y: defaultdict[str, object] = x
