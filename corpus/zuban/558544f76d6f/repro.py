match 1:
    case object(_):
        pass
