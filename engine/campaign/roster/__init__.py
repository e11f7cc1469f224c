"""Characters as the rows of a spreadsheet."""
