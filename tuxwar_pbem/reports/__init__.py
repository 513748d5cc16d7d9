"""What a side reads: its report, receipts and next sheet. All of it is made from a View."""
