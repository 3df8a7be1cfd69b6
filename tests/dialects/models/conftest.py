import os

import pytest


@pytest.fixture
def plugin() -> str:
    """The shared object built from plugin.cpp."""
    return os.environ["OPSIG_ACME_PLUGIN"]
