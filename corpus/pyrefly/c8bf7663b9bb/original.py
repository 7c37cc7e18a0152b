class Odd:
    def __init__(self) -> None:
        self.__iter__ = [0].__iter__


first, = Odd()
