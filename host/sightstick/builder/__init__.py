"""For whoever builds a stick: installing its firmware and testing its parts."""
