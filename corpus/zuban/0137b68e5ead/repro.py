def probe[T: None | int](value: T) -> None:
    if value is not None:
        claim4: int = value
