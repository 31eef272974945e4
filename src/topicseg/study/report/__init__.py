"""How any table, figure or page is drawn."""
