from collections import ChainMap
from collections.abc import Mapping
def f(x: dict[str, int]) -> Mapping[str, object]:
    value = ChainMap(x, {})
    return value
