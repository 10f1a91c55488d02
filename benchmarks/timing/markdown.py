"""Tables that are printed as their rows are measured."""


def print_head(title: str, *headers: str) -> None:
    print(f"\n### {title}\n")
    print_row(*headers)
    print_row(*["---"] * len(headers))


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def duration(seconds: float) -> str:
    if seconds < 0.01:
        return f"{seconds * 1000:.1f} ms"
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def mebibytes(size: int) -> str:
    return f"{size / 2**20:,.0f} MiB"
