def wrap[T](item: T) -> list[T]:
    return [item]


nested = wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(wrap(1)))))))))))))))))))))
