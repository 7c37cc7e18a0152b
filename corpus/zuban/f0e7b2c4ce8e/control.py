class A:
    held: int | str
    def inspect(self) -> None:
        value = self.held
        if value in (1,):
            x: int = value
