shared: str = "a"


def use() -> str:
    local: str = "a"

    def change() -> None:
        nonlocal local
        global shared
        local = None

    change()
    return local


match [0]:
    case [_, *_]:
        use()
