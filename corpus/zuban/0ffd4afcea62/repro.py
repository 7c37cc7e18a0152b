def f() -> set[str]:
    return set({"a": 1}) - {True}
