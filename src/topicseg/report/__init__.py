"""Tables, figures and the report, from score files alone."""
