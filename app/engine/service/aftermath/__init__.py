"""The Aftermath screen: the post-battle sequence, and entering or amending a result."""
