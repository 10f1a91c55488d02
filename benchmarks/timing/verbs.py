"""Each verb, as every interface calls it."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import hayami
from hayami.types.model import Reply
from timing.corpora import Documents, tables_to_score

SCHEMAS = ("first", "second")
COLUMNS = ["名称", "時代", "場所", "人物", "別名"]


@dataclass(frozen=True)
class Case:
    """A verb with a model. `folder` holds the schemas that were learned with it."""

    verb: str
    model: str | None
    folder: Path

    @property
    def options(self) -> dict[str, object]:
        asked = {"columns": COLUMNS} if self.verb == "ask" else {}
        return asked | ({"model": self.model} if self.verb in ("extract", "ask", "learn") else {})

    @property
    def schema_options(self) -> dict[str, object]:
        return {"columns": COLUMNS, "model": self.model}

    @property
    def schemas(self) -> list[Path]:
        count = {"apply": 1, "route": len(SCHEMAS)}.get(self.verb, 0)
        return [self.folder / f"{name}-{self.model}.json" for name in SCHEMAS[:count]]

    def inputs(self, documents: Documents) -> dict[str, object]:
        """What the verb is given, by its name in a request. It is made before the clock starts."""
        if self.verb == "evaluate":
            return dict(tables_to_score(documents))
        if self.verb not in ("count", "events"):
            return {"documents": documents}
        table = _ready_table(self.folder, documents)
        return {"table": table} | ({"documents": documents} if self.verb == "events" else {})

    def function(self, inputs: dict[str, object]) -> Callable[[], Reply]:
        schemas = list(map(_load_schema, self.schemas))
        first = {"apply": schemas[:1], "route": [schemas]}.get(self.verb, [])
        if "table" in inputs:
            inputs = inputs | {"table": hayami.Table.model_validate(inputs["table"])}
        return partial(getattr(hayami, self.name), *first, **inputs, **self.options)

    def command(self, files: list[Path], output: Path) -> list[str | Path]:
        schemas: list[str | Path] = list(self.schemas)
        if self.verb == "route":
            schemas = [f"--schema={path}" for path in schemas]
        flags = [
            f"--{name.replace('_', '-')}={value if isinstance(value, str) else json.dumps(value)}"
            for name, value in self.options.items()
        ]
        return [self.name, *schemas, *files, *flags, "--output", output]

    def request(self, inputs: dict[str, object]) -> tuple[str, str, bytes]:
        """The method, the path and the body."""
        names = [path.stem for path in self.schemas]
        fields = inputs | ({"options": self.options} if self.options else {})
        if self.verb == "route":
            fields["schemas"] = names
        paths = {"learn": "/schemas/learned", "apply": f"/schemas/{''.join(names)}/apply", "route": "/apply"}
        method = "PUT" if self.verb == "learn" else "POST"
        return method, paths.get(self.verb, f"/{self.name}"), json.dumps(fields, ensure_ascii=False).encode()

    @property
    def name(self) -> str:
        return "extract" if self.verb == "ask" else self.verb


VERBS_WITH_MODEL = ("extract", "ask", "learn", "apply", "route")
VERBS = (*VERBS_WITH_MODEL, "summarize", "evaluate", "values", "count", "events")

_load_schema = cache(hayami.load_schema)


def _ready_table(folder: Path, documents: Documents) -> object:
    """Kept in a file, since each interface is timed on the same batches."""
    path = folder / f"{hashlib.sha256(json.dumps(documents).encode()).hexdigest()}.json"
    if not path.exists():
        hayami.write(hayami.extract(documents, columns=COLUMNS, model="fast"), path)
    return json.loads(path.read_bytes())
