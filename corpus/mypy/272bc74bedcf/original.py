class Counting(type):
    def __call__(cls, *names: str) -> int:
        return len(names)


class Roll(metaclass=Counting):
    def __init__(self) -> None:
        self.names: list[str] = []


total: int = Roll("a", "b")
print(total + 1)
