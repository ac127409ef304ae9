"""The stick that the page shows, real or virtual."""
