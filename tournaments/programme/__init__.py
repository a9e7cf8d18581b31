"""An olympiad's programme as a spreadsheet, and copying an olympiad to new dates."""
