"""`hayami learn` and `hayami extract --save-schema`."""

from collections.abc import Sequence
from pathlib import Path

from hayami.arguments.common import Progress
from hayami.arguments.learning import read_learning_paths
from hayami.cli.console import progress_bar, tell
from hayami.cli.flags import Flags
from hayami.cli.inputs import read, read_options, told
from hayami.cli.place import Place, schema_name
from hayami.errors import Conflict, InvalidInput
from hayami.jobs.local import run
from hayami.jobs.verbs.schemas import LearnWithTable
from hayami.schemas.edits import holds_corrections
from hayami.schemas.files import read_schema, write_schema
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions
from hayami.types.reading import FilledRows, Reading
from hayami.types.schemas import Schema
from hayami.types.tables import Table


def check_replaceable(path: Path) -> None:
    """Only a schema as it was learnt can be learnt again; corrections would be lost for good."""
    if not path.exists() or path.stat().st_size == 0:
        return
    try:
        if not holds_corrections(read_schema(path)):
            return
        problem = "holds a person's corrections or filled rows"
    except InvalidInput:
        problem = "is not a schema"
    raise Conflict(
        f"{path} exists and {problem}.",
        code="schema_exists",
        value=str(path),
        remedy="Name another file, or replace it with --force.",
    )


def learn_and_save(inputs: Sequence[str], options: ExtractOptions, path: Path, flags: Flags) -> Schema:
    place = Place.of(flags)
    with progress_bar() as progress:
        reading = Reading(documents=[])
        if inputs:
            texts = read(flags["documents"], flags).documents if flags["documents"] else []
            reading = told(
                read_learning_paths(inputs, read_options(flags), filled=flags["filled"], documents=texts)
            )
        elif flags["documents"]:
            reading = read(flags["documents"], flags)
        filled = reading.table if isinstance(reading, FilledRows) else None
        if filled:
            tell(f"Learning from the filled columns {', '.join(column.name for column in filled.columns)}.")
        replacing = {"replace": flags["force"]} if place.client else {}
        schema: Schema = place.verbs.learn(
            reading.documents, options, filled=filled, name=schema_name(path), progress=progress, **replacing
        )
    write_schema(schema, path)
    return schema


def extract_and_save(
    documents: list[Document],
    options: ExtractOptions,
    path: Path,
    place: Place,
    progress: Progress | None,
    *,
    force: bool,
) -> Table:
    name = schema_name(path)
    if client := place.client:
        schema = client.learn(documents, options, name=name, replace=force, progress=progress)
        table = client.extract(documents, options, progress=progress)
    else:
        learned = run(LearnWithTable(name, options), documents, progress=progress)
        schema, table = learned.learned, learned.table
    write_schema(schema, path)
    return table
