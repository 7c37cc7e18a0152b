from contextlib import suppress


class Coins:
    def __init__(self, bits: int) -> None:
        self.bits = bits

    def toss(self) -> bool:
        self.bits, bit = divmod(self.bits, 2)
        return bit == 1

    def risk(self) -> None:
        if self.toss():
            raise ValueError


def not_none(item: int | str) -> bool:
    return True


def probe(coins: Coins, value: int | str | None, spare: int | str | None) -> None:
    value = "a"
    spare = "a"
    while coins.toss():
        not_none(value)
        try:
            print(sep=str(value := None), *[not_none(value)])
            if coins.toss():
                break
            value = "a"
        finally:
            print(value := None, coins.risk(), value := "a")
    try:
        print(coins.toss() and (value := None))
    except* ValueError:
        value = "a"
    not_none(value)


for bits in range(32):
    with suppress(ValueError):
        probe(Coins(bits), None, None)
