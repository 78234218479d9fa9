"""Keeping Python's garbage collector out of the way while posts are located."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# A batch makes tens of thousands of short-lived objects and no cycles, so Python's 2,000 collects many times in vain.
_OBJECTS_A_COLLECTION = 20_000


@contextmanager
def seldom_collected() -> Iterator[None]:
    """The collector would otherwise walk the models' objects time and again, and after a fork copy their pages."""
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
