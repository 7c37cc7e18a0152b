from typing import TypedDict


class Left(TypedDict):
    inner: "Left | Right | None"
    left: int


class Right(TypedDict):
    inner: "Left | Right | None"
    right: int


tree: Left | Right = {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": {"inner": None, "right": 0}, "right": 1}, "right": 2}, "right": 3}, "right": 4}, "right": 5}, "right": 6}, "right": 7}, "right": 8}, "right": 9}, "right": 10}, "right": 11}, "right": 12}, "right": 13}, "right": 14}, "right": 15}, "right": 16}, "right": 17}, "right": 18}, "right": 19}, "right": 20}, "right": 21}, "right": 22}, "right": 23}
