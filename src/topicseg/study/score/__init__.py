"""The stage that scores stored predictions, and the queries on those scores."""
