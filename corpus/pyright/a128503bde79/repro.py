class A:
    __slots__ = ()
    def grow(self) -> None:
        self.extra: object = 0
A().grow()
