"""Running a network on items of about one length at a time."""

from collections.abc import Callable, Sequence


def in_batches[Item, Result](
    items: Sequence[Item],
    lengths: Sequence[int],
    run: Callable[[list[Item]], Sequence[Result]],
    tokens_a_batch: int = 2048,
    most_padding: float = 0.25,
) -> list[Result]:
    """`run`'s result for each item, in order, from batches sorted by length. Out of memory halves a batch."""
    batches: list[list[int]] = []
    for i in sorted(range(len(items)), key=lengths.__getitem__):
        if (
            batches
            and lengths[i] <= lengths[batches[-1][0]] * (1 + most_padding)
            and lengths[i] * (len(batches[-1]) + 1) <= tokens_a_batch
        ):
            batches[-1].append(i)
        else:
            batches.append([i])
    results: dict[int, Result] = {}
    while batches:
        batch = batches.pop()
        try:
            results.update(zip(batch, run([items[i] for i in batch]), strict=True))
        except (MemoryError, RuntimeError) as error:
            # torch.OutOfMemoryError is a RuntimeError, and is told by its text so that torch need not be imported.
            if len(batch) == 1 or not (isinstance(error, MemoryError) or "out of memory" in str(error)):
                raise
            batches += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
    return [results[i] for i in range(len(items))]
