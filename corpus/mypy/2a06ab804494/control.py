class A:
    kind: object
class B:
    kind: int
def f(x: A) -> None:
    match x:
        case object(kind=str()):
            y: A = x
