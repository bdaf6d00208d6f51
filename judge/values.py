"""Changed copies of value classes.

A value class is a frozen `msgspec.Struct`, which costs next to nothing to define: as dataclasses
they were two fifths of the time of every start. A dataclass remains where its fields are inspected,
as those of flags and settings files are, or where a field is left out of comparisons.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:  # mypy checks the keywords of this one
    from dataclasses import replace
else:
    import dataclasses

    from msgspec import Struct, structs

    def replace(value, /, **changes):
        copy = structs.replace if isinstance(value, Struct) else dataclasses.replace
        return copy(value, **changes)
