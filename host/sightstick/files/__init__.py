"""Reading files as people save and type them, and writing them so that nothing is lost."""
