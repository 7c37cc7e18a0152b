from typing import NewType

Name = NewType("Name", str)


def join[S: (str, bytes)](separator: S, *parts: S) -> S:
    for part in parts:
        separator = part + separator
    return separator


def twice[S: (str, bytes)](part: S) -> list[S]:
    return [join(part, part), part.strip()]


checked: list[bytes] = twice(join(b"a"))


def produce(ready: bool) -> tuple[str, int] | None:
    return (join(Name("n"), "b"), 1) if ready else None


produce(True)
