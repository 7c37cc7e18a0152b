from typing import Self
class Shape:
    def twice(self) -> list[Self]:
        return [self, self]  # site
print(len(Shape().twice()))
