_Pull = tuple[int, int, bool]

GRAVITIES: dict[str, tuple[_Pull, _Pull]]
