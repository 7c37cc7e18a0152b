from typing import TypedDict
class A(TypedDict):
    title: object
    pages: object
