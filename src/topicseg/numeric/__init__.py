"""Work on arrays alone: clustering, and the search for the best cuts."""
