"""The browser shell's script, style and words, for the notebook and for a saved page."""

from pathlib import Path

from ..story.words import Words

SCRIPT = "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("shell.js", "quiz.js"))
STYLE = Path(__file__).with_name("shell.css").read_text("utf-8")


def shell_words(words: Words) -> dict[str, str]:
    """The entries that the shell's controls show."""
    return {key: words(key) for key in words.entries if key.startswith(("ui.", "pace.", "jump."))}
