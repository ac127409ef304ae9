"""The printed parts and the bought ones that they hold, as solids in the stick's frame."""
