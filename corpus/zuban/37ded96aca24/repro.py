from typing import TypeVar, TypeVar
T = TypeVar("T", default="First")
