"""A key names a word for the embedding stage: its spellings, most literal first, joined by tabs."""


def spelling_of(key: str) -> str:
    return key.partition("\t")[0]


def lemma_of(key: str) -> str:
    return key.rpartition("\t")[2]
