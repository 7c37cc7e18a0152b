class A:
    def __init__(self) -> None:
        self.__iter__ = [0].__iter__
() = A()
