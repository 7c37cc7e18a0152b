from collections.abc import Iterable
def f() -> Iterable[int]:
    return {x for x in ()} & {object()}
