from collections.abc import Iterable
def f() -> Iterable[int]:
    value = {x for x in ()} & {object()}
    return value
