from tests.support.long_writes import import_it, in_third_pause, no_room_to_remove  # noqa: F401
