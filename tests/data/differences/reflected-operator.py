class Length:
    def __add__(self, other: object) -> int:
        return 0


class Inches(Length):
    def __radd__(self) -> int:
        return 1


class Feet:
    def __radd__(self) -> int:
        return 1


def add() -> None:
    print(1 + Feet())  # near miss


print(Length() + Inches())  # allowed: mypy pyrefly pyright ty
