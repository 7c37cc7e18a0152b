from collections.abc import Callable
def apply[T, R](function: Callable[[T], R], value: T) -> R:
    return function(value)
print(apply(len, "abc"))  # site
print(apply(str, 1))
