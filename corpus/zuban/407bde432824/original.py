shared: dict[str, str] = {"k": "a"}


def use() -> dict[str, str]:
    local: dict[str, str] = {"k": "a"}

    def change() -> None:
        nonlocal local
        global shared
        for shared in [{"k": 1}]: pass

    change()
    return local


match [0]:
    case [_, *_]:
        use()
