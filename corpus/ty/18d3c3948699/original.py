import functools
def f() -> list[object]:
    return [functools.reduce(lambda x, y: x + (), [], ())]
