from collections import deque
x: deque[object] = next(iter([None])) or deque([])
