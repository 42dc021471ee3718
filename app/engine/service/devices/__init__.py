"""What the phones' host needs of a campaign: who has joined, and what each may be told."""
