"""Build hook: ship the bundled problems inside the wheel."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleProblems(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            for folder in ("generators", "solutions"):
                build_data["force_include"][folder] = f"judge/bundled/{folder}"
