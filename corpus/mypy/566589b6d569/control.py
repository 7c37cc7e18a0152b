import functools
value = next(iter([[0.25]]), None) or []
functools.reduce(lambda x, y: min(()), value)
