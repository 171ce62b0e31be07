"""The log as evidence: its entries, their hash chain, and the record that holds them."""
