from collections import deque
from collections.abc import Iterator
x: Iterator[None] = iter([])
value = next(x)
y: deque[object] = value or deque([])
