import functools
import itertools
value = functools.reduce(lambda x, y: x.copy(), itertools.accumulate([], lambda x, y: {*x}, initial={3}))
any(value)
