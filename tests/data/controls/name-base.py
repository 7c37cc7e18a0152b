from typing import NamedTuple
class Point(NamedTuple("Point", [("x", int)])):  # site
    def double(self) -> int:
        return self.x * 2
print(Point(2).double(), Point(1))
