from enum import Enum
class A(Enum):
    BLUE = 2
x: set[A] = {A.BLUE}
value = x & {True}
y: set[A] = value
