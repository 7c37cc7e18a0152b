from typing import TypedDict
class A(TypedDict):
    content: bytes
class B(TypedDict):
    content: bytes
def f(x: A) -> bytes:
    match x:
        case {"content": content}:
            return content
    return b"bc"
