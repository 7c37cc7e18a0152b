class A:
    @staticmethod
    def __init__(self) -> None: ...
A()
