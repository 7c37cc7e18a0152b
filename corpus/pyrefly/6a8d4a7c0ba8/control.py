from collections.abc import Mapping
def f(*args: object | Mapping[str, str]) -> None: ...
value = {"title": 1}
f(value)
