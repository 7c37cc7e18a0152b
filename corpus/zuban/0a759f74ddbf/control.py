from collections import deque
value = next(iter([None]))
x: deque[object] = value or deque([])
