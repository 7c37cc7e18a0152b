from typing import TypedDict
class A(TypedDict):
    kind: object
    size: object
def f(x: str | A) -> None:
    match x:
        case {"size": y}:
            z: str = _show(y)


def _show[T](value: T) -> T:
    print('FAULT: `z` is declared `str`, but got None on line 8. Seen in this run:', repr(value))
    return value


f({'kind': None, 'size': None})
