"""The array tools, against plain Python."""

from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hayami.clustering.aligned.arrays import HashIndex, hash_phrases, number, rank_among_equals

# Few enough to collide, on both sides of the sign bit and within one bucket of the index.
hashes = st.sampled_from([0, 1, 2, 7, 2**15, 2**31 - 1, 2**31, 2**31 + 1, 2**32 - 2, 2**32 - 1])
quick = settings(derandomize=True, deadline=None, max_examples=60)


@quick
@given(st.sets(hashes), st.lists(hashes))
def test_an_index_finds_what_it_holds_and_nothing_else(held, wanted):
    held = sorted(held | {0})
    found = HashIndex(np.array(held, np.uint32))[np.array(wanted, np.uint32)]
    assert found.tolist() == [held.index(value) if value in held else 0 for value in wanted]


@quick
@given(st.lists(st.tuples(st.integers(0, 3), hashes)))
def test_pairs_are_numbered_by_value_and_then_by_document(pairs):
    pairs.sort(key=lambda pair: pair[0])
    distinct = sorted({(value, document) for document, value in pairs})
    numbers = number(np.array([p[0] for p in pairs], np.intp), np.array([p[1] for p in pairs], np.uint32))
    assert numbers.tolist() == [distinct.index((value, document)) for document, value in pairs]


@quick
@given(st.lists(hashes))
def test_ranks_count_earlier_equals(keys):
    expected = [Counter(keys[:place])[key] for place, key in enumerate(keys)]
    assert rank_among_equals(np.array(keys, np.uint32)).tolist() == expected


@quick
@given(st.lists(st.text("震度5𠮷", min_size=1, max_size=4), min_size=1))
def test_phrases_hash_alike_only_when_they_are_equal(texts):
    hashed, endings = hash_phrases(texts)
    assert hashed.tolist() == [hash_phrases([text])[0][0] for text in texts]
    assert len(set(hashed.tolist())) == len(set(texts))
    assert list(map(chr, endings)) == [text[-1] for text in texts]
