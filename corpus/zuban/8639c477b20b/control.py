from collections import ChainMap
value = dict(**{"b c": 1})
ChainMap({0: value})
