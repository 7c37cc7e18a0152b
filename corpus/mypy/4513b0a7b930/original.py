from typing import NotRequired, ReadOnly, TypedDict


class Ticket(TypedDict):
    release: str
    owner: type[ReadOnly[Ticket]]


def release(ticket: Ticket) -> None:
    Ticket.pop("owner")


release({"title": "printer", "owner": "desk"})
