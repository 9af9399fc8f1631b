import os

import pytest


def lacking(what):
    """Skip for want of something; in CI, where everything is installed, fail."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")
