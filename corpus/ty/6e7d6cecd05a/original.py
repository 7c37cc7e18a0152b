from typing import assert_type


class Metres:
    def __add__(self, other: "Metres") -> "Metres":
        return self


class Offset(Metres):
    @staticmethod
    def __radd__(self, other: Metres) -> "Offset":
        return self


total = Metres() + Offset()
assert_type(total, Offset)
print(type(total).__name__)
