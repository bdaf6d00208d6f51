from tests.cli.conftest import empty
from tests.workflows.conftest import arena

__all__ = ["arena", "empty"]
