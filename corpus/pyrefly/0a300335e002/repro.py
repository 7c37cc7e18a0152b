class A:
    @classmethod
    def __init__(self, x: object) -> None: ...
A()
