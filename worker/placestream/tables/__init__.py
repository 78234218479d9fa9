"""Reading CSV and TSV as spreadsheets save them, for files of posts and of own places alike."""
