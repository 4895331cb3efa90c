"""Which of Postgres's errors are an outage, and the words that name each cause."""

import ssl

import asyncpg

OUTAGES = (
    OSError,  # timeouts too
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.LockNotAvailableError,
    asyncpg.IdleInTransactionSessionTimeoutError,
)

_REFUSALS: dict[type[Exception], str] = {
    asyncpg.DiskFullError: "The database's disk is full.",
    asyncpg.OutOfMemoryError: "The database is out of memory.",
    asyncpg.ConfigurationLimitExceededError: "The database has reached one of its configured limits.",
    asyncpg.PostgresSystemError: "The database cannot read or write its disk.",
    asyncpg.InsufficientPrivilegeError: "The database denies the server a permission that it needs.",
}
_OTHERS: dict[type[Exception], str] = {
    asyncpg.ReadOnlySQLTransactionError: "The database is read-only.",
    asyncpg.TargetServerAttributeNotMatched: "None of the database's hosts takes writes.",
    asyncpg.TooManyConnectionsError: "The database has no connection to spare.",
    asyncpg.CannotConnectNowError: "The database is starting or stopping.",
    asyncpg.QueryCanceledError: "The database took too long.",
    ConnectionRefusedError: "Nothing listens at the database's address.",
    ssl.SSLCertVerificationError: (
        "The database's TLS certificate is not trusted for its host. Name its authority in `sslrootcert`."
    ),
}


def refusal_cause(error: BaseException) -> str | None:
    """Why a database that answers cannot write for anyone. None for any other error."""
    # A quota or a limit on a file's size has no code of its own, but comes from the storage manager.
    if isinstance(error, asyncpg.InternalServerError) and error.server_source_filename == "md.c":
        return "The database cannot write its disk, perhaps for a quota."
    return next((cause for kind, cause in _REFUSALS.items() if isinstance(error, kind)), None)


def outage_cause(error: BaseException) -> str | None:
    """None for an error that is the statement's own. Postgres's words stay out: they may quote a row."""
    if cause := refusal_cause(error) or next((c for k, c in _OTHERS.items() if isinstance(error, k)), None):
        return cause
    return f"The database did not answer ({type(error).__name__})." if isinstance(error, OUTAGES) else None
