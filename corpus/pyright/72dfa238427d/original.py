shared: int = dict(k=1)["k"]


def use() -> int:
    local: int = dict(k=1)["k"]

    def change() -> None:
        nonlocal local
        global shared
        print([shared := dict(k="1")["k"] for _ in range(1)])

    change()
    return local


use()
