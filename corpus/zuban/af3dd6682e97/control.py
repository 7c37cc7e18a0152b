def f[T: bytes | None](x: bytes | None) -> bytes:
    match x:
        case None:
            return b"a"
        case _:
            return x
