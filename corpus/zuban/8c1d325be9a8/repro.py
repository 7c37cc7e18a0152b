class A:
    @classmethod
    def make(cls, x: object, **kwargs: object) -> None: ...
A.make(1, x=1)
