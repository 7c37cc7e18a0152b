class Odd:
    def __bool__(self, more: type[int]) -> bool:
        return True


assert Odd()
