def convert[T: bytes | None](value: T, spare: T) -> bytes:
    match value:
        case None:
            return b"a"
        case _:
            return value


print(convert(b"a", b"bc"), convert(None, b"bc"))
