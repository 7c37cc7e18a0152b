type A = tuple[list[A], *A]
