class A:
    ON = "on"
def f(x: int) -> None:
    match (x, 0):
        case (A.ON, _):
            y: int = x
