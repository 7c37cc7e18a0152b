def f(x: list[list[bytes]]) -> None:
    x.append(sorted({b"a"} & {*["a"]}))
