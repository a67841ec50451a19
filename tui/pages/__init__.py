"""What can be laid over the table: lists to browse, forms, the forecast and the players' view."""
