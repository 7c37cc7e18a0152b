from typing import Unpack
from typing import TypeGuard, assert_type


class Checks:
    def present[T](value: T | None) -> TypeGuard[T]:
        return value is not None


values: list[Unpack[tuple[int | None]]] = [1, None]
kept = list(filter(Checks.present, values))
assert_type(kept, list[int])
print(sum(kept))
