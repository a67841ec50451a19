"""Work that goes in and out: campaign files to share, spreadsheets, and pages to print."""
