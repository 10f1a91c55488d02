"""Fit the weights of the `aligned` method.

    python scripts/fit_weights.py BENCHMARK                  rewrites the bundled weights.json
    python scripts/fit_weights.py BENCHMARK --held-out DIR   writes DIR/KIND.json, each fitted without KIND

With --held-out, a KIND that already has a file is skipped, so two runs at once halve the time.
The material is BENCHMARK/tables and the project's invented kinds. No benchmark text enters the weights.
"""

import argparse
from pathlib import Path

import msgspec
import numpy as np
from fitting.labelled import invented_sets, read_gold_set
from fitting.stages import Material, fit_weights
from threadpoolctl import threadpool_limits

from hayami.clustering.aligned.weights import BUNDLED, Weights


def write(weights: Weights, path: Path) -> None:
    def plain(array: np.ndarray) -> object:
        return (array.astype(float).round(4) if array.dtype.kind == "f" else array).tolist()

    path.write_bytes(msgspec.json.encode(weights, enc_hook=plain) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--held-out", type=Path, metavar="DIR")
    parser.add_argument(
        "--folds", type=int, help="with --held-out: leave out several kinds at a time, to save time"
    )
    arguments = parser.parse_args()
    measured = [read_gold_set(path) for path in sorted(arguments.benchmark.glob("tables/*.json"))]
    if not measured:
        parser.error(f"{arguments.benchmark} holds no tables/*.json")
    kinds = [Material.of(gold) for gold in measured + invented_sets()]
    if arguments.held_out is None:
        write(fit_weights(kinds), BUNDLED)
        return
    arguments.held_out.mkdir(parents=True, exist_ok=True)
    folds = arguments.folds or len(measured)
    for fold in range(folds):
        names = [gold.name for gold in measured[fold::folds]]
        # Several runs can share the work: each takes the folds that none has started.
        try:
            (arguments.held_out / f"{names[0]}.json").touch(exist_ok=False)
        except FileExistsError:
            continue
        # An invented kind on the same subject (earthquakes) is left out with the measured one.
        weights = fit_weights([kind for kind in kinds if not kind.whole.gold.name.startswith(tuple(names))])
        for name in names:
            write(weights, arguments.held_out / f"{name}.json")
            print(name, flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):  # Sums in a fixed order, so that the result repeats.
        main()
