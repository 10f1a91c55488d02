"""In each case the cell is the text in ⟨⟩, or all of it."""

import datetime
import re
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hayami.expressions import normalise
from hayami.types.tables import ColumnType

TUESDAY = datetime.date(2026, 3, 3)


def read(marked, type, published=None):
    before, cell, after = re.split("[⟨⟩]", marked) if "⟨" in marked else ("", marked, "")
    value = normalise(before + cell + after, len(before), len(before + cell), type, published)
    return value and value.model_dump(exclude_none=True)


def cases(text):
    """Lines of `phrase = expected`; a dash stands for no value."""
    pairs = (line.strip().split(" = ") for line in text.strip().splitlines())
    return [(phrase, None if expected == "-" else expected) for phrase, expected in pairs]


@pytest.mark.parametrize(
    ("text", "date"),
    cases("""
    ２０２４年４月１日 = 2024-04-01
    二〇二四年十二月二十五日 = 2024-12-25
    令和元年5月1日 = 2019-05-01
    平成十七年三月 = 2005-03
    ㍼64年 = 1989
    H17.3.1 = 2005-03-01
    2024/4/1 9:05 = 2024-04-01T09:05
    2024-04-01 = 2024-04-01
    昭和5年（1930年）3月1日 = 1930-03-01
    1930年（昭和5年）3月1日 = 1930-03-01
    1930（昭和5）年3月1日 = 1930-03-01
    昭和5年（1931年） = -
    2026年3月3日（火） = 2026-03-03
    ⟨2026年3月3日⟩（水） = -
    2023年2月29日 = -
    13月1日 = -
    2月29日 = --02-29
    3日 = ---03
    3日午前5時12分 = ---03T05:12
    4月1日午後0時25分 = --04-01T12:25
    4月1日正午 = --04-01T12:00
    4月1日午前12時 = --04-01
    4月1日午前 = --04-01
    4月1日深夜1時 = -
    夜9時半 = T21:30
    午後8時26分21秒 = T20:26:21
    3時 = -
    午後2時に始まり、⟨5時10分⟩に終わった = -
    昨年3月 = --03
    昨年 = -
    98年 = -
    2024年度 = -
    ⟨2024年⟩度 = -
    ⟨1990年⟩代 = -
    約⟨300年⟩前 = -
    紀元前⟨660年⟩ = -
    1⟨2月3日⟩ = -
    明治6年1月1日 = 1873-01-01
    天正10年6月2日 = 1582
    1582年（天正10年）6月2日 = 1582
    ⟨天正10年6月2日⟩（1582年6月21日） = 1582-06-21
    元禄15年12月14日 = -
    ⟨元禄15年12月14日⟩（1703年1月30日） = 1703-01-30
    天保元年 = 1830
    天平勝宝4年閏3月 = 0752
    唐の⟨貞観3年⟩ = -
    旧暦8月15日 = -
    慶長5年に挙兵し、⟨9月15日⟩に戦った = -
    慶長5年に挙兵し、⟨同年9月15日⟩に戦った = 1600
    2020年2月28日に発表し、⟨翌日⟩発売した = 2020-02-29
    2020年2月28日に発表し、翌日に発売し、⟨同日午後3時⟩に完売した = 2020-02-29T15:00
    2020年12月に発表し、⟨翌月⟩発売した = 2021-01
    2020年4月1日に開店し、⟨同月20日⟩に閉店した = 2020-04-20
    平成2年に開店し、⟨翌年4月⟩に移転した = 1991-04
    平成2年に開店し、⟨同5年⟩に移転した = 1993
    4月1日（日本時間2日）に着き、⟨同日⟩帰った = --04-01
    1日、新店を20日に開くと発表した。社長は⟨同日⟩会見した = -
    ⟨同日⟩ = -
    4月1日に着き、試合の⟨前日⟩に休んだ = -
    明治3年に生まれ、⟨同10年5月1日⟩に上京した = 1877-05-01
    1995年に開店し、⟨同98年3月⟩に移転した = -
    """),
)
def test_dates(text, date):
    value = read(text, "date")
    assert (value and value["date"]) == date


@pytest.mark.parametrize(
    ("text", "date"),
    cases("""
    3日午前5時12分ごろ = 2026-03-03T05:12
    10日 = 2026-03-10
    ⟨28日⟩、新製品を発売した。 = 2026-02-28
    ⟨28日⟩に発売すると発表した。 = ---28
    4月1日 = 2026-04-01
    9月1日 = --09-01
    11月 = --11
    4月1日（月） = --04-01
    昨年12月 = 2025-12
    来月1日 = 2026-04-01
    先月30日 = -
    きのう午後3時 = 2026-03-02T15:00
    ⟨今日⟩では = -
    毎年⟨4月1日⟩ = --04-01
    1950年に上京し、⟨4月1日⟩に入社した = --04-01
    1月20日に着工し、⟨2日⟩ = ---02
    2日、会見した。⟨同日⟩夜 = 2026-03-02
    午後3時 = T15:00
    """),
)
def test_dates_with_a_day_of_publication(text, date):
    value = read(text, "date", TUESDAY)
    assert (value and value["date"]) == date


def test_the_turn_of_the_year():
    assert read("12月28日", "date", datetime.date(2026, 1, 5)) == {"date": "2025-12-28"}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2024年7〜8月", {"date": "2024-07", "end_date": "2024-08"}),
        ("2024年12月28日から1月3日まで", {"date": "2024-12-28", "end_date": "2025-01-03"}),
        ("4月1日～5日", {"date": "--04-01", "end_date": "--04-05"}),
        ("1990-1995年", {"date": "1990", "end_date": "1995"}),
        ("1995年～1990年", None),
        ("2030年まで", {"date": "2030", "bound": "at_most"}),
        ("午後3時過ぎ", {"date": "T15:00", "approximate": True}),
        ("3日間", {"number": 3, "unit": "日間"}),
    ],
)
def test_ranges_and_limits_of_dates(text, value):
    assert read(text, "date") == value


@pytest.mark.parametrize(
    ("text", "fields"),
    cases("""
    1万2800円 = 12800 円
    一万二千八百円 = 12800 円
    12,800円（税込） = 12800 円
    ¥980 = 980 円
    1・5億ドル = 150000000 ドル
    3兆2000億円 = 3200000000000 円
    1,200百万円 = 1200000000 円
    5・0 = 5
    0.05% = 0.05 %
    １．５ｍ = 1.5 m
    約30キロ = 30 キロ True
    深さ約30キロ = 30 キロ True
    40㎡ = 40 m2
    M7.1 = 7.1 M
    5強 = 5 強
    最大震度6弱 = 6 弱
    最大震度4 = 4
    第3代 = 3 代 True
    80人以上 = 80 人 at_least
    100人弱 = 100 人 True under
    20余人 = 20 人 True over
    最大30分 = 30 分 at_most
    氷点下3.5度 = -3.5 度
    1時間半 = 1.5 時間
    10～20万円 = 100000 200000 円
    5000～1万円 = 5000 10000 円
    3人から5人 = 3 5 人
    3,980円〜 = 3980 円 at_least
    1株2500円 = 2500 円
    3-5 = -
    3・4号 = -
    3分の1 = -
    数十人 = -
    十数人 = -
    二三人 = -
    二、三人 = -
    一部 = -
    十分 = -
    万人 = -
    10² = -
    4.0.4 = -
    007 = -
    1万20000円 = -
    100円台 = -
    1時間30分 = -
    1万⟨2800円⟩ = -
    ⟨5⟩強 = -
    ⟨1時間⟩半 = -
    マイナス⟨5度⟩ = -
    99999999999999999999円 = -
    """),
)
def test_quantities(text, fields):
    value = read(text, "quantity")
    assert (value and " ".join(map(str, value.values()))) == fields


@pytest.mark.parametrize(
    ("text", "name"),
    cases("""
    神奈川県警によると、⟨同県平塚市⟩で = 神奈川県平塚市
    宮城県と岩手県で揺れ、⟨同県⟩は = -
    宮城県警は岩手県で捜索した。福島県の男性を⟨同県警⟩が = -
    静岡県浜松市で火事があった。⟨同市⟩消防局は = 浜松市
    3日、京都市は発表した。都市の市場は⟨同市内⟩に = 京都市内
    ひたちなか市で⟨同市⟩が = -
    山田町長は⟨同町⟩の = -
    横浜市の⟨同市⟩場 = -
    インドネシアで噴火があり、日本の気象庁と⟨同国政府⟩は = インドネシア政府
    タイとインドの会談で⟨同国⟩は = -
    青葉電機は3日、新工場を建てると発表した。⟨同社⟩によると = 青葉電機
    青葉電機は部品メーカーを買収した。⟨同社⟩は = -
    ⟨同社⟩ = -
    福島県郡山市で開き、⟨同市⟩は = 郡山市
    長野県北安曇郡白馬村で、⟨同村⟩は = 白馬村
    中国の工場について⟨同国税局⟩は = -
    """),
)
def test_references(text, name):
    assert read(text, "name") == (name and {"text": name})


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**12))
def test_any_number_is_read_back(number):
    oku, man, rest = number // 10**8, number // 10**4 % 10**4, number % 10**4
    mixed = "".join(f"{part}{unit}" for part, unit in [(oku, "億"), (man, "万"), (rest, "")] if part) or "0"
    assert (
        read(f"{number:,}円", "quantity")
        == read(f"{mixed}円", "quantity")
        == {"number": number, "unit": "円"}
    )


PIECES = "0 1 2 12 31 99 2024 〇 十 万 元 年 月 日 時 分 半 : . , ・ / - ～ ( ) "
PIECES += "昭和 天正 同 翌 昨 午後 閏 約 円 県 市 。"


@settings(derandomize=True, deadline=None, max_examples=1000)
@given(
    st.tuples(*[st.lists(st.sampled_from(PIECES.split()), max_size=7).map("".join)] * 2),
    st.sampled_from(get_args(ColumnType)[:3]),
    st.none() | st.dates() | st.sampled_from([datetime.date.min, datetime.date.max]),
)
def test_any_text_gives_a_well_formed_value_or_none(texts, type, published):
    date = (read("{}⟨{}⟩".format(*texts), type, published) or {}).get("date", "")
    assert re.fullmatch(r"(\d{4}(-\d\d){0,2}|-(-\d\d){1,2}|---\d\d)?(T\d\d(:\d\d){1,2})?", date)
