class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Failure(Exception):
    def __init__(self, detail: Dog) -> None:
        self.detail = detail


class First(Failure):
    pass


class Second(Failure):
    pass


def use[T: First | Second](item: T) -> Dog:
    try:
        raise item
    except Failure as error:
        return error.detail


use(First(Dog()))
