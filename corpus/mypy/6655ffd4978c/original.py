from collections.abc import Generator


def total() -> Generator[int, int, str]:
    step = yield 0
    return str(step + 1)


def relay() -> Generator[int, int | None, int]:
    text = yield from total()
    return len(text)


for value in relay():
    print(value)
