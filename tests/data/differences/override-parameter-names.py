class Shape:
    def scale(self, factor: float) -> None: ...
    def move(self, x: int, **options: object) -> None: ...
    def turn(self, angle: float) -> None: ...


class Square(Shape):
    def scale(self, factor: float, /) -> None: ...  # allowed: mypy zuban
    def move(self, left: int, **options: object) -> None: ...  # allowed: zuban
    def turn(self, degrees: str) -> None: ...  # near miss


def double(shape: Shape) -> None:
    shape.scale(factor=2)


double(Square())
