shared: tuple[bytes, ...] = (b"a",)


def use() -> tuple[bytes, ...]:
    local: tuple[bytes, ...] = (b"a",)

    def change() -> None:
        nonlocal local
        global shared
        def local() -> None: ...

    change()
    return local


match [0]:
    case [_, *_]:
        use()
