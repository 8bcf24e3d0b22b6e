"""Whether items work alike in every group: differential item functioning and invariance."""
