from typing import TypeVar
T = TypeVar("T")
Rows = list[T]
type Pair[K] = tuple[K, Rows[K]]
def first(pair: Pair[int | None]) -> int | None:
    return pair[0]  # site
print(first((1, [2])))
