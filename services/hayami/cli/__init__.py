"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import sys
import warnings

from hayami.cli.console import FAILED, tell
from hayami.errors import HayamiError


def main() -> None:
    from hayami.cli.commands import hayami

    warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
    warnings.filterwarnings("ignore", module="openpyxl")  # Of styles and extensions, which are not read.
    try:
        hayami(prog_name="hayami")
    except (HayamiError, OSError) as error:
        tell(f"error: {error}")
        sys.exit(FAILED)
    except MemoryError:
        tell("error: Out of memory. Give fewer documents at a time.")
        sys.exit(FAILED)
