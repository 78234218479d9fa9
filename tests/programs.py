"""Programs that some tests need besides Python. .ci/tools installs them."""

import os
import shutil

import pytest


def require(*names):
    """The path of the first of the names that is on PATH. Without one the test is skipped, or in CI fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not on PATH; `source .ci/tools` installs it"
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)
