from collections.abc import Iterable
def f[T](x: T) -> T:
    return x
def g[T: str | list[int]](x: str | list[int]) -> Iterable[int | str]:
    return map(f, x)
