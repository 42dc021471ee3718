"""The post-battle sequence: injuries, experience, exploration and trade."""
