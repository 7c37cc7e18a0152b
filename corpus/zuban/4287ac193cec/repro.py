from collections import OrderedDict
def f() -> tuple[int, OrderedDict[type[object], object]]:
    return 0, OrderedDict.fromkeys({object} & {3})
