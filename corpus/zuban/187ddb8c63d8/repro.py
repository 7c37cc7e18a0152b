def f(x: object) -> "A":
    raise NotImplementedError
class A:
    @f
    def __get__(self) -> None: ...
A.__get__(0)
