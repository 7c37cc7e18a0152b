from collections import deque
from collections.abc import Iterator
x: Iterator[None] = iter([])
y: deque[object] = next(x) or deque([])
