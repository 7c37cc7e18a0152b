def f(x: str) -> list[str]:
    return [x.strip()]
