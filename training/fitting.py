"""The training loop."""

import logging
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import compress
from statistics import mean

import numpy as np
import torch

from hayami.types.vectors import Floats
from training.examples import Example, Kind, Name
from training.layers import TrainableLayers
from training.losses import step_losses
from training.muon import Muon

Weights = dict[str, Floats]
_LEARNING_RATE = 2e-3
_WORDS_PER_STEP = 1500
_WARM_UP_STEPS = 150
_REPORT_EVERY = 500
_AVERAGED_FROM = 0.4
_REAL_TEXT_WEIGHT = 1.2
_ACCURATE_SHARE = 0.65
_LACKING_SHARE = 0.25
logger = logging.getLogger(__name__)


def fit(
    kinds: Sequence[Kind],
    steps: int,
    *,
    checkpoint: Callable[[int, Weights], None] | None = None,
) -> Weights:
    """One network learns both models: a step either has the pretrained encoder's features or has not.

    The result is the mean of the later checkpoints, which does better on new kinds than the last.
    """
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    layers = TrainableLayers({})
    for is_accurate in (True, False):  # Makes the parameters.
        step_losses(layers, kinds[0], kinds[0].examples[:3], [], is_accurate=is_accurate)
    parameters = list(layers.parameters.values())
    is_matrix = [p.dim() == 2 and 40 < min(p.shape) <= max(p.shape) < 1000 for p in parameters]
    others = [p for p, own in zip(parameters, is_matrix, strict=True) if not own]
    optimisers = [
        torch.optim.AdamW(others, _LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
        Muon(compress(parameters, is_matrix), _LEARNING_RATE, weight_decay=0.1),
    ]

    def rate(step: int) -> float:
        return min((step + 1) / min(_WARM_UP_STEPS, steps / 10), 1, 1.2 * (1 - step / steps))

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, rate) for optimiser in optimisers]
    shares = [len(kind.examples) ** 0.25 * (1 if kind.is_invented else _REAL_TEXT_WEIGHT) for kind in kinds]
    history: dict[str, list[float]] = defaultdict(list)
    averaged = []
    for step, kind in enumerate(random.choices(kinds, shares, k=steps), 1):
        is_accurate = random.random() < _ACCURATE_SHARE
        losses = step_losses(
            layers,
            kind,
            _some(kind),
            [_stranger(kinds, kind) for _ in range(random.randint(0, 2))],
            is_accurate=is_accurate,
        )
        torch.autograd.backward(list(losses.values()))
        torch.nn.utils.clip_grad_norm_(parameters, 3.0, foreach=True)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        for name, loss in losses.items():
            history[name].append(loss.item())
        if step % _REPORT_EVERY == 0:
            logger.info("%d %s", step, " ".join(f"{name}={mean(own):.3f}" for name, own in history.items()))
            history.clear()
            if checkpoint:
                checkpoint(step, layers.export())
            if step > steps * _AVERAGED_FROM:
                averaged.append(layers.export())
    averaged.append(layers.export())
    return {name: np.mean([weights[name] for weights in averaged], axis=0) for name in averaged[0]}


def _some(kind: Kind) -> list[Example]:
    """Mostly as many as a step holds, and now and then a small batch."""
    examples = random.sample(kind.examples, len(kind.examples))
    if random.random() < _LACKING_SHARE:
        # Documents that lack a column of their own kind teach best when to leave it empty.
        column = min(random.choices(range(len(kind.names)), k=4), key=lambda c: _stating(examples, c))
        lacking = [example for example in examples if column not in example.columns]
        examples = lacking if len(lacking) > 2 else examples
    fitting = np.cumsum([len(example.passage.words) for example in examples]).searchsorted(_WORDS_PER_STEP)
    return examples[: random.randint(2, 4) if random.random() < 0.07 else int(np.clip(fitting, 5, 12))]


def _stating(examples: list[Example], column: int) -> int:
    return sum(column in example.columns for example in examples)


def _stranger(kinds: Sequence[Kind], kind: Kind) -> Name:
    """Another kind's name for a column, sharing as few characters as may be with this kind's names."""
    own = set("".join(name.passage.text for names in kind.names for name in names))
    names = [random.choice(random.choice(kinds).names)[0] for _ in range(12)]
    return min(
        names, key=lambda name: len(own.intersection(name.passage.text)) + (len(name.passage.text) < 3)
    )
