import datetime

import pytest

from hayami.expressions import DocumentValues, find_expressions, find_value, value_type
from hayami.formats.dates import parse_date


def test_cores(text, expected):
    """
    少なくとも約-30億円以上 = -30億円
    1995(平成7)年1月17日(火)午前5時46分ごろ = 1995(平成7)年1月17日(火) 午前5時46分
    2024年4月1日から5日まで = 2024年4月1日 5日
    3~5万円 = 3 5万円
    5、6人 = 5、6人
    2ファイル = 2
    """
    (expression,) = find_expressions(text)
    assert (expression.start, expression.end) == (0, len(text))
    assert " ".join(text[start:end] for start, end in expression.cores) == expected


def test_a_cell_takes_its_value_from_the_whole_expression(read, text, expected):
    """
    2024年4月1日〜⟨5日⟩ = 2024-04-05
    ⟨2024年4月1日⟩〜5日 = 2024-04-01
    ⟨4月1日午前9時⟩〜午後5時 = --04-01T09:00
    ⟨4月1日⟩午前9時ごろ = --04-01
    4月1日⟨午前9時⟩ = --04-01T09:00
    ⟨4月1日⟩から発売 = --04-01
    ⟨4月1日から⟩発売 = --04-01 at_least
    ⟨3⟩〜5万円 = 30000
    3〜⟨5万円⟩ = 50000
    少なくとも⟨10人⟩ = 10 at_least
    ⟨1980円（税込2178円）⟩ = 1980
    ⟨3人と5人⟩ = -
    ⟨国道16号沿いの大型店⟩ = -
    """
    value = read(text)
    fields = ("date", "end_date", "number", "end_number", "bound")
    assert " ".join(str(value[field]) for field in fields if field in value) == expected


def test_a_span_is_widened_to_whole_cores():
    text = "㈱青葉の損益は約−３０億円だった。"
    document = DocumentValues(text)
    start, end = document.widen(text.index("０"), text.index("円"))
    assert text[start:end] == "−３０億円"
    assert document.widen(0, 3) == (0, 3)


def test_the_type_of_a_value():
    document = DocumentValues("3日,5人,横浜市,青葉")
    spans = [(0, 2), (3, 5), (6, 9), (10, 12)]
    assert [value_type(document.value(*span)) for span in spans] == ["date", "quantity", "place", None]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("3人", ["三人"]),
        ("3", ["三人"]),
        ("1200円", ["１，２００円"]),
        ("1.5m", ["150cm"]),
        ("2026-03-04", ["3月4日"]),
        ("2026/3/4 0:00:00", ["3月4日"]),
        ("2026-03-04 15:00", ["3月4日午後3時"]),
        ("2026-03", []),
        ("aoba  tech", ["ＡＯＢＡ Tech"]),
        ("", []),
    ],
)
def test_a_typed_value_is_found(typed, found):
    text = "ＡＯＢＡ Techは3月4日午後3時、13人のうち三人に１，２００円で150cmの棒を売る。"
    assert [text[start:end] for start, end in find_value(DocumentValues(text), typed)] == found


def test_days_of_publication(text, expected):
    """
    2026-03-03 = 2026-03-03
    2026/03/03 18:00 = 2026-03-03
    ２０２６年３月３日（火）午後６時 配信 = 2026-03-03
    令和8年3月3日 = 2026-03-03
    R8.3.3 = 2026-03-03
    2026-03-02T15:00:00.5Z = 2026-03-03
    2026-03-02T10:00-05:00 = 2026-03-03
    Tue, 03 Mar 2026 18:00:00 JST = 2026-03-03
    Tue, 03 Mar 2026 18:00:00 +0900 (JST) = 2026-03-03
    Mon, 02 Mar 26 18:00 GMT = 2026-03-03
    Mon, 02 Mar 2026 08:00:00 -0800 = 2026-03-03
    Mon, 02 Mar 2026 10:00:00 EST = 2026-03-03
    Mon, 02 Mar 2026 10:00:00 XYZ = -
    火, 03 3月 2026 18:00:00 +0900 = 2026-03-03
    March 3rd, 2026 = 2026-03-03
    Tue Mar  3 18:00:00 JST 2026 = 2026-03-03
    03-Mar-2026 = 2026-03-03
    20260303 = 2026-03-03
    20260302T180000Z = 2026-03-03
    46084 = 2026-03-03
    1772506800 = 2026-03-03
    25/03/2026 = 2026-03-25
    03/04/2026 = -
    3月3日 = -
    2026年3月 = -
    March 2026 = -
    2026-02-30 = -
    """
    assert parse_date(text) == (datetime.date.fromisoformat(expected) if expected else None)
