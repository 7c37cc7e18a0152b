# The behaviours that PySonar's author describes.
import random


class A:
    pass


# Paths: the A is overwritten before the branch ends.
def g(x):  #: (x: int) -> int | str
    if x > 10:
        y = 1
    else:
        y = A()
        y = "hi"
    return y


g(random.randint(0, 20)) * 2


# Redefinition takes effect where it happens.
def again():
    return 1


before = again()  #: int


def again():
    return "one"


after = again()  #: str


class Twice:
    field = 1


early = Twice()


class Twice:
    field = "one"


first = early.field  #: int
second = Twice().field  #: str

# A conditional definition gives a union.
if random.random() < 0.5:
    def either():
        return 1
else:
    def either():
        return "one"

alias = either  #: () -> int | () -> str
both = either()  #: int | str

# What cannot be known is said to be unknown.
mystery = eval(input())  #: ?


# Duck typing and parametric functions.
class Duck:
    def speak(self):
        return "quack"


class Robot:
    def speak(self):
        return 0


def listen(speaker):  #: (speaker: Duck | Robot) -> int | str
    return speaker.speak()


sound = listen(Duck())  #: str
beep = listen(Robot())  #: int

# Records and recursive types.
record = {"name": "n", "size": 1}  #: {'name': str, 'size': int}
nested = [1]  #: list[int | list[...]]
nested.append(nested)


# Types are values.
def derive(base):
    class Derived(base):
        pass

    return Derived


made = derive(Duck)  #: type[derive.Derived]
inherited = made().speak()  #: str
kind = type(beep)  #: type[int]


# Most type errors show as a missing field, on some possible input.
def shout(value):
    return value.upper()  #? `int` has no attribute `upper`


shout(both)
A().field  #! `A` has no attribute `field`


def early_exit():
    return 1
    print("never")  #? unreachable
