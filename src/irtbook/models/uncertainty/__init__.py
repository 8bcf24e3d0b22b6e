"""The estimates' covariance matrix, from the second derivatives of the likelihood."""
