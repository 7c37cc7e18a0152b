class Point:
    __slots__ = fields = ("x",)

    def __init__(self) -> None:
        self.y = 0  # allowed: mypy zuban


class Size:
    __slots__ = ("width",)

    def __init__(self) -> None:
        self.height = 0  # near miss
