class Odd:
    def __bool__(self, more: int) -> bool:
        return True


assert Odd()
