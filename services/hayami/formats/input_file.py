"""One file while it is being read."""

from dataclasses import dataclass, field

from hayami.formats.limits import Budget
from hayami.formats.options import FileOptions
from hayami.formats.sandbox import Sandbox
from hayami.types.reading import FileNotice


@dataclass
class InputFile:
    name: str
    options: FileOptions
    budget: Budget = field(default_factory=Budget)
    sandbox: Sandbox = field(default_factory=Sandbox)
    warnings: list[FileNotice] = field(default_factory=list)
    sheet: str | None = None
    """Of a workbook, once it is chosen."""
    sheets: list[str] | None = None
    skipped_sheet: str | None = None
    """One that is not to be chosen."""

    def warn(self, code: str, message: str, count: int, example: str | None = None) -> None:
        message = f"{self.name}: {message}" if self.name else message
        self.warnings.append(
            FileNotice(code=code, message=message, file=self.name, count=count, example=example)
        )
