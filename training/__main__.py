"""From data to the exported model: python -m training BENCHMARK"""

import argparse
import logging
from collections.abc import Sequence
from pathlib import Path

import torch

from hayami.model import weights, word_vectors
from training.datasets import GoldTable, training_tables, unlabelled_texts
from training.encoding import CachedEncoder
from training.examples import Name, prepare_kind
from training.fitting import fit
from training.forms import make_forms
from training.headers import fit_headers
from training.mishaps import make_mishap_reports
from training.ranker import fit_ranker
from training.roles import make_role_reports
from training.word_vectors import make_word_vectors

STEPS = 20_000


def train(tables: Sequence[GoldTable], steps: int, work: Path, output: Path) -> None:
    """`work` keeps the encoder's vectors for the next run, and a checkpoint without headers."""
    encoder = CachedEncoder(work)
    names: dict[str, Name] = {}
    count = len(tables)
    made_up = [
        *make_forms(tables, count // 8),
        *make_role_reports(count // 25),
        *make_mishap_reports(count // 40),
    ]
    kinds = [prepare_kind(table, encoder, names) for table in [*tables, *made_up]]
    reader = fit(
        kinds, steps, checkpoint=lambda _, so_far: weights.save_model(work / "checkpoint", so_far, [])
    )
    header_weights, known_headers = fit_headers(kinds[:count], reader)
    weights.save_model(output, reader | fit_ranker(kinds[:count], reader) | header_weights, known_headers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path, help="the folder of public data; see README.md here")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--word-vectors", action="store_true", help="train the bundled fastText model first")
    parser.add_argument("--work", type=Path, default=Path(".training_cache"))
    parser.add_argument("--output", type=Path, default=weights.BUNDLED)
    arguments = parser.parse_args()
    logging.basicConfig(level="INFO", format="%(asctime)s %(message)s")
    torch.set_flush_denormal(True)  # The probabilities of padding are small enough to slow the processor.
    if arguments.word_vectors:
        make_word_vectors(unlabelled_texts(arguments.benchmark), word_vectors.BUNDLED)
    train(training_tables(arguments.benchmark), arguments.steps, arguments.work, arguments.output)


if __name__ == "__main__":
    main()
