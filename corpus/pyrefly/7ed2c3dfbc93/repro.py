from collections import defaultdict
from typing import assert_never
def f(x: defaultdict[str, int]) -> None:
    if x.get("part") is None:
        assert_never(x)
f(defaultdict())
