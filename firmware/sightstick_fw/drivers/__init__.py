"""One driver for each part. None blocks, and each is handed its bus, pins and clock."""
