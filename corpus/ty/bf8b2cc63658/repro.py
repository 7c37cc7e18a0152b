def f(x: object) -> None:
    match x:
        case object(real=int(y)):
            z: str = y
f(1)
