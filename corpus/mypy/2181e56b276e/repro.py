def f[T](x: T) -> T:
    raise NotImplementedError
def g[T](**kwargs: T) -> dict[str, T]:
    return kwargs
def h(y: dict[str, object] | None) -> None: ...
h(f(g(key=1)))
