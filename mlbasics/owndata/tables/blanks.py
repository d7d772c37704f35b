"""The ways in which people and programs write a missing value."""

EXCEL_ERRORS = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"]

# These never mean anything else.
ALWAYS = ["N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "?", *EXCEL_ERRORS]

# These are missing among numbers or dates. Among words, "NA" may be North America.
WORDS = ["NA", "na", "n.a.", "None", "none", "Unknown", "unknown", "Missing", "missing", "Null"]
DASHES = ["-", "--", "–", "—", "."]
RARE_SIGNS = ["..", "...", "…", ":", "---", "*", "**", "??"]  # these get a note

BLANKS = [*ALWAYS, *WORDS, *DASHES, *RARE_SIGNS]
