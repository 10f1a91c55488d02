import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hayami.errors import InvalidInput, LimitExceeded
from hayami.types.documents import Document
from hayami.types.schema_checks import MAX_COLUMNS, check_schema
from hayami.types.schema_edits import Clear, Drop, Merge, Rename, Reorder, Teach, edit_schema
from hayami.types.schemas import Example, Schema, SchemaColumn

TEXT = "3日、青葉商店が札幌に2号店を開いた。札幌は初めてだ。"


def column(number, name, start, end):
    return SchemaColumn(id=f"c{number}", name=name, examples=[Example(document="a", start=start, end=end)])


SCHEMA = Schema(
    name="shops",
    columns=[column(1, "日", 0, 2), column(2, "会社", 3, 7), column(3, "場所", 8, 10)],
    documents=[Document(id="a", text=TEXT)],
    fingerprint="old",
    profile="old",
)


def examples(*edits):
    schema = edit_schema(SCHEMA, edits)
    texts = {document.id: document.text for document in schema.documents}
    return {(c.id, c.name): [texts[e.document][e.start : e.end] for e in c.examples] for c in schema.columns}


def test_rename_reorder_and_merge_keep_ids():
    edited = examples(
        Rename(column="c1", name="開店日"), Reorder(columns=["c3"]), Merge(columns=["c3", "c2"])
    )
    assert list(edited.items()) == [(("c3", "場所"), ["札幌", "青葉商店"]), (("c1", "開店日"), ["3日"])]


def test_two_columns_can_swap_names():
    assert ("c1", "会社") in examples(Rename(column="c1", name="会社"), Rename(column="c2", name="日"))


def test_a_dropped_id_is_never_reused():
    dropped = edit_schema(SCHEMA, [Drop(column="c3")])
    taught = edit_schema(dropped, [Teach(document="a", text="2号店", name="店")])
    assert [c.id for c in taught.columns] == ["c1", "c2", "c4"]
    assert (taught.revision, taught.profile) == (3, "")


def test_teaching_replaces_the_columns_guess_and_takes_the_span_from_others():
    edited = examples(Teach(document="a", text="青葉", column="c3"))
    assert (edited["c2", "会社"], edited["c3", "場所"]) == ([], ["青葉"])


def test_taught_values_add_up_and_the_same_span_moves():
    first, second = (Teach(document="a", text=text, column="c3") for text in ("青葉", "2号店"))
    assert examples(first, second)["c3", "場所"] == ["青葉", "2号店"]
    moved = examples(first, second, Teach(document="a", text="青葉", column="c2"))
    assert (moved["c2", "会社"], moved["c3", "場所"]) == (["青葉"], ["2号店"])


def test_clear_empties_a_column_in_one_document():
    other = Teach(document=Document(id="b", text="仙台に開いた。"), text="仙台", column="c3")
    assert examples(other, Clear(document="a", column="c3"))["c3", "場所"] == ["仙台"]


def test_a_column_stays_empty_until_it_is_taught_or_merged_with_a_filled_one():
    cleared = edit_schema(SCHEMA, [Clear(document="a", column="c1")])
    assert cleared.columns[0].empty_in == ["a"]
    for edit in (Teach(document="a", text="3日", column="c1"), Merge(columns=["c1", "c2"])):
        assert edit_schema(cleared, [edit]).columns[0].empty_in == []


def test_a_document_is_known_by_its_text_and_not_by_its_id():
    same_text = Teach(document=Document(id="z", text=TEXT), text="2号店", name="店")
    same_id = Teach(document=Document(id="a", text="3号店を開いた。"), text="3号店", name="店")
    assert [d.id for d in edit_schema(SCHEMA, [same_text, same_id]).documents] == ["a", "a~2"]
    assert examples(same_text, same_id)["c4", "店"] == ["2号店", "3号店"]


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ([Drop(column="c9")], "no column with the id 'c9'"),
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
