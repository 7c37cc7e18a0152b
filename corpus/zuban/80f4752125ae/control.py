def f(x: list[list[bytes]]) -> None:
    value = {b"a"} & {*["a"]}
    x.append(sorted(value))
