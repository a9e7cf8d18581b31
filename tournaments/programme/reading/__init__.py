"""Reading a programme's spreadsheet: its columns, and the events and sessions in its cells."""
