"""Makes what is used elsewhere: irtbook's wheel, and a download's set-up cell."""
