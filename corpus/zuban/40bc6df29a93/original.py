from typing import Protocol, override


class Printable(Protocol):
    @override
    def __repr__(self) -> Printable: ...


def show(item: Printable) -> str:
    return repr(item)


print(show(3))
