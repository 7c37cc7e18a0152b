import re

shared: tuple[str, *tuple[int, ...], bytes] = ("k", 0, ((0,) + (b"a",))[1])


def use() -> tuple[str, *tuple[int, ...], bytes]:
    local: tuple[str, *tuple[int, ...], bytes] = ("k", 0, ((0,) + (b"a",))[1])

    def change() -> None:
        nonlocal local
        global shared
        import re as local

    change()
    return local


use()
