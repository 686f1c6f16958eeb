import pytest

pytest.register_assert_rewrite("tests.daemon", "tests.telling")
