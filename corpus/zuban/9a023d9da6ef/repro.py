x: list[list[object]] = []
y: list[object] = min(x, default=None) or []
