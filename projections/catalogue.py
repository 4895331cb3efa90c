"""Every projection that servers keep, and that `turnlog rebuild` rebuilds."""

from turnlog.projections.history import HISTORY
from turnlog.projections.lobby import LOBBY
from turnlog.projections.ratings import RATINGS

PROJECTIONS = (LOBBY, RATINGS, HISTORY)
