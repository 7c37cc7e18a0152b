def f() -> None:
    def g() -> "A":
        raise NotImplementedError
    class A: ...
