import os

import pytest
from hypothesis import settings

from likelier.web.app import create_app
from tests.support.api import Api
from tests.support.processes import Processes

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def api():
    return Api(create_app())


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started


@pytest.fixture(scope="session")
def live(tmp_path_factory):
    """One real server, for the tests that need no settings of their own."""
    with Processes(tmp_path_factory.mktemp("live")) as started:
        yield started.service()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
