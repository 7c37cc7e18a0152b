def convert[T: str | None](value: T, spare: T) -> str:
    return value or "a"


print(convert("a", "bc"), convert(None, "bc"))
