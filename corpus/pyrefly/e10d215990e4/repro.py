class A:
    @staticmethod
    def __init__(self, x: int) -> None: ...
A(2.0)
