"""What the players may know. Their screen, phones, recap and sheets are all made from one `Knowledge`."""
