def f[T: bytes | None](x: T) -> bytes:
    match x:
        case None:
            return b"a"
        case _:
            return x
