class A:
    held: int | str
    def inspect(self) -> None:
        if self.held in (1,):
            x: int = self.held
