"""Work that no request waits for: RQ jobs, and the sweeper that finds them."""
