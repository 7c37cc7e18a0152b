from collections import ChainMap
ChainMap({0: dict(**{"b c": 1})})
