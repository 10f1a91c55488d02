"""`hayami extract --save-schema`."""

from pathlib import Path

from hayami.arguments import Progress
from hayami.cli.place import Place, schema_name
from hayami.errors import Conflict, InvalidInput
from hayami.jobs.local import run
from hayami.jobs.verbs.schemas import LearnWithTable
from hayami.schemas.files import read_schema, write_schema
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions
from hayami.types.tables import Table


def check_replaceable(path: Path) -> None:
    """Only a schema as it was learnt can be learnt again; corrections would be lost for good."""
    if not path.exists() or path.stat().st_size == 0:
        return
    try:
        revision = read_schema(path).revision
    except InvalidInput:
        problem = "is not a schema"
    else:
        if revision == 1:
            return
        problem = f"is at revision {revision}, so it may hold corrections"
    raise Conflict(f"{path} exists and {problem}.", remedy="Name another file, or replace it with --force.")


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
