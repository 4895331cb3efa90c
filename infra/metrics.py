"""The Prometheus metrics of one process."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

COMMANDS = Counter("turnlog_commands", "Match commands, by `accepted` or the refusal's slug.", ["outcome"])
COMMAND_SECONDS = Histogram(
    "turnlog_command_seconds", "From a match command to its answer.", buckets=_SECONDS
)
CONFLICTS = Counter("turnlog_append_conflicts", "Appends that found their stream moved by another process.")
BATCH_SIZE = Histogram(
    "turnlog_batch_commands", "Commands in one commit.", buckets=(1, 2, 4, 8, 16, 32, 64, 256)
)
EVENTS_REPLAYED = Counter("turnlog_events_replayed", "Events read and folded to load a state.", ["kind"])
CALCULATIONS = Counter("turnlog_calculations", "Standings and the like that were worked out.", ["work"])
SHED = Counter("turnlog_requests_shed", "Requests refused for overload or rate.", ["reason"])
WATCHERS = Gauge("turnlog_watchers", "Open feeds.", multiprocess_mode="livesum")
WATCHERS_CUT = Counter("turnlog_watchers_cut", "Feeds closed because their reader fell too far behind.")
JOB_FAILURES = Counter("turnlog_duty_failures", "Jobs that failed and will be tried again.", ["kind"])
PROJECTION_LAG = Gauge(
    "turnlog_projection_lag_events", "Events that Redis has yet to see.", multiprocess_mode="livemostrecent"
)
