"""The marginal likelihood: respondents become response patterns, and θ is integrated out."""
