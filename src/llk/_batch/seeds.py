"""Sets of seeds, held as lists of ranges, since a survey may ask for 10**12 of them."""

from operator import attrgetter


def count_seeds(seeds: list[range]) -> int:
    return sum(part.stop - part.start for part in seeds)


def without(seeds: list[range], others: list[range]) -> list[range]:
    """The seeds that are not among the others. `seeds` must rise; `others` may overlap."""
    waiting = sorted(others, key=attrgetter("start"), reverse=True)
    kept = []
    for part in seeds:
        start = part.start
        while waiting and waiting[-1].start < part.stop:
            other = waiting[-1]
            kept.append(range(start, other.start))
            start = max(start, other.stop)
            if other.stop > part.stop:  # it reaches into the next part too
                break
            waiting.pop()
        kept.append(range(start, part.stop))
    return [part for part in kept if part]
