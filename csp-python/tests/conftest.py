import pytest

import csp_core as csp


@pytest.fixture
def model() -> csp.Model:
    return csp.Model()
