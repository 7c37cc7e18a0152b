from typing import TypedDict
class A(TypedDict):
    content: bytes
class B(TypedDict):
    content: bytes
def f[T: (A, B)](x: T) -> bytes:
    match x:
        case {"content": content}:
            return content
    return b"bc"
