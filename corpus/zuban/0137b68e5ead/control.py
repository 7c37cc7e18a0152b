def probe[T: None | int](value: None | int) -> None:
    if value is not None:
        claim4: int = value
