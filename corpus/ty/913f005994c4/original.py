class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


shared: Record[int, Dog] = Record(0, Dog())


def use() -> Record[int, Dog]:
    local: Record[int, Dog] = Record(0, Dog())

    def change() -> None:
        nonlocal local
        global shared
        local = Record(0, Dog())

    change()
    return local


use()
