def f[T: str | None](x: str | None) -> str:
    return x or "a"
