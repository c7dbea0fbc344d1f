"""Who sits where: makes, repairs and checks seating plans. No function here writes a file."""

from ._calls import check, plan
from ._inputs import InputError
from ._results import Audit, Duty, Plan, Seat, Status
from ._weeks import Week, WeekAudit

__all__ = ["Audit", "Duty", "InputError", "Plan", "Seat", "Status", "Week", "WeekAudit", "check", "plan"]
