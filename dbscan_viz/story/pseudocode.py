"""Which line of the pseudocode a step carries out. The lines are the catalog's `code.` entries."""

from ..algorithm.trace import Kind, Trace


def current_line(trace: Trace, step: int) -> str:
    """The key of the line."""
    match kind := trace.kind(step):
        case Kind.BEGIN:
            return "visit"
        case Kind.CIRCLE:
            return "seed_circle" if trace.growing(step) else "circle"
        case Kind.EXTEND if trace.kind(step - 1) == Kind.START:
            return "seeds"
        case Kind.FINISH:
            return "loop"
        case _:
            return kind.name.lower()
