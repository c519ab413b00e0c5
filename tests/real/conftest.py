"""For a module that names an entry of the scoreboard as CATALOG, and its budget as CALLS."""

import pytest

pytest.register_assert_rewrite("finding_tests", "real_catalogs")

from real_catalogs import start  # noqa: E402


@pytest.fixture(scope="module")
def running(request):
    with start(request.module.CATALOG) as catalog:
        yield catalog


@pytest.fixture(scope="module")
def check(request, running, tmp_path_factory):
    """A check of it with one client."""
    folder = tmp_path_factory.mktemp(running.catalog.name)
    return running.check(folder, ["--calls", str(request.module.CALLS)])
