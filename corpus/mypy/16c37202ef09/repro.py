from collections.abc import Mapping, Sequence
from typing_extensions import TypedDict
class Found(TypedDict, closed=True):
    item: tuple[int]
found: Found = {"item": (1,)}
results: Sequence[Mapping[str, tuple[int]]] = [found for _ in range(1)]
