from typing import overload


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@overload
def either() -> None: ...
@overload
def either[T](item: T) -> T: ...
def either(item: object = None) -> object:
    return item


shared: Dog = either(Dog())


def use() -> Dog:
    local: Dog = either(Dog())

    def change() -> None:
        nonlocal local
        global shared
        local, _ = either(None), 0

    change()
    return local


use()
