"""The training loop."""

import logging
import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import mean

import numpy as np
import torch

from hayami.types.vectors import Floats
from training.examples import Example, Kind, Name
from training.layers import TrainableLayers
from training.losses import step_losses

Weights = dict[str, Floats]
_WORDS_PER_STEP = 1500
_WARM_UP_STEPS = 150
_REPORT_EVERY = 500
_REAL_TEXT_WEIGHT = 1.5
_ACCURATE_SHARE = 0.65
logger = logging.getLogger(__name__)


def fit(
    kinds: Sequence[Kind],
    steps: int,
    *,
    start: Mapping[str, Floats] | None = None,
    learning_rate: float = 2.5e-3,
    seed: int = 0,
    decays: bool = True,
    checkpoint: Callable[[int, Weights], None] | None = None,
) -> Weights:
    """One network learns both models: a step either has the pretrained encoder's features or has not."""
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)
    layers = TrainableLayers(start or {})
    for is_accurate in (True, False):  # Makes the parameters.
        step_losses(layers, kinds[0], kinds[0].examples[:3], kinds[0].names[0][0], is_accurate=is_accurate)
    parameters = list(layers.parameters.values())
    optimiser = torch.optim.AdamW(parameters, learning_rate, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min(
            (step + 1) / min(_WARM_UP_STEPS, steps / 10), 1, 1.3 * (1 - step / steps) if decays else 1
        ),
    )
    shares = [len(kind.examples) ** 0.5 * (1 if kind.is_invented else _REAL_TEXT_WEIGHT) for kind in kinds]
    history: dict[str, list[float]] = defaultdict(list)
    for step, kind in enumerate(random.choices(kinds, shares, k=steps), 1):
        is_accurate = random.random() < _ACCURATE_SHARE
        losses = step_losses(layers, kind, _some(kind), _stranger(kinds, kind), is_accurate=is_accurate)
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(parameters, 3.0, foreach=True)
        optimiser.step()
        schedule.step()
        for name, loss in losses.items():
            history[name].append(loss.item())
        if step % _REPORT_EVERY == 0:
            logger.info("%d %s", step, " ".join(f"{name}={mean(own):.3f}" for name, own in history.items()))
            history.clear()
            if checkpoint:
                checkpoint(step, layers.export())
    return layers.export()


def _some(kind: Kind) -> list[Example]:
    """Mostly as many as a step holds, and now and then a small batch."""
    examples = random.sample(kind.examples, len(kind.examples))
    fitting = np.cumsum([len(example.passage.words) for example in examples]).searchsorted(_WORDS_PER_STEP)
    return examples[: random.randint(2, 4) if random.random() < 0.1 else int(np.clip(fitting, 5, 12))]


def _stranger(kinds: Sequence[Kind], kind: Kind) -> Name:
    """Another kind's name for a column, with no character of this kind's names and at least three of its own."""
    own = set("".join(name.passage.text for names in kind.names for name in names))
    names = [random.choice(random.choice(kinds).names)[0] for _ in range(12)]
    return min(
        names, key=lambda name: len(own.intersection(name.passage.text)) + (len(name.passage.text) < 3)
    )
