import functools
functools.reduce(lambda x, y: min(()), next(iter([[0.25]]), None) or [])
