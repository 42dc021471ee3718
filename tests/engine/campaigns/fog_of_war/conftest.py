import pytest

from tests.engine.campaigns.fog_of_war.city import Fog


@pytest.fixture
def fog():
    """Turn 2, with orders open and nobody on the map."""
    return Fog()
