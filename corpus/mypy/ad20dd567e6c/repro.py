from __future__ import annotations
from typing import TypedDict
class A(TypedDict):
    member: type[A | A]
