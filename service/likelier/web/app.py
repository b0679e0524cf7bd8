"""The Flask application: a route for each operation, and the few that are not operations."""

import threading
from collections.abc import Callable
from typing import Any

import orjson
from flask import Flask, Response, request

from likelier import __version__
from likelier.cache import Cache, MemoryStore, NoCache, RedisStore
from likelier.core.errors import refusal
from likelier.core.limits import Budget
from likelier.operations.catalog import OPERATIONS
from likelier.operations.context import Context
from likelier.operations.operation import Operation
from likelier.settings import Settings
from likelier.uploads.body import read_json
from likelier.uploads.mounting import mount
from likelier.web import access, pages, problems
from likelier.web.bodies import InMemoryRequest, read_body
from likelier.web.lean import Answer, LeanFlask
from likelier.web.monitoring import Monitor

_SLOT_WAIT_SECONDS = 0.5
_NO_CACHE = NoCache()


class _Service:
    """What outlives a request."""

    def __init__(self, settings: Settings, monitor: Monitor) -> None:
        self.limits = settings.limits
        self.tables = mount(settings.tables, self.limits) if settings.tables else {}
        seconds, url, observe = settings.cache_seconds, settings.redis_url, monitor.count_cache
        self.cache = Cache(
            RedisStore(url, seconds, observe) if url else MemoryStore(seconds), observe
        )
        self._heavy_slots = threading.BoundedSemaphore(self.limits.heavy_requests)

    def view_of(self, operation: Operation) -> Callable[..., Response]:
        def view(**parameters: str) -> Response:
            held: list[bool] = []
            try:
                return self._respond(operation, parameters, lambda: held.append(self._take_slot()))
            finally:
                if held:
                    self._heavy_slots.release()

        return view

    def health(self) -> Response:
        health = {
            "status": "ok",
            **self.cache.store.health(),
            "warnings": [],
            "version": __version__,
        }
        return Response(orjson.dumps(health), content_type="application/json")

    def _respond(self, operation: Operation, body: Any, on_heavy: Callable[[], None]) -> Response:
        incoming: InMemoryRequest = request._get_current_object()  # type: ignore[attr-defined]
        no_store = "no-store" in incoming.environ.get("HTTP_CACHE_CONTROL", "").lower()
        memo = _NO_CACHE if no_store else self.cache
        context = Context(Budget(self.limits, on_heavy), memo, lambda _: self.tables)
        if operation.request:
            text, context.upload = read_body(incoming, operation.upload, self.limits.body_bytes)
            body = read_json(text, context.budget)
        if operation.run_to_csv and _prefers_csv(incoming):
            return Answer(operation.answer_in_csv(body, context), mimetype="text/csv")
        answer = orjson.dumps(operation.answer(body, context))
        return Answer(answer, content_type="application/json")

    def _take_slot(self) -> bool:
        if not self._heavy_slots.acquire(timeout=_SLOT_WAIT_SECONDS):
            raise refusal("", "busy", "Other large requests are running. Try again shortly.", 503)
        return True


def _prefers_csv(incoming: InMemoryRequest) -> bool:
    return incoming.accept_mimetypes.best_match(["application/json", "text/csv"]) == "text/csv"


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings()
    app = LeanFlask(__name__)
    app.request_class = InMemoryRequest
    # One byte over, so that a chunked body that is too long is seen to be.
    most = settings.limits.body_bytes + 1
    app.config.update(MAX_CONTENT_LENGTH=most, MAX_FORM_MEMORY_SIZE=most, MAX_FORM_PARTS=10)
    monitor = Monitor()
    service = _Service(settings, monitor)
    for operation in OPERATIONS.values():
        rule = operation.path.replace("{", "<").replace("}", ">")
        method = "POST" if operation.request else "GET"
        app.add_url_rule(rule, operation.name, service.view_of(operation), methods=[method])
    app.add_url_rule("/healthz", "health", service.health)
    pages.install(app)
    problems.install(app)
    access.install(app, settings)
    monitor.install(app)
    return app
