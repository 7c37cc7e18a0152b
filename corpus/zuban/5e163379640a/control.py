value = {1.5} & {"a"}
x: list[float] = list(value)
