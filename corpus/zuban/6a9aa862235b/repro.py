from typing import final
@final
class A:
    class __init__(A): ...
