MEMORY_CAP: int
IS_DEBUG_BUILD: bool

class OverMemoryCap(Exception): ...
