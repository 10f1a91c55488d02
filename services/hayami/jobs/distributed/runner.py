"""The gateway's side: it keeps nothing itself, so any replica answers for any job."""

from hayami.jobs.distributed.canvas import make_celery, revoke_last_step, send
from hayami.jobs.distributed.connection import check_access, connect
from hayami.jobs.distributed.fleet import Fleet
from hayami.jobs.distributed.job_store import RedisJobStore
from hayami.jobs.distributed.records import QueuedRecord
from hayami.jobs.distributed.schema_store import RedisSchemaStore
from hayami.jobs.records import Record
from hayami.jobs.runner import Runner
from hayami.settings import Settings
from hayami.types.jobs import Stage
from hayami.types.refusals import Unavailable
from hayami.types.requests import VectorsInfo


class CeleryRunner(Runner):
    jobs: RedisJobStore

    def __init__(self, settings: Settings) -> None:
        self._redis, self._celery = connect(settings), make_celery(settings)
        super().__init__(
            RedisJobStore(self._redis, settings), RedisSchemaStore(self._redis, settings.max_schemas)
        )

    def cancel(self, job_id: str) -> None:
        """A step of one shard is left to end: that is as quick as replacing its process."""
        record = self.jobs.cancel(job_id)
        if record and record.ends_in_long_step:
            revoke_last_step(self._celery, record)

    def workers(self) -> dict[Stage, int]:
        return Fleet.read(self._redis).processes()

    def check_ready(self) -> None:
        check_access(self._redis)
        fleet = Fleet.read(self._redis)
        if missing := [stage for stage, count in fleet.processes().items() if not count]:
            raise Unavailable(
                f"There is no worker for: {', '.join(missing)}.",
                code="no_worker",
                value=",".join(missing),
                remedy=f"Start `hayami worker {missing[0]}`.",
            )
        if not fleet.serves():
            remedy = "Run the same release in all three stages."
            raise Unavailable(
                "No release has a worker in every stage.", code="workers_disagree", remedy=remedy
            )

    def vectors(self) -> VectorsInfo | None:
        described = [worker.vectors for worker in Fleet.read(self._redis).workers if worker.vectors]
        return VectorsInfo.model_validate_json(min(described)) if described else None

    def _dispatch(self, record: Record) -> None:
        assert isinstance(record, QueuedRecord)
        send(self._celery, record)
