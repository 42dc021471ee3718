"""Bytes into text, for every file that a player may have saved from any editor."""

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "mac-roman", "cp932", "gb18030", "cp949"),
)
"""What editors and spreadsheets save. A few names are too little text to choose among more."""


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding. Raises ValueError with a sentence for the player."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if found is None:
        raise ValueError("It is not text.")
    try:
        return data.decode(found), found
    except UnicodeDecodeError as error:
        raise ValueError(f"Its {found.upper()} text is cut short or damaged.") from error
