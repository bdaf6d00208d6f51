from tests.workflows.conftest import arena

__all__ = ["arena"]
