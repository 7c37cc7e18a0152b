from collections.abc import Sequence
def f() -> Sequence[str]:
    return "b c".join([])
