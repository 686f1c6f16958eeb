from hypothesis import HealthCheck, settings


def seeded(examples):
    """The same examples on every run, and no deadline, so that a busy machine changes nothing."""
    return settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
