from collections.abc import Callable


def describe(step: Callable[[], int]) -> None:
    print(step.__name__)  # allowed: ty
    print(step.label)  # near miss
