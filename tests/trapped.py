"""`hayami`, with a trap in each stage, so that a test and not the machine's speed decides when a step ends.

A trap is a file called STAGE.BAIT.NUMBER in the folder TRAPS. A step whose input holds the bait adds its
process to the file, and waits until the file is gone.
"""

import os
import time
from contextlib import suppress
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


if __name__ == "__main__":
    stages.analyse_shard = trapped("tokenizer", stages.analyse_shard)
    stages.embed_shard = trapped("embedding", stages.embed_shard)
    stages.make_batches = trapped("clustering", stages.make_batches)
    main()
