from typing import Final
class A:
    type member = object
    member: Final
