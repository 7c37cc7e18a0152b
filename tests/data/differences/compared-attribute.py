class Box:
    size: int | str


def measure(box: Box) -> None:
    if box.size in (1, 2):
        size: int = box.size  # allowed: zuban


def guess(box: Box) -> None:
    if box.size:
        size: int = box.size  # near miss
