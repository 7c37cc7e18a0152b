from collections import defaultdict
from collections.abc import Mapping
def f(x: defaultdict[str, int] | dict[str, str]) -> None:
    match x:
        case {**y}:
            z: Mapping[str, int] = y
f({"title": "a"})
