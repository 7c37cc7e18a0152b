value = max([{1.5}], default=None) or {0.25}
x: set[float] = value
