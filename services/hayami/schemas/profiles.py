"""Fitting a schema's profile: one model for each column, and one for its kind of document."""

from functools import cache, lru_cache

from msgspec import DecodeError, Struct, msgpack
from xxhash import xxh3_64_hexdigest

from hayami.clustering.columns.profiles import LabelledColumn, Profile, fit_profiles
from hayami.errors import StaleSchema
from hayami.model import model_name
from hayami.model.weights import BUNDLED
from hayami.schemas.cache import profile_key
from hayami.schemas.knowledge import known_cells, of_the_kind, taught_in
from hayami.schemas.routing import ROUTING_VERSION, KindClassifier, fit_classifier
from hayami.types.batch import Batch
from hayami.types.schemas import Schema, SchemaColumn, SchemaProfile


class Fitted(Struct):
    fitted_with: str
    columns: dict[str, Profile]
    """By column id."""
    kind: KindClassifier | None
    """Absent while the schema holds no document of its kind."""


def _fitted_with(schema: Schema) -> str:
    return f"{model_name(schema.options.model)} {ROUTING_VERSION} {_weights_digest()}"


@cache
def _weights_digest() -> str:
    """For someone who trains new weights and has not yet given them a version."""
    return xxh3_64_hexdigest(BUNDLED.read_bytes())


def fit_schema(schema: Schema, batch: Batch) -> SchemaProfile:
    """`batch` is the schema's own documents."""
    places = {document.id: index for index, document in enumerate(batch.documents)}
    rejected = [batch.analysis.documents[places.pop(document)] for document in sorted(set(schema.rejected))]
    accepted = [batch.analysis.documents[places[document]] for document in sorted(of_the_kind(schema))]
    profiles = fit_profiles(batch, [_labelled(column, places) for column in schema.columns])
    fitted = Fitted(
        _fitted_with(schema),
        {column.id: profile for column, profile in zip(schema.columns, profiles, strict=True)},
        fit_classifier(accepted, rejected),
    )
    return SchemaProfile(key=profile_key(schema), data=msgpack.encode(fitted))


def _labelled(column: SchemaColumn, places: dict[str, int]) -> LabelledColumn:
    return LabelledColumn(
        definition=column.definition,
        type=column.type,
        importance=column.importance,
        spans={
            places[document]: [(example.start, example.end) for example in examples]
            for document, examples in known_cells(column).items()
            if document in places
        },
        taught={places[document] for document in taught_in(column) if document in places},
    )


def open_profile(schema: Schema, data: bytes) -> Fitted:
    """Raises StaleSchema for one that is damaged, or that another model fitted."""
    fitted = _decode(data)
    if fitted is None or fitted.fitted_with != _fitted_with(schema):
        raise StaleSchema(f"The profile of schema {schema.name!r} must be fitted again.", value=schema.name)
    return fitted


@lru_cache(maxsize=32)
def _decode(data: bytes) -> Fitted | None:
    try:
        return msgpack.decode(data, type=Fitted)
    except DecodeError:
        return None
