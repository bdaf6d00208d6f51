"""Deleting repeated lines that are counted by kind, or on which later lines depend."""

from judge.format.edits.cut import Positions, without
from judge.format.edits.views import Site
from judge.format.expressions import KIND, Data, Name
from judge.format.spec import Block
from judge.format.validate import broken_rule, length_of


def without_lines(site: Site, block: Block, gone: Positions) -> Data:
    """The site's record without these lines, nor those that are then illegal, such as a pop."""
    plan, kept = block.plan, list[Data]()
    view = plan.start(site.outer | site.record)
    for line in without(site.record[block.name], gone):
        view.update(block.at(len(kept) + 1))
        if not broken_rule(plan.rules_of(line[KIND]), view | line):
            kept.append(line)
            plan.count(view, line)
    record: Data = site.record | {block.name: kept}
    counters = set()
    for kind, bounds in plan.counts.items():
        for low in (bound.expr for bound in bounds.lows):
            if isinstance(low, Name) and low.name in site.scope.vars:
                record[low.name] = min(record[low.name], sum(line[KIND] == kind for line in kept))
                counters.add(low.name)
    own = [name for name in block.count.names() if name in site.scope.vars]
    for name in [name for name in own if name not in counters][-1:]:
        record[name] -= length_of(block.count, site.outer | record) - len(kept)
    return record
