from hearts.formatting import format_signed, join_list, pluralize


def test_pluralize():
    assert [pluralize(count, "point") for count in (0, 1, 1000)] == [
        "0 points",
        "1 point",
        "1,000 points",
    ]
    assert pluralize(2, "try", "tries") == "2 tries"


def test_join_list():
    assert [join_list("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert join_list("ab", "or") == "a or b"


def test_format_signed():
    assert [format_signed(number) for number in (-5, 5)] == ["−5", "5"]
    assert format_signed(5, show_plus=True) == "+5"
