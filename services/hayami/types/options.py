"""How a table is made."""

import unicodedata
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from hayami.types.documents import Text
from hayami.types.model import Request
from hayami.types.tables import ColumnType

Method = Literal["aligned", "okazaki", "silhouette", "uppertail", "kmeans"]
Level = Literal["phrase", "sentence"]
Model = Literal["accurate", "fast"]
MAX_ASKED_COLUMNS = 200


def _stripped_name(name: str) -> str:
    if not any(map(str.isalnum, name)):
        raise ValueError("a column's name needs a letter or a digit")
    return name.strip()


class ColumnDefinition(Request):
    """A column that the caller asks for."""

    name: Annotated[Text, Field(max_length=100), AfterValidator(_stripped_name)]
    description: Text | None = Field(default=None, max_length=500)
    """What belongs in the column, in Japanese."""
    type: ColumnType | None = None
    """Only phrases of this type fill the column."""
    multiple: bool | None = None
    """Whether a cell may hold several values; unset, Hayami judges."""

    @property
    def wordings(self) -> list[str]:
        return [self.name, *filter(str.strip, [self.description or ""])]


def _named(given: object) -> object:
    return {"name": given} if isinstance(given, str) else given


def _distinct(columns: list[ColumnDefinition]) -> list[ColumnDefinition]:
    names = [unicodedata.normalize("NFKC", column.name) for column in columns]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise ValueError(f"two columns are named {name!r}")
    return columns


AskedColumns = Annotated[
    list[Annotated[ColumnDefinition, BeforeValidator(_named, json_schema_input_type=ColumnDefinition | str)]],
    Field(max_length=MAX_ASKED_COLUMNS),
    AfterValidator(_distinct),
]


class ExtractOptions(Request):
    columns: AskedColumns = []
    """The columns to fill, each a name or a definition. Without them, Hayami finds columns itself."""
    discover: bool = False
    """With `columns`: adds the other columns that Hayami finds, after them."""
    model: Model = "accurate"
    """`fast` reads without the pretrained encoder, and downloads nothing."""
    method: Method = "aligned"
    """`aligned` is the trained reader; the others are the published methods."""
    level: Level = "phrase"
    """`sentence` fills cells with whole sentences, by the first stage of the published method."""
    sentence_clustering: bool = True
    """For the published methods: false treats the texts as one ready-made sentence column."""
    terms: list[Text] = Field(default=[], max_length=10_000)
    """Forced terms: each is kept whole as one phrase wherever it occurs."""
    stop_words: list[Text] = Field(default=[], max_length=10_000)
    """Phrases that never become cells."""
    synonyms: dict[Text, Annotated[list[Text], Field(max_length=10_000)]] = Field(
        default={}, max_length=10_000
    )
    """A preferred word, and the words to read as it."""
    max_columns: int | None = Field(default=None, ge=1, le=10_000)
    """The most columns to find. Columns that were asked for are always returned."""
    min_coverage: float = Field(default=0.0, ge=0.0, le=1.0)
    """The least share of documents that a column must fill."""

    @model_validator(mode="after")
    def _check_method(self) -> Self:
        if self.columns and not self.is_aligned:
            raise ValueError("columns needs the method aligned and the level phrase")
        return self

    @property
    def is_aligned(self) -> bool:
        return self.method == "aligned" and self.level == "phrase"
