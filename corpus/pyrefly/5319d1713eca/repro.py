from collections.abc import Mapping
from typing import TypedDict
class A(TypedDict):
    value: object
def f(x: A, y: dict[str, int], z: str) -> Mapping[str, object]:
    x["value"] = y
    for w in z:
        x["value"] = ""
    return x["value"]
