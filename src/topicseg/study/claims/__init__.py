"""The papers' claims, the choices under which each is tested, and how a verdict is reached."""
