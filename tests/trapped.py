"""`hayami`, with a trap in each stage, so that a test and not the machine's speed decides when a step ends.

A trap is a file called STAGE.BAIT.NUMBER in the folder TRAPS. A step whose input holds the bait adds its
process to the file, and waits until the file is gone.
"""

import os
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from hayami.cli import main
from hayami.jobs import stages


def trapped(stage, work):
    def step(given, *others):
        for trap in Path(os.environ["TRAPS"]).glob(f"{stage}.*.*"):
            if trap.name.split(".")[1] in repr(given):
                with suppress(FileNotFoundError), open(os.open(trap, os.O_WRONLY | os.O_APPEND), "w") as file:
                    print(os.getpid(), file=file)
                while trap.exists():
                    time.sleep(0.02)
        return work(given, *others)

    return step


# At the top level, so that a spawned process, which imports this file again, has them too.
stages.analyse_shard = trapped("tokenizer", stages.analyse_shard)
stages.embed_shard = trapped("embedding", stages.embed_shard)
stages.make_batches = trapped("clustering", stages.make_batches)
if "TRAPS_RELEASE" in os.environ:
    import_module("hayami.jobs.distributed.fleet").release = lambda: os.environ["TRAPS_RELEASE"]

if __name__ == "__main__":
    if "TRAPS_START_METHOD" in os.environ:
        import_module("billiard").set_start_method(os.environ["TRAPS_START_METHOD"])
    main()
