"""Taking in what a phone has done, however late it arrives and however often it is sent."""

from scorekeeper.scorebook.outbox.delivering import Outcome, deliver
from scorekeeper.scorebook.outbox.operations import MAX_OPERATIONS, Operation
from scorekeeper.scorebook.outbox.starting import start

__all__ = ["MAX_OPERATIONS", "Operation", "Outcome", "deliver", "start"]
