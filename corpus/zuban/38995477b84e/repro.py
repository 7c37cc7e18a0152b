x: set[float] = max([{1.5}], default=None) or {0.25}
