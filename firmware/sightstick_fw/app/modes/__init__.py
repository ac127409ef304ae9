"""One module for each thing that the stick can be doing. All but play are imported only when entered."""
