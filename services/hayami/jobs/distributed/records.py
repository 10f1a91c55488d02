"""What a job's record holds besides when workers do it: how far each shard has come."""

from hayami.jobs.local import CLUSTERING_FROM, EMBEDDING_FROM
from hayami.jobs.records import Record
from hayami.types.jobs import STAGES, Stage

_PROGRESS_BY_STAGES_DONE = (0.0, EMBEDDING_FROM, CLUSTERING_FROM, 0.99)


class QueuedRecord(Record, kw_only=True):
    request_shards: int
    working_bytes: int
    """What admission has set aside for the data between its stages."""
    schemas: dict[str, str]
    """The digests, by name, of the saved schemas that it applies."""
    version: str
    """Of the workers that may do it: the data between stages is particular to a release and its vectors."""
    round: int = 0
    """One more each time that it starts from the beginning, as after fitting a schema."""
    has_own_documents: bool = False
    """Whether this round reads a schema's documents, and not the request's."""
    is_per_document: bool = False
    stages_done: list[int] = []
    """By shard."""
    sending: int = 0
    """One more each time that its tasks are sent. Those sent before do nothing."""
    idle_sendings: int = 0
    """Since a step last started."""
    starts: dict[str, int] = {}
    """How often each unfinished step has been started."""

    @property
    def shard_stages(self) -> tuple[Stage, ...]:
        """Those that a shard goes through alone, before the last step finishes or joins them all."""
        return STAGES if self.is_per_document else STAGES[:-1]

    @property
    def ends_in_long_step(self) -> bool:
        return not self.is_per_document and len(self.stages_done) > 1

    def remaining(self) -> dict[int, tuple[Stage, ...]]:
        """By unfinished shard."""
        stages = self.shard_stages
        return {shard: stages[done:] for shard, done in enumerate(self.stages_done) if done < len(stages)}

    def pending_steps(self) -> dict[Stage, int]:
        waiting = [stages[0] for stages in self.remaining().values()] or ["clustering"]
        return {stage: waiting.count(stage) for stage in STAGES}

    def field(self, name: str, shard: int | None = None) -> str:
        """Named by the round, so that a step left over from an earlier one reads nothing."""
        return f"{self.round}:{name}:{shard}"

    def open_round(self, own_shards: int, *, is_per_document: bool, has_readings: bool) -> None:
        shards = own_shards or self.request_shards
        self.round, self.sending = self.round + 1, self.sending + 1
        self.stages_done, self.starts = [0 if has_readings else STAGES.index("clustering")] * shards, {}
        self.is_per_document, self.has_own_documents = is_per_document and shards > 1, own_shards > 0

    def is_wanted(self, sending: int) -> bool:
        return sending == self.sending and not self.is_finished

    def accepts(self, version: str) -> bool:
        """A version may stop at the release: only the embedding stage knows the vectors."""
        return version.startswith(self.version) or self.version.startswith(version)

    def is_done(self, stage: Stage, shard: int | None) -> bool:
        return shard is not None and self.stages_done[shard] > STAGES.index(stage)

    def start_step(self, stage: Stage, shard: int | None, version: str) -> None:
        self.run(stage)
        self.version, self.idle_sendings = max(self.version, version, key=len), 0
        self.starts[self.field(stage, shard)] = self.times_started(stage, shard) + 1

    def times_started(self, stage: Stage, shard: int | None) -> int:
        return self.starts.get(self.field(stage, shard), 0)

    def end_step(self, stage: Stage, shard: int) -> None:
        self.starts.pop(self.field(stage, shard), None)
        self.stages_done[shard] += 1
        shares = [_PROGRESS_BY_STAGES_DONE[done] for done in self.stages_done]
        self.run(stage, sum(shares) / len(shares))
