"""pandas DataFrames, in and out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hayami.formats.grids import Phrases
from hayami.formats.json_input import json_records
from hayami.formats.layout import Result, layout_for, sentence_grid
from hayami.formats.options import ReadOptions
from hayami.formats.records import to_documents
from hayami.types.documents import Document
from hayami.types.topics import Topic

if TYPE_CHECKING:
    import pandas


def from_dataframe(frame: "pandas.DataFrame") -> list[Document]:
    """A named index, such as the id, counts as a column."""
    columns = frame.reset_index() if frame.index.name and frame.index.name not in frame.columns else frame
    # By way of JSON, so that NaN, NaT and NumPy's types become what a file would hold.
    records = json_records(columns.to_json(orient="records", date_format="iso", default_handler=str))
    return to_documents(list(records), ReadOptions())


def to_dataframe(
    result: Result, *, values: bool = False, documents: Sequence[Document] = ()
) -> "pandas.DataFrame":
    """A table, indexed by document id, the sentences of a topic tree, or the bars of counts.

    `values` follows each column with its normalised values. `documents` adds their titles
    and publication dates.
    """
    try:
        import pandas
    except ImportError as error:
        raise ImportError("to_dataframe needs pandas, which is optional: pip install pandas") from error

    layout = layout_for(documents, values=values)
    grid = sentence_grid(result) if isinstance(result, Topic) else layout.one_grid(result)
    frame = pandas.DataFrame(
        {
            header: [(str(entry) or None) if isinstance(entry, Phrases) else entry for entry in entries]
            for header, entries in grid.columns.items()
        }
    )
    return frame.set_index("id") if "id" in frame.columns else frame
