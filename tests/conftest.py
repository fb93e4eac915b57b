from hypothesis import HealthCheck, settings

# Speed belongs in the benchmarks, and a test run must not depend on luck.
settings.register_profile("tests", deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
settings.load_profile("tests")
