"""What a release offered without a server is still offered. See tests/fixtures/README.md."""

import pytest

from tests.support.release import RELEASES, command_line, frozen, python_names

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_every_command_takes_what_it_took(release):
    assert command_line.command_breaks(frozen(release, "commands"), command_line.commands()) == []


def test_every_setting_takes_what_it_took(release):
    assert command_line.setting_breaks(frozen(release, "settings"), command_line.settings()) == []


def test_every_python_name_is_called_as_it_was(release):
    names = frozen(release, "python-names")
    assert python_names.breaks(names, python_names.describe(names)) == []
