import pytest


@pytest.fixture
def database_url(any_database):
    """Here the bot runs on each database in turn."""
    return any_database
