def f() -> set[str]:
    value = set({"a": 1}) - {True}
    return value
