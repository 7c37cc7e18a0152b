from enum import Enum
class A(Enum):
    BLUE = 2
x: set[A] = {A.BLUE}
y: set[A] = x & {True}
