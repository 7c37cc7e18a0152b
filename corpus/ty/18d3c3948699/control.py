import functools
def f() -> list[object]:
    value = [functools.reduce(lambda x, y: x + (), [], ())]
    return value
