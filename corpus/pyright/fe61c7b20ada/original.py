shared: str = "a"


def use() -> str:
    local: str = "a"

    def change() -> None:
        nonlocal local
        global shared
        print([shared := 1 for _ in range(1)])

    change()
    return local


match [0]:
    case [_, *_]:
        use()
