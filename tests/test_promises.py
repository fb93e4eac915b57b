from support.promises import pinned, promises


def test_whatever_was_released_is_still_there_and_whatever_is_public_is_pinned():
    now, released = promises(), pinned()
    assert sorted(released - now) == [], "Programs rely on these."
    assert sorted(now - released) == [], "If these are meant for good: cd tests && python -m support.promises"
