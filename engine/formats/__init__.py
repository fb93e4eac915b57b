"""Files in and out: character sheets, scripts and exports."""
