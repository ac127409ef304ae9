"""A land battle on the page: its drawing, its units and what they see."""
