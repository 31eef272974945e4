"""The stage that writes tables, figures and pages. The experiments say what goes in them."""
