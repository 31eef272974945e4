"""The options of `themes`, together with the saved themes and the server that they name."""

from dataclasses import dataclass

from topicseg.core.options import ThemeOptions
from topicseg.llm.server import server_at
from topicseg.pipeline.themes.saved import load_themes
from topicseg.pipeline.themes.titles import read_names
from topicseg.text.language import language_code


@dataclass(kw_only=True)
class ThemeRequest(ThemeOptions):
    """Loads what the options name before any text is read, so that a wrong one fails at once."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.language = language_code(self.language) if self.language else None
        self.server = server_at(self.writer, self.writer_model) if self.has_writer else None
        self.shows_subthemes = True  # if not, a writer is not asked to name them
        self.given_titles = {} if self.names is None else read_names(self.names)
        self.saved_themes = load_themes(self.saved) if self.saved else None
        if self.saved_themes:
            model = self.saved_themes.model
            self.language, self.embeddings = model.language, model.embeddings
