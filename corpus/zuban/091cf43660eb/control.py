from collections import deque
def f(x: list[frozenset[str]]) -> None:
    value = frozenset("").union("b c".split(), deque(""))
    x.append(value)
