"""Lines of spans: measuring, colouring, scrolling and editing them."""
