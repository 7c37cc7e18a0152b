from typing import ReadOnly, TypedDict
class A(TypedDict):
    owner: type[ReadOnly[object]]
