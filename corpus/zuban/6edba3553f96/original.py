from typing import NewType


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Failure(Exception):
    def __init__(self, detail: Dog) -> None:
        self.detail = detail


class First(Failure):
    pass


Checked = NewType("Checked", First)


def use(item: Checked) -> Dog:
    try:
        raise item.with_traceback(None)
    except type(item) as error:
        return error.detail


use(Checked(First(Dog())))
