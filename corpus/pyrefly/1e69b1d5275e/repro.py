from typing import Annotated
class A:
    member: Annotated | None
