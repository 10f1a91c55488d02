"""Following a plan in this process."""

from collections.abc import Sequence

from hayami.errors import StaleSchema
from hayami.jobs.local import Progress, run
from hayami.jobs.plans import Plan
from hayami.jobs.tally import Counts
from hayami.schemas.cache import ProfileCache
from hayami.settings import Settings
from hayami.types.documents import Document
from hayami.types.model import Reply
from hayami.types.schemas import SchemaProfile


def run_fitted(
    plan: Plan,
    documents: Sequence[Document],
    profiles: ProfileCache,
    *,
    settings: Settings,
    progress: Progress | None = None,
    counts: Counts | None = None,
) -> Reply:
    """The reply of the plan's task, after fitting any profile that is missing or stale."""
    while True:
        try:
            reply = run(plan.ready_task(profiles), documents, settings=settings, progress=progress)
        except StaleSchema as error:
            plan = plan.after_stale(error)
            continue
        if not isinstance(reply, SchemaProfile):
            return reply
        plan = plan.after_fit(reply, profiles, {} if counts is None else counts)
