import pytest

import hayami


@pytest.mark.parametrize(
    ("text", "whole", "parts"),
    [
        ("損益は−30億円だった。", "−30億円", ["30億円", "30", "億円"]),
        ("売上は1億 2000万円だった。", "1億 2000万円", ["1億", "2000万円"]),
        ("1995（平成7）年1月17日に起きた。", "1995（平成7）年1月17日", ["1月17日", "1995"]),
        ("高さは3m43cmある。", "3m43cm", ["3m", "43cm"]),
        ("最大震度5強を観測した。", "5強", ["5"]),
    ],
)
def test_no_span_cuts_a_number_or_a_date(phrases, text, whole, parts):
    assert whole in phrases(text)
    assert phrases(text).isdisjoint(parts)


def test_each_end_of_a_range_can_be_a_cell(phrases):
    assert {"2月20日", "2月22日", "2月20日～2月22日"} <= phrases("会期は2月20日～2月22日。")


def test_a_span_keeps_to_its_sentence_and_closes_its_brackets(phrases):
    found = phrases("青葉電機（仙台市）が発表した。\n若葉商事\n本社")
    assert {"青葉電機（仙台市）", "仙台市", "若葉商事"} <= found
    assert found.isdisjoint(["青葉電機（仙台市", "仙台市）", "若葉商事\n本社", "発表した。\n若葉商事"])


def test_a_stop_word_bars_what_joins_it_but_not_its_compounds(phrases):
    found = phrases("気象庁の観測と気象庁長官の会見。", stop_words=frozenset(["気象庁"]))
    assert {"観測", "気象庁長官"} <= found
    assert found.isdisjoint(["気象庁", "気象庁の観測"])


@pytest.mark.parametrize(
    ("text", "is_refused"),
    [
        ("A strong earthquake shook the northern coast on Tuesday, officials said.", True),
        (
            "The word 地震 means an earthquake, and it was heard all over the northern coast.",
            True,
        ),
        ("当地时间周二北部沿海地区发生强烈地震，有关部门正在组织救援。" * 6, True),
        ("화요일 북부 해안에서 강한 지진이 발생했다고 당국이 밝혔다.", True),
        ("Wakaba Cloud Storage Gateway 3.2 (Enterprise Edition) を公開", False),
        ("件名：庁舎清掃業務\n場所：宮城県仙台市青葉区", False),
    ],
)
def test_text_that_is_not_japanese_gets_a_row_error(text, is_refused):
    (row,) = hayami.extract([text], columns=["場所"], model="fast").rows
    assert (row.error is not None) == is_refused
    assert not (is_refused and row.cells)
