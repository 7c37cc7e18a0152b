class A:
    def setup(self) -> None: ...
    __init__ = setup
A(2)
