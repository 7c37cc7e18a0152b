from collections import OrderedDict
def f() -> tuple[int, OrderedDict[type[object], object]]:
    value = {object} & {3}
    return 0, OrderedDict.fromkeys(value)
