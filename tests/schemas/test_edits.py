import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hayami.errors import InvalidInput, LimitExceeded
from hayami.schemas.checks import MAX_REVISION, check_schema
from hayami.schemas.edits import edit_schema, holds_corrections
from hayami.schemas.knowledge import known_cells, of_the_kind
from hayami.types.documents import Document
from hayami.types.schema_edits import (
    Accept,
    Clear,
    Define,
    Drop,
    Merge,
    Reject,
    Rename,
    Reorder,
    Spell,
    Teach,
)
from hayami.types.schemas import MAX_COLUMNS, Example, Schema, SchemaColumn

TEXT = "3日、青葉商店が札幌に2号店を開いた。札幌は初めてだ。"


def column(number, name, start, end):
    return SchemaColumn(
        id=f"c{number}", name=name, examples=[Example(document="a", start=start, end=end)], guessed_in=["a"]
    )


SCHEMA = Schema(
    name="shops",
    columns=[column(1, "日", 0, 2), column(2, "会社", 3, 7), column(3, "場所", 8, 10)],
    documents=[Document(id="a", text=TEXT)],
)


def examples(*edits):
    schema = edit_schema(SCHEMA, edits)
    texts = {document.id: document.text for document in schema.documents}
    return {(c.id, c.name): [texts[e.document][e.start : e.end] for e in c.examples] for c in schema.columns}


def test_rename_reorder_and_merge_keep_ids():
    edited = examples(
        Rename(column="c1", name="開店日"), Reorder(columns=["c3"]), Merge(columns=["c3", "c2"])
    )
    assert list(edited.items()) == [(("c3", "場所"), ["青葉商店", "札幌"]), (("c1", "開店日"), ["3日"])]


def test_two_columns_can_swap_names():
    assert ("c1", "会社") in examples(Rename(column="c1", name="会社"), Rename(column="c2", name="日"))


def test_a_dropped_id_is_never_reused():
    dropped = edit_schema(SCHEMA, [Drop(column="c3")])
    taught = edit_schema(dropped, [Teach(document="a", text="2号店", name="店")])
    assert [c.id for c in taught.columns] == ["c1", "c2", "c4"]
    assert taught.revision == 3


def test_teaching_replaces_the_columns_guess_and_leaves_other_columns():
    edited = examples(Teach(document="a", text="青葉", column="c3"))
    assert (edited["c2", "会社"], edited["c3", "場所"]) == (["青葉商店"], ["青葉"])


def test_taught_values_add_up_and_a_span_may_fill_two_columns():
    first, second = (Teach(document="a", text=text, column="c3") for text in ("青葉", "2号店"))
    assert examples(first, second)["c3", "場所"] == ["青葉", "2号店"]
    both = examples(first, second, Teach(document="a", text="青葉", column="c2"))
    assert (both["c2", "会社"], both["c3", "場所"]) == (["青葉"], ["青葉", "2号店"])


def test_clear_empties_a_column_in_one_document():
    other = Teach(document=Document(id="b", text="仙台に開いた。"), text="仙台", column="c3")
    assert examples(other, Clear(document="a", column="c3"))["c3", "場所"] == ["仙台"]


def test_a_column_stays_empty_until_it_is_taught_or_merged_with_a_filled_one():
    cleared = edit_schema(SCHEMA, [Clear(document="a", column="c1")])
    assert cleared.columns[0].empty_in == ["a"]
    for edit in (Teach(document="a", text="3日", column="c1"), Merge(columns=["c1", "c2"])):
        assert edit_schema(cleared, [edit]).columns[0].empty_in == []


def test_what_nobody_said_is_unknown():
    lesson = Teach(document=Document(id="b", text="仙台に開いた。"), text="仙台", column="場所")
    edited = edit_schema(SCHEMA, [lesson, Teach(document="a", text="2号店", name="店")])
    assert [sorted(known_cells(c)) for c in edited.columns] == [["a"], ["a"], ["a", "b"], ["a"]]
    assert edited.columns[:2] == SCHEMA.columns[:2]


def test_a_merged_cell_is_known_only_as_far_as_its_parts_are():
    other = Document(id="b", text="仙台に3日、開いた。")
    lessons = [Teach(document=other, text="仙台", column="c3"), Teach(document="a", text="3日", column="c3")]
    merged = edit_schema(SCHEMA, [*lessons, Merge(columns=["c1", "c3"])]).columns[0]
    assert [(e.document, e.start, e.taught) for e in merged.examples] == [("a", 0, True), ("b", 0, True)]
    assert merged.guessed_in == ["a"]


def test_a_new_column_takes_the_type_of_its_examples():
    edited = edit_schema(SCHEMA, [Teach(document="a", text="3日", name="開店日")])
    assert (edited.columns[-1].type, edited.columns[-1].definition.name) == ("date", "開店日")


def test_a_definition_adds_a_column_or_replaces_its_guesses_and_outlives_a_rename():
    edits = [
        Define(definition={"name": "売上", "type": "quantity"}),
        Define(column="c3", definition={"name": "出店地", "description": "店を開いた市"}),
        Rename(column="売上", name="sales"),
    ]
    *_, place, sales = edit_schema(SCHEMA, edits).columns
    assert (place.id, place.name, known_cells(place)) == ("c3", "出店地", {})
    assert (sales.id, sales.name, sales.definition.name, sales.type) == ("c4", "sales", "売上", "quantity")


def test_a_document_is_of_the_kind_by_its_examples_or_by_a_word():
    stray = Document(id="b", text="雨が降った。")
    assert of_the_kind(edit_schema(SCHEMA, [Clear(document=stray, column="c1")])) == {"a"}
    assert of_the_kind(edit_schema(SCHEMA, [Accept(document=stray), Reject(document="a")])) == {"b"}
    assert edit_schema(SCHEMA, [Reject(document="a"), Accept(document="a")]).columns == SCHEMA.columns


def test_spellings_are_remembered_and_forgotten():
    joined = edit_schema(SCHEMA, [Spell(column="場所", spellings={"札幌市": "札幌", "サッポロ": "札幌"})])
    split = edit_schema(joined, [Spell(column="場所", spellings={"サッポロ": None})])
    assert split.columns[2].spellings == {"札幌市": "札幌"}


def test_the_revision_counts_edits_that_change_something_and_never_overflows():
    renamed = edit_schema(SCHEMA, [Rename(column="c1", name="開店日")])
    assert (holds_corrections(SCHEMA), holds_corrections(renamed)) == (False, True)
    assert edit_schema(renamed, [Rename(column="c1", name="開店日")]).revision == renamed.revision == 2
    last = SCHEMA.model_copy(update={"revision": MAX_REVISION})
    assert edit_schema(last, [Drop(column="c1")]).revision == MAX_REVISION


def test_a_document_is_known_by_its_text_and_not_by_its_id():
    same_text = Teach(document=Document(id="z", text=TEXT), text="2号店", name="店")
    same_id = Teach(document=Document(id="a", text="3号店を開いた。"), text="3号店", name="店")
    assert [d.id for d in edit_schema(SCHEMA, [same_text, same_id]).documents] == ["a", "a~2"]
    assert examples(same_text, same_id)["c4", "店"] == ["2号店", "3号店"]


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ([Drop(column="c9")], "no column with the id or name 'c9'"),
        ([Drop(column=f"c{n}") for n in (1, 2, 3)], "at least one column"),
        ([Rename(column="c1", name="会社")], "Two columns have the name"),
        ([Merge(columns=["c1", "c1"])], "twice"),
        ([Teach(document="a", text="札幌", column="c1")], "more than once"),
        ([Teach(document="a", text="仙台", column="c1")], "does not occur"),
        ([Teach(document="a", start=5, end=500, column="c1")], "not a span"),
        ([Teach(document="a", start=0, end=2, text="札幌", column="c1")], "is not '札幌'"),
        ([Teach(document="b", text="札幌", column="c1")], "no document with the id 'b'"),
    ],
)
def test_bad_edits_say_why(edits, reason):
    with pytest.raises(InvalidInput, match=reason):
        edit_schema(SCHEMA, edits)


def test_a_schema_is_bounded():
    with pytest.raises(LimitExceeded, match="columns"):
        edit_schema(SCHEMA, [Teach(document="a", text="3日", name=str(n)) for n in range(MAX_COLUMNS)])


ids = st.sampled_from(["c1", "c2", "c3", "c4"])
offsets = st.integers(1, len(TEXT))
any_edit = st.one_of(
    st.builds(Drop, column=ids),
    st.builds(Merge, columns=st.lists(ids, min_size=2, max_size=2, unique=True)),
    st.builds(Clear, document=st.just("a"), column=ids),
    st.builds(Teach, document=st.just("a"), name=st.sampled_from(["日", "店"]), start=offsets, end=offsets),
)


@given(st.lists(any_edit, max_size=4))
@settings(derandomize=True, deadline=None, database=None)
def test_edits_never_touch_the_original_and_give_a_sound_schema_or_an_error(edits):
    before = SCHEMA.to_json()
    try:
        edited = edit_schema(SCHEMA, edits)
    except InvalidInput:
        edited = SCHEMA
    check_schema(Schema.model_validate_json(edited.to_json()))
    assert SCHEMA.to_json() == before
