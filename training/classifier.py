"""Fits one of the small networks that come after the reader."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from hayami.model.layers import Array, Layers
from hayami.types.vectors import Floats
from training.layers import TrainableLayers

_STEPS, _BATCH = 2000, 1024


def fit_classifier(
    logits: Callable[[Layers, dict[str, Floats]], Array], rows: Sequence[dict[str, Floats]], targets: Floats
) -> dict[str, Floats]:
    torch.manual_seed(0)
    chooser = np.random.default_rng(0)
    features = {name: np.concatenate([row[name] for row in rows]) for name in rows[0]}
    layers = TrainableLayers({})
    logits(layers, rows[0])  # Makes the parameters.
    optimiser = torch.optim.AdamW(layers.parameters.values(), 0.01, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / _STEPS)
    for batch in chooser.integers(len(targets), size=(_STEPS, _BATCH)):
        predicted = logits(layers, {name: values[batch] for name, values in features.items()})
        optimiser.zero_grad()
        torch.autograd.backward(binary_cross_entropy_with_logits(predicted, layers.constant(targets[batch])))
        optimiser.step()
        schedule.step()
    return layers.export()
