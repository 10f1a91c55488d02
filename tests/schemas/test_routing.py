import pytest

import hayami
from hayami.held_schemas import HeldSchemas
from hayami.types.documents import Document

TYPHOON = Document(
    id="typhoon",
    text="気象庁によると、台風12号は9日午前6時ごろ、高知県に上陸した。最大瞬間風速は40メートルで、各地で停電が起きた。",
)


@pytest.fixture(scope="module")
def schemas(kinds, learned):
    others = ("acquisitions", "store_openings")
    return [learned, *(hayami.learn(kinds[kind][:12], name=kind, model="fast") for kind in others)]


def test_a_feed_is_routed_by_kind(schemas, kinds):
    expected = {"earthquakes": "quakes", "product_launches": None}
    feed = [(document, expected.get(kind, kind)) for kind in kinds for document in kinds[kind][12:]]
    rows = hayami.route(schemas, [document for document, _ in feed]).rows
    assert sum(row.schema_name == name for row, (_, name) in zip(rows, feed, strict=True)) >= 0.85 * len(feed)
    assert all(bool(row.cells) == row.fits == (row.schema_name is not None) for row in rows)


def test_another_kind_gets_no_cells(learned, kinds):
    rows = hayami.apply(learned, [*kinds["acquisitions"], "", "hello"]).rows
    assert not any(row.fits or row.cells or row.omissions for row in rows)
    assert hayami.route(learned, [TYPHOON]).rows[0].schema_name is None


def test_clearing_a_stray_does_not_raise_its_fit(learned):
    cleared = hayami.edit(
        learned, [{"op": "clear", "document": TYPHOON, "column": c.id} for c in learned.columns]
    )
    assert hayami.apply(cleared, [TYPHOON]).rows[0].fit == hayami.apply(learned, [TYPHOON]).rows[0].fit


def test_a_rejected_document_never_fits_and_its_like_fit_less(learned, quakes):
    drills = [
        Document(
            id=city,
            text=f"{city}で震度7の地震を想定した防災訓練があり、震源や津波の情報を受けて住民が避難した。",
        )
        for city in ("静岡市", "高知市")
    ]
    edited = hayami.edit(learned, [{"op": "reject", "document": d} for d in (drills[0], quakes[0].id)])
    before, after = (hayami.apply(schema, [*drills, *quakes]).rows for schema in (learned, edited))
    assert after[1].fit < before[1].fit
    assert [row.fits for row in after] == [False, False, False, *[True] * 19]
    assert not HeldSchemas([edited]).apply(drills, min_fit=0).rows[0].fits


def test_an_accepted_document_fits(learned):
    assert hayami.apply(hayami.edit(learned, [{"op": "accept", "document": TYPHOON}]), [TYPHOON]).rows[0].fits


def test_min_fit_of_the_request_overrides_the_schemas(learned, kinds):
    held = HeldSchemas([hayami.edit(learned, [{"op": "set_min_fit", "min_fit": 0}])])
    strays = kinds["acquisitions"][:3]
    assert all(row.fits for row in held.apply(strays).rows)
    assert not any(row.fits for row in held.apply(strays, min_fit=0.5).rows)


def test_a_schema_without_documents_turns_none_away_and_attracts_none(learned, quakes):
    declared = hayami.learn([], name="declared", columns=["場所"], model="fast")
    assert hayami.apply(declared, [TYPHOON]).rows[0].fits
    routed = hayami.route([declared, learned], [TYPHOON, quakes[15]])
    assert [row.schema_name for row in routed.rows] == [None, "quakes"]
    assert [warning.code for warning in routed.warnings] == ["schema_without_documents"]
