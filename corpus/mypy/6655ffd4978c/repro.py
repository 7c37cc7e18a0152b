from collections.abc import Generator
def f() -> Generator[int, int, str]:
    yield 0
    return ""
def g() -> Generator[int, None, int]:
    yield from f()
    return 0
