class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


shared: Dog = next(iter([Dog()]))


def use() -> Dog:
    local: Dog = next(iter([Dog()]))

    def change() -> None:
        nonlocal local
        global shared
        print([shared := next(iter([None])) for _ in range(1)])

    change()
    return local


use()
