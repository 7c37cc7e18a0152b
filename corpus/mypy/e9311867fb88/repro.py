def rotate[*Ts](items: tuple[int, *Ts]) -> tuple[*Ts, int]:
    return items[::-1]
first: tuple[object, None, int] = rotate((1, 0, None))
