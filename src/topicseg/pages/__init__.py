"""Self-contained web pages of results."""

from topicseg.pages.segments import segments_page
from topicseg.pages.themes import themes_page

__all__ = ["segments_page", "themes_page"]
