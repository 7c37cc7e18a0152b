for step in (2, 3):
    print(list(filter(lambda number, step=step: number % step == 0, [2, 3, 4])))  # site
