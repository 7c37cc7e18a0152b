import operator
from collections import ChainMap
value = {y: operator.call(lambda x: (), 0) for y in [0]}
ChainMap(value)
