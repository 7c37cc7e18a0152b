match object():
    case {"pages": _}:
        pass
