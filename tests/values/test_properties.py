"""Write a random value in each notation, and read it back."""

import datetime
import re
from decimal import Decimal
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from hayami.expressions import DocumentValues

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)
DIGITS = "〇一二三四五六七八九"
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def by_myriads(number, write):
    parts = [
        (number // 10**place % 10**4, unit) for place, unit in [(12, "兆"), (8, "億"), (4, "万"), (0, "")]
    ]
    return "".join(write(part) + unit for part, unit in parts if part)


def in_kanji(number):
    places = zip(f"{number:04}", ["千", "百", "十", ""], strict=True)
    return "".join(("" if d == "1" and unit else DIGITS[int(d)]) + unit for d, unit in places if d != "0")


def by_digit(number):
    return "".join(DIGITS[int(digit)] for digit in str(number))


def as_it_may_arrive(text):
    """Plain, full-width, and with the spaces of a PDF."""
    return [text, text.translate(FULL_WIDTH), re.sub(r"([0-9][0-9,.:/-]*(?<=[0-9]))", r" \1 ", text)]


def only_value(text):
    (expression,) = DocumentValues(text).expressions
    return expression.value


@seeded
@given(st.integers(1, 10**15), st.sampled_from(["", "-", "−", "▲", "△", "マイナス"]))
def test_numbers(number, sign):
    writers = [str, "{:,}".format, in_kanji, by_digit]
    for written in [str(number), f"{number:,}", *(by_myriads(number, write) for write in writers)]:
        for text in as_it_may_arrive(f"損益は{sign}{written}円だった。"):
            assert only_value(text).number == (-number if sign else number), text


@seeded
@given(st.integers(1, 99999), st.sampled_from([("", 1), ("万", 10**4), ("億", 10**8)]))
def test_decimals(hundredths, myriad):
    number = Decimal(hundredths) / 100
    for written in [str(number), str(number).replace(".", "・")]:
        assert only_value(f"{written}{myriad[0]}トン").number == float(number * myriad[1])


@seeded
@given(st.integers(1, 4999), st.integers(1, 5000), st.sampled_from(["〜", "～", "-", "から"]))
def test_ranges(low, step, link):
    for left in [f"{low}", f"{low}万", f"{low}万円"]:
        value = only_value(f"費用は{left}{link}{low + step}万円だった。")
        assert (value.number, value.end_number) == (low * 10**4, (low + step) * 10**4)


@seeded
@given(st.integers(1, 99), st.integers(1, 59), st.integers(1, 59))
def test_several_units(hours, minutes, seconds):
    assert only_value(f"{hours}時間{minutes}分{seconds}秒").amount == hours * 3600 + minutes * 60 + seconds
    assert only_value(f"{hours}m{minutes}cm").amount == (hours * 100 + minutes) / 100


@seeded
@given(st.dates(datetime.date(1927, 1, 1), datetime.date(2060, 1, 1)))
def test_dates(date):
    y, m, d = date.timetuple()[:3]
    era, letter, first = next(
        e for e in [("令和", "R", 2019), ("平成", "H", 1989), ("昭和", "S", 1926)] if e[2] <= y
    )
    n = y - first + 1
    notations = [
        f"{y}年{m}月{d}日({'月火水木金土日'[date.weekday()]})",
        f"{y}/{m}/{d}",
        f"{y}.{m:02}.{d:02}",
        date.isoformat(),
        f"{by_digit(y)}年{in_kanji(m)}月{in_kanji(d)}日",
        f"{era}{'元' if n == 1 else n}年{m}月{d}日",
        f"{y}({era}{n})年{m}月{d}日",
        f"{era}{n}年({y}年){m}月{d}日",
        f"{letter}{n}.{m}.{d}",
    ]
    for written in notations:
        for text in as_it_may_arrive(f"式典は{written}に開く。"):
            assert only_value(text).date == date.isoformat(), text


@seeded
@given(st.integers(0, 23), st.integers(0, 59))
def test_times(hour, minute):
    half, latin = ("午後", "PM") if hour >= 12 else ("午前", "AM")
    notations = [
        f"{hour}:{minute:02}",
        f"{hour}時{minute}分",
        f"{half}{hour % 12}時{minute}分",
        f"{latin}{hour % 12 or 12}:{minute:02}",
        f"{hour % 12 or 12}:{minute:02} {latin.lower()}",
    ]
    for written in notations:
        assert only_value(f"開始は{written}だ。").date == f"T{hour:02}:{minute:02}", written


@seeded
@given(st.dates(datetime.date(2000, 1, 1), datetime.date(2040, 1, 1)), st.integers(1, 12), st.integers(1, 28))
def test_what_happened_is_never_in_the_future(published, month, day):
    for written in [f"{day}日", f"{month}月{day}日"]:
        (found,) = DocumentValues(f"{written}午後2時ごろ、火災があった。", published).expressions
        assert found.value.year is None or found.value.date[:10] <= published.isoformat()


PIECES = (
    "0 1 2 12 31 99 2024 9999 〇 二 十 千 万 元 年 月 日 時 分 半 : . , 、 ・ / - ～ ( ) から の 数 第 ▲ ¥ M "
)
PIECES += "昭和 天正 同 翌 昨 今 前 度 代 世紀 末 週 曜 午後 夜 PM UTC +9 "
PIECES += "閏 約 円 m キロ 県 市 。 分の 以上 ㈱ ² \u3000"


@settings(seeded, max_examples=600)
@given(
    st.lists(st.sampled_from([*PIECES.split(" "), "\n", " "]), max_size=12).map("".join),
    st.none() | st.dates() | st.sampled_from([datetime.date.min, datetime.date.max]),
)
def test_any_text_gives_well_formed_expressions(text, published):
    document = DocumentValues(text, published)
    edges = [0]
    for expression in document.expressions:
        assert all(start < end for start, end in expression.cores)
        edges += [expression.start, *(edge for core in expression.cores for edge in core), expression.end]
        date = (expression.value and expression.value.date) or ""
        assert re.fullmatch(r"(\d{4}(-\d\d){0,2}|-(-\d\d){1,2}|---\d\d)?(T\d\d(:\d\d){1,2})?", date)
    assert all(a <= b for a, b in pairwise([*edges, len(document.normalised.text)]))
    for at in range(len(text)):
        document.value(at, len(text))
        start, end = document.widen(at, at + 1)
        assert start <= at < end
