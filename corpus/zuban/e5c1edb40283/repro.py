import operator
from collections import ChainMap
from collections.abc import Iterator
x: Iterator[object] = iter([])
y: ChainMap[object, tuple[int, str]] = ChainMap({w: operator.call(lambda z: (2, "a"), 0) for w in x})
