from collections.abc import Callable
type A = Callable[list[object], object]
