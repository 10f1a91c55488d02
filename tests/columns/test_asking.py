import re

import pytest

import hayami

COUNTS = ["死者数", "負傷者数"]


def test_the_reply_has_exactly_the_columns_asked_for(quakes, by_name, model):
    names = ["最大震度", "売上高", "深さ", "マグニチュード"]
    table = hayami.extract(quakes, columns=names, model=model, max_columns=1, min_coverage=0.9)
    assert [column.name for column in table.columns] == names
    assert by_name(table)[0] == {"最大震度": ["3"], "深さ": ["約30キロ"], "マグニチュード": ["4.8"]}
    assert table.columns[1].coverage == 0
    assert [(w.code, "売上高" in w.message) for w in table.warnings] == [("empty_column", True)]
    assert table.model.startswith(model)


def test_discovery_adds_other_columns_after_them(quakes, by_name):
    table = hayami.extract(quakes, columns=["震源の深さ"], discover=True)
    first = by_name(table)[0]
    assert table.columns[0].name == "震源の深さ"
    assert [name for name, cells in first.items() if cells == ["約30キロ"]] == ["震源の深さ"]
    assert ["4.8"] in first.values()


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("5日夜、盛岡市の住宅で火事があり、3人がけがをした。", {"負傷者数": ["3人"]}),
        ("バスが側溝に落ちたが、乗客90人にけがはなかった。", {}),
        ("県によると、この豪雨による死者は20人から25人に増えた。", {"死者数": ["25人"]}),
        ("倉庫の屋根が落ち、2人が死亡し、14人が重軽傷を負った。", {"死者数": ["2人"], "負傷者数": ["14人"]}),
    ],
)
def test_roles_and_denials_are_read_in_a_single_document(by_name, model, text, wanted):
    assert by_name(hayami.extract([text], columns=COUNTS, model=model)) == [wanted]


def test_a_type_is_enforced(quakes, model):
    columns = [{"name": "震源", "type": "quantity"}, {"name": "深さ", "type": "date"}]
    table = hayami.extract(quakes, columns=columns, model=model)
    assert [column.type for column in table.columns] == ["quantity", "date"]
    values = {c: [cell.text for row in table.rows for cell in row.cells.get(c, [])] for c in ("c1", "c2")}
    assert "千葉県東方沖" not in values["c1"]
    assert "約30キロ" not in values["c2"]


def test_a_list_is_judged_unless_the_caller_says(by_name):
    casts = [("青木一郎", "石田花子"), ("上野次郎", "江口道子"), ("大西健", "加藤静江")]
    films = [f"映画「海の{n}章」が{n}月に公開される。出演は{a}、{b}。" for n, (a, b) in enumerate(casts, 1)]
    assert by_name(hayami.extract(films, columns=["出演者"]))[0] == {"出演者": ["青木一郎", "石田花子"]}
    single = hayami.extract(films, columns=[{"name": "出演者", "multiple": False}])
    assert all(len(row["出演者"]) == 1 for row in by_name(single))


def test_a_description_says_what_a_name_does_not(quakes, by_name):
    table = hayami.extract(quakes, columns=[{"name": "X1", "description": "震源の深さ"}])
    assert by_name(table)[0] == {"X1": ["約30キロ"]}


def test_documents_past_the_sample_are_filled_too(quakes, model):
    many = [f"{document.text}第{number}報。" for number in range(4) for document in quakes]
    assert hayami.extract(many, columns=["発生日時"], model=model).columns[0].coverage > 0.9


def test_two_numbers_of_the_same_digits_are_two_values(by_name):
    table = hayami.extract(["この事故で12人が死亡し、21人がけがをした。"], columns=COUNTS)
    assert by_name(table) == [{"死者数": ["12人"], "負傷者数": ["21人"]}]


def test_a_value_is_found_at_the_end_of_a_long_document(by_name):
    text = "会議では、今後の進め方について意見を交わした。\n" * 400 + "契約金額：1,250万円"
    assert by_name(hayami.extract([text], columns=["契約金額"], model="fast")) == [
        {"契約金額": ["1,250万円"]}
    ]


def test_related_headlines_supply_no_cells(by_name):
    text = "3日朝、秋田市で列車が脱線した。けが人はいない。\n\n関連記事\n・パリで列車事故、6人が死亡"
    assert "死者数" not in by_name(hayami.extract([text], columns=COUNTS))[0]


@pytest.mark.parametrize(
    "typeset",
    [
        lambda text: re.sub(r"(.{38})(?=.)", "\\1\n", text),
        lambda text: re.sub(r"\d+(?:[.,．，]\d+)*", r" \g<0> ", text),
    ],
    ids=["hard-wrapped", "spaced"],
)
def test_text_as_it_arrives_gives_the_cells_of_clean_text(quakes, by_name, typeset):
    def cells(texts):
        rows = by_name(
            hayami.extract(texts, columns=["発生日時", "震源", "深さ", "マグニチュード", "最大震度"])
        )
        return {
            (n, name, "".join(t.split())) for n, row in enumerate(rows) for name in row for t in row[name]
        }

    clean = cells([document.text for document in quakes])
    assert len(clean & cells([typeset(document.text) for document in quakes])) >= 0.95 * len(clean)
