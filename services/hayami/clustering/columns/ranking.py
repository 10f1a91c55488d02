"""The ranker: how likely a discovered column is to be one that an analyst would want, and to be right."""

import numpy as np

from hayami.clustering.columns.candidates import Candidates, padded
from hayami.clustering.columns.passages import IS_GRAMMAR, Passage, tag_mask
from hayami.clustering.columns.reader import BLOCKS
from hayami.clustering.columns.rounds import Pool
from hayami.model.layers import Array, Layers
from hayami.types.vectors import Floats, Ints
from hayami.types.words import Gap, Tag

_HIDDEN = 32
_LAST_WORDS = {
    "date": tag_mask(Tag.DATE),
    "number": tag_mask(Tag.QUANTITY, Tag.NUMERAL),
    "name": tag_mask(
        Tag.SURNAME, Tag.GIVEN_NAME, Tag.PERSON, Tag.PLACE, Tag.COUNTRY, Tag.PROPER_NOUN, Tag.LATIN
    ),
    "predicate": tag_mask(Tag.VERB, Tag.ADJECTIVE, Tag.AUXILIARY),
}


class ColumnFeatures:
    """Describes columns over the spans of one pool."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        by_document = [_span_features(document) for document in pool.documents]
        features = {name: padded([own[name] for own in by_document]) for name in by_document[0]}
        features |= {f"shared_{name}": x for name, x in (pool.spans.document_frequencies or {}).items()}
        self._names = list(features)
        self._spans = np.stack(list(features.values()), axis=-1)

    def of(self, membership: Floats, round: int) -> dict[str, Floats]:
        """Each is (columns, 1). `round` counts how often the columns have been scored."""
        pool = self._pool
        filled = membership.sum(axis=-1)
        size = filled.sum(axis=0) + np.float32(1e-3)
        means = (membership @ self._spans).sum(axis=0) / size[:, None]
        support = (membership @ pool.sameness * membership).sum(axis=-1)
        own = membership[:, None] @ pool.spans.vectors
        # Between documents only, or a column of one cell would seem to agree perfectly.
        agreement = np.square(own.sum(axis=0)).sum(axis=-1) - np.einsum("dbce,dbce->bc", own, own)
        cohesion = agreement / (size**2 - np.square(filled).sum(axis=0) + 0.1)
        features = {
            **dict(zip(self._names, means.T, strict=True)),
            **{f"cohesion_{block}": value * 2 for block, value in zip(BLOCKS, cohesion, strict=True)},
            "coverage": filled.mean(axis=0),
            "sure_coverage": (support > 0.5).mean(axis=0),
            "support": support.sum(axis=0) / size,
            "sharpness": np.square(membership).sum(axis=(0, 2)) / size,
            "few_members": 2 / (1 + size),
            "is_first_round": np.full_like(size, round == 1),
        }
        return {name: np.asarray(value[:, None] * 2, np.float32) for name, value in features.items()}


def rank_logits(layers: Layers, features: dict[str, Floats]) -> Array:
    """For each column, the logit of its F1 against the analyst's column that is most like it."""
    given = {name: layers.constant(values) for name, values in features.items()}
    hidden = layers.relu(layers.linear("ranker.hidden", given, _HIDDEN))
    return layers.linear("ranker.output", {"hidden": hidden}, 1)[:, 0]


def _span_features(document: Candidates) -> dict[str, Floats]:
    forms = list(map(_form_features, document.passages, document.spans))
    return {
        **{name: np.concatenate([form[name] for form in forms]) for name in forms[0]},
        "prior": document.priors / 4,
        "prior_probability": 1 / (1 + np.exp(-document.priors)),
        "log_position": np.log1p(document.words[:, 0]) / 5,
        "log_mentions": np.log((document.likeness == 1).sum(axis=1)) / 2,
    }


def _form_features(passage: Passage, spans: Ints) -> dict[str, Floats]:
    words, (first, last) = passage.words, spans.T
    is_content = ~IS_GRAMMAR[words["tag"]]
    features = {
        "log_length": np.log(words["end"][last] - words["start"][first]) / 3,
        "is_one_word": first == last,
        "is_cut_left": is_content[first - 1] & (words["gap"][first] == Gap.NONE),
        "is_cut_right": is_content[last + 1] & (words["gap"][last + 1] == Gap.NONE),
        "follows_colon": words["tag"][first - 1] == Tag.COLON,
        "is_label": np.isin(words["tag"][last + 1], (Tag.COLON, Tag.BINDING_PARTICLE)),
        **{f"ends_in_{name}": mask[words["tag"][last]] for name, mask in _LAST_WORDS.items()},
    }
    return {name: values.astype(np.float32) for name, values in features.items()}
