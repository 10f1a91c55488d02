"""Prometheus metrics. Requests are counted by each gateway; the rest is shared by all of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from hayami.jobs.runner import Runner
from hayami.jobs.tally import COUNTERS
from hayami.types.refusals import Unavailable

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
_SHARES_OF_DOCUMENTS = {
    "schema_fit_rate": ("schema_fitting_documents", "The share of a schema's documents that fit it."),
    "schema_mean_fit": ("schema_fit", "The mean fit score of a schema's documents."),
    "schema_fill_rate": ("schema_filled_cells", "The share of a schema's documents that fill a column."),
}


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        labels = ["method", "route"]
        self._requests = Counter("hayami_requests", "Requests.", [*labels, "status"], registry=registry)
        self._seconds = Histogram(
            "hayami_request_seconds", "Time to answer.", labels, buckets=_BUCKETS, registry=registry
        )

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(method, route).observe(seconds)

    def text(self, runner: Runner, tenant: str) -> bytes:
        return generate_latest(self._registry) + generate_latest(_Shared(runner, tenant))


@dataclass
class _Shared(Collector):
    runner: Runner
    tenant: str

    def collect(self) -> Iterator[Metric]:
        try:
            depths, workers = self.runner.jobs.queue_depths(), self.runner.workers()
            counts = self.runner.jobs.counts(self.tenant)
        except Unavailable:
            return  # The count of refused requests matters most when Redis is down.
        for name, meaning, by_stage in (
            ("queue_depth", "Steps that wait for a worker or are running.", depths),
            ("workers", "Live worker processes.", workers or {}),
        ):
            gauge = GaugeMetricFamily(f"hayami_{name}", meaning, labels=["stage"])
            for stage, number in by_stage.items():
                gauge.add_metric([stage], number)
            yield gauge

        def samples(counter: str) -> list[tuple[list[str], float]]:
            return sorted((values, amount) for (name, *values), amount in counts.items() if name == counter)

        for name, (meaning, labels) in COUNTERS.items():
            total = CounterMetricFamily(f"hayami_{name}", meaning, labels=["tenant", *labels])
            for values, amount in samples(name):
                total.add_metric([self.tenant, *values], amount)
            yield total
        for name, (counter, meaning) in _SHARES_OF_DOCUMENTS.items():
            gauge = GaugeMetricFamily(f"hayami_{name}", meaning, labels=["tenant", *COUNTERS[counter][1]])
            for values, amount in samples(counter):
                gauge.add_metric([self.tenant, *values], amount / counts["schema_documents", values[0]])
            yield gauge
