"""The warning that a batch is of several kinds."""

from itertools import chain, combinations

from hayami.clustering.topics.mixture import mixed_batch_notice
from hayami.tokenizer.analyse import analyse
from hayami.types.analysis import Needs
from hayami.types.batch import Batch
from hayami.types.documents import Document


def notice(documents):
    analysis = analyse(documents, Needs(noun_runs=True))
    return mixed_batch_notice(Batch(documents, analysis, None))


def test_one_kind_gives_no_notice(kinds):
    assert not any(notice(kind[:size]) for kind in kinds for size in (1, 8, 12, 20))


def test_a_mixture_names_its_kinds_and_points_to_summarize(kinds):
    found = notice(list(chain(*kinds)))
    assert "/summarize" in found.message
    assert len(found.names) == len(kinds)
    assert all(name in found.message for name in found.names)
    assert any("地震" in name or "震度" in name for name in found.names)


def test_small_mixtures_are_seen(kinds):
    pairs = [notice(first[:10] + second[:10]) for first, second in combinations(kinds, 2)]
    assert sum(map(bool, pairs)) >= len(pairs) / 2


def test_the_order_of_documents_changes_nothing(kinds):
    documents = list(chain(*kinds))
    assert notice(documents) == notice(documents[::-1])


def test_kinds_that_alternate_in_a_large_batch_are_seen(kinds):
    assert notice(list(chain(*zip(kinds[0], kinds[1], strict=True))) * 12)


def test_documents_that_share_nothing_are_no_mixture():
    texts = ["", *["犬", "猫", "鳥", "魚", "山", "川", "海", "空", "森", "石"]]
    assert not notice([Document(id=text, text=text) for text in texts])
