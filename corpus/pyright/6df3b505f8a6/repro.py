from typing import NotRequired
class A:
    size: NotRequired[int] = 0
