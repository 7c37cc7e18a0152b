from typing import Literal


class Lamp:
    state: Literal["on", "off"]


def watts(lamp: Lamp) -> int:  # allowed: pyright
    if lamp.state == "on":
        return 60
    elif lamp.state == "off":
        return 0


def lumens(state: str) -> int:  # near miss
    if state == "on":
        return 800
