import pytest

import hayami
from hayami.jobs.local import run
from hayami.jobs.verbs.schemas import LearnWithTable
from hayami.schemas.suggestions import rows_to_correct
from hayami.settings import Settings
from hayami.types.options import ExtractOptions


def test_new_documents_get_the_learned_columns(learned, quakes, gold):
    table = hayami.apply(learned, quakes[12:])
    assert [(c.id, c.name) for c in table.columns] == [(c.id, c.name) for c in learned.columns]
    assert all(row.fits for row in table.rows)
    assert table.model.startswith("fast")
    assert hayami.evaluate(gold("earthquakes", quakes[12:]), table).table > 0.55


def test_a_row_does_not_depend_on_its_batch(learned, quakes, kinds):
    batch = quakes + kinds["acquisitions"]
    for document, row in list(zip(batch, hayami.apply(learned, batch).rows, strict=True))[::5]:
        assert hayami.apply(learned, [document]).rows == [row]


def test_a_saved_table_comes_back_the_same(kinds):
    documents = [document for kind in kinds.values() for document in kind][:60]
    saved = run(LearnWithTable("mixed", ExtractOptions(model="fast")), documents)
    assert len(saved.learned.documents) < len(documents)
    applied = hayami.apply(saved.learned, documents)
    assert all(row.fits for row in applied.rows)
    assert applied.columns == saved.table.columns
    assert [(r.cells, r.omissions) for r in applied.rows] == [
        (r.cells, r.omissions) for r in saved.table.rows
    ]


def test_reading_never_writes_and_a_lost_or_damaged_profile_is_fitted_again(learned, quakes, tmp_path):
    path, settings = tmp_path / "quakes.json", Settings(cache_dir=tmp_path / "cache")
    hayami.save_schema(learned, path)
    saved, expected = path.read_bytes(), hayami.apply(learned, quakes[12:])
    assert hayami.apply(path, quakes[12:], settings=settings) == expected
    (profile,) = (tmp_path / "cache" / "profiles").iterdir()
    fitted, written = profile.read_bytes(), profile.stat().st_mtime_ns
    renamed = hayami.edit(learned, [{"op": "rename", "column": "c1", "name": "別名"}])
    assert hayami.apply(renamed, quakes[12:], settings=settings).rows == expected.rows
    assert profile.stat().st_mtime_ns == written
    for damaged in (fitted[:100], fitted.replace(b"fast", b"past", 1)):
        profile.write_bytes(damaged)
        assert hayami.apply(path, quakes[12:], settings=settings) == expected
        assert profile.read_bytes() == fitted
    assert path.read_bytes() == saved


def test_a_cache_that_cannot_be_written_is_no_obstacle(learned, quakes, tmp_path):
    (tmp_path / "profiles").touch()
    table = hayami.apply(learned, quakes[12:], settings=Settings(cache_dir=tmp_path))
    assert table == hayami.apply(learned, quakes[12:])


def test_rows_to_correct_are_the_most_uncertain_and_never_those_that_are_done(learned, quakes):
    first, second = rows_to_correct(hayami.apply(learned, quakes[12:]), 2)
    assert first.uncertainty >= second.uncertainty > 0
    assert set(first.columns) <= {column.name for column in learned.columns}
    document = next(document for document in quakes if document.id == first.id)
    done = hayami.edit(
        learned, [{"op": "clear", "document": document, "column": c.id} for c in learned.columns]
    )
    assert first.id not in [row.id for row in rows_to_correct(hayami.apply(done, quakes[12:]), 8)]


def test_a_schema_without_documents_or_columns_is_refused():
    with pytest.raises(hayami.InvalidInput, match="no documents"):
        hayami.learn([])
