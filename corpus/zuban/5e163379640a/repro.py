x: list[float] = list({1.5} & {"a"})
