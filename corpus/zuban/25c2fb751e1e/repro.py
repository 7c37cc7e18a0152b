import operator
from collections import ChainMap
ChainMap({y: operator.call(lambda x: (), 0) for y in [0]})
