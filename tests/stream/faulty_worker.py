"""The real command line with faults put into a stage: `faulty_worker.py slow,raises run ...`."""

import asyncio
import sys
import time

from aiokafka.consumer.group_coordinator import GroupCoordinator

from placestream.cli.main import main
from placestream.geoparser import Geoparser

faults = sys.argv.pop(1).split(",")
real_stage = Geoparser._disambiguate
real_assignment = GroupCoordinator._perform_assignment


def faulty_stage(geoparser, batch):
    for post in batch.posts:
        if "raises" in faults and "POISON" in post.text:
            raise ValueError(f"cannot read {post.text}")
        if "hangs" in faults and "POISON" in post.text:
            time.sleep(3600)
    if "slow" in faults:  # so that there are batches in flight whenever a fault strikes
        time.sleep(0.002 * len(batch.posts))
    real_stage(geoparser, batch)


async def late_assignment(coordinator, response):
    """The in-memory broker completes a rebalance of two members only if the leader's SyncGroup comes last."""
    await asyncio.sleep(1)
    return await real_assignment(coordinator, response)


Geoparser._disambiguate = faulty_stage
if "shares" in faults:
    GroupCoordinator._perform_assignment = late_assignment
main()
