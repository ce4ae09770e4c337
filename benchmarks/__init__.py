"""Speed as ratios to a bare page measured in the same run, and the server under load."""
