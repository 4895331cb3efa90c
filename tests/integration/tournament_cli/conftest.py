import io
import json
import os
import sys
import warnings

import pytest

from turnlog.services.cli.app import main


class Terminal:
    """Runs `turnlog tournament` in this process, through the same entry point as the real command."""

    def __init__(self, monkeypatch, capture):
        self._monkeypatch, self._capture = monkeypatch, capture
        self.errors = ""

    def __call__(self, *arguments, stdin=b"", typing=False, fails=False, group="tournament"):
        """What it printed; or, if it is to fail, why it did."""
        keyboard = io.TextIOWrapper(io.BytesIO(stdin))
        keyboard.isatty = lambda: typing
        self._monkeypatch.setattr(sys, "stdin", keyboard)
        self._monkeypatch.setattr(sys, "argv", ["turnlog", group, *map(str, arguments)])
        status = None
        try:
            main()
        except SystemExit as exit:
            status = exit.code
        printed, self.errors = self._capture.readouterr()
        assert bool(status) == fails, f"{status}\n{printed}{self.errors}"
        return f"{self.errors}{status}" if fails else printed

    def json(self, *arguments, **more):
        return json.loads(self(*arguments, "--json", **more))


@pytest.fixture
def run(server, tmp_path, monkeypatch, capsys):
    for name in ("TURNLOG_TOKEN", "TURNLOG_TOURNAMENT", "TURNLOG_SEASON"):
        monkeypatch.delitem(os.environ, name, raising=False)
    monkeypatch.setenv("TURNLOG_URL", server.url)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    warnings.filterwarnings("ignore", "Cyclopts application invoked without tokens")
    return Terminal(monkeypatch, capsys)
