from types import TracebackType


class Quiet:
    def __enter__(self) -> None: ...

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> bool:
        return True


def parse(text: str) -> int:
    number: int | None = None
    with Quiet():
        number = int(text)
    return number + 1


print(parse("x"))
