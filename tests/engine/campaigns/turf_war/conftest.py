import pytest

from tests.engine.campaigns.turf_war.war import War


@pytest.fixture
def war():
    return War()
