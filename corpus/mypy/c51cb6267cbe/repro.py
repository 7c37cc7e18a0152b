import functools
import itertools
any(functools.reduce(lambda x, y: x.copy(), itertools.accumulate([], lambda x, y: {*x}, initial={3})))
