from typing import overload
class Odd:
    @overload
    def __bool__(self, more: int) -> bool:
        return True


print(1 if Odd() else 0)
