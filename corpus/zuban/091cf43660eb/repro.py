from collections import deque
def f(x: list[frozenset[str]]) -> None:
    x.append(frozenset("").union("b c".split(), deque("")))
