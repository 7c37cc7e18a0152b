def f[T: str | None](x: T) -> str:
    return x or "a"
