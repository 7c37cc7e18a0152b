from collections.abc import Sequence
def f(x: dict[str, Sequence[str]]) -> None:
    x["k"] = "a".strip()
