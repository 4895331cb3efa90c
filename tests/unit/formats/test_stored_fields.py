from tests.support import stored_fields
from tests.support.stored_fields import layout, released, stored_structs


def test_no_change_to_a_stored_struct_alters_the_bytes_of_a_released_format():
    found = stored_fields.faults()
    assert not found, "\n".join(found)


def test_every_stored_field_is_on_the_list_of_those_that_must_not_change():
    now = {path: layout(struct) for path, struct in stored_structs().items()}
    assert now == released(), "Run `python -m tests.support.stored_fields`."
