class A:
    kind: object
class B:
    kind: int
def f(x: A | B) -> None:
    match x:
        case object(kind=str()):
            y: A = x
