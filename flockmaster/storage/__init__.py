"""The database as a whole: its migrations, snapshots, backups and restores."""
