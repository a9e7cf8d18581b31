"""Reading FIDE's Tournament Report File (TRF), without Django. Start with `stage.read_stage`."""
